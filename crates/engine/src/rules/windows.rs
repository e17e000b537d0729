//! A content subscription's schedule: a window that opens delivers what waits, though the user stands still.

use waypost_model::{Time, UserKey};

use super::waiting::Recheck;
use crate::{Space, state::Timer};

impl Space {
    fn next_window_turn(&self, user: UserKey) -> Option<Time> {
        let records = self.visitors.get(&user)?.listeners.iter().map(|listener| &listener.row.record);
        let schedules =
            records.filter(|record| !self.now.has_reached(record.expires_at)).flat_map(|record| &record.schedule);
        schedules.filter_map(|schedule| schedule.next_turn(self.now, self.catalog.zone_of(Some(user)))).min()
    }

    pub(crate) fn arm_windows(&mut self, user: UserKey) {
        self.timers.set_no_later(self.next_window_turn(user), Timer::WindowMayOpen(user));
    }

    /// When a window may be open that was not seen to open: after a restart, or a change of time zone.
    pub(crate) fn reconsider_windows(&mut self, user: UserKey) {
        self.timers.set(self.next_window_turn(user).map(|_| self.now), Timer::WindowMayOpen(user));
    }

    pub(crate) fn open_windows(&mut self, user: UserKey) {
        self.look_again(user, Recheck::All);
        self.arm_windows(user);
    }
}
