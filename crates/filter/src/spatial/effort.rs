//! A bound on the work of geometry, which can grow with the square of a shape's size.
//!
//! Work is counted, not timed, so a filter gives the same answer on every machine. A step is about the test of one edge
//! against one point.

use super::Flaw;

const MAX_STEPS: usize = 20_000_000;

/// Putting an edge in an index, and in `geo`'s graph.
pub(super) const EDGE_STEPS: usize = 200;
/// Testing two edges whose boxes overlap.
pub(super) const PAIR_STEPS: usize = 10;
/// Making a node where two edges meet.
pub(super) const MEETING_STEPS: usize = 500;

#[derive(Default)]
pub(super) struct Budget {
    spent_steps: usize,
}

impl Budget {
    /// Call it before doing the work.
    pub fn spend(&mut self, count: usize, steps_each: usize) -> Result<(), Flaw> {
        self.spent_steps = self.spent_steps.saturating_add(count.saturating_mul(steps_each));
        if self.spent_steps <= MAX_STEPS { Ok(()) } else { Err(Flaw::TooIntricate) }
    }
}
