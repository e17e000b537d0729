//! Tidies text from files, for storing and for printing.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

const MAX_EXCERPT_CHARS: usize = 80;
const MAX_NAMES_IN_MESSAGE: usize = 40;

/// Compiles a pattern that is written in the source, where a test would meet any mistake in it.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("patterns in the source are valid")
}

/// Trims, composes accents, and drops what editors and exporters leave behind unseen.
pub fn tidy(text: &str) -> String {
    static UNSEEN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\r\u{200b}\u{feff}]"));
    let seen = UNSEEN.replace_all(text, "");
    let seen = seen.trim();
    if seen.is_ascii() {
        return seen.to_owned();
    }
    seen.nfc().map(|letter| if letter == '\u{a0}' { ' ' } else { letter }).collect()
}

pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether the text is what a spreadsheet or a database writes for "no value".
pub fn is_placeholder(text: &str) -> bool {
    let is_dashes = text.chars().all(|letter| matches!(letter, '-' | '–' | '—' | '?' | '.'));
    is_dashes || ["n/a", "#n/a", "null", "none", "\\n"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// The text on one line, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let shown = |letter: char| match letter {
        _ if letter.is_whitespace() => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(shown).collect()
}

/// Enough of a value to find it by, for a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(MAX_EXCERPT_CHARS) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// Splits a choice that is written as `NAME=COLUMN`.
pub fn name_and_column(text: &str) -> Result<(String, String), String> {
    match text.split_once('=').map(|(name, column)| (name.trim(), column.trim())) {
        Some((name, column)) if !name.is_empty() && !column.is_empty() => Ok((name.to_owned(), column.to_owned())),
        _ => Err("it needs a name, `=` and a column".to_owned()),
    }
}

/// The names of columns, for a message.
pub fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.take(MAX_NAMES_IN_MESSAGE).map(|name| format!("`{}`", excerpt(name))).collect();
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidying_leaves_only_what_a_reader_sees() {
        assert_eq!(tidy(" \x1b[31mCafe\u{301}\x1b[0m\u{a0}noir\0 "), "Café noir");
        assert_eq!(tidy("two\r\nlines"), "two\nlines");
    }

    #[test]
    fn printing_disarms_control_characters() {
        assert_eq!(printable("a\x1b[2J\n\u{9b}b\u{202e}"), "a\u{fffd}[2J \u{fffd}b\u{fffd}");
    }

    #[test]
    fn an_excerpt_ends_between_characters() {
        assert_eq!(excerpt(&"é".repeat(200)), "é".repeat(80) + "…");
    }
}
