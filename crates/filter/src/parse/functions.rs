//! The functions that a filter may call.

use std::ops::Range;

use super::cursor::quote;
use super::{build, times};
use crate::ast::{Expression, Function, Test};
use crate::budget::Meter;
use crate::set::Relation;
use crate::{SyntaxError, spatial, time};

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
    Date,
    Timestamp,
    Interval,
    Temporal(time::Relation),
    Spatial(spatial::Relation),
}

impl Callee {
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
            "DATE" => Form::Date,
            "TIMESTAMP" => Form::Timestamp,
            "INTERVAL" => Form::Interval,
            "T_AFTER" => Form::Temporal(time::Relation::After),
            "T_BEFORE" => Form::Temporal(time::Relation::Before),
            "T_CONTAINS" => Form::Temporal(time::Relation::Contains),
            "T_DISJOINT" => Form::Temporal(time::Relation::Disjoint),
            "T_DURING" => Form::Temporal(time::Relation::During),
            "T_EQUALS" => Form::Temporal(time::Relation::Equals),
            "T_FINISHEDBY" => Form::Temporal(time::Relation::FinishedBy),
            "T_FINISHES" => Form::Temporal(time::Relation::Finishes),
            "T_INTERSECTS" => Form::Temporal(time::Relation::Intersects),
            "T_MEETS" => Form::Temporal(time::Relation::Meets),
            "T_METBY" => Form::Temporal(time::Relation::MetBy),
            "T_OVERLAPPEDBY" => Form::Temporal(time::Relation::OverlappedBy),
            "T_OVERLAPS" => Form::Temporal(time::Relation::Overlaps),
            "T_STARTEDBY" => Form::Temporal(time::Relation::StartedBy),
            "T_STARTS" => Form::Temporal(time::Relation::Starts),
            "S_CONTAINS" => Form::Spatial(spatial::Relation::Contains),
            "S_CROSSES" => Form::Spatial(spatial::Relation::Crosses),
            "S_DISJOINT" => Form::Spatial(spatial::Relation::Disjoint),
            "S_EQUALS" => Form::Spatial(spatial::Relation::Equals),
            "S_INTERSECTS" => Form::Spatial(spatial::Relation::Intersects),
            "S_OVERLAPS" => Form::Spatial(spatial::Relation::Overlaps),
            "S_TOUCHES" => Form::Spatial(spatial::Relation::Touches),
            "S_WITHIN" => Form::Spatial(spatial::Relation::Within),
            _ => return Err(SyntaxError::new(position, format!("unknown function {}", quote(written)))),
        };
        Ok(Self { name, position, form })
    }

    pub fn call(
        &self,
        arguments: Vec<Expression>,
        span: Range<usize>,
        meter: &Meter,
    ) -> Result<Expression, SyntaxError> {
        let placed = |message| SyntaxError::new(self.position, message);
        let test = match self.form {
            Form::Date => return self.exactly(arguments).and_then(|[text]| times::date(&text).map_err(placed)),
            Form::Timestamp => {
                return self.exactly(arguments).and_then(|[text]| times::timestamp(&text).map_err(placed));
            }
            Form::Interval => return times::interval(self.exactly(arguments)?).map_err(placed),
            Form::Value(function) => {
                let [only] = self.exactly(arguments)?;
                let call = meter.finish(build::call(function, only, meter));
                return call.map_err(|_| placed("the literals take too much work to prepare".into()));
            }
            Form::Arrays(relation) => self.exactly(arguments).map(|[left, right]| build::arrays(relation, left, right)),
            Form::HasWords => self.exactly(arguments).map(|[text, words]| build::has_words(text, words)),
            Form::Temporal(relation) => self.exactly(arguments).map(|operands| build::temporal(relation, operands)),
            Form::Spatial(relation) => {
                self.exactly(arguments).map(|[left, right]| Test::Spatial { relation, left, right })
            }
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
