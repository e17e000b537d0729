//! The search for a run with `_` in it: shift-and, which tests a block of 64 slots in one step.

use super::Slot;
use crate::budget::search_depth;
use crate::footprint::{Footprint, allocation};
use crate::text::{SEARCH_BYTE_STEPS, find};

const BLOCK_SLOTS: usize = u64::BITS as usize;
const ASCII_CHARS: usize = 128;

#[derive(Debug)]
pub(super) struct GappedNeedle {
    length: usize,
    /// The longest part with no `_`. A fast search for it skips the text that can't match.
    anchor: String,
    slots_before_anchor: usize,
    /// Each ASCII character's row. Row 0 is for all the characters that have none.
    row_numbers: [u8; ASCII_CHARS],
    /// For each row, the blocks of a bit for each slot that its character fits, `_` included.
    rows: Vec<u64>,
    /// For a character beyond ASCII and a block, a bit for each slot that holds it. Sorted, and without zeros: rows for
    /// thousands of distinct characters would take memory by the square of the run's length.
    others: Vec<((char, u32), u64)>,
}

/// The steps for each byte of text, for a run of this many slots, of which `others` are beyond ASCII.
pub(super) fn byte_steps(slots: u64, others: u64) -> u64 {
    let blocks = slots.div_ceil(BLOCK_SLOTS as u64);
    SEARCH_BYTE_STEPS + if blocks > 1 { blocks + 1 } else { 0 } + search_depth(others) - 1
}

impl GappedNeedle {
    pub fn new(run: &[Slot]) -> Self {
        let blocks = run.len().div_ceil(BLOCK_SLOTS);
        let (mut row_numbers, mut rows, mut others) = ([0; ASCII_CHARS], vec![0; blocks], Vec::new());
        let place = |index: usize| (index / BLOCK_SLOTS, 1 << (index % BLOCK_SLOTS));
        for (block, bit) in (0..run.len()).filter(|index| run[*index].is_none()).map(place) {
            rows[block] |= bit;
        }
        for (c, (block, bit)) in run.iter().enumerate().filter_map(|(index, slot)| Some(((*slot)?, place(index)))) {
            let Some(row) = row_numbers.get_mut(c as usize) else {
                others.push(((c, block as u32), bit));
                continue;
            };
            if *row == 0 {
                *row = (rows.len() / blocks) as u8;
                rows.extend_from_within(..blocks);
            }
            rows[usize::from(*row) * blocks + block] |= bit;
        }
        others.sort_unstable();
        others.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            earlier.1 |= if is_same { later.1 } else { 0 };
            is_same
        });
        let (slots_before_anchor, anchor) = longest_part(run);
        Self { length: run.len(), anchor, slots_before_anchor, row_numbers, rows, others }
    }

    pub fn byte_steps(&self) -> u64 {
        byte_steps(self.length as u64, self.others.len() as u64)
    }

    /// The text after the first match.
    pub fn skip_past<'t>(&self, text: &'t str) -> Option<&'t str> {
        if self.length > text.len() {
            return None;
        }
        let anchored = find(text.as_bytes(), self.anchor.as_bytes())?;
        let earliest = text[..anchored].char_indices().rev().take(self.slots_before_anchor).last();
        let text = &text[earliest.map_or(anchored, |(offset, _)| offset)..];
        if self.length <= BLOCK_SLOTS { self.skip_past_one_block(text) } else { self.skip_past_blocks(text) }
    }

    fn skip_past_one_block<'t>(&self, text: &'t str) -> Option<&'t str> {
        // Bit n is set when the first n + 1 slots match the characters just read.
        let mut matched = 0_u64;
        let mut chars = text.chars();
        while let Some(c) = chars.next() {
            let fitting = match self.row_numbers.get(c as usize) {
                Some(row) => self.rows[usize::from(*row)],
                None => self.blocks_holding(c).next().map_or(0, |(_, slots)| slots) | self.rows[0],
            };
            matched = ((matched << 1) | 1) & fitting;
            if matched >> (self.length - 1) != 0 {
                return Some(chars.as_str());
            }
        }
        None
    }

    fn skip_past_blocks<'t>(&self, text: &'t str) -> Option<&'t str> {
        let blocks = self.length.div_ceil(BLOCK_SLOTS);
        // Block n is at index n + 1. The top bit at index 0 starts a match at each character.
        let mut before = vec![0_u64; blocks + 1];
        before[0] = 1 << (BLOCK_SLOTS - 1);
        let mut after = before.clone();
        let shifted = |pair: &[u64]| (pair[1] << 1) | (pair[0] >> (BLOCK_SLOTS - 1));
        let mut chars = text.chars();
        while let Some(c) = chars.next() {
            let row = self.row_numbers.get(c as usize).map_or(0, |row| usize::from(*row));
            let fitting = &self.rows[row * blocks..][..blocks];
            for ((bits, pair), fitting) in after[1..].iter_mut().zip(before.windows(2)).zip(fitting) {
                *bits = shifted(pair) & fitting;
            }
            if !c.is_ascii() {
                self.blocks_holding(c).for_each(|(block, slots)| after[block + 1] |= shifted(&before[block..]) & slots);
            }
            if after[blocks] >> ((self.length - 1) % BLOCK_SLOTS) != 0 {
                return Some(chars.as_str());
            }
            std::mem::swap(&mut before, &mut after);
        }
        None
    }

    /// For a character beyond ASCII, each block that holds it, and the slots there that do.
    fn blocks_holding(&self, c: char) -> impl Iterator<Item = (usize, u64)> {
        let from = &self.others[self.others.partition_point(|((letter, _), _)| *letter < c)..];
        from.iter()
            .take_while(move |((letter, _), _)| *letter == c)
            .map(|((_, block), slots)| (*block as usize, *slots))
    }
}

/// The longest part with no `_`, and how many slots come before it.
fn longest_part(run: &[Slot]) -> (usize, String) {
    let (mut longest, mut start) = (0..0, 0);
    for part in run.split(Option::is_none) {
        if part.len() > longest.len() {
            longest = start..start + part.len();
        }
        start += part.len() + 1;
    }
    (longest.start, run[longest].iter().flatten().collect())
}

impl Footprint for GappedNeedle {
    fn heap_bytes(&self) -> usize {
        self.anchor.heap_bytes()
            + allocation(self.rows.capacity() * size_of::<u64>())
            + allocation(self.others.capacity() * size_of::<((char, u32), u64)>())
    }
}
