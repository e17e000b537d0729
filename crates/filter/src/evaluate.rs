//! Walks the tree to find what it comes to for given values of the names.
//!
//! Each piece of work is charged before it is done. `cost` adds up the same charges for the worst case.

use std::iter::once_with;

use crate::ast::{Condition, Expression, Function, Logic, Operand, Test};
use crate::budget::{Meter, NODE_STEPS};
use crate::compare::{Comparison, Truth, all, any, not};
use crate::like::{self, Pattern};
use crate::set::{Members, Set, count_distinct};
use crate::spatial::{Shape, read_geojson};
use crate::text::{STRIP_ACCENTS, fold_case_composed, strip_accents};
use crate::time::{self, Interval};
use crate::words::Words;
use crate::{NameUse, Value};

const LOOKUP_STEPS: u64 = 20;
/// The cost of each byte of a name, since a longer name may be a deeper path.
const NAME_BYTE_STEPS: u64 = 2;
/// The cost of each element of a list that a lookup made.
const LISTED_STEPS: u64 = 20;

pub(crate) fn lookup_steps(name: &NameUse) -> u64 {
    LOOKUP_STEPS + name.name.len() as u64 * NAME_BYTE_STEPS
}

/// One evaluation of one filter.
pub(crate) struct Evaluation<'e, 'a> {
    pub names: &'a [NameUse],
    pub lookup: &'e dyn Fn(usize) -> Value<'a>,
    pub meter: Meter<'e>,
}

impl<'a> Evaluation<'_, 'a> {
    pub fn truth(&self, condition: &'a Condition) -> Truth {
        self.meter.charge(|| NODE_STEPS)?;
        let each =
            |parts: &'a [Condition]| parts.iter().take_while(|_| !self.meter.is_over()).map(|part| self.truth(part));
        match &condition.logic {
            Logic::Constant(truth) => Some(*truth),
            Logic::Not(inner) => not(self.truth(inner)),
            Logic::And(parts) => all(each(parts)),
            Logic::Or(parts) => any(each(parts)),
            Logic::Test(test) => self.test(test),
        }
    }

    /// The smallest part that keeps the condition from being TRUE.
    pub fn culprit(&self, condition: &'a Condition) -> Option<&'a Condition> {
        match &condition.logic {
            Logic::And(parts) => {
                self.meter.charge(|| NODE_STEPS)?;
                parts.iter().find_map(|part| self.culprit(part))
            }
            _ => (self.truth(condition) != Some(true)).then_some(condition),
        }
    }

    fn test(&self, test: &'a Test) -> Truth {
        let meter = &self.meter;
        match test {
            Test::Compare { comparison, left, right } => comparison.apply(&self.value(left), &self.value(right), meter),
            Test::Between { subject, low, high } => {
                let subject = self.value(subject);
                let bounds = [(Comparison::GreaterOrEqual, low), (Comparison::LessOrEqual, high)];
                all(bounds.iter().map(|(comparison, bound)| comparison.apply(&subject, &self.value(bound), meter)))
            }
            Test::In { subject, scalars, others } => self.is_in(&self.value(subject), scalars, others),
            Test::Like { subject, pattern } => self.is_like(&self.value(subject), pattern),
            Test::IsNull(subject) => Some(self.value(subject).is_null()),
            Test::Arrays { relation, left, right } => {
                self.with_members(left, |left| self.with_members(right, |right| relation.truth(left, right, meter)))
            }
            Test::HasWords { subject, words } => self.has_words(&self.value(subject), words),
            Test::Temporal { relation, left, right } => {
                Some(relation.holds(&self.interval(left)?, &self.interval(right)?))
            }
            Test::Spatial { relation, left, right } => self.with_shape(&self.value(left), |left| {
                self.with_shape(&self.value(right), |right| relation.truth(left, right, meter))
            }),
        }
    }

    fn is_in(&self, subject: &Value, scalars: &Set, others: &'a [Expression]) -> Truth {
        let among_scalars = once_with(|| scalars.any_equals_one_of(subject.elements(), &self.meter));
        let others = others.iter().take_while(|_| !self.meter.is_over());
        any(among_scalars.chain(others.map(|other| Comparison::Equal.apply(subject, &self.value(other), &self.meter))))
    }

    fn is_like(&self, subject: &Value, pattern: &'a Operand<Pattern>) -> Truth {
        let computed;
        let pattern = match pattern {
            Operand::Prepared(pattern) => Some(pattern),
            Operand::Computed(expression) => {
                let value = self.value(expression);
                let text = value.as_text().filter(|text| text.len() <= like::MAX_COMPUTED_BYTES);
                self.meter.charge(|| text.map_or(0, |text| like::compile_steps(text.len() as u64)))?;
                computed = text.map(Pattern::new);
                computed.as_ref()
            }
        };
        self.meter.charge(|| subject.elements().len() as u64 * NODE_STEPS)?;
        any(subject.elements().iter().map(|element| {
            let (pattern, text) = (pattern?, element.as_text()?);
            self.meter.charge(|| pattern.rates().match_steps(text.len() as u64))?;
            Some(pattern.matches(text))
        }))
    }

    fn has_words(&self, subject: &Value, words: &'a Operand<Words>) -> Truth {
        if !subject.is_list() {
            subject.as_text()?;
        }
        let computed;
        let words = match words {
            Operand::Prepared(words) => words,
            Operand::Computed(expression) => {
                computed = Words::computed(self.value(expression).as_text()?, &self.meter)?;
                &computed
            }
        };
        self.meter.charge(|| subject.elements().len() as u64 * NODE_STEPS)?;
        let elements = subject.elements().iter().take_while(|_| !self.meter.is_over());
        any(elements.map(|element| words.are_all_in(element.as_text()?, &self.meter)))
    }

    fn interval(&self, operand: &'a Operand<Interval>) -> Option<Interval> {
        match operand {
            Operand::Prepared(interval) => Some(*interval),
            Operand::Computed(expression) => {
                self.meter.charge(|| time::PARSE_STEPS)?;
                Interval::of(&self.value(expression))
            }
        }
    }

    /// Runs `test` on the value as a shape. Gives NULL if the value is not a geometry.
    fn with_shape(&self, value: &Value, test: impl FnOnce(&Shape) -> Truth) -> Truth {
        match value {
            Value::Geometry(shape) => test(shape),
            Value::Object(object) => test(&read_geojson(object, &self.meter)?),
            _ => None,
        }
    }

    /// Runs `test` on the operand's members, or gives NULL if the operand is NULL. The members are lent, not returned,
    /// as they may borrow from a computed value.
    fn with_members(&self, operand: &'a Operand<Set>, test: impl FnOnce(Members) -> Truth) -> Truth {
        match operand {
            Operand::Prepared(set) => test(Members::Sorted(set)),
            Operand::Computed(expression) => match self.value(expression) {
                Value::Null => None,
                value => test(Members::Unsorted(value.elements())),
            },
        }
    }

    /// Constants and names are most operands, so they are read with no call.
    #[inline(always)]
    pub fn value(&self, expression: &'a Expression) -> Value<'a> {
        match expression {
            Expression::Name(index) if !self.meter.has_budget() => (self.lookup)(*index),
            _ if self.meter.charge(|| NODE_STEPS).is_none() => Value::Null,
            Expression::Constant(value) => value.borrowed(),
            Expression::Name(index) => self.read(*index),
            _ => self.computed(expression).unwrap_or(Value::Null),
        }
    }

    #[inline]
    fn read(&self, name: usize) -> Value<'a> {
        if self.meter.charge(|| lookup_steps(&self.names[name])).is_none() {
            return Value::Null;
        }
        let value = (self.lookup)(name);
        if let Value::List(items) = &value {
            // The length of a list that the lookup made is known only now. A refusal fails the next charge too.
            self.meter.charge(|| items.len() as u64 * LISTED_STEPS);
        }
        value
    }

    fn computed(&self, expression: &'a Expression) -> Option<Value<'a>> {
        Some(match expression {
            Expression::Constant(value) => value.borrowed(),
            Expression::Name(index) => self.read(*index),
            Expression::Array(items) => {
                self.meter.charge(|| items.len() as u64 * NODE_STEPS)?;
                Value::List(items.iter().map(|item| self.value(item)).collect())
            }
            Expression::Arithmetic(first, steps) => {
                let mut result = self.value(first);
                for (operator, operand) in steps {
                    let operand = self.value(operand);
                    self.meter.charge(|| operator.steps(&result, &operand))?;
                    result = operator.apply(&result, &operand);
                }
                result
            }
            Expression::Call(function, argument) => function.apply(self.value(argument), &self.meter)?,
            Expression::Interval(ends) => {
                self.meter.charge(|| 2 * time::PARSE_STEPS)?;
                Value::Interval(Box::new(Interval::between(&self.value(&ends[0]), &self.value(&ends[1]))?))
            }
            Expression::Condition(condition) => Value::Bool(self.truth(condition)?),
        })
    }
}

impl Function {
    /// Calls the function. `None` is NULL.
    pub fn apply<'v>(self, argument: Value<'v>, meter: &Meter) -> Option<Value<'v>> {
        match (self, argument) {
            (Self::FoldCase, Value::Text(text)) => fold_case_composed(text, meter).map(Value::Text),
            (Self::StripAccents, Value::Text(text)) => {
                STRIP_ACCENTS.charge(&text, meter).map(|()| Value::Text(strip_accents(text)))
            }
            (Self::Size, value) if !value.is_null() => {
                Some(Value::Number(count_distinct(value.elements(), meter)? as f64))
            }
            _ => None,
        }
    }
}
