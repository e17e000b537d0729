use std::collections::BTreeSet;

use waypost_model::{Key, PublicationKey, Time, UserKey};

/// Timers are not stored: each follows from a row, and is set again when the row is loaded.
///
/// Those that fall due together fire in this order, so that what ends at a moment is gone before anything begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    PublicationExpires(PublicationKey),
    ShareExpires(UserKey, Key),
    PresenceTimesOut(UserKey),
    PublicationStarts(PublicationKey),
    Tidy,
}

#[derive(Debug, Default)]
pub struct Timers(BTreeSet<(Time, Timer)>);

impl Timers {
    pub fn set(&mut self, due: Option<Time>, timer: Timer) {
        self.0.extend(due.map(|due| (due, timer)));
    }

    pub fn cancel(&mut self, due: Option<Time>, timer: Timer) {
        if let Some(due) = due {
            self.0.remove(&(due, timer));
        }
    }

    pub fn next_due(&self) -> Option<Time> {
        self.0.first().map(|(due, _)| *due)
    }

    pub fn pop_due(&mut self, now: Time) -> Option<(Time, Timer)> {
        if now.has_reached(self.next_due()) { self.0.pop_first() } else { None }
    }
}
