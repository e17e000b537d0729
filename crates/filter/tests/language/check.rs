//! The one way in which cases are run.

use serde_json::Value as Json;
use waypost_filter::{Failure, Filter, Limits, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome<'m> {
    True,
    False,
    Null,
    /// The position and the message.
    Refused(usize, &'m str),
}

impl From<bool> for Outcome<'_> {
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

pub const LOOSEST: Limits = Limits { max_bytes: usize::MAX, max_nesting: usize::MAX };

/// Each filter must have its outcome when its names are the keys of `values`.
#[track_caller]
pub fn check(values: &Json, cases: &[(impl AsRef<str>, Outcome)]) {
    check_within(Limits::default(), values, cases);
}

#[track_caller]
pub fn check_within(limits: Limits, values: &Json, cases: &[(impl AsRef<str>, Outcome)]) {
    let mut failures = Vec::new();
    for (text, expected) in cases {
        let text = text.as_ref();
        let parsed = Filter::parse(text, limits);
        let found = match &parsed {
            Err(error) => Outcome::Refused(error.position, &error.message),
            Ok(filter) if holds(filter, values) => Outcome::True,
            // FALSE and NULL both fail to hold, and differ only under NOT.
            Ok(_) if holds(&Filter::parse(&format!("NOT ({text})"), LOOSEST).unwrap(), values) => Outcome::False,
            Ok(_) => Outcome::Null,
        };
        if found != *expected {
            failures.push(format!("{text:.200}\n    expected {expected:?}, found {found:?}"));
        }
    }
    assert!(failures.is_empty(), "\n{}\nwith {:.400}", failures.join("\n"), values.to_string());
}

pub fn failure(filter: &Filter, values: &Json) -> Option<Failure> {
    filter.failure(&|index| Value::from(&values[&filter.names()[index].name]))
}

pub fn holds(filter: &Filter, values: &Json) -> bool {
    filter.holds(&|index| Value::from(&values[&filter.names()[index].name]))
}
