//! Ends a user's waits: `settle_s` in tracking, and those of the subscriptions, such as `dwell_s`.
//!
//! A wait ends by the server's clock or by a later report's time, whichever comes first. Waits end in the order of the
//! reports' times, each as a command of its own, so that a backlog gives what live reports would have.

use waypost_model::{SubscriptionKey, Time, UserKey};

use super::Partition;
use crate::{
    rules::Rules,
    tracking::Due,
    transaction::{Timer, Transaction},
};

impl Partition {
    fn waits(&self, rules: &Rules, user: UserKey) -> impl Iterator<Item = Due> {
        self.users[user].settling(rules.catalog()).map(|(_, due)| due).chain(self.subscriptions.waits(user))
    }

    pub fn arm_waits(&self, rules: &Rules, tx: &mut Transaction, user: UserKey) {
        let first = self.waits(rules, user).map(|due| due.by_server).min();
        tx.timers.set_no_later(first.filter(|first| *first < Time::MAX), Timer::WaitEnds(user));
    }

    /// Handles [`Timer::StateDue`].
    pub fn judge_states_of(&mut self, rules: &Rules, tx: &mut Transaction, user: UserKey) {
        let (subscriptions, mut cx) = self.split(rules, tx);
        subscriptions.states.on_user_timer(&mut cx, user);
    }

    /// Handles [`Timer::StateTurns`].
    pub fn turn_state(&mut self, rules: &Rules, tx: &mut Transaction, key: SubscriptionKey) {
        let (subscriptions, mut cx) = self.split(rules, tx);
        subscriptions.states.turn(&mut cx, key, true);
    }

    pub fn note_start(&mut self, now: Time) {
        self.subscriptions.states.note_start(now);
    }

    /// Handles [`Timer::WaitEnds`].
    pub fn end_next_wait(&mut self, rules: &Rules, tx: &mut Transaction, user: UserKey) {
        let now = tx.now();
        self.end_first_waits(rules, tx, user, |due| due.by_server <= now);
        self.arm_waits(rules, tx, user);
    }

    /// Ends the waits that a report of this time shows to have run out.
    pub(super) fn end_waits_reached_by(&mut self, rules: &Rules, tx: &mut Transaction, user: UserKey, time: Time) {
        while self.end_first_waits(rules, tx, user, |due| due.by_reports <= time) {
            self.next_command(rules, tx);
        }
    }

    /// Ends the earliest of the waits that are due, and any that tie with it. Returns whether there was one.
    fn end_first_waits(
        &mut self,
        rules: &Rules,
        tx: &mut Transaction,
        user: UserKey,
        is_due: impl Fn(Due) -> bool,
    ) -> bool {
        let Some(first) = self.waits(rules, user).filter(|due| is_due(*due)).map(|due| due.by_reports).min() else {
            return false;
        };
        let ends = |due: Due| is_due(due) && due.by_reports == first;
        if let Some((effect, has_more)) = self.mover(rules, tx, user).settle(ends) {
            self.apply_effect(rules, tx, &effect);
            // The remaining ties keep their own cause and time, and an exit among them must come before a dwell.
            if has_more {
                return true;
            }
        }
        let (subscriptions, mut cx) = self.split(rules, tx);
        subscriptions.end_waits(&mut cx, user, ends);
        true
    }
}
