//! The tree of a parsed filter.
//!
//! Chains of operators are flat lists, so only parentheses deepen the tree. The nesting limit therefore bounds every
//! recursive walk, `Drop` included.

use std::ops::Range;

use crate::arithmetic::Operator;
use crate::compare::Comparison;
use crate::like::Pattern;
use crate::set::{Relation, Set};
use crate::time::{self, Interval};
use crate::words::Words;
use crate::{Value, spatial};

/// Something that is TRUE, FALSE or NULL.
#[derive(Debug)]
pub(crate) struct Condition {
    /// Bytes of the filter's text. `a NOT IN (1)` is a `Not` around a test, and both span all of it.
    pub span: Range<usize>,
    pub logic: Logic,
}

#[derive(Debug)]
pub(crate) enum Logic {
    Constant(bool),
    Not(Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    Test(Box<Test>),
}

#[derive(Debug)]
pub(crate) enum Test {
    Compare { comparison: Comparison, left: Expression, right: Expression },
    Between { subject: Expression, low: Expression, high: Expression },
    In { subject: Expression, scalars: Set<'static>, others: Vec<Expression> },
    Like { subject: Expression, pattern: Operand<Pattern> },
    IsNull(Expression),
    Arrays { relation: Relation, left: Operand<Set<'static>>, right: Operand<Set<'static>> },
    HasWords { subject: Expression, words: Operand<Words> },
    Temporal { relation: time::Relation, left: Operand<Interval>, right: Operand<Interval> },
    Spatial { relation: spatial::Relation, left: Expression, right: Expression },
}

/// An operand that takes work to prepare, which is done once if it is a constant.
#[derive(Debug)]
pub(crate) enum Operand<T> {
    Prepared(T),
    Computed(Expression),
}

/// Something that has a value.
#[derive(Debug)]
pub(crate) enum Expression {
    /// A literal, or the result of an expression made only of literals.
    Constant(Value<'static>),
    /// An index into the filter's names.
    Name(usize),
    Array(Vec<Expression>),
    /// Operators of one precedence, applied from the left.
    Arithmetic(Box<Expression>, Vec<(Operator, Expression)>),
    Call(Function, Box<Expression>),
    Interval(Box<[Expression; 2]>),
    Condition(Box<Condition>),
}

/// A function from one value to another.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Function {
    FoldCase,
    StripAccents,
    Size,
}

impl Expression {
    pub fn as_constant(&self) -> Option<&Value<'static>> {
        match self {
            Self::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub fn into_constant(self) -> Option<Value<'static>> {
        match self {
            Self::Constant(value) => Some(value),
            _ => None,
        }
    }
}

impl From<Condition> for Expression {
    fn from(condition: Condition) -> Self {
        Self::Condition(Box::new(condition))
    }
}
