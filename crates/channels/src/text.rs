//! Cutting text to a length, without leaving a bidirectional isolate open.

use std::iter::repeat_n;

/// Ends the isolate that U+2066, U+2067 or U+2068 began.
const POP_ISOLATE: char = '\u{2069}';

/// How many isolates are open after `character`, if `open` were before it.
fn open_after(open: usize, character: char) -> usize {
    match character {
        '\u{2066}'..='\u{2068}' => open + 1,
        POP_ISOLATE => open.saturating_sub(1),
        _ => open,
    }
}

/// Closes every open isolate and removes unmatched ends, so that the text can't affect the text around it.
pub fn balance_isolates(text: &str) -> String {
    let (mut balanced, mut open) = (String::with_capacity(text.len()), 0);
    for character in text.chars() {
        if character != POP_ISOLATE || open > 0 {
            balanced.push(character);
        }
        open = open_after(open, character);
    }
    balanced.extend(repeat_n(POP_ISOLATE, open));
    balanced
}

/// The text if it fits in `max`, or else its start and `ellipsis`. `size` measures a character.
pub(crate) fn cut(text: &str, max: usize, ellipsis: &str, size: fn(char) -> usize) -> String {
    if text.chars().map(size).sum::<usize>() <= max {
        return text.to_owned();
    }
    let (mut used, mut open) = (ellipsis.chars().map(size).sum::<usize>(), 0);
    let fits = |character: &char| {
        (used, open) = (used + size(*character), open_after(open, *character));
        used + open * size(POP_ISOLATE) <= max
    };
    balance_isolates(&String::from_iter(text.chars().take_while(fits).chain(ellipsis.chars())))
}
