//! Comparisons, and the three-valued logic that combines them.

use std::cmp::Ordering;

use crate::budget::{Meter, scalar_weight};
use crate::{Value, time};

/// A value of three-valued logic. `None` is NULL.
pub(crate) type Truth = Option<bool>;

/// OR. It stops at the first TRUE.
pub(crate) fn any(truths: impl IntoIterator<Item = Truth>) -> Truth {
    let mut result = Some(false);
    for truth in truths {
        match truth {
            Some(true) => return truth,
            Some(false) => {}
            None => result = None,
        }
    }
    result
}

/// AND. It stops at the first FALSE.
pub(crate) fn all(truths: impl IntoIterator<Item = Truth>) -> Truth {
    not(any(truths.into_iter().map(not)))
}

pub(crate) fn not(truth: Truth) -> Truth {
    truth.map(|known| !known)
}

/// Compares two values. `None` unless both are scalars of one type, or one is an instant and the other reads as one.
pub(crate) fn scalar_order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Bool(left), Value::Bool(right)) => Some(left.cmp(right)),
        (Value::Number(left), Value::Number(right)) => left.partial_cmp(right),
        (Value::Text(left), Value::Text(right)) => Some(left.cmp(right)),
        (Value::Instant(left), _) => left.compare(right),
        (_, Value::Instant(right)) => right.compare(left).map(Ordering::reverse),
        _ => None,
    }
}

/// The steps of one [`scalar_order`].
pub(crate) fn steps(shorter_text_bytes: u64, has_instant: bool) -> u64 {
    scalar_weight(shorter_text_bytes) + if has_instant { time::PARSE_STEPS } else { 0 }
}

#[inline]
fn charged_order(left: &Value, right: &Value, meter: &Meter) -> Option<Ordering> {
    meter.charge(|| steps(left.text_bytes().min(right.text_bytes()), left.is_instant() || right.is_instant()))?;
    scalar_order(left, right)
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    pub fn apply(self, left: &Value, right: &Value, meter: &Meter) -> Truth {
        let accepts = match self {
            Self::Equal => return equal(left, right, meter),
            Self::NotEqual => Ordering::is_ne,
            Self::Less => Ordering::is_lt,
            Self::LessOrEqual => Ordering::is_le,
            Self::Greater => Ordering::is_gt,
            Self::GreaterOrEqual => Ordering::is_ge,
        };
        charged_order(left, right, meter).map(accepts)
    }
}

/// Unlike the other comparisons, `=` looks into a list on either side.
fn equal(left: &Value, right: &Value, meter: &Meter) -> Truth {
    let (list, lone) = match (left.is_list(), right.is_list()) {
        (false, false) => return charged_order(left, right, meter).map(Ordering::is_eq),
        (true, false) => (left, right),
        (false, true) => (right, left),
        (true, true) => return None,
    };
    if lone.is_null() {
        return None;
    }
    let elements = list.elements();
    meter.charge(|| elements.len() as u64 * steps(lone.text_bytes(), lone.is_instant() || elements.has_instant()))?;
    any(elements.iter().map(|element| scalar_order(&element, lone).map(Ordering::is_eq)))
}
