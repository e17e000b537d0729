//! Text in its composed form, text without its case or accents, and the search for a part of a text.

use std::borrow::Cow;

use caseless::Caseless;
use unicode_normalization::char::{canonical_combining_class, decompose_canonical};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::budget::Meter;

/// The cost of starting a [`find`].
pub(crate) const SEARCH_STEPS: u64 = 30;
pub(crate) const SEARCH_BYTE_STEPS: u64 = 2;
/// Folding case and stripping accents, in any order and however often, make a text no more than this much longer.
pub(crate) const MAX_GROWTH: u64 = 3;

const PASS_STEPS: u64 = 40;
const ASCII_BYTES_PER_STEP: u64 = 2;

/// One pass over a text, whose cost is mostly in the bytes beyond ASCII.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub wide_byte_steps: u64,
}

pub(crate) const FOLD_CASE: Pass = Pass { wide_byte_steps: 20 };
/// The cost of composing a text once its case is folded, by the bytes that it had before.
pub(crate) const RECOMPOSE: Pass = Pass { wide_byte_steps: 55 };
pub(crate) const STRIP_ACCENTS: Pass = Pass { wide_byte_steps: 30 };

impl Pass {
    pub fn charge(self, text: &str, meter: &Meter) -> Option<()> {
        meter.charge(|| PASS_STEPS + text.len() as u64 / ASCII_BYTES_PER_STEP)?;
        meter.charge(|| wide_bytes(text) * self.wide_byte_steps)
    }

    pub fn most_steps(self, bytes: u64) -> u64 {
        PASS_STEPS + bytes / ASCII_BYTES_PER_STEP + bytes * self.wide_byte_steps
    }
}

fn wide_bytes(text: &str) -> u64 {
    let in_chunk = |chunk: &[u8]| chunk.iter().map(|byte| byte >> 7).sum::<u8>();
    text.as_bytes().chunks(128).map(|chunk| u64::from(in_chunk(chunk))).sum()
}

/// Where the needle first is, in time linear in the text.
pub(crate) fn find(text: &[u8], needle: &[u8]) -> Option<usize> {
    // Starting a search costs the needle's length, which would add up over an array of short texts.
    if needle.len() <= text.len() { memchr::memmem::find(text, needle) } else { None }
}

/// The text in NFC, in which texts that are canonically equal are the same bytes. It is borrowed if it already was.
pub fn composed(text: &str) -> Cow<'_, str> {
    if is_surely_composed(text) {
        return text.into();
    }
    let compose = |run: &str, composed: &mut String| {
        // A run may start with the accent of the ASCII letter before it.
        let base = composed.pop();
        composed.extend(base.into_iter().chain(run.chars()).nfc());
    };
    Some(map_wide_runs(text, compose)).filter(|composed| composed != text).map_or(text.into(), Cow::Owned)
}

fn is_surely_composed(text: &str) -> bool {
    text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes
}

/// CASEI. `None` if the budget does not cover it.
pub(crate) fn fold_case_composed<'t>(text: Cow<'t, str>, meter: &Meter) -> Option<Cow<'t, str>> {
    FOLD_CASE.charge(&text, meter)?;
    if text.is_ascii() {
        return Some(fold_case(text));
    }
    let folded = fold_case(Cow::Borrowed(&text)).into_owned();
    if is_surely_composed(&folded) {
        return Some(folded.into());
    }
    // Folding can decompose a letter, as it does `ΐ`, or make one that composes with its accent, as it does `J̌`.
    RECOMPOSE.charge(&text, meter)?;
    Some(composed(&folded).into_owned().into())
}

pub(crate) fn fold_case(mut text: Cow<str>) -> Cow<str> {
    if !text.is_ascii() {
        text = map_wide_runs(&text, |run, folded| folded.extend(run.chars().default_case_fold())).into();
    }
    // With no early exit, the compiler tests many bytes at once.
    if text.bytes().fold(false, |has_capital, byte| has_capital | byte.is_ascii_uppercase()) {
        text.to_mut().make_ascii_lowercase();
    }
    text
}

pub(crate) fn strip_accents(text: Cow<str>) -> Cow<str> {
    if text.is_ascii() {
        return text;
    }
    let mut bases = Vec::new();
    let strip = |run: &str, stripped: &mut String| {
        // Marks of class 0 stay: most are the vowel signs of Indic scripts, which are part of the spelling.
        let mut keep_base = |c| bases.extend((canonical_combining_class(c) == 0).then_some(c));
        run.chars().for_each(|c| decompose_canonical(c, &mut keep_base));
        stripped.extend(bases.drain(..).nfc());
    };
    map_wide_runs(&text, strip).into()
}

/// Copies the ASCII, and has `map` append what stands for each run of other characters.
///
/// No ASCII character composes with a character of class 0, so each run can be normalised apart.
pub(crate) fn map_wide_runs(mut text: &str, mut map: impl FnMut(&str, &mut String)) -> String {
    let mut mapped = String::with_capacity(text.len());
    while let Some(start) = text.bytes().position(|byte| !byte.is_ascii()) {
        let length = text[start..].bytes().take_while(|byte| !byte.is_ascii()).count();
        mapped.push_str(&text[..start]);
        map(&text[start..start + length], &mut mapped);
        text = &text[start + length..];
    }
    mapped + text
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn mapping_runs_apart_equals_mapping_the_whole_text() {
        let alphabet: Vec<char> =
            "aZ =<ßΐİÉ\u{212A}\u{301}\u{338}\u{345}\u{1100}\u{1161}\u{11A8}한\u{9C7}\u{9BE}ஔ😀".chars().collect();
        let random = &mut StdRng::seed_from_u64(1);
        for _ in 0..3_000 {
            let text: String = (0..random.random_range(0..8)).filter_map(|_| alphabet.choose(random)).collect();
            assert_eq!(fold_case(text.as_str().into()), caseless::default_case_fold_str(&text));
            let stripped: String = text.nfd().filter(|&c| canonical_combining_class(c) == 0).nfc().collect();
            assert_eq!(strip_accents(text.as_str().into()), stripped);
            assert_eq!(composed(&text), text.nfc().collect::<String>());
        }
    }
}
