//! A bound on the work of evaluation. Work is counted, not timed, so a filter gives the same answer on every machine.

use std::cell::Cell;

use crate::Value;
use crate::value::Elements;

/// The steps that evaluations may still take. A step is about a nanosecond of an operator's slowest case.
#[derive(Debug)]
pub struct Budget(Cell<u64>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("over the budget of steps")]
pub struct OverBudget;

impl Budget {
    pub fn new(steps: u64) -> Self {
        Self(Cell::new(steps))
    }

    pub fn left(&self) -> u64 {
        self.0.get()
    }

    /// Takes steps from the budget. If it has too few, this fails and empties it.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<(), OverBudget> {
        let left = self.0.get().checked_sub(steps);
        self.0.set(left.unwrap_or(0));
        left.map(drop).ok_or(OverBudget)
    }
}

/// The cost of visiting one node of a filter's tree.
pub(crate) const NODE_STEPS: u64 = 8;
/// The cost of reading one value or element, and comparing it with another.
const VALUE_STEPS: u64 = 8;
/// The cost of moving on to the next field of an object.
const FIELD_STEPS: u64 = 16;
const BYTES_COMPARED_PER_STEP: u64 = 16;

/// Charges one evaluation to a budget, if it has one.
///
/// A refused charge gives `None`, which unwinds as NULL does. [`finish`](Self::finish) then discards the result.
pub(crate) struct Meter<'b> {
    budget: Option<&'b Budget>,
    is_over: Cell<bool>,
}

impl<'b> Meter<'b> {
    pub fn new(budget: Option<&'b Budget>) -> Self {
        Self { budget, is_over: Cell::new(false) }
    }

    /// Charges for work that is about to be done. With no budget, `steps` is not called.
    #[inline]
    pub fn charge(&self, steps: impl FnOnce() -> u64) -> Option<()> {
        if self.budget.is_some_and(|budget| budget.spend(steps()).is_err()) {
            self.is_over.set(true);
            return None;
        }
        Some(())
    }

    /// Charges the [`weight`] of the elements `times` over. The walk that weighs them stops when the budget does.
    #[inline]
    pub fn charge_reading(&self, elements: Elements, times: u64) -> Option<()> {
        if !self.has_budget() {
            return Some(());
        }
        elements.iter().try_for_each(|element| walk(&element, &mut |steps| self.charge(|| steps * times.max(1))))
    }

    pub fn has_budget(&self) -> bool {
        self.budget.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.is_over.get()
    }

    pub fn finish<T>(&self, result: T) -> Result<T, OverBudget> {
        if self.is_over() { Err(OverBudget) } else { Ok(result) }
    }
}

/// The most steps that comparing each element once takes, with all that is nested in it.
pub(crate) fn weight(elements: Elements) -> u64 {
    let mut total = 0;
    for element in elements.iter() {
        walk(&element, &mut |steps| {
            total += steps;
            Some(())
        });
    }
    total
}

/// The [`weight`] of a text, or with no bytes that of any other scalar.
pub(crate) fn scalar_weight(bytes: u64) -> u64 {
    VALUE_STEPS + bytes / BYTES_COMPARED_PER_STEP
}

fn walk(value: &Value, each: &mut impl FnMut(u64) -> Option<()>) -> Option<()> {
    each(scalar_weight(value.text_bytes()))?;
    match value {
        Value::Object(fields) => fields.iter().try_for_each(|(key, field)| {
            each(FIELD_STEPS + scalar_weight(key.len() as u64))?;
            walk(&field.into(), each)
        }),
        list if list.is_list() => list.elements().iter().try_for_each(|element| walk(&element, each)),
        _ => Some(()),
    }
}

/// The comparisons of a binary search among `count` items.
pub(crate) fn search_depth(count: u64) -> u64 {
    u64::from(u64::BITS - count.leading_zeros()) + 1
}
