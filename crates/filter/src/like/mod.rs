//! LIKE patterns, matched in one pass over the text.
//!
//! The `%` signs cut a pattern into runs of fixed length. The first and last are tied to the ends of the text. Taking
//! the earliest match of each run between them leaves the most room for the rest, so no choice is ever revisited.

mod gapped;

use self::gapped::GappedNeedle;
use crate::footprint::{Footprint, allocation};
use crate::text::{SEARCH_BYTE_STEPS, SEARCH_STEPS, find};

/// A pattern read from a name escapes the limit on a filter's length, so it has a limit of its own.
pub(crate) const MAX_COMPUTED_BYTES: usize = 16 * 1024;
const COMPILE_BYTE_STEPS: u64 = 50;
const MATCH_STEPS: u64 = 10;
/// The cost of testing one character of the first or the last run.
const SLOT_STEPS: u64 = 2;

/// One character of a run. `None` is `_`.
type Slot = Option<char>;

#[derive(Debug)]
pub(crate) struct Pattern {
    start: Vec<Slot>,
    middle: Vec<Needle>,
    /// The run after the last `%`. `None` if the pattern has no `%`.
    end: Option<Vec<Slot>>,
    rates: Rates,
}

/// What the steps of a match depend on, besides the length of the text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rates {
    tied_slots: u64,
    needles: u64,
    /// The cost of a byte for the slowest needle. Each byte of the text is searched by one needle only.
    byte_steps: u64,
}

impl Rates {
    /// The rates of the slowest pattern of this length.
    pub fn worst(pattern_bytes: u64) -> Self {
        let byte_steps = gapped::byte_steps(pattern_bytes, pattern_bytes);
        Self { tied_slots: pattern_bytes, needles: pattern_bytes / 2, byte_steps }
    }

    pub fn match_steps(self, text_bytes: u64) -> u64 {
        let ends = self.tied_slots.min(text_bytes) * SLOT_STEPS;
        MATCH_STEPS + ends + self.needles.min(text_bytes) * SEARCH_STEPS + text_bytes * self.byte_steps
    }
}

pub(crate) fn compile_steps(pattern_bytes: u64) -> u64 {
    (pattern_bytes + 2) * COMPILE_BYTE_STEPS
}

impl Pattern {
    pub fn new(pattern: &str) -> Self {
        let (mut start, mut middle, mut run) = (None, Vec::new(), Vec::new());
        let mut chars = pattern.chars();
        while let Some(c) = chars.next() {
            match c {
                '%' if start.is_none() => start = Some(std::mem::take(&mut run)),
                '%' => {
                    middle.extend((!run.is_empty()).then(|| Needle::new(&run)));
                    run.clear();
                }
                '_' => run.push(None),
                '\\' => run.push(Some(chars.next().unwrap_or('\\'))),
                _ => run.push(Some(c)),
            }
        }
        run.shrink_to_fit();
        let (start, end) = match start {
            Some(start) => (start, Some(run)),
            None => (run, None),
        };
        let rates = Rates {
            tied_slots: (start.len() + end.as_ref().map_or(0, Vec::len)) as u64,
            needles: middle.len() as u64,
            byte_steps: middle.iter().map(Needle::byte_steps).max().unwrap_or(0),
        };
        Self { start, middle, end, rates }
    }

    pub fn rates(&self) -> Rates {
        self.rates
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

impl Footprint for Pattern {
    fn heap_bytes(&self) -> usize {
        let slots = |run: &Vec<Slot>| allocation(run.capacity() * size_of::<Slot>());
        slots(&self.start) + self.middle.heap_bytes() + self.end.as_ref().map_or(0, slots)
    }
}

/// A run, never empty, that may be anywhere in the text.
#[derive(Debug)]
enum Needle {
    Exact(String),
    Gapped(Box<GappedNeedle>),
}

impl Needle {
    fn new(run: &[Slot]) -> Self {
        let exact: Option<String> = run.iter().copied().collect();
        exact.map_or_else(|| Self::Gapped(Box::new(GappedNeedle::new(run))), Self::Exact)
    }

    fn byte_steps(&self) -> u64 {
        match self {
            Self::Exact(_) => SEARCH_BYTE_STEPS,
            Self::Gapped(needle) => needle.byte_steps(),
        }
    }

    /// The text after the first match.
    fn skip_past<'t>(&self, text: &'t str) -> Option<&'t str> {
        match self {
            Self::Exact(needle) => Some(&text[find(text.as_bytes(), needle.as_bytes())? + needle.len()..]),
            Self::Gapped(needle) => needle.skip_past(text),
        }
    }
}

impl Footprint for Needle {
    fn heap_bytes(&self) -> usize {
        match self {
            Self::Exact(needle) => needle.heap_bytes(),
            Self::Gapped(needle) => needle.heap_bytes(),
        }
    }
}
