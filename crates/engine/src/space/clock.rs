//! What a space does when the system's clock jumps, or the server was down. `Timeline` has the arithmetic.

use std::sync::Arc;

use waypost_model::{Row, SpaceRow, Time, Timeline};

use super::Space;
use crate::catalog::SHORTEST_STEP_BACK_S;

/// The time is stored this often, so that a space that was idle can be told from a server that was down.
const MARK_EVERY_S: f64 = 600.0;
/// The start of 2026. No release is older, so a clock that reads earlier is behind.
const FIRST_RELEASE: Time = Time(1_767_225_600_000_000);

impl Space {
    /// The time of the last command.
    pub fn now(&self) -> Time {
        self.tx.now()
    }

    pub fn timeline(&self) -> &Timeline {
        self.rules.timeline()
    }

    /// Tells the space that the clock has stepped from `from` to `to`. After a restore, `from` is [`now`](Self::now).
    ///
    /// Timers that a step forward has made due are left for the caller to fire.
    pub fn step_clock(&mut self, from: Time, to: Time) {
        self.advance(from);
        if self.is_deleted() {
            return;
        }
        let (from, stamp, mut timeline) = (self.now(), self.tx.next_order(self.timeline()), self.timeline().clone());
        let is_format_1 = timeline.began.is_none();
        timeline.began.get_or_insert(stamp);
        let correction = match to < from {
            true if to >= from.plus_seconds(-SHORTEST_STEP_BACK_S) => None,
            // Format 1 followed every jump forward, and recorded none.
            true if is_format_1 && to >= FIRST_RELEASE => Some(timeline.undo(stamp, to)),
            _ => timeline.step(stamp, from, to),
        };
        let corrected = correction.map_or(from, |correction| correction.apply(from));
        timeline.keep_up_with(stamp, to.max(corrected));
        if timeline != *self.timeline() {
            self.tx.set_now(corrected);
            self.store_timeline(timeline);
        }
        if let Some(correction) = correction {
            self.editor().correct_times(correction, from);
            // What is live again is delivered in this outcome, since a restart would not know that it had not been.
            self.advance(self.now());
        }
    }

    /// When [`mark_time`](Self::mark_time) is next due.
    pub fn next_mark(&self) -> Time {
        self.marked_at.plus_seconds(MARK_EVERY_S)
    }

    /// Stores that the server was running at this time, and gives readers a catalog that says so.
    pub fn mark_time(&mut self, now: Time) {
        self.advance(now);
        let mut timeline = self.timeline().clone();
        timeline.keep_up_with(self.tx.next_order(self.timeline()), self.now());
        self.store_timeline(timeline);
    }

    fn store_timeline(&mut self, timeline: Timeline) {
        let row = SpaceRow { timeline, ..SpaceRow::clone(&self.rules.catalog().space) };
        self.rules.store(&mut self.tx, Row::Space(Arc::new(row)));
        self.marked_at = self.now();
        self.begin_command();
    }
}
