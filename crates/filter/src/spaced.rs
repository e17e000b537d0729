//! Cuts a text into the tokens that HAS_WORDS compares.
//!
//! A token is a word, without its case or accents. In a script that is written without spaces it is one letter with its
//! marks, and a word is a *phrase* of such tokens, which may be found anywhere. No dictionary decides where words end,
//! so none is missed for being a name, a new word or part of a compound.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, decompose_canonical, decompose_compatible};
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::text::{fold_case, map_wide_runs};

/// Thai and Khmer texts may have it between words, where no reader sees it.
const ZERO_WIDTH_SPACE: char = '\u{200B}';

/// A text's tokens, with spaces between them and at each end. The tokens of a phrase are exactly one space apart.
#[derive(Default)]
pub struct Spaced {
    bytes: Vec<u8>,
    may_have_phrases: bool,
}

impl Spaced {
    pub fn new(text: &str) -> Self {
        let wide;
        let mut may_have_phrases = false;
        let text = if text.is_ascii() {
            text
        } else {
            let mut plain = Vec::new();
            wide = map_wide_runs(&fold_case(text.into()), |run, spaced| {
                run.chars().for_each(|c| push_plain(c, &mut plain));
                may_have_phrases |= push_spaced(plain.drain(..).nfc(), spaced);
            });
            &wide
        };
        let space =
            |byte: u8| if byte.is_ascii_alphanumeric() | !byte.is_ascii() { byte.to_ascii_lowercase() } else { b' ' };
        let mut bytes = Vec::with_capacity(text.len() + 2);
        bytes.push(b' ');
        bytes.extend(text.bytes().map(space));
        bytes.push(b' ');
        Self { bytes, may_have_phrases }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn tokens(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.split(|byte| *byte == b' ').filter(|token| !token.is_empty())
    }

    /// Its words: each phrase whole, and each token that is in none.
    pub fn words(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = &self.bytes[..];
        std::iter::from_fn(move || {
            rest = &rest[rest.iter().position(|byte| *byte != b' ')?..];
            let token_end = |start: usize| start + rest[start..].iter().take_while(|byte| **byte != b' ').count();
            let mut end = token_end(0);
            let is_phrase = starts_unspaced(rest);
            while is_phrase && starts_unspaced(&rest[end + 1..]) {
                end = token_end(end + 1);
            }
            rest.split_off(..end)
        })
    }

    /// What an index may look this text up by: each token, and each two neighbours in a phrase.
    pub fn keys(&self) -> impl Iterator<Item = &[u8]> {
        let words = self.may_have_phrases.then(|| self.words()).into_iter().flatten();
        self.tokens().chain(words.flat_map(pairs))
    }
}

/// Each two neighbouring tokens of a word, with the space between them. A word of one token has none.
pub fn pairs(word: &[u8]) -> impl Iterator<Item = &[u8]> {
    let tokens = || word.split(|byte| *byte == b' ');
    tokens().zip(tokens().skip(1)).scan(0, |start, (first, second)| {
        let pair = &word[*start..][..first.len() + 1 + second.len()];
        *start += first.len() + 1;
        Some(pair)
    })
}

/// Appends the character decomposed, and without accents.
fn push_plain(c: char, plain: &mut Vec<char>) {
    // The marks of class 0 are mostly Indic vowel signs. They are spelling, as Thai tones and the kana's voicing are.
    let keep = |c| plain.extend((canonical_combining_class(c) == 0 || is_unspaced(c)).then_some(c));
    match c {
        // Variation selectors.
        '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}' => {}
        // Full-width ASCII, and half-width katakana.
        '\u{FF01}'..='\u{FF9F}' => decompose_compatible(c, keep),
        _ => decompose_canonical(c, keep),
    }
}

/// Appends the characters with spaces around their tokens. Returns whether any was of a script without spaces.
fn push_spaced(characters: impl Iterator<Item = char>, spaced: &mut String) -> bool {
    use GeneralCategoryGroup::{Letter, Mark, Number};
    let (mut follows_unspaced, mut has_unspaced) = (false, false);
    for c in characters {
        match c.general_category_group() {
            Letter if is_unspaced(c) => {
                if !follows_unspaced {
                    spaced.push(' ');
                }
                spaced.extend([c, ' ']);
                (follows_unspaced, has_unspaced) = (true, true);
            }
            Mark if follows_unspaced => {
                spaced.pop();
                spaced.extend([c, ' ']);
            }
            _ if follows_unspaced && c == ZERO_WIDTH_SPACE => {}
            group => {
                spaced.push(if matches!(group, Letter | Mark | Number) { c } else { ' ' });
                follows_unspaced = false;
            }
        }
    }
    has_unspaced
}

/// Whether the bytes start with a letter of a script without spaces.
fn starts_unspaced(bytes: &[u8]) -> bool {
    let first = || bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next();
    bytes.first().is_some_and(|byte| !byte.is_ascii())
        && first().is_some_and(|c| is_unspaced(c) && c.general_category_group() == GeneralCategoryGroup::Letter)
}

/// By the blocks of the scripts that put no spaces between words. Tibetan marks each syllable's end, so it is not here.
fn is_unspaced(c: char) -> bool {
    matches!(c,
        // Thai and Lao, Burmese, Khmer, the Tai scripts, Balinese and Javanese.
        '\u{E00}'..='\u{EFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{17FF}' | '\u{1950}'..='\u{19DF}'
        | '\u{1A20}'..='\u{1AAF}' | '\u{1B00}'..='\u{1B7F}' | '\u{A980}'..='\u{A9FF}' | '\u{AA60}'..='\u{AADF}'
        // Marks of repetition, kana and Bopomofo.
        | '\u{3005}'..='\u{3006}' | '\u{3031}'..='\u{312F}' | '\u{31A0}'..='\u{31FF}' | '\u{1AFF0}'..='\u{1B16F}'
        // Han and Yi.
        | '\u{3400}'..='\u{A48F}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}')
}
