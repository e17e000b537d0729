//! Judges one user for any number of state subscriptions.

use std::sync::Arc;

use waypost_model::{
    Anchor, Body, FilterName, Included, Opening, ReportClock, Row, RowKey, StateEvent, StateRow, SubscriptionKey, Time,
    UserKey, UserReads, Who,
};

use super::index::Subscription;
use crate::{
    catalog::{Sight, User, Viewer, WatchedUser},
    subscriptions::kind::Context,
    support::Relation,
    tracking::UserState,
    transaction::{Timer, Transaction},
};

/// The steps charged for judging one user, besides the filter's own.
const JUDGE_STEPS: u64 = 300;

/// What the subscriptions remember of one user. All but `rows` only saves work, and is worked out again at a start.
#[derive(Debug, Default, PartialEq)]
pub struct Memory {
    pub rows: Vec<StateRow>,
    /// By the user's [`ReportClock`], time alone changes nothing before this.
    pub due: Option<Time>,
    /// The time that `Timer::StateDue` is set to.
    pub armed: Option<Time>,
    /// The user's last sign of life when `due` was worked out.
    pub last_seen_at: Option<Time>,
    /// The times that have passed a threshold, so that starting them again may change a result.
    pub passed: UserReads,
    /// What any report must be taken to have changed.
    pub always: UserReads,
    /// A subscription has left the user unjudged, since the server has just started.
    pub has_grace: bool,
}

impl Memory {
    /// Sets the timer, unless it is set early enough.
    #[inline]
    pub fn arm(&mut self, tx: &mut Transaction, user: UserKey, clock: Option<ReportClock>) {
        self.set_timer(tx, user, self.due.map(|due| clock.map_or(due, |clock| clock.reaches(due))));
    }

    #[inline]
    fn set_timer(&mut self, tx: &mut Transaction, user: UserKey, due: Option<Time>) {
        if due.is_some() && (self.armed.is_none() || due < self.armed) {
            self.armed = due;
            tx.timers.set(due, Timer::StateDue(user));
        }
    }

    fn wait_until(&mut self, time: Time) {
        self.due = Some(self.due.map_or(time, |due| due.min(time)));
    }
}

/// One user at one moment.
pub struct Judge<'a, 'cx> {
    pub cx: &'a mut Context<'cx>,
    pub user: &'cx User,
    /// `None` for a user who is being erased.
    pub state: Option<&'cx UserState>,
    pub memory: &'a mut Memory,
    /// The users for whom each subscription has a row.
    pub holders: &'a mut Relation<SubscriptionKey, UserKey>,
    /// The time by the user's [`ReportClock`].
    pub at: Time,
    /// When what changes now is said to have happened: `at`, unless something else than the user is the cause.
    pub date: Time,
    /// Set if the server has just started, and the user has not been heard since.
    pub grace_ends_at: Option<Time>,
    /// A user who goes out of sight is announced. Not so for a subscription that has just been replaced.
    pub tells_lost: bool,
    /// The last watcher and their sight, since most subscriptions have the same owner.
    pub last_sight: Option<(Viewer<'cx>, Option<Sight>)>,
}

impl<'cx> Judge<'_, 'cx> {
    pub fn judge(&mut self, subscription: &Subscription) {
        let old = self.memory.rows.iter().find(|row| row.subscription == subscription.row.key).copied();
        let Some(window) = subscription.window else { return self.store(old, None) };
        let (watcher, sight) = self.take_sight(subscription.row.user);
        let current = old.filter(|old| old.window == window.local_s);
        let new = match self.state.zip(sight.as_ref()).filter(|(state, _)| self.is_watched(subscription, state)) {
            Some(_) if self.grace_ends_at.is_some() && subscription.is_timed() => {
                (self.memory.always, self.memory.has_grace) = (UserReads::all(), true);
                self.memory.set_timer(self.cx.tx, self.user.key, self.grace_ends_at);
                current
            }
            Some((state, sight)) => self.evaluate(subscription, window, current, (watcher, sight), state),
            None => {
                if let Some(row) = current.filter(|row| row.has_begun && self.tells_lost) {
                    self.announce(subscription, StateEvent::Lost, row.since, None);
                }
                None
            }
        };
        self.last_sight = Some((watcher, sight));
        self.store(old, new);
    }

    fn take_sight(&mut self, owner: UserKey) -> (Viewer<'cx>, Option<Sight>) {
        self.last_sight.take().filter(|(watcher, _)| watcher.key() == Some(owner)).unwrap_or_else(|| {
            let (view, watcher) = (self.cx.view, self.cx.view.viewer(owner));
            (watcher, self.state.and_then(|state| view.catalog().sight(watcher, self.user, state.position())))
        })
    }

    /// A subscription to everyone leaves out those who have never reported, such as the office's own accounts.
    fn is_watched(&self, subscription: &Subscription, state: &UserState) -> bool {
        match &subscription.record.who {
            Who::Everyone => state.position().reported_at.is_some(),
            who @ (Who::Users(_) | Who::Group(_)) => who.includes(self.user),
        }
    }

    /// Returns the row that the subscription is to have for a user whom it sees.
    fn evaluate(
        &mut self,
        subscription: &Subscription,
        window: Opening,
        old: Option<StateRow>,
        (watcher, sight): (Viewer<'_>, &Sight),
        state: &UserState,
    ) -> Option<StateRow> {
        let (view, record, position) = (self.cx.view, &subscription.record, state.position());
        let anchor = self.own_anchor(subscription, sight, old);
        let current = position.current.as_ref();
        let still_since =
            anchor.or(current.filter(|_| sight.is_whole).map(|current| current.anchor())).map(|each| each.since);
        let last_seen_at = position.report_clock().map(|clock| clock.last_seen_at);
        let held_since = old.and_then(|old| old.since);
        let watched = WatchedUser::new(view.catalog(), self.user, sight, Some(state.context()));
        let watched = watched.timed(self.at, still_since, last_seen_at);
        let (mut holds, steps) = watched.passes(&record.holds, watcher);
        if !watcher.is_staff() {
            view.meter().charge_watcher(&subscription.row, JUDGE_STEPS + steps);
        }
        // A backlog can take the user's clock back to before a timer found them still. That alone ends nothing.
        if let Some(since) = held_since.filter(|since| !holds && *since > self.at) {
            let still_s = watched.timed(since, still_since, None).still_s;
            holds = WatchedUser { still_s, ..watched }.passes(&record.holds, watcher).0;
        }
        if subscription.reads.intersects(UserReads::TIMES) {
            record.holds.thresholds(
                |name| watched.value(name),
                |name, seconds| {
                    let start = if name.reads() == UserReads::STILL { still_since } else { last_seen_at };
                    match start.map(|start| start.plus_micros((seconds * 1e6).round() as i64)) {
                        Some(time) if time > self.at => self.memory.wait_until(time),
                        Some(_) => self.memory.passed |= name.reads(),
                        None => {}
                    }
                },
            );
        }
        let since = holds.then(|| held_since.unwrap_or(self.date.max(window.at)));
        let (had_begun, due) =
            (old.is_some_and(|old| old.has_begun), since.map(|since| since.plus_seconds(record.for_s)));
        let has_begun = holds && (had_begun || if held_since.is_some() { self.at } else { self.date }.has_reached(due));
        if let Some(due) = due.filter(|_| !has_begun) {
            self.memory.wait_until(due.max(self.at.plus_micros(1)));
        }
        if has_begun != had_begun {
            let event = if has_begun { StateEvent::Began } else { StateEvent::Ended };
            let included = watched.included(record.include, current.map(|current| current.at));
            self.announce(subscription, event, since.or(held_since), included);
        }
        let (subscription, user, window) = (subscription.row.key, self.user.key, window.local_s);
        (since.is_some() || anchor.is_some()).then_some(StateRow {
            subscription,
            user,
            since,
            has_begun,
            window,
            anchor,
        })
    }

    /// A watcher who needs a share counts `still_s` from the first fix that they saw.
    fn own_anchor(&mut self, subscription: &Subscription, sight: &Sight, old: Option<StateRow>) -> Option<Anchor> {
        let fix = sight.fix.filter(|_| !sight.is_whole && subscription.reads.contains(UserReads::STILL))?;
        self.memory.always |= UserReads::STILL;
        Some(old.and_then(|old| old.anchor).filter(|anchor| anchor.holds(fix)).unwrap_or(Anchor::at(fix, self.at)))
    }

    fn announce(
        &mut self,
        subscription: &Subscription,
        event: StateEvent,
        since: Option<Time>,
        included: Option<Box<Included>>,
    ) {
        let (since, now) = (since.expect("a state that has begun has a start"), self.cx.view.now());
        let (is_wanted, ended_at) = match event {
            StateEvent::Began => (subscription.record.began, None),
            StateEvent::Ended if self.date >= since => (subscription.record.ended, Some(self.date)),
            StateEvent::Ended | StateEvent::Lost => (subscription.record.ended, Some(now)),
        };
        if is_wanted {
            let (occurred_at, duration_us) = (ended_at.unwrap_or(since), ended_at.map(|end| end.micros_since(since)));
            let body = Body::State { event, user: self.user.id.clone(), occurred_at, duration_us, included };
            self.cx.notify_watcher(&subscription.row, body, None, 0);
        }
    }

    fn store(&mut self, old: Option<StateRow>, new: Option<StateRow>) {
        if let Some(old) = old.filter(|old| Some(*old) != new) {
            self.memory.rows.retain(|row| row.subscription != old.subscription);
            if new.is_none() {
                self.holders.remove(&old.subscription, old.user);
                self.cx.tx.delete(RowKey::State(old.subscription, old.user));
            }
        }
        if let Some(new) = new.filter(|new| Some(*new) != old) {
            self.memory.rows.push(new);
            self.holders.add(new.subscription, new.user);
            self.cx.tx.put(Row::State(Arc::new(new)));
        }
    }
}
