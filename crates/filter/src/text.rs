//! Text without its case or accents, and split into words.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

pub(crate) fn fold_case(mut text: Cow<str>) -> Cow<str> {
    if !text.is_ascii() {
        return caseless::default_case_fold_str(&text).into();
    }
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        text.to_mut().make_ascii_lowercase();
    }
    text
}

pub(crate) fn strip_accents(text: Cow<str>) -> Cow<str> {
    if text.is_ascii() {
        return text;
    }
    // Marks of class 0 stay: most are the vowel signs of Indic scripts, which are part of the spelling.
    text.nfd().filter(|&c| canonical_combining_class(c) == 0).nfc().collect()
}

const REMEMBERED_BYTES: Range<usize> = 64..1 << 20;

thread_local! {
    /// With its words, once it has come twice. A filter of many terms would otherwise fold one text for each.
    static LAST_TEXT: RefCell<(String, Option<Words>)> = RefCell::default();
}

/// The words that HAS_WORDS looks for: folded, sorted and distinct.
#[derive(Debug)]
pub(crate) struct Words(Vec<Box<str>>);

impl Words {
    pub fn new(text: &str) -> Self {
        let mut words: Vec<Box<str>> = split_words(&fold(text)).map(Box::from).collect();
        words.sort_unstable();
        words.dedup();
        Self(words)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|word| &**word)
    }

    pub fn are_all_in(&self, text: &str) -> bool {
        if !REMEMBERED_BYTES.contains(&text.len()) {
            return self.are_all_in_one_pass(text);
        }
        LAST_TEXT.with_borrow_mut(|(last, words)| {
            if last != text {
                text.clone_into(last);
                *words = None;
                return self.are_all_in_one_pass(text);
            }
            let Self(words) = words.get_or_insert_with(|| Self::new(text));
            self.0.iter().all(|word| words.binary_search(word).is_ok())
        })
    }

    fn are_all_in_one_pass(&self, text: &str) -> bool {
        let mut seen = vec![false; self.0.len()];
        let mut missing = self.0.len();
        missing == 0
            || split_words(&fold(text)).any(|word| {
                if let Ok(index) = self.0.binary_search_by(|wanted| (**wanted).cmp(word))
                    && !seen[index]
                {
                    seen[index] = true;
                    missing -= 1;
                }
                missing == 0
            })
    }
}

pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    strip_accents(fold_case(text.into()))
}

pub(crate) fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_word_part(c)).filter(|word| !word.is_empty())
}

fn is_word_part(c: char) -> bool {
    use GeneralCategoryGroup::{Letter, Mark, Number};
    if c.is_ascii() { c.is_ascii_alphanumeric() } else { matches!(c.general_category_group(), Letter | Mark | Number) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_that_comes_again_has_the_same_words() {
        let texts = ["Café au LAIT, s'il vous plaît. ", "Thé au citron. "].map(|text| text.repeat(9));
        let wanted = ["cafe", "the au", "lait cafe", "", "caf", "PLAIT citron"].map(Words::new);
        for text in texts.iter().chain(&texts) {
            let found = wanted.each_ref().map(|words| words.are_all_in(text));
            assert_eq!(found, wanted.each_ref().map(|words| words.are_all_in_one_pass(text)));
            assert_eq!(found.iter().filter(|found| **found).count(), if text.starts_with('C') { 3 } else { 2 });
        }
    }
}
