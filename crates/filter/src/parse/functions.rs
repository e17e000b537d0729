//! The functions that a filter may call.

use std::ops::Range;

use super::cursor::quote;
use super::{build, unsupported};
use crate::SyntaxError;
use crate::ast::{Expression, Function};
use crate::set::Relation;

/// A known function at one place in the text.
pub(super) struct Callee {
    name: String,
    position: usize,
    form: Form,
}

enum Form {
    Value(Function),
    Arrays(Relation),
    HasWords,
}

impl Callee {
    /// This comes before the arguments are read, since those of a geometry are not expressions.
    pub fn find(written: &str, position: usize) -> Result<Self, SyntaxError> {
        let name = written.to_ascii_uppercase();
        let form = match name.as_str() {
            "CASEI" => Form::Value(Function::FoldCase),
            "ACCENTI" => Form::Value(Function::StripAccents),
            "SIZE" => Form::Value(Function::Size),
            "A_CONTAINS" => Form::Arrays(Relation::Contains),
            "A_CONTAINEDBY" => Form::Arrays(Relation::ContainedBy),
            "A_EQUALS" => Form::Arrays(Relation::Equals),
            "A_OVERLAPS" => Form::Arrays(Relation::Overlaps),
            "HAS_WORDS" => Form::HasWords,
            _ => {
                let message =
                    unsupported::call(&name).unwrap_or_else(|| format!("unknown function {}", quote(written)));
                return Err(SyntaxError::new(position, message));
            }
        };
        Ok(Self { name, position, form })
    }

    pub fn call(&self, arguments: Vec<Expression>, span: Range<usize>) -> Result<Expression, SyntaxError> {
        let test = match self.form {
            Form::Value(function) => return self.exactly(arguments).map(|[only]| build::call(function, only)),
            Form::Arrays(relation) => self.exactly(arguments).map(|[left, right]| build::arrays(relation, left, right)),
            Form::HasWords => self.exactly(arguments).map(|[text, words]| build::has_words(text, words)),
        };
        Ok(build::predicate(test?, span).into())
    }

    fn exactly<const COUNT: usize>(&self, arguments: Vec<Expression>) -> Result<[Expression; COUNT], SyntaxError> {
        arguments.try_into().map_err(|given: Vec<_>| {
            let noun = if COUNT == 1 { "argument" } else { "arguments" };
            SyntaxError::new(self.position, format!("{} takes {COUNT} {noun}, found {}", self.name, given.len()))
        })
    }
}
