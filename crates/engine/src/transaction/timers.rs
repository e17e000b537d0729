//! The queue of a space's timers.

use std::collections::BTreeSet;

use foldhash::HashMap;
use waypost_model::{Key, PlaceKey, PublicationKey, SubscriptionKey, Time, UserKey};

/// Timers are not stored: each follows from a row, and is set again when the row is loaded.
///
/// Timers that fall due together fire in the order of these variants, so what ends at a moment is gone before anything
/// begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Timer {
    /// An hour or a day of visit totals is over.
    PeriodEnds,
    PublicationMayClose(PublicationKey),
    ShareExpires(UserKey, Key),
    /// The user has a record that an earlier release left unsafe. It is only set on loading.
    Outdated(UserKey),
    PlaceExpires(PlaceKey),
    PresenceTimesOut(UserKey),
    VagueFixExpires(UserKey),
    /// A `settle_s` or a `dwell_s` of this user may have run out.
    WaitEnds(UserKey),
    /// A state subscription's window may have opened or closed.
    StateTurns(SubscriptionKey),
    /// Time alone may have changed one of this user's states.
    StateDue(UserKey),
    PublicationMayOpen(PublicationKey),
    /// The schedule of one of the user's content subscriptions may have opened.
    ScheduleMayOpen(UserKey),
    /// One of the user's paused subscriptions may start again.
    SubscriptionResumes(UserKey),
    GuestIdles(UserKey),
    /// An attachment that no publication lists is to be deleted.
    AttachmentLapses(Key),
    VisitCountsExpire,
    Cleanup,
}

#[derive(Debug, Default)]
pub struct Timers {
    queue: BTreeSet<(Time, Timer)>,
    due: HashMap<Timer, Time>,
}

impl Timers {
    /// Sets or moves the timer. `None` cancels it.
    pub fn set(&mut self, due: Option<Time>, timer: Timer) {
        self.cancel(timer);
        if let Some(due) = due {
            self.queue.insert((due, timer));
            self.due.insert(timer, due);
        }
    }

    /// Sets the timer unless it is already set earlier, so that a stream of reports rarely touches the queue. Such a
    /// timer may fire early, and its handler must then set it again.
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

    /// Cancels the timers of a user who is erased. Their handlers rely on the user to exist.
    pub fn cancel_for_user(&mut self, user: UserKey) {
        let timers = [
            Timer::Outdated,
            Timer::PresenceTimesOut,
            Timer::VagueFixExpires,
            Timer::WaitEnds,
            Timer::StateDue,
            Timer::ScheduleMayOpen,
            Timer::SubscriptionResumes,
            Timer::GuestIdles,
        ];
        timers.into_iter().for_each(|timer| self.cancel(timer(user)));
    }

    pub fn clear(&mut self) {
        *self = Self::default();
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
