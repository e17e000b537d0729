//! Commands written as a person would type them.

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
