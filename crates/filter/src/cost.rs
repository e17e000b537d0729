//! The most steps that `evaluate` can charge, when every name is a text of a given length.

use crate::ast::{Condition, Expression, Function, Logic, Operand, Test};
use crate::budget::{NODE_STEPS, scalar_weight, search_depth, weight};
use crate::evaluate::lookup_steps;
use crate::like::{self, Rates};
use crate::set::{Set, most_steps_to_count, most_steps_to_search};
use crate::text::{FOLD_CASE, MAX_GROWTH, RECOMPOSE, STRIP_ACCENTS};
use crate::value::Elements;
use crate::{Filter, NameUse, Value, compare, time, words};

/// Longer texts count as this long, which keeps each product of sizes within 64 bits.
const MAX_VALUE_BYTES: usize = u32::MAX as usize;

impl Filter {
    /// The most steps of one evaluation in which every name is a text of `value_bytes`, and no part is skipped.
    ///
    /// A name can cost more if it holds a list, a geometry, or over eight words to find in a script without spaces.
    /// Only a [`Budget`](crate::Budget) bounds that.
    pub fn cost(&self, value_bytes: usize) -> u64 {
        let mut sum = Sum { names: &self.names, value_bytes: value_bytes.min(MAX_VALUE_BYTES) as u64, steps: 0 };
        sum.condition(&self.root);
        sum.steps
    }
}

/// Bounds on the value of an expression. A value that is not a list counts as a list of one.
#[derive(Clone, Copy, Default)]
struct Size {
    count: u64,
    /// The [`weight`] of the elements.
    weight: u64,
    /// The length of the longest element that is a text.
    text_bytes: u64,
    /// `text_bytes` already allows for the growth of folding.
    is_folded: bool,
    /// Some element is a date or a timestamp.
    has_instant: bool,
}

impl Size {
    fn scalar(text_bytes: u64) -> Self {
        Self { count: 1, weight: scalar_weight(text_bytes), text_bytes, ..Self::default() }
    }

    fn of(elements: Elements) -> Self {
        Self {
            count: elements.len() as u64,
            weight: weight(elements),
            text_bytes: elements.iter().map(|element| element.text_bytes()).max().unwrap_or(0),
            is_folded: false,
            has_instant: elements.has_instant(),
        }
    }

    /// The size with one more element, which may be a list itself.
    fn with(self, item: Self) -> Self {
        Self {
            count: self.count + 1,
            weight: self.weight + item.weight + scalar_weight(0),
            text_bytes: self.text_bytes.max(item.text_bytes),
            is_folded: false,
            has_instant: self.has_instant || item.has_instant,
        }
    }
}

struct Sum<'f> {
    names: &'f [NameUse],
    value_bytes: u64,
    steps: u64,
}

impl Sum<'_> {
    fn add(&mut self, steps: u64) {
        self.steps = self.steps.saturating_add(steps);
    }

    fn condition(&mut self, condition: &Condition) {
        self.add(NODE_STEPS);
        match &condition.logic {
            Logic::Constant(_) => {}
            Logic::Not(inner) => self.condition(inner),
            Logic::And(parts) | Logic::Or(parts) => parts.iter().for_each(|part| self.condition(part)),
            Logic::Test(test) => self.test(test),
        }
    }

    fn test(&mut self, test: &Test) {
        match test {
            Test::Compare { left, right, .. } => {
                let left = self.value(left);
                self.compare(left, right);
            }
            Test::Between { subject, low, high } => {
                let subject = self.value(subject);
                [low, high].into_iter().for_each(|bound| self.compare(subject, bound));
            }
            Test::In { subject, scalars, others } => {
                let (subject, members) = (self.value(subject), scalars.members().len() as u64);
                self.add(subject.weight * search_depth(members));
                self.add(if subject.has_instant { subject.count * members * time::PARSE_STEPS } else { 0 });
                others.iter().for_each(|other| self.compare(subject, other));
            }
            Test::Like { subject, pattern } => {
                let subject = self.value(subject);
                let rates = match pattern {
                    Operand::Prepared(pattern) => pattern.rates(),
                    Operand::Computed(expression) => {
                        let bytes = self.value(expression).text_bytes.min(like::MAX_COMPUTED_BYTES as u64);
                        self.add(like::compile_steps(bytes));
                        Rates::worst(bytes)
                    }
                };
                self.add(subject.count.saturating_mul(NODE_STEPS + rates.match_steps(subject.text_bytes)));
            }
            Test::IsNull(subject) => _ = self.value(subject),
            Test::Arrays { left, right, .. } => {
                let (left, right) = (self.members(left), self.members(right));
                for (own, others) in [(left, right), (right, left)] {
                    self.add(most_steps_to_search((own.count, own.weight), (others.count, others.weight)));
                }
            }
            Test::HasWords { subject, words } => {
                let subject = self.value(subject);
                let (count, phrases) = match words {
                    Operand::Prepared(words) => (words.count(), words.phrase_count()),
                    Operand::Computed(expression) => {
                        let bytes = self.value(expression).text_bytes;
                        self.add(words::most_steps_to_compute(bytes));
                        (bytes, 0)
                    }
                };
                let each = NODE_STEPS.saturating_add(words::most_steps_to_find(count, phrases, subject.text_bytes));
                self.add(subject.count.saturating_mul(each));
            }
            Test::Temporal { left, right, .. } => {
                for operand in [left, right] {
                    if let Operand::Computed(expression) = operand {
                        self.add(time::PARSE_STEPS);
                        self.value(expression);
                    }
                }
            }
            Test::Spatial { relation, left, right } => {
                self.value(left);
                self.value(right);
                if let (Some(Value::Geometry(left)), Some(Value::Geometry(right))) =
                    (left.as_constant(), right.as_constant())
                {
                    self.add(relation.most_steps(left, right));
                }
            }
        }
    }

    fn compare(&mut self, left: Size, right: &Expression) {
        let right = self.value(right);
        // Each element of a list is charged by the length of the other side.
        let longer_or_shorter = if left.count.max(right.count) > 1 { u64::max } else { u64::min };
        let each =
            compare::steps(longer_or_shorter(left.text_bytes, right.text_bytes), left.has_instant || right.has_instant);
        self.add(left.count.max(right.count).max(1) * each);
    }

    fn members(&mut self, operand: &Operand<Set>) -> Size {
        match operand {
            Operand::Prepared(set) => Size::of(Elements::Values(set.members())),
            Operand::Computed(expression) => self.value(expression),
        }
    }

    fn value(&mut self, expression: &Expression) -> Size {
        self.add(NODE_STEPS);
        match expression {
            Expression::Constant(value) => return Size::of(value.elements()),
            Expression::Name(index) => {
                self.add(lookup_steps(&self.names[*index]));
                return Size::scalar(self.value_bytes);
            }
            Expression::Array(items) => {
                self.add(items.len() as u64 * NODE_STEPS);
                return items.iter().fold(Size::default(), |size, item| size.with(self.value(item)));
            }
            Expression::Call(function, argument) => return self.call(*function, argument),
            Expression::Arithmetic(first, steps) => {
                self.value(first);
                for (operator, operand) in steps {
                    self.value(operand);
                    self.add(operator.most_steps());
                }
            }
            Expression::Interval(ends) => {
                self.add(2 * time::PARSE_STEPS);
                ends.iter().for_each(|end| _ = self.value(end));
            }
            Expression::Condition(condition) => self.condition(condition),
        }
        Size::scalar(0)
    }

    fn call(&mut self, function: Function, argument: &Expression) -> Size {
        let argument = self.value(argument);
        let pass = match function {
            Function::FoldCase => {
                self.add(RECOMPOSE.most_steps(argument.text_bytes));
                FOLD_CASE
            }
            Function::StripAccents => STRIP_ACCENTS,
            Function::Size => {
                self.add(most_steps_to_count(argument.count, argument.weight));
                return Size::scalar(0);
            }
        };
        self.add(pass.most_steps(argument.text_bytes));
        let growth = if argument.is_folded { 1 } else { MAX_GROWTH };
        Size { is_folded: true, ..Size::scalar((argument.text_bytes * growth).min(MAX_VALUE_BYTES as u64)) }
    }
}
