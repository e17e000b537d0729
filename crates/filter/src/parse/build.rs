//! Makes the nodes of the tree, doing now whatever work does not depend on a name.

use std::ops::Range;

use crate::arithmetic::Operator;
use crate::ast::{Condition, Expression, Function, Logic, Operand, Test};
use crate::budget::Meter;
use crate::like::Pattern;
use crate::set::{Relation, Set};
use crate::time::{self, Interval};
use crate::words::Words;
use crate::{SyntaxError, Value};

/// Refuses an expression that is not a condition.
pub(super) fn condition(expression: Expression, position: usize, span: Range<usize>) -> Result<Condition, SyntaxError> {
    match expression {
        Expression::Condition(condition) => Ok(*condition),
        Expression::Constant(Value::Bool(truth)) => Ok(Condition { span, logic: Logic::Constant(truth) }),
        _ => Err(SyntaxError::new(position, "expected a condition, found a value")),
    }
}

pub(super) fn predicate(test: Test, span: Range<usize>) -> Condition {
    Condition { span, logic: Logic::Test(Box::new(test)) }
}

pub(super) fn negation(inner: Condition, span: Range<usize>) -> Condition {
    Condition { span, logic: Logic::Not(Box::new(inner)) }
}

pub(super) fn arithmetic(first: Expression, steps: Vec<(Operator, Expression)>) -> Expression {
    if steps.is_empty() {
        return first;
    }
    let constant = first.as_constant().cloned().and_then(|first| {
        steps
            .iter()
            .try_fold(first, |result, (operator, operand)| Some(operator.apply(&result, operand.as_constant()?)))
    });
    constant.map_or_else(|| Expression::Arithmetic(Box::new(first), steps), Expression::Constant)
}

/// One item in parentheses is that item, which array functions take as an array of one anyway.
pub(super) fn parenthesised(items: Vec<Expression>) -> Expression {
    match <[Expression; 1]>::try_from(items) {
        Ok([only]) => only,
        Err(items) if items.iter().any(|item| item.as_constant().is_none()) => Expression::Array(items),
        Err(items) => {
            Expression::Constant(Value::List(items.into_iter().filter_map(Expression::into_constant).collect()))
        }
    }
}

pub(super) fn call(function: Function, argument: Expression, meter: &Meter) -> Expression {
    match argument {
        Expression::Constant(value) => Expression::Constant(function.apply(value, meter).unwrap_or(Value::Null)),
        _ => Expression::Call(function, Box::new(argument)),
    }
}

pub(super) fn is_in(subject: Expression, options: Vec<Expression>) -> Test {
    let (mut scalars, mut others) = (Vec::new(), Vec::new());
    for option in options {
        match option {
            Expression::Constant(value @ (Value::Bool(_) | Value::Number(_) | Value::Text(_))) => scalars.push(value),
            _ => others.push(option),
        }
    }
    Test::In { subject, scalars: Set::new(scalars), others }
}

pub(super) fn like(subject: Expression, pattern: Expression) -> Test {
    Test::Like { subject, pattern: text_operand(pattern, Pattern::new) }
}

pub(super) fn has_words(subject: Expression, words: Expression) -> Test {
    Test::HasWords { subject, words: text_operand(words, Words::new) }
}

pub(super) fn arrays(relation: Relation, left: Expression, right: Expression) -> Test {
    Test::Arrays { relation, left: set_operand(left), right: set_operand(right) }
}

pub(super) fn temporal(relation: time::Relation, operands: [Expression; 2]) -> Test {
    let [left, right] = operands.map(|operand| match operand.as_constant().and_then(Interval::of) {
        Some(interval) => Operand::Prepared(interval),
        None => Operand::Computed(operand),
    });
    Test::Temporal { relation, left, right }
}

fn text_operand<T>(expression: Expression, prepare: fn(&str) -> T) -> Operand<T> {
    match expression {
        Expression::Constant(Value::Text(text)) => Operand::Prepared(prepare(&text)),
        _ => Operand::Computed(expression),
    }
}

fn set_operand(expression: Expression) -> Operand<Set<'static>> {
    match expression {
        Expression::Constant(Value::List(values)) => Operand::Prepared(Set::new(values)),
        Expression::Constant(lone) if !lone.is_null() => Operand::Prepared(Set::new(vec![lone])),
        _ => Operand::Computed(expression),
    }
}
