//! Parses and evaluates filters in OGC CQL2 text. `docs/filters.md` describes the language.
//!
//! The crate knows nothing of users or places: `me.id` is a name like any other, and the caller gives its value.
//!
//! ```
//! use waypost_filter::{Filter, Limits, Value};
//!
//! let filter = Filter::parse("year < 1900 AND artists = 'Monet'", Limits::default())?;
//! let attrs = serde_json::json!({"year": 1872, "artists": ["Monet", "Renoir"]});
//! assert!(filter.holds(&|index| Value::from(&attrs[&filter.names()[index].name])));
//! # Ok::<(), waypost_filter::SyntaxError>(())
//! ```
//!
//! The `cql2` crate (0.6) does not fit a server that runs untrusted filters on every publication. It has no bound on
//! nesting, it evaluates by consuming the tree and reads only from one JSON document, and it brings in `sqlparser`,
//! `jsonschema` and `geozero`.

mod arithmetic;
mod ast;
mod compare;
mod evaluate;
pub mod index;
mod like;
mod parse;
mod set;
mod spatial;
mod text;
mod time;
mod value;

use std::collections::HashSet;
use std::ops::Range;

pub use value::Value;

/// Bounds on a filter's text, which also bound the stack that it needs.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The length of the text in UTF-8.
    pub max_bytes: usize,
    /// How many parentheses may be open at once. More than 128 counts as 128, which a 2 MiB stack has room for.
    pub max_nesting: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_bytes: 16 * 1024, max_nesting: 64 }
    }
}

/// A parsed condition, with its literals prepared for evaluation.
#[derive(Debug)]
pub struct Filter {
    root: ast::Condition,
    names: Vec<NameUse>,
    reads: Vec<Read>,
}

/// One use of a name.
#[derive(Debug)]
struct Read {
    /// In bytes of the filter's text.
    offset: usize,
    name: usize,
}

/// The part of a filter that keeps it from holding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// Bytes of the filter's text, which are a filter in their own right.
    pub span: Range<usize>,
    /// The distinct indexes into [`Filter::names`] that this part reads, in the order in which it does.
    pub names: Vec<usize>,
}

/// A name that a filter reads.
#[derive(Debug)]
pub struct NameUse {
    pub name: String,
    /// Where it is first used, in characters from 1.
    pub position: usize,
    /// The filter tests it with `IS NULL` or `IS NOT NULL`, and so expects that it may have no value.
    pub is_tested_for_null: bool,
}

/// Why a text is not a filter.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message} at position {position}")]
pub struct SyntaxError {
    /// In characters from 1. The end of the text is one past its last character.
    pub position: usize,
    pub message: String,
}

impl SyntaxError {
    fn new(position: usize, message: impl Into<String>) -> Self {
        Self { position, message: message.into() }
    }
}

impl Filter {
    pub fn parse(text: &str, limits: Limits) -> Result<Filter, SyntaxError> {
        parse::filter(text, limits)
    }

    /// The distinct names, in order of first use.
    pub fn names(&self) -> &[NameUse] {
        &self.names
    }

    /// Whether the filter is TRUE, as opposed to FALSE or NULL.
    ///
    /// `lookup(i)` gives the value of `names()[i]`. It is called for each use that evaluation reaches.
    pub fn holds<'a>(&'a self, lookup: &dyn Fn(usize) -> Value<'a>) -> bool {
        self.root.truth(lookup) == Some(true)
    }

    /// The smallest part to blame, or `None` exactly when the filter [holds](Self::holds).
    ///
    /// In an AND, the blame goes to the first operand that is not TRUE. An OR or a NOT is blamed whole.
    pub fn failure<'a>(&'a self, lookup: &dyn Fn(usize) -> Value<'a>) -> Option<Failure> {
        let span = self.root.culprit(lookup)?.span.clone();
        let mut seen = HashSet::new();
        let within = self.reads.iter().filter(|read| span.contains(&read.offset));
        let names = within.map(|read| read.name).filter(|name| seen.insert(*name)).collect();
        Some(Failure { span, names })
    }
}
