//! Walks the tree to find what it comes to for given values of the names.

use std::iter::once_with;

use crate::Value;
use crate::ast::{Condition, Expression, Function, Logic, Operand, Test};
use crate::compare::{Comparison, Truth, all, any, not};
use crate::like::Pattern;
use crate::set::{Members, Relation, Set, count_distinct};
use crate::spatial::{Shape, read_geojson};
use crate::text::{Words, fold_case, strip_accents};
use crate::time::Interval;

/// A pattern read from a name escapes the limit on a filter's length, yet matching can cost its length times the text's.
const MAX_COMPUTED_PATTERN_BYTES: usize = 16 * 1024;

type Lookup<'l, 'a> = &'l dyn Fn(usize) -> Value<'a>;

impl Condition {
    pub fn truth<'a>(&'a self, lookup: Lookup<'_, 'a>) -> Truth {
        match &self.logic {
            Logic::Constant(truth) => Some(*truth),
            Logic::Not(inner) => not(inner.truth(lookup)),
            Logic::And(parts) => all(parts.iter().map(|part| part.truth(lookup))),
            Logic::Or(parts) => any(parts.iter().map(|part| part.truth(lookup))),
            Logic::Test(test) => test.truth(lookup),
        }
    }

    /// The smallest part that keeps this from being TRUE.
    pub fn culprit<'a>(&'a self, lookup: Lookup<'_, 'a>) -> Option<&'a Self> {
        match &self.logic {
            Logic::And(parts) => parts.iter().find_map(|part| part.culprit(lookup)),
            _ => (self.truth(lookup) != Some(true)).then_some(self),
        }
    }
}

impl Test {
    fn truth<'a>(&'a self, lookup: Lookup<'_, 'a>) -> Truth {
        match self {
            Self::Compare { comparison, left, right } => comparison.apply(&left.value(lookup), &right.value(lookup)),
            Self::Between { subject, low, high } => {
                let subject = subject.value(lookup);
                let bounds = [(Comparison::GreaterOrEqual, low), (Comparison::LessOrEqual, high)];
                all(bounds.iter().map(|(comparison, bound)| comparison.apply(&subject, &bound.value(lookup))))
            }
            Self::In { subject, scalars, others } => is_in(&subject.value(lookup), scalars, others, lookup),
            Self::Like { subject, pattern } => is_like(&subject.value(lookup), pattern, lookup),
            Self::IsNull(subject) => Some(subject.value(lookup).is_null()),
            Self::Arrays { relation, left, right } => are_related(*relation, left, right, lookup),
            Self::HasWords { subject, words } => has_words(subject.value(lookup).as_text()?, words, lookup),
            Self::Temporal { relation, left, right } => {
                Some(relation.holds(&interval(left, lookup)?, &interval(right, lookup)?))
            }
            Self::Spatial { relation, left, right } => with_shape(&left.value(lookup), |left| {
                with_shape(&right.value(lookup), |right| relation.truth(left, right))
            }),
        }
    }
}

fn is_in<'a>(subject: &Value, scalars: &Set, others: &'a [Expression], lookup: Lookup<'_, 'a>) -> Truth {
    let among_scalars = once_with(|| any(subject.elements().iter().map(|element| scalars.any_equals(&element))));
    any(among_scalars.chain(others.iter().map(|other| Comparison::Equal.apply(subject, &other.value(lookup)))))
}

fn is_like<'a>(subject: &Value, pattern: &'a Operand<Pattern>, lookup: Lookup<'_, 'a>) -> Truth {
    let computed;
    let pattern = match pattern {
        Operand::Prepared(pattern) => Some(pattern),
        Operand::Computed(expression) => {
            let value = expression.value(lookup);
            computed = value.as_text().filter(|text| text.len() <= MAX_COMPUTED_PATTERN_BYTES).map(Pattern::new);
            computed.as_ref()
        }
    };
    any(subject.elements().iter().map(|element| Some(pattern?.matches(element.as_text()?))))
}

fn has_words<'a>(text: &str, words: &'a Operand<Words>, lookup: Lookup<'_, 'a>) -> Truth {
    Some(match words {
        Operand::Prepared(words) => words.are_all_in(text),
        Operand::Computed(expression) => Words::new(expression.value(lookup).as_text()?).are_all_in(text),
    })
}

fn interval<'a>(operand: &'a Operand<Interval>, lookup: Lookup<'_, 'a>) -> Option<Interval> {
    match operand {
        Operand::Prepared(interval) => Some(*interval),
        Operand::Computed(expression) => Interval::of(&expression.value(lookup)),
    }
}

/// NULL if the value is not a geometry.
fn with_shape(value: &Value, test: impl FnOnce(&Shape) -> Truth) -> Truth {
    match value {
        Value::Geometry(shape) => test(shape),
        Value::Object(object) => test(&read_geojson(object)?),
        _ => None,
    }
}

fn are_related<'a>(
    relation: Relation,
    left: &'a Operand<Set>,
    right: &'a Operand<Set>,
    lookup: Lookup<'_, 'a>,
) -> Truth {
    with_members(left, lookup, |left| with_members(right, lookup, |right| Some(relation.holds(left, right))))
}

/// NULL if the operand is. The members are lent, not returned, as they may borrow from a computed value.
fn with_members<'a>(operand: &'a Operand<Set>, lookup: Lookup<'_, 'a>, test: impl FnOnce(Members) -> Truth) -> Truth {
    match operand {
        Operand::Prepared(set) => test(Members::Sorted(set)),
        Operand::Computed(expression) => match expression.value(lookup) {
            Value::Null => None,
            value => test(Members::Unsorted(value.elements())),
        },
    }
}

impl Expression {
    fn value<'a>(&'a self, lookup: Lookup<'_, 'a>) -> Value<'a> {
        match self {
            Self::Constant(value) => value.borrowed(),
            Self::Name(index) => lookup(*index),
            Self::Array(items) => Value::List(items.iter().map(|item| item.value(lookup)).collect()),
            Self::Arithmetic(first, steps) => {
                let mut result = first.value(lookup);
                for (operator, operand) in steps {
                    result = operator.apply(&result, &operand.value(lookup));
                }
                result
            }
            Self::Call(function, argument) => function.apply(argument.value(lookup)),
            Self::Interval(ends) => Interval::between(&ends[0].value(lookup), &ends[1].value(lookup))
                .map_or(Value::Null, |interval| Value::Interval(Box::new(interval))),
            Self::Condition(condition) => condition.truth(lookup).map_or(Value::Null, Value::Bool),
        }
    }
}

impl Function {
    pub fn apply(self, argument: Value) -> Value {
        match (self, argument) {
            (Self::FoldCase, Value::Text(text)) => Value::Text(fold_case(text)),
            (Self::StripAccents, Value::Text(text)) => Value::Text(strip_accents(text)),
            (Self::Size, value) if !value.is_null() => Value::Number(count_distinct(value.elements()) as f64),
            _ => Value::Null,
        }
    }
}
