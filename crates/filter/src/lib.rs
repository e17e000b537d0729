//! Parses and evaluates filters in OGC CQL2 text. `docs/reference/filters.md` describes the language.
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
mod budget;
mod compare;
mod cost;
mod evaluate;
mod footprint;
pub mod index;
mod like;
mod parse;
mod set;
mod spaced;
mod spatial;
mod text;
mod thresholds;
mod time;
mod value;
mod words;

use std::collections::HashSet;
use std::ops::Range;

use budget::Meter;
pub use budget::{Budget, OverBudget};
use evaluate::Evaluation;
pub use spaced::{Spaced, pairs};
pub use text::composed;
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
    /// The name's offset in the filter's text, in bytes.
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
    /// Whether the filter tests the name with `IS NULL` or `IS NOT NULL`, and so expects that it may have no value.
    pub is_tested_for_null: bool,
}

/// Why a text is not a filter.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message} at position {position}")]
pub struct SyntaxError {
    /// Where the error is, in characters from 1. The end of the text is one past its last character.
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
        parse::filter(text, limits, &Meter::new(None))
    }

    /// [`parse`](Self::parse), which also refuses a filter whose literals take more than the budget to prepare.
    ///
    /// Only geometries and calls on literals are charged. The rest takes time in proportion to the text.
    pub fn parse_within(text: &str, limits: Limits, budget: &Budget) -> Result<Filter, SyntaxError> {
        parse::filter(text, limits, &Meter::new(Some(budget)))
    }

    /// The distinct names, in order of first use.
    pub fn names(&self) -> &[NameUse] {
        &self.names
    }

    /// Whether the filter is TRUE, as opposed to FALSE or NULL.
    ///
    /// `lookup(i)` gives the value of `names()[i]`. It is called for each use that evaluation reaches. Texts are compared
    /// by their bytes, so it must give them [`composed`].
    pub fn holds<'a>(&'a self, lookup: &dyn Fn(usize) -> Value<'a>) -> bool {
        self.evaluation(lookup, None).truth(&self.root) == Some(true)
    }

    /// [`holds`](Self::holds), which gives up before any work that the budget does not cover.
    ///
    /// The steps that it spends depend only on the filter and the values.
    pub fn holds_within<'a>(
        &'a self,
        lookup: &dyn Fn(usize) -> Value<'a>,
        budget: &Budget,
    ) -> Result<bool, OverBudget> {
        let evaluation = self.evaluation(lookup, Some(budget));
        evaluation.meter.finish(evaluation.truth(&self.root) == Some(true))
    }

    /// The smallest part to blame, or `None` exactly when the filter [holds](Self::holds).
    ///
    /// In an AND, the blame goes to the first operand that is not TRUE. An OR or a NOT is blamed whole.
    pub fn failure<'a>(&'a self, lookup: &dyn Fn(usize) -> Value<'a>) -> Option<Failure> {
        self.evaluation(lookup, None).culprit(&self.root).map(|culprit| self.blame(culprit))
    }

    /// [`failure`](Self::failure), charged as [`holds_within`](Self::holds_within) is.
    pub fn failure_within<'a>(
        &'a self,
        lookup: &dyn Fn(usize) -> Value<'a>,
        budget: &Budget,
    ) -> Result<Option<Failure>, OverBudget> {
        let evaluation = self.evaluation(lookup, Some(budget));
        Ok(evaluation.meter.finish(evaluation.culprit(&self.root))?.map(|culprit| self.blame(culprit)))
    }

    fn evaluation<'e, 'a>(
        &'a self,
        lookup: &'e dyn Fn(usize) -> Value<'a>,
        budget: Option<&'e Budget>,
    ) -> Evaluation<'e, 'a> {
        Evaluation { names: &self.names, lookup, meter: Meter::new(budget) }
    }

    fn blame(&self, culprit: &ast::Condition) -> Failure {
        let span = culprit.span.clone();
        let mut seen = HashSet::new();
        let within = self.reads.iter().filter(|read| span.contains(&read.offset));
        let names = within.map(|read| read.name).filter(|name| seen.insert(*name)).collect();
        Failure { span, names }
    }
}
