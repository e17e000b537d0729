//! Stemmers and stop words, and telling a text's language by the latter.

use std::{borrow::Cow, panic::catch_unwind, sync::LazyLock};

use foldhash::{HashMap, HashSet};
use frostem::{Algorithm, Stemmer};

/// The languages that have a stemmer. Among those in the Latin script, an earlier one wins a tie.
const LANGUAGES: [(&str, Algorithm); 17] = [
    ("en", Algorithm::English),
    ("es", Algorithm::Spanish),
    ("fr", Algorithm::French),
    ("de", Algorithm::German),
    ("it", Algorithm::Italian),
    ("pt", Algorithm::Portuguese),
    ("nl", Algorithm::Dutch),
    ("sv", Algorithm::Swedish),
    ("da", Algorithm::Danish),
    ("no", Algorithm::Norwegian),
    ("fi", Algorithm::Finnish),
    ("ro", Algorithm::Romanian),
    ("hu", Algorithm::Hungarian),
    ("tr", Algorithm::Turkish),
    ("ru", Algorithm::Russian),
    ("el", Algorithm::Greek),
    ("ar", Algorithm::Arabic),
];
const LATIN_LANGUAGES: usize = 14;

/// Each stop word, with a bit for every language in which it is one.
static STOP_WORDS: LazyLock<HashMap<&str, u32>> = LazyLock::new(|| {
    let mut languages = HashMap::default();
    for (index, (code, _)) in LANGUAGES.iter().enumerate() {
        for word in stop_words::lookup(code).unwrap_or_default() {
            *languages.entry(word.trim()).or_default() |= 1 << index;
        }
    }
    languages
});

#[derive(Clone, Copy)]
pub struct Language(usize);

impl Language {
    pub const ENGLISH: Self = Self(0);

    pub fn named(tag: &str) -> Option<Self> {
        let code = tag.split(['-', '_']).next()?;
        LANGUAGES.iter().position(|(known, _)| known.eq_ignore_ascii_case(code)).map(Self)
    }

    /// `words` are in lower case. English needs to be beaten clearly, since "man" and "hat" are stop words in German.
    pub fn guess<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let mut is_ascii = true;
        let words = words.inspect(|word| is_ascii &= word.is_ascii());
        let found: HashSet<(&&str, &u32)> = words.filter_map(|word| STOP_WORDS.get_key_value(word)).collect();
        let only_in = |one: Self, other: Self| {
            found.iter().filter(|(_, languages)| one.is_among(**languages) && !other.is_among(**languages)).count()
        };
        let least = if is_ascii { 2 } else { 1 };
        let beats_english = |language: &Self| {
            let own = only_in(*language, Self::ENGLISH);
            own >= least && own > 2 * only_in(Self::ENGLISH, *language)
        };
        let hits = |language: &Self| found.iter().filter(|(_, languages)| language.is_among(**languages)).count();
        (1..LATIN_LANGUAGES).rev().map(Self).filter(beats_english).max_by_key(hits).unwrap_or(Self::ENGLISH)
    }

    /// A word in another script has that script's language, whatever stands around it.
    pub fn of_word(self, word: &str) -> Self {
        let code = match word.chars().next() {
            Some('\u{370}'..='\u{3ff}') => "el",
            Some('\u{400}'..='\u{4ff}') => "ru",
            Some('\u{600}'..='\u{6ff}') => "ar",
            _ => return if self.0 < LATIN_LANGUAGES { self } else { Self::ENGLISH },
        };
        Self::named(code).unwrap_or(self)
    }

    fn is_among(self, languages: u32) -> bool {
        languages & 1 << self.0 != 0
    }

    pub fn has_stop_word(self, word: &str) -> bool {
        word == "untitled" || STOP_WORDS.get(word).is_some_and(|languages| self.is_among(*languages))
    }

    /// Snowball's generated code slices by hand, and has panicked on rare words. Such a word is its own stem.
    pub fn stem(self, word: &str) -> Cow<'_, str> {
        catch_unwind(|| Stemmer::new(LANGUAGES[self.0].1).stem(word)).unwrap_or(word.into())
    }
}
