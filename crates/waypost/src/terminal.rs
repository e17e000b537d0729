//! Printing that survives a closed pipe, and that keeps other people's text from driving the terminal.

use std::io::{self, Write};

use serde_json::Value;

/// The program that read the output, such as `head`, has closed it. This ends a command quietly.
#[derive(Debug, thiserror::Error)]
#[error("the output was closed")]
pub struct OutputClosed;

/// Prints one line to standard output.
pub fn say(line: impl AsRef<str>) -> anyhow::Result<()> {
    unless_closed(writeln!(io::stdout(), "{}", printable(line.as_ref())))
}

/// Prints a file of the program's own making, as it is.
pub fn say_verbatim(bytes: &[u8]) -> anyhow::Result<()> {
    unless_closed(io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()))
}

fn unless_closed(written: io::Result<()>) -> anyhow::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(OutputClosed.into()),
        result => Ok(result?),
    }
}

/// Prints a value as one line of JSON.
pub fn say_json(value: &Value) -> anyhow::Result<()> {
    say(escaped_json(value))
}

/// Prints one line to standard error. If that fails, there is nowhere left to say so.
pub fn warn(line: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", printable(line.as_ref()));
}

/// The text on one line, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let replace = |c: char| if c.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER };
    text.chars().map(|c| if drives_terminal(c) { replace(c) } else { c }).collect()
}

/// JSON that loses nothing and is safe to print: serde_json escapes only the ASCII controls.
pub fn escaped_json(value: &Value) -> String {
    escaped(&value.to_string())
}

/// As [`escaped_json`], for one line of JSON as text.
pub fn escaped(json: &str) -> String {
    let mut escaped = String::new();
    for c in json.chars() {
        if drives_terminal(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Controls, line separators, and the marks that reverse the direction of the text after them.
fn drives_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOSTILE: &str = "é\u{1b}[2J\r\n\u{9b}\u{7f}\u{202e}!";

    #[test]
    fn text_loses_its_control_characters() {
        assert_eq!(printable(HOSTILE), "é�[2J  ���!");
    }

    #[test]
    fn json_keeps_them_as_escapes() {
        let json = escaped_json(&HOSTILE.into());
        assert_eq!(printable(&json), json);
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), HOSTILE);
    }
}
