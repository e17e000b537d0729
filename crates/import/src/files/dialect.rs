//! Finds a table's separator, and its header below any title.

use std::{borrow::Cow, cmp::Reverse};

use super::{Hints, column_key, lines::next_line};

const SEPARATORS: [u8; 4] = *b",;\t|";
pub(super) const MAX_HEADER_LINE: usize = 50;
const MAX_HEADER_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub separator: u8,
    pub header_offset: usize,
    pub header_line: usize,
    pub known_columns: usize,
    named_columns: usize,
}

/// The header is the first line with the most known columns; among equals, the one with the most columns.
pub(super) fn find(text: &str, hints: Hints) -> Option<Dialect> {
    let mut candidates = Vec::new();
    let mut offset = 0;
    for line in 1..=MAX_HEADER_LINE {
        let end = next_line(text, offset);
        let start = &text[offset..end];
        let start = &start[..start.floor_char_boundary(MAX_HEADER_BYTES)];
        for separator in SEPARATORS.into_iter().filter(|separator| start.as_bytes().contains(separator)) {
            let keys = keys(start, separator);
            if keys.len() < 2 {
                continue;
            }
            candidates.push(Dialect {
                separator,
                header_offset: offset,
                header_line: line,
                known_columns: keys.iter().filter(|key| (hints.knows_column)(key)).count(),
                // Numbers are not names, or a line of unquoted coordinates would outdo its header.
                named_columns: keys.iter().filter(|key| key.contains(char::is_alphabetic)).count(),
            });
        }
        offset = end;
    }
    let rank = |dialect: &Dialect| Reverse(header_rank(dialect.known_columns, dialect.named_columns));
    candidates.into_iter().min_by_key(rank)
}

/// The higher, the more a row is like a header. One known word may be a value or part of a title, so it counts for nothing.
pub(super) fn header_rank(known_columns: usize, named_columns: usize) -> (usize, usize) {
    (known_columns.max(1), named_columns)
}

fn keys(line: &str, separator: u8) -> Vec<String> {
    let line = close_up_quotes(line, separator);
    let names = reader(separator).from_reader(line.as_bytes()).into_records().next().and_then(Result::ok);
    let mut keys: Vec<_> = names.iter().flatten().map(column_key).filter(|key| !key.is_empty()).collect();
    keys.sort();
    keys.dedup();
    keys
}

pub(super) fn reader(separator: u8) -> csv::ReaderBuilder {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder
}

/// Removes the spaces that people type before an opening quote, which would make CSV read the quote as text.
pub(super) fn close_up_quotes(text: &str, separator: u8) -> Cow<'_, str> {
    if !text.contains(" \"") {
        return text.into();
    }
    let mut closed = String::with_capacity(text.len());
    let mut is_quoted = false;
    let mut has_just_closed = false;
    for letter in text.chars() {
        if letter != '"' {
            has_just_closed = false;
        } else if is_quoted || has_just_closed {
            (is_quoted, has_just_closed) = (!is_quoted, is_quoted);
        } else {
            let before = closed.trim_end_matches(' ');
            if before.is_empty() || before.ends_with([char::from(separator), '\n']) {
                closed.truncate(before.len());
                is_quoted = true;
            }
        }
        closed.push(letter);
    }
    closed.into()
}
