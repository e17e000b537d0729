//! The search for some words in a text, in any case or accent.

use std::cell::RefCell;
use std::ops::Range;

use crate::budget::{Meter, search_depth};
use crate::footprint::Footprint;
use crate::spaced::{Spaced, pairs};
use crate::text::{MAX_GROWTH, Pass, SEARCH_BYTE_STEPS, SEARCH_STEPS, find};

/// Up to this many words are searched for one by one. With more, each token of the text is looked up among the words
/// that are not phrases.
const MAX_SEARCHED_WORDS: u64 = 8;
const REMEMBERED_BYTES: Range<usize> = 64..1 << 20;

const SPACING: Pass = Pass { wide_byte_steps: 60 };
/// For each byte of a text whose words are looked up or sorted, and each level of the search.
const LOOKUP_BYTE_STEPS: u64 = 3;

thread_local! {
    /// The last text, and its spaced form. A filter of many terms would otherwise fold one text for each.
    static LAST_TEXT: RefCell<(String, Spaced)> = RefCell::default();
}

/// The words that HAS_WORDS looks for: folded and distinct, each with a space at both ends.
#[derive(Debug)]
pub(crate) struct Words {
    /// The words of one token, sorted, and then the phrases.
    all: Vec<Box<[u8]>>,
    first_phrase: usize,
}

impl Words {
    pub fn new(text: &str) -> Self {
        let spaced = Spaced::new(text);
        let mut words: Vec<(bool, &[u8])> = spaced.words().map(|word| (word.contains(&b' '), word)).collect();
        words.sort_unstable();
        words.dedup();
        Self {
            all: words.iter().map(|(_, word)| [b" ", *word, b" "].concat().into()).collect(),
            first_phrase: words.partition_point(|(is_phrase, _)| !is_phrase),
        }
    }

    /// The words of a text that is known only at evaluation. `None` if the budget does not cover it.
    pub fn computed(text: &str, meter: &Meter) -> Option<Self> {
        SPACING.charge(text, meter)?;
        meter.charge(|| sort_steps(text.len() as u64))?;
        Some(Self::new(text))
    }

    pub fn count(&self) -> u64 {
        self.all.len() as u64
    }

    pub fn phrase_count(&self) -> u64 {
        (self.all.len() - self.first_phrase) as u64
    }

    /// Some of the [keys](Spaced::keys) of any text that has these words.
    pub fn keys(&self) -> impl Iterator<Item = &[u8]> {
        let (tokens, phrases) = self.all.split_at(self.first_phrase);
        tokens.iter().map(|token| bare(token)).chain(phrases.iter().flat_map(|phrase| pairs(bare(phrase))))
    }

    /// Whether the text has every word. `None` if the budget does not cover it. The charge is the same whether or not
    /// the text is cached.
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
        let bytes = text.bytes().len() as u64;
        let (tokens, searched) =
            self.all.split_at(if self.count() <= MAX_SEARCHED_WORDS { 0 } else { self.first_phrase });
        for word in searched {
            meter.charge(|| search_steps(bytes))?;
            if find(text.bytes(), word).is_none() {
                return Some(false);
            }
        }
        if tokens.is_empty() {
            return Some(true);
        }
        meter.charge(|| lookup_steps(self.count(), bytes))?;
        let (mut seen, mut missing) = (vec![false; tokens.len()], tokens.len());
        Some(text.tokens().any(|token| {
            if let Ok(index) = tokens.binary_search_by(|wanted| bare(wanted).cmp(token)) {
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

/// The most steps of [`Words::are_all_in`], for up to this many words, of which so many are phrases.
pub(crate) fn most_steps_to_find(words: u64, phrases: u64, text_bytes: u64) -> u64 {
    let spaced_bytes = text_bytes * MAX_GROWTH + 2;
    let one_by_one = words.min(MAX_SEARCHED_WORDS) * search_steps(spaced_bytes);
    let looked_up = if words > MAX_SEARCHED_WORDS {
        lookup_steps(words, spaced_bytes).saturating_add(phrases.saturating_mul(search_steps(spaced_bytes)))
    } else {
        0
    };
    SPACING.most_steps(text_bytes).saturating_add(one_by_one.max(looked_up))
}

impl Footprint for Words {
    fn heap_bytes(&self) -> usize {
        self.all.heap_bytes()
    }
}
