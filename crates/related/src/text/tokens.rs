//! Cuts a text into words. Where a script has no spaces, each two neighbouring characters stand for one.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::fields::is_link;

const MAX_WORD_BYTES: usize = 100;
/// Words that lose their vowel before an apostrophe, as in "l'église" and "dell'arte".
const ELISIONS: [&str; 15] =
    ["all", "c", "d", "dall", "dell", "j", "l", "m", "n", "nell", "qu", "s", "sull", "t", "un"];

pub struct Token<'a> {
    pub written: &'a str,
    /// In lower case, and composed.
    pub plain: String,
}

pub fn is_han(letter: char) -> bool {
    matches!(letter, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

pub fn is_hiragana(letter: char) -> bool {
    matches!(letter, '\u{3040}'..='\u{309f}')
}

/// Whether a letter's script has no spaces. That includes Thai, Lao, Tibetan, Burmese and Khmer. Unicode's rules keep a
/// word in katakana whole.
pub fn is_unspaced(letter: char) -> bool {
    is_han(letter) || is_hiragana(letter) || matches!(letter, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    // A link ends where its ASCII does, since a script with no spaces goes straight on.
    let stretches = text.split_whitespace().flat_map(|stretch| {
        let has_link = is_link(stretch);
        stretch.split(move |letter: char| has_link && letter.is_ascii())
    });
    for stretch in stretches {
        let words = Vec::from_iter(stretch.unicode_word_indices());
        let are_joined = |(start, word): &(usize, &str), (next_start, next): &(usize, &str)| {
            start + word.len() == *next_start && word.starts_with(is_unspaced) && next.starts_with(is_unspaced)
        };
        for run in words.chunk_by(are_joined) {
            if let [(_, word)] = run {
                found.extend(without_elision(word).into_iter().flatten());
            }
            found.extend(run.windows(2).map(|pair| &stretch[pair[0].0..pair[1].0 + pair[1].1.len()]));
        }
    }
    let words = found.into_iter().filter(|word| word.len() <= MAX_WORD_BYTES);
    words.map(|written| Token { written, plain: plain(written) }).collect()
}

fn without_elision(word: &str) -> [Option<&str>; 2] {
    match word.split_once(['\'', '’']) {
        Some((head, tail)) if tail.len() > 1 && ELISIONS.iter().any(|known| known.eq_ignore_ascii_case(head)) => {
            [Some(head), Some(tail)]
        }
        _ => [Some(word), None],
    }
}

fn plain(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    // The lower case of the Turkish İ has a dot too many.
    word.nfkc().collect::<String>().replace('İ', "i").replace('’', "'").to_lowercase()
}
