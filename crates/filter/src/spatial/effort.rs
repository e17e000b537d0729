//! A bound on the work of one geometry or one relation, which can grow with the square of a shape's size.
//!
//! A unit is about the test of one edge against one point. The limit in units is part of the language: past it, a
//! test is NULL. The same work is charged in steps to the evaluation's budget, if it has one.

use super::GeometryError;
use crate::budget::Meter;

pub(super) const MAX_UNITS: usize = 20_000_000;
pub(super) const STEPS_PER_UNIT: u64 = 2;

/// The cost of putting an edge in an index, and in `geo`'s graph.
pub(super) const EDGE_UNITS: usize = 200;
/// The cost of testing two edges whose boxes overlap.
pub(super) const PAIR_UNITS: usize = 10;
/// The cost of making a node where two edges meet.
pub(super) const MEETING_UNITS: usize = 500;

pub(super) struct Effort<'m> {
    spent_units: usize,
    meter: &'m Meter<'m>,
}

impl<'m> Effort<'m> {
    pub fn new(meter: &'m Meter<'m>) -> Self {
        Self { spent_units: 0, meter }
    }

    pub fn meter(&self) -> &'m Meter<'m> {
        self.meter
    }

    /// Counts work that is about to be done, towards both the budget and the limit.
    pub fn spend(&mut self, count: usize, units_each: usize) -> Result<(), GeometryError> {
        self.spent_units = self.spent_units.saturating_add(count.saturating_mul(units_each));
        if self.spent_units <= MAX_UNITS { self.charge(count, units_each) } else { Err(GeometryError::TooIntricate) }
    }

    /// For work that the budget pays for, and that does not count towards the limit.
    pub fn charge(&self, count: usize, units_each: usize) -> Result<(), GeometryError> {
        self.meter.charge(|| count as u64 * units_each as u64 * STEPS_PER_UNIT).ok_or(GeometryError::TooIntricate)
    }
}
