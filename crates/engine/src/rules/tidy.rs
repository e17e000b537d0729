//! Drops what was kept only for a while: remembered answers, and the ids of deleted publications.

use waypost_model::{RowKey, Time};

use crate::{Space, state::Timer};

const EVERY_S: f64 = 3600.0;

impl Space {
    pub(crate) fn arm_tidy(&mut self) {
        let has_work = !self.answers.is_empty() || !self.catalog.tombstones.is_empty();
        if has_work {
            // On the hour, so that restarts can't put it off for ever.
            let hour = (EVERY_S * 1e6) as i64;
            self.timers.set_no_later(Some(Time((self.now.0.div_euclid(hour) + 1) * hour)), Timer::Tidy);
        }
    }

    pub(crate) fn tidy(&mut self) {
        self.forget_old_answers();
        // A round's grace, for a reader who took a notification just before it expired.
        let unlisted_before = self.catalog.space.inbox_horizon(self.now).plus_seconds(-EVERY_S);
        let tombstones = self.catalog.tombstones.values().filter(|tombstone| tombstone.deleted_at < unlisted_before);
        for key in tombstones.map(|tombstone| tombstone.key).collect::<Vec<_>>() {
            self.catalog.tombstones.remove_mut(&key);
            self.journal.delete(RowKey::Tombstone(key));
        }
        self.arm_tidy();
    }
}
