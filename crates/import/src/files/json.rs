//! Rows from JSON: an object a line, an array of objects, or an object that wraps such an array.
//!
//! All are read one object at a time, so that reading can go on after a broken one.

use std::{collections::BTreeMap, sync::LazyLock};

use regex::Regex;
use serde_json::{Deserializer, Value, value::RawValue};

use super::{
    Cell, Decoded, Fault, Hints, Layout, Origin, ReadError, Row, Sink, column_key,
    lines::{LineCounter, is_code_fence, next_line},
};
use crate::files::text::{pattern, tidy};

pub const MAX_DAMAGED_FIRST_LINES: usize = 20;
/// A broken row can make the parser run to the end of the file. This bounds the sum of such runs, in file lengths.
const MAX_REREADS: usize = 20;

pub type Members<'a> = BTreeMap<String, &'a RawValue>;

/// Whether the text starts as JSON rows do.
pub fn opens(text: &str) -> bool {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^(\[\s*[{\]]|\{\s*["}]|\[[ \t]*\n)"#));
    OPENING.is_match(&text[skip_filler(text, 0)..])
}

pub(super) fn opens_after_damage(text: &str) -> bool {
    text.lines().take(MAX_DAMAGED_FIRST_LINES).any(|line| line.trim_start().starts_with(['{', '[']))
}

pub(super) fn read(decoded: &Decoded, hints: Hints, sink: &mut Sink) -> Result<Layout, ReadError> {
    let whole = &*decoded.text;
    let (text, offset) = match wrapped_array(whole, hints) {
        Some(array) => {
            let start = array.as_ptr().addr() - whole.as_ptr().addr();
            (&whole[..start + array.len()], start)
        }
        None => (whole, 0),
    };
    let mut on_object = |object: Result<Object, Fault>| sink(object.and_then(row));
    let scanned = scan(text, offset, Until::TextEnds, &mut on_object)?;
    let (encoding, doubt) = (decoded.encoding, decoded.doubt.clone());
    Ok(if scanned.has_array { Layout::JsonArray { encoding, doubt } } else { Layout::JsonLines { encoding, doubt } })
}

/// An object whose members are valid JSON, and not parsed yet.
pub struct Object<'a> {
    pub origin: Origin,
    pub written: &'a str,
    pub members: Members<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    TextEnds,
    ArrayEnds,
}

pub struct Scanned {
    pub has_array: bool,
    /// The offset at which the scan stopped.
    pub end: usize,
}

/// Hands over each object from `offset` on, whether it stands alone or in an array, or the reason why it is bad.
pub fn scan<'a, E: From<ReadError>>(
    text: &'a str,
    mut offset: usize,
    until: Until,
    sink: &mut dyn FnMut(Result<Object<'a>, Fault>) -> Result<(), E>,
) -> Result<Scanned, E> {
    let mut lines = LineCounter::new(text);
    let mut spare_lines = (text.lines().count() + 1) * MAX_REREADS;
    let (mut has_array, mut in_array) = (false, false);

    offset = skip_filler(text, offset);
    while offset < text.len() && (until == Until::TextEnds || in_array || !has_array) {
        let rest = &text[offset..];
        let origin = Origin::line(lines.line_at(offset));
        if rest.starts_with(']') && in_array || !in_array && rest.starts_with('[') && opens(rest) {
            (has_array, in_array) = (true, !in_array);
            offset += 1;
        } else {
            offset = match first_object(rest, in_array) {
                Ok((members, length)) => {
                    sink(match members {
                        Some(members) => Ok(Object { origin, written: &rest[..length], members }),
                        None => Err(Fault::new(origin, "it is not a JSON object")),
                    })?;
                    offset + length
                }
                Err(error) => {
                    let line = origin.line;
                    spare_lines = spare_lines.checked_sub(error.line()).ok_or(ReadError::TooDamaged { line })?;
                    sink(Err(Fault::new(origin, syntax_cause(&error, line, rest))))?;
                    next_row(text, offset, in_array)
                }
            };
        }
        offset = skip_filler(text, offset);
    }
    if in_array {
        let origin = Origin::line(lines.line_at(text.trim_end().len()));
        sink(Err(Fault::new(origin, "the end of the array was not found, so rows may be missing from here on")))?;
    }
    Ok(Scanned { has_array, end: offset })
}

/// Skips what may stand between rows: spaces, commas, comment lines and the marks of files joined end to end.
pub fn skip_filler(text: &str, mut offset: usize) -> usize {
    loop {
        let is_filler = |letter: char| letter.is_whitespace() || matches!(letter, ',' | '\u{feff}' | '\x1a' | '\x1e');
        let rest = text[offset..].trim_start_matches(is_filler);
        offset = text.len() - rest.len();
        if !(rest.starts_with("//") || rest.starts_with('#') || is_code_fence(rest)) {
            return offset;
        }
        offset = next_line(text, offset);
    }
}

/// The rows of a file such as `{"things": [{…}, {…}]}`.
fn wrapped_array<'a>(text: &'a str, hints: Hints) -> Option<&'a str> {
    let start = skip_filler(text, 0);
    let (members, length) = first_object(&text[start..], false).ok()?;
    let members = members.filter(|_| skip_filler(text, start + length) == text.len())?;
    let is_row = members.keys().filter(|name| (hints.knows_column)(&column_key(name))).count() > 1;
    let arrays = members.into_values().map(RawValue::get).filter(|value| value.starts_with('[') && opens(value));
    arrays.max_by_key(|array| array.len()).filter(|_| !is_row)
}

/// The object that the text starts with, or `None` for another kind of item in an array, and its length.
fn first_object(text: &str, in_array: bool) -> Result<(Option<Members<'_>>, usize), serde_json::Error> {
    if in_array && !text.starts_with('{') {
        let mut items = Deserializer::from_str(text).into_iter::<&RawValue>();
        return items.next().transpose().map(|_| (None, items.byte_offset()));
    }
    let mut objects = Deserializer::from_str(text).into_iter();
    objects.next().transpose().map(|members| (members, objects.byte_offset()))
}

fn row(Object { members, origin, .. }: Object) -> Result<Row, Fault> {
    let mut cells = Vec::with_capacity(members.len());
    for (name, written) in members {
        let written = written.get();
        let value = if written.starts_with(|first: char| first == '-' || first.is_ascii_digit()) {
            Value::from(written)
        } else {
            let fault = |error| Fault::new(origin.clone(), format!("`{name}` is not valid JSON: {}", reason(&error)));
            waypost_json::from_str(written).map_err(fault)?
        };
        cells.push(Cell { column: tidy(&name).into(), key: column_key(&name).into(), value });
    }
    Ok(Row { origin, cells })
}

fn syntax_cause(error: &serde_json::Error, first_line: usize, rest: &str) -> String {
    match error.line() {
        _ if !rest.starts_with('{') => "it is not a JSON object".to_owned(),
        _ if error.is_eof() => "it is not valid JSON: the object is not closed".to_owned(),
        0 | 1 => format!("it is not valid JSON: {}", reason(error)),
        line => format!("it is not valid JSON: {} on line {}", reason(error), first_line + line - 1),
    }
}

/// The parser's message without its position, which counts from the start of the row.
pub fn reason(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let reason = message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason);
    if reason.starts_with("control character") {
        "a string is not closed, or holds a control character"
    } else {
        reason
    }
    .to_owned()
}

/// Where to go on after the broken row at `offset`. Lines that are indented further than its first belong to it.
fn next_row(text: &str, offset: usize, in_array: bool) -> usize {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let row_indent = indent(&text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..]);
    let mut start = next_line(text, offset);
    for line in text[start..].split_inclusive('\n') {
        let content = line.trim();
        let is_whole_row = !in_array && content.starts_with('{') && content.ends_with('}');
        if is_whole_row || !content.is_empty() && indent(line) <= row_indent {
            return start + indent(line) + usize::from(line[indent(line)..].starts_with('}'));
        }
        start += line.len();
    }
    start
}
