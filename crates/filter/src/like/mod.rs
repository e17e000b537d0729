//! LIKE patterns, matched without backtracking.
//!
//! The `%` signs cut a pattern into runs of fixed length. The first and last are tied to the ends of the text. Taking
//! the earliest match of each run between them leaves the most room for the rest, so no choice is ever revisited.

use std::collections::BTreeMap;

/// One character of a run. `None` is `_`.
type Slot = Option<char>;

#[derive(Debug)]
pub(crate) struct Pattern {
    start: Vec<Slot>,
    middle: Vec<Needle>,
    /// `None` if the pattern has no `%`.
    end: Option<Vec<Slot>>,
}

impl Pattern {
    pub fn new(pattern: &str) -> Self {
        let mut start = Vec::new();
        let mut later_runs: Vec<Vec<Slot>> = Vec::new();
        let mut chars = pattern.chars();
        while let Some(c) = chars.next() {
            let run = later_runs.last_mut().unwrap_or(&mut start);
            match c {
                '%' => later_runs.push(Vec::new()),
                '_' => run.push(None),
                '\\' => run.push(Some(chars.next().unwrap_or('\\'))),
                _ => run.push(Some(c)),
            }
        }
        let end = later_runs.pop();
        let middle = later_runs.iter().filter(|run| !run.is_empty()).map(|run| Needle::new(run)).collect();
        Self { start, middle, end }
    }

    pub fn matches(&self, text: &str) -> bool {
        let fits = |slot: &Slot, c: Option<char>| c.is_some() && (slot.is_none() || *slot == c);
        let mut chars = text.chars();
        if !self.start.iter().all(|slot| fits(slot, chars.next())) {
            return false;
        }
        let Some(end) = &self.end else { return chars.next().is_none() };
        end.iter().rev().all(|slot| fits(slot, chars.next_back()))
            && self.middle.iter().try_fold(chars.as_str(), |rest, needle| needle.skip_past(rest)).is_some()
    }
}

/// A run, never empty, that may be anywhere in the text.
#[derive(Debug)]
enum Needle {
    Exact(String),
    Gapped(GappedNeedle),
}

impl Needle {
    fn new(run: &[Slot]) -> Self {
        let exact: Option<String> = run.iter().copied().collect();
        exact.map_or_else(|| Self::Gapped(GappedNeedle::new(run)), Self::Exact)
    }

    /// The text after the first match.
    fn skip_past<'t>(&self, text: &'t str) -> Option<&'t str> {
        // Starting a search costs the needle's length, which would add up over an array of short texts.
        match self {
            Self::Exact(needle) if needle.len() <= text.len() => Some(text.split_once(needle.as_str())?.1),
            Self::Gapped(needle) if needle.length <= text.len() => needle.skip_past(text),
            _ => None,
        }
    }
}

/// A run with `_` in it, for the shift-and search, which tests a block of 64 slots in one step.
#[derive(Debug)]
struct GappedNeedle {
    length: usize,
    /// For each block, a bit for each slot that is `_`.
    gaps: Vec<u64>,
    /// For a character and a block, a bit for each slot that holds the character. Sorted, and without zeros.
    letters: Vec<((char, usize), u64)>,
}

const BLOCK_SLOTS: usize = u64::BITS as usize;

impl GappedNeedle {
    fn new(run: &[Slot]) -> Self {
        let mut gaps = vec![0; run.len().div_ceil(BLOCK_SLOTS)];
        let mut letters = BTreeMap::new();
        for (index, slot) in run.iter().enumerate() {
            let block = index / BLOCK_SLOTS;
            let bits = match *slot {
                Some(c) => letters.entry((c, block)).or_default(),
                None => &mut gaps[block],
            };
            *bits |= 1 << (index % BLOCK_SLOTS);
        }
        Self { length: run.len(), gaps, letters: letters.into_iter().collect() }
    }

    fn skip_past<'t>(&self, text: &'t str) -> Option<&'t str> {
        // Bit n is set when the first n + 1 slots match the characters just read.
        let matched: &mut [u64] = if self.gaps.len() == 1 { &mut [0] } else { &mut vec![0; self.gaps.len()] };
        let last = self.length - 1;
        let mut chars = text.chars();
        while let Some(c) = chars.next() {
            let first_entry = self.letters.partition_point(|((letter, _), _)| *letter < c);
            let mut entries = self.letters[first_entry..].iter().peekable();
            let mut carry = 1;
            for (block, (bits, gaps)) in matched.iter_mut().zip(&self.gaps).enumerate() {
                let letters = entries.next_if(|(key, _)| *key == (c, block)).map_or(0, |(_, slots)| *slots);
                (*bits, carry) = (((*bits << 1) | carry) & (gaps | letters), *bits >> (BLOCK_SLOTS - 1));
            }
            if matched[last / BLOCK_SLOTS] & (1 << (last % BLOCK_SLOTS)) != 0 {
                return Some(chars.as_str());
            }
        }
        None
    }
}
