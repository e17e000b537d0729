use std::collections::BTreeSet;

use foldhash::HashMap;
use waypost_model::{Key, PlaceKey, PublicationKey, Time, UserKey};

/// Timers are not stored: each follows from a row, and is set again when the row is loaded.
///
/// Those that fall due together fire in this order, so that what ends at a moment is gone before anything begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Timer {
    PublicationMayClose(PublicationKey),
    ShareExpires(UserKey, Key),
    /// Only set on loading: the user has a record that an earlier release left unsafe.
    Outdated(UserKey),
    PlaceExpires(PlaceKey),
    PresenceTimesOut(UserKey),
    /// A `settle_s` or a `dwell_s`.
    WaitEnds(UserKey),
    PublicationMayOpen(PublicationKey),
    /// The schedule of one of their content subscriptions.
    WindowMayOpen(UserKey),
    /// One of their subscriptions to people, which was paused.
    SubscriptionResumes(UserKey),
    GuestIdles(UserKey),
    /// No publication lists it.
    AttachmentLapses(Key),
    VisitsExpire,
    Tidy,
}

#[derive(Debug, Default)]
pub struct Timers {
    queue: BTreeSet<(Time, Timer)>,
    due: HashMap<Timer, Time>,
}

impl Timers {
    /// Moves it if it was set. `None` cancels it.
    pub fn set(&mut self, due: Option<Time>, timer: Timer) {
        self.cancel(timer);
        if let Some(due) = due {
            self.queue.insert((due, timer));
            self.due.insert(timer, due);
        }
    }

    /// One that is set earlier is left alone, and must look again when it fires. So a stream of reports costs little.
    pub fn set_no_later(&mut self, due: Option<Time>, timer: Timer) {
        if due.is_some_and(|due| self.due.get(&timer).is_none_or(|set| due < *set)) {
            self.set(due, timer);
        }
    }

    pub fn cancel(&mut self, timer: Timer) {
        if let Some(due) = self.due.remove(&timer) {
            self.queue.remove(&(due, timer));
        }
    }

    pub fn next_due(&self) -> Option<Time> {
        self.queue.first().map(|(due, _)| *due)
    }

    pub fn pop_due(&mut self, now: Time) -> Option<(Time, Timer)> {
        let first = self.queue.first().copied().filter(|(due, _)| *due <= now)?;
        self.cancel(first.1);
        Some(first)
    }
}
