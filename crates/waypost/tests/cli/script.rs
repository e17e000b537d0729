//! Commands written as a person would type them.

use serde_json::Value;

use crate::support::{Outcome, Server};

pub trait Script {
    /// Runs a command line as the administrator.
    fn typed(&self, line: &str) -> Outcome;

    /// Runs command lines that must all succeed.
    fn given(&self, lines: &[&str]) {
        for line in lines {
            self.typed(line).success();
        }
    }
}

impl Script for Server {
    fn typed(&self, line: &str) -> Outcome {
        let words = shlex::split(line).unwrap();
        self.run(&words.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

/// The record has these fields, and may have others.
#[track_caller]
pub fn assert_fields(record: &Value, expected: Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&record[field], value, "{field} in {record}");
    }
}
