//! The words of a step: bare ones, `key=value` fields and `.key=json` attributes. Double quotes keep spaces.

use std::{collections::VecDeque, fmt::Debug, str::FromStr};

use serde_json::{Map, Value};
use waypost_model::{Attrs, Id, Time};

use super::{START, id};

/// Each word is taken once, so that a misspelt one is left over and noticed.
#[derive(Debug, Hash)]
pub struct Words {
    bare: VecDeque<String>,
    fields: Vec<(String, String)>,
}

impl Words {
    pub fn of(line: &str) -> Self {
        let mut quoted = false;
        let is_gap = |character| {
            quoted ^= character == '"';
            character == ' ' && !quoted
        };
        let mut words = Self { bare: VecDeque::new(), fields: Vec::new() };
        for word in line.split(is_gap).filter(|word| !word.is_empty()) {
            match word.split_once('=') {
                Some((key, value)) => words.fields.push((key.to_owned(), value.to_owned())),
                None => words.bare.push_back(word.to_owned()),
            }
        }
        words
    }

    pub fn word(&mut self) -> String {
        self.bare.pop_front().expect("the step lacks a word").trim_matches('"').to_owned()
    }

    pub fn subject(&mut self) -> Id {
        id(&self.word())
    }

    pub fn remaining(&mut self) -> Vec<String> {
        self.bare.drain(..).collect()
    }

    pub fn flag(&mut self, name: &str) -> bool {
        self.bare.iter().position(|word| word == name).and_then(|index| self.bare.remove(index)).is_some()
    }

    pub fn text(&mut self, key: &str) -> Option<String> {
        let index = self.fields.iter().position(|(name, _)| name == key)?;
        Some(self.fields.remove(index).1.trim_matches('"').to_owned())
    }

    pub fn id(&mut self, key: &str) -> Option<Id> {
        self.text(key).map(|text| id(&text))
    }

    /// Parted by commas. `key=` is an empty list.
    pub fn ids<C: FromIterator<Id>>(&mut self, key: &str) -> Option<C> {
        self.text(key).map(|text| text.split_terminator(',').map(id).collect())
    }

    pub fn number<N: FromStr<Err: Debug>>(&mut self, key: &str) -> Option<N> {
        self.text(key).map(|text| text.parse().unwrap())
    }

    pub fn time(&mut self, key: &str) -> Option<Time> {
        self.number(key).map(|seconds| START.plus_seconds(seconds))
    }

    pub fn attrs(&mut self) -> Attrs {
        let fields = self.fields.extract_if(.., |(key, _)| key.starts_with('.'));
        fields.map(|(key, value)| (key[1..].to_owned(), json(&value))).collect::<Map<_, _>>().into()
    }

    pub fn finish(self) {
        assert!(self.bare.is_empty() && self.fields.is_empty(), "the step has words left over: {self:?}");
    }
}

/// What is not JSON is a string.
pub fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}
