//! Bounds the work that a member's subscriptions add to a command, whoever's command it is.

use std::sync::Arc;

use waypost_model::{Row, SubscriptionRow, Time, UserKey};

use crate::{
    Account, Publication, Space,
    catalog::{Author, FilterInputs},
    state::{ALLOWANCES, Listener, Timer},
};

/// What a member is sure of for one look at all that waits where they are.
pub(crate) const ARRIVAL_STEPS: u64 = 2_000_000;
/// For telling a watcher of one event.
pub(crate) const EVENT_STEPS: u64 = 2000;
/// For asking one subscription about one publication, apart from its filter.
pub(crate) const LISTENER_STEPS: u64 = 50;
/// Of what a member is sure of, this part of it costs them nothing on notes.
const FREE_ON_NOTES: u64 = 40;
const PAUSE_S: f64 = 60.0;

/// What a member is sure of for one new publication: several passes over its text.
pub(crate) fn steps_for(publication: &Publication) -> u64 {
    let record = &publication.record;
    50_000 + 32 * [&record.title, &record.text].into_iter().flatten().map(|text| text.len() as u64).sum::<u64>()
}

/// One member's steps in the present command, from `open_account` until `close_account`.
pub(crate) struct Open {
    user: UserKey,
    sure_of: u64,
    pub account: Account,
}

impl<'a> FilterInputs<'a> {
    /// A shared subscription is staff's, and has no budget.
    pub(crate) fn paid_by(self, listener: &Listener, open: Option<&'a Open>) -> Self {
        self.charged_to(open.filter(|_| !listener.is_shared()).map(|open| &open.account))
    }
}

impl Space {
    /// A space that lifts its members' rate has no limit that goes by time.
    pub(crate) fn has_rates(&self) -> bool {
        self.catalog.space.record.member_rate_per_s > 0.0
    }

    pub(crate) fn stamp_s(&self) -> f64 {
        self.stamp().0 as f64 / 1e6
    }

    /// The steps that other members' subscriptions took in the last request. Its caller is not to be charged for them.
    pub fn steps_for_others(&self) -> u64 {
        self.budgets.borrow().for_others
    }

    /// `None` for staff and services. On staff's content a member has `sure_of` steps, and more while the command has
    /// some left for all. On notes they have their share of the space's.
    pub(crate) fn open_account(&self, user: UserKey, sure_of: u64) -> Option<Open> {
        if !self.catalog.is_member(user) {
            return None;
        }
        let (budgets, most) = (&mut *self.budgets.borrow_mut(), self.quotas.filter_steps);
        if std::mem::replace(&mut budgets.order, self.journal.order()) != self.journal.order() {
            budgets.excess = 0;
            // Clearing takes as long as the map is large.
            budgets.spent.clear();
            budgets.spent.shrink_to(16);
        }
        let [on_staff, on_notes] = budgets.spent.get(&user).copied().unwrap_or_default();
        let left = sure_of.saturating_sub(on_staff).saturating_add(most.saturating_sub(budgets.excess));
        let for_notes = match self.has_rates() {
            true => {
                budgets.on_notes.available(user, self.stamp_s()) as u64
                    + (sure_of / FREE_ON_NOTES).saturating_sub(on_notes)
            }
            false => (ALLOWANCES.own_burst as u64).saturating_sub(on_notes),
        };
        Some(Open { user, sure_of, account: Account::new(left.min(most.saturating_sub(on_staff)), for_notes) })
    }

    /// Returns whether its steps were enough.
    pub(crate) fn close_account(&self, open: Option<Open>) -> bool {
        let Some(Open { user, sure_of, account }) = open else { return true };
        let budgets = &mut *self.budgets.borrow_mut();
        let [on_staff, on_notes] = [Author::Staff, Author::Member].map(|content| account.spent(content));
        if on_staff + on_notes > 0 {
            let spent = budgets.spent.entry(user).or_default();
            let beyond = |before: u64, more: u64, free: u64| (before + more).saturating_sub(free.max(before));
            budgets.excess += beyond(spent[0], on_staff, sure_of);
            let owed = beyond(spent[1], on_notes, sure_of / FREE_ON_NOTES);
            *spent = [spent[0] + on_staff, spent[1] + on_notes];
            if owed > 0 && self.has_rates() {
                budgets.on_notes.charge(user, owed as f64, self.stamp_s());
            }
            budgets.for_others += on_notes + if self.cause == Some(user) { 0 } else { on_staff };
        }
        if account.all_overruns() > 0 {
            budgets.note_overrun(user, self.journal.order());
        }
        account.all_overruns() == 0
    }

    /// For a subscription to people, and only for someone whom its owner sees, so that a pause betrays no one.
    pub(crate) fn charge_watcher(&self, row: &SubscriptionRow, steps: u64) {
        if !self.has_rates() || !self.catalog.is_member(row.user) {
            return;
        }
        let (budgets, now_s) = (&mut *self.budgets.borrow_mut(), self.stamp_s());
        budgets.for_others += if self.cause == Some(row.user) { 0 } else { steps };
        if budgets.on_people.available(row.user, now_s) <= 0.0 {
            budgets.overdrawn.push((row.user, row.key));
        }
        // Making one tells of all who are there, which its maker's own meter pays for.
        if self.cause != Some(row.user) || row.created_at != self.journal.order() {
            budgets.on_people.charge(row.user, steps as f64, now_s);
        }
    }

    /// Ends a command.
    pub(crate) fn pause_overdrawn(&mut self) {
        let mut overdrawn = std::mem::take(&mut self.budgets.get_mut().overdrawn);
        overdrawn.sort_unstable();
        overdrawn.dedup();
        for (user, key) in overdrawn {
            let row =
                self.watches.get(key).map(|watch| &watch.row).or(self.radars.by_key.get(&key).map(|radar| &radar.row));
            let Some(row) = row.cloned() else { continue };
            self.stop_subscription(user, key);
            self.store_subscription(Arc::new(SubscriptionRow { paused: Some(true), ..SubscriptionRow::clone(&row) }));
            self.arm_resumption(user);
        }
    }

    pub(crate) fn arm_resumption(&mut self, user: UserKey) {
        let due = self.first_paused(user).map(|_| self.now.plus_seconds(PAUSE_S));
        self.timers.set_no_later(due, Timer::SubscriptionResumes(user));
    }

    /// One at a time, each as a new subscription, which announces those who are there.
    pub(crate) fn resume_subscription(&mut self, user: UserKey) {
        let now_s = self.stamp_s();
        let Some(row) = self.first_paused(user).filter(|_| self.budgets.borrow_mut().on_people.has_room(user, now_s))
        else {
            return self.arm_resumption(user);
        };
        let row = SubscriptionRow { paused: None, created_at: self.journal.order(), ..SubscriptionRow::clone(row) };
        let row = self.start_subscription(row);
        self.store_subscription(row);
        let next: Option<Time> = self.first_paused(user).map(|_| self.now.plus_seconds(1.0));
        self.timers.set(next, Timer::SubscriptionResumes(user));
    }

    fn first_paused(&self, user: UserKey) -> Option<&Arc<SubscriptionRow>> {
        self.catalog.users.get(user)?.subscriptions.values().find(|row| row.is_paused())
    }

    pub(crate) fn store_subscription(&mut self, row: Arc<SubscriptionRow>) {
        self.journal.put(Row::Subscription(row.clone()));
        self.catalog.put_subscription(row);
    }
}
