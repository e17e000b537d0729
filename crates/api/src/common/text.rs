//! JSON text that is built in parts. Parts that many readers share are referenced, and not copied.

use std::{
    io::{self, Write},
    ops::Range,
};

use bytes::Bytes;
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

/// Marks a [`Placeholder`] in serialized text. A zero byte can't occur in JSON.
const PLACEHOLDER_MARK: u8 = 0;
const USUAL_BYTES: usize = 256;

#[derive(Default)]
pub struct JsonText {
    own: Vec<u8>,
    /// The shared parts in order, each with the offset in `own` at which it belongs.
    shared: Vec<(usize, Bytes)>,
    shared_bytes: usize,
}

/// A field of a wire type whose JSON is already rendered. [`JsonText::around`] puts that JSON in its place.
#[derive(Default)]
pub struct Placeholder;

impl Serialize for Placeholder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&[])
    }
}

struct MarkingPlaceholders;

impl Formatter for MarkingPlaceholders {
    fn write_byte_array<W: Write + ?Sized>(&mut self, writer: &mut W, _: &[u8]) -> io::Result<()> {
        writer.write_all(&[PLACEHOLDER_MARK])
    }
}

impl JsonText {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { own: Vec::with_capacity(bytes), ..Self::default() }
    }

    pub fn of(value: &impl Serialize) -> Self {
        let mut text = Self::with_capacity(USUAL_BYTES);
        text.push_json(value);
        text
    }

    /// Serializes `outer`, and puts `inner` where its [`Placeholder`] is, if it has one.
    pub fn around(outer: &impl Serialize, mut inner: Self) -> Self {
        let inner_end = inner.own.len();
        inner.push_json(outer);
        let Some(placeholder) = inner.own[inner_end..].iter().position(|byte| *byte == PLACEHOLDER_MARK) else {
            return Self { own: inner.own.split_off(inner_end), ..Self::default() };
        };
        inner.own.remove(inner_end + placeholder);
        inner.move_to_front(inner_end..inner_end + placeholder);
        inner
    }

    pub fn prepend(&mut self, bytes: &[u8]) {
        let end = self.own.len();
        self.push(bytes);
        self.move_to_front(end..end + bytes.len());
    }

    /// No shared part may lie past the start of `range`.
    fn move_to_front(&mut self, range: Range<usize>) {
        self.own[..range.end].rotate_right(range.len());
        self.shared.iter_mut().for_each(|(at, _)| *at += range.len());
    }

    pub fn size(&self) -> usize {
        self.own.len() + self.shared_bytes
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.own.extend_from_slice(bytes);
    }

    pub fn push_json(&mut self, value: &impl Serialize) {
        let written = value.serialize(&mut serde_json::Serializer::with_formatter(&mut self.own, MarkingPlaceholders));
        written.expect("wire types have string keys and no fallible field");
    }

    /// Appends one object with the fields of `first`, followed by those of `rest`. Neither may be empty.
    pub fn push_joined(&mut self, first: &impl Serialize, rest: &Bytes) {
        self.push_json(first);
        self.own.pop();
        self.push(b",");
        self.push_shared(rest.slice(1..));
    }

    pub fn push_shared(&mut self, bytes: Bytes) {
        self.shared_bytes += bytes.len();
        self.shared.push((self.own.len(), bytes));
    }

    pub fn append(&mut self, other: Self) {
        if self.size() == 0 {
            *self = other;
            return;
        }
        self.shared.extend(other.shared.into_iter().map(|(at, bytes)| (self.own.len() + at, bytes)));
        self.shared_bytes += other.shared_bytes;
        self.push(&other.own);
    }

    pub fn parts(&self) -> impl Iterator<Item = &[u8]> {
        let mut start = 0;
        let pairs =
            self.shared.iter().flat_map(move |(at, bytes)| [&self.own[std::mem::replace(&mut start, *at)..*at], bytes]);
        pairs.chain([&self.own[self.shared.last().map_or(0, |(at, _)| *at)..]]).filter(|part| !part.is_empty())
    }
}

impl From<JsonText> for Bytes {
    fn from(text: JsonText) -> Self {
        if text.shared.is_empty() { text.own.into() } else { Vec::from_iter(text.parts()).concat().into() }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn parts_make_the_text_that_copying_would() {
        let mut inner = JsonText::default();
        inner.push_joined(&json!({"a": 1}), &Bytes::from_static(br#"{"b":2}"#));
        let text = JsonText::around(&("\0", Placeholder, 3), JsonText::around(&[Placeholder], inner));
        let expected = r#"["\u0000",[{"a":1,"b":2}],3]"#;
        assert_eq!((text.size(), Bytes::from(text)), (expected.len(), expected.into()));
    }
}
