//! A row, whatever format it came in.

use std::{fmt, sync::Arc};

use serde::Serialize;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::files::text::{printable, tidy};

/// Where a row starts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Origin {
    /// The file's path inside a folder tree, or its name among several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// 0 in a file that has no lines.
    #[serde(skip_serializing_if = "is_zero")]
    pub line: usize,
    /// Which feature of a map it is, from 1, since one line may hold them all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feature: Option<usize>,
}

fn is_zero(line: &usize) -> bool {
    *line == 0
}

impl Origin {
    /// The origin of a feature in a file that has no lines.
    pub fn feature(number: usize) -> Self {
        Self { feature: Some(number), ..Self::line(0) }
    }

    pub fn line(line: usize) -> Self {
        Self { file: None, line, feature: None }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(out, "{}, ", printable(file))?;
        }
        match (self.line, self.feature) {
            (0, Some(feature)) => write!(out, "feature {feature}"),
            (line, Some(feature)) => write!(out, "line {line}, feature {feature}"),
            (line, None) => write!(out, "line {line}"),
        }
    }
}

/// What is wrong with a row. It displays as one line that is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fault {
    #[serde(flatten)]
    pub origin: Origin,
    pub cause: String,
}

impl Fault {
    pub fn new(origin: Origin, cause: impl Into<String>) -> Self {
        Self { origin, cause: cause.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.origin, printable(&self.cause))
    }
}

#[derive(Clone, Debug)]
pub struct Cell {
    /// The column's name as written.
    pub column: Arc<str>,
    /// Its [`column_key`].
    pub key: Arc<str>,
    /// A JSON number is a string of its digits here, as in CSV, so that the id `1.10` does not become `1.1`.
    pub value: Value,
}

impl Cell {
    pub fn is_empty(&self) -> bool {
        match &self.value {
            Value::Null => true,
            Value::String(text) => text.trim().is_empty(),
            Value::Array(items) => items.is_empty(),
            Value::Object(members) => members.is_empty(),
            Value::Bool(_) | Value::Number(_) => false,
        }
    }

    /// The tidied text of a single value. `None` for a list or an object.
    pub fn text(&self) -> Option<String> {
        match &self.value {
            Value::Null => Some(String::new()),
            Value::String(text) => Some(tidy(text)),
            Value::Bool(_) | Value::Number(_) => Some(self.value.to_string()),
            Value::Array(_) | Value::Object(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Row {
    pub origin: Origin,
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(Cell::is_empty)
    }

    /// The first cell under this [`column_key`] that holds something.
    pub fn get(&self, key: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| &*cell.key == key && !cell.is_empty())
    }
}

/// What spellings of a column's name have in common: ` Year From `, `yearFrom` and `YEAR_FROM` are all `yearfrom`.
pub fn column_key(name: &str) -> String {
    if name.is_ascii() {
        return name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect();
    }
    name.nfkc().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
