//! The words of a text, in any case or accent, and the search for some of them in another.

use std::cell::RefCell;
use std::ops::Range;

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::budget::{Meter, search_depth};
use crate::footprint::Footprint;
use crate::text::{MAX_GROWTH, Pass, SEARCH_BYTE_STEPS, SEARCH_STEPS, find, fold_case, map_wide_runs, strip_accents};

/// So few words are searched for one by one. With more, each word of the text is looked up among them.
const MAX_SEARCHED_WORDS: u64 = 8;
const REMEMBERED_BYTES: Range<usize> = 64..1 << 20;

const SPACING: Pass = Pass { wide_byte_steps: 60 };
/// For each byte of a text whose words are looked up or sorted, and each level of the search.
const LOOKUP_BYTE_STEPS: u64 = 3;

thread_local! {
    /// The last text, and its spaced form. A filter of many terms would otherwise fold one text for each.
    static LAST_TEXT: RefCell<(String, Spaced)> = RefCell::default();
}

/// A folded text in which all that is not a word is spaces, with a space at each end.
#[derive(Default)]
pub(crate) struct Spaced(Vec<u8>);

impl Spaced {
    pub fn new(text: &str) -> Self {
        let wide;
        let text = if text.is_ascii() {
            text
        } else {
            let space = |run: &str, spaced: &mut String| {
                spaced.extend(run.chars().map(|c| if is_word_part(c) { c } else { ' ' }));
            };
            wide = map_wide_runs(&strip_accents(fold_case(text.into())), space);
            &wide
        };
        let space =
            |byte: u8| if byte.is_ascii_alphanumeric() | !byte.is_ascii() { byte.to_ascii_lowercase() } else { b' ' };
        let mut spaced = Vec::with_capacity(text.len() + 2);
        spaced.push(b' ');
        spaced.extend(text.bytes().map(space));
        spaced.push(b' ');
        Self(spaced)
    }

    pub fn words(&self) -> impl Iterator<Item = &[u8]> {
        self.0.split(|byte| *byte == b' ').filter(|word| !word.is_empty())
    }
}

fn is_word_part(c: char) -> bool {
    use GeneralCategoryGroup::{Letter, Mark, Number};
    matches!(c.general_category_group(), Letter | Mark | Number)
}

/// The words that HAS_WORDS looks for: folded, sorted and distinct, each with a space at both ends.
#[derive(Debug)]
pub(crate) struct Words(Vec<Box<[u8]>>);

impl Words {
    pub fn new(text: &str) -> Self {
        let spaced = Spaced::new(text);
        let mut words: Vec<&[u8]> = spaced.words().collect();
        words.sort_unstable();
        words.dedup();
        Self(words.iter().map(|word| [b" ", *word, b" "].concat().into()).collect())
    }

    /// `None` if the budget does not cover it.
    pub fn computed(text: &str, meter: &Meter) -> Option<Self> {
        SPACING.charge(text, meter)?;
        meter.charge(|| sort_steps(text.len() as u64))?;
        Some(Self::new(text))
    }

    pub fn count(&self) -> u64 {
        self.0.len() as u64
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(|word| bare(word))
    }

    /// `None` if the budget does not cover it. The charge is the same whether or not the text is remembered.
    pub fn are_all_in(&self, text: &str, meter: &Meter) -> Option<bool> {
        SPACING.charge(text, meter)?;
        if !REMEMBERED_BYTES.contains(&text.len()) {
            return self.are_all_among(&Spaced::new(text), meter);
        }
        LAST_TEXT.with_borrow_mut(|(last, spaced)| {
            if last != text {
                *spaced = Spaced::new(text);
                text.clone_into(last);
            }
            self.are_all_among(spaced, meter)
        })
    }

    fn are_all_among(&self, text: &Spaced, meter: &Meter) -> Option<bool> {
        let bytes = text.0.len() as u64;
        if self.count() <= MAX_SEARCHED_WORDS {
            for word in &self.0 {
                meter.charge(|| search_steps(bytes))?;
                if find(&text.0, word).is_none() {
                    return Some(false);
                }
            }
            return Some(true);
        }
        meter.charge(|| lookup_steps(self.count(), bytes))?;
        let (mut seen, mut missing) = (vec![false; self.0.len()], self.0.len());
        Some(text.words().any(|word| {
            if let Ok(index) = self.0.binary_search_by(|wanted| bare(wanted).cmp(word)) {
                missing -= usize::from(!std::mem::replace(&mut seen[index], true));
            }
            missing == 0
        }))
    }
}

fn bare(word: &[u8]) -> &[u8] {
    &word[1..word.len() - 1]
}

fn search_steps(bytes: u64) -> u64 {
    SEARCH_STEPS + bytes * SEARCH_BYTE_STEPS
}

fn lookup_steps(words: u64, bytes: u64) -> u64 {
    SEARCH_STEPS + words / 16 + bytes * search_depth(words) * LOOKUP_BYTE_STEPS
}

fn sort_steps(bytes: u64) -> u64 {
    3 * SEARCH_STEPS + lookup_steps(bytes, bytes)
}

/// The most steps of [`Words::computed`].
pub(crate) fn most_steps_to_compute(bytes: u64) -> u64 {
    SPACING.most_steps(bytes) + sort_steps(bytes)
}

/// The most steps of [`Words::are_all_in`], for up to this many words.
pub(crate) fn most_steps_to_find(words: u64, text_bytes: u64) -> u64 {
    let spaced_bytes = text_bytes * MAX_GROWTH + 2;
    let one_by_one = words.min(MAX_SEARCHED_WORDS) * search_steps(spaced_bytes);
    let looked_up = if words > MAX_SEARCHED_WORDS { lookup_steps(words, spaced_bytes) } else { 0 };
    SPACING.most_steps(text_bytes) + one_by_one.max(looked_up)
}

impl Footprint for Words {
    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}
