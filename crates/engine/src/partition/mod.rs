//! A set of users, with their subscriptions and inboxes. It reads the [`Rules`], and can't change them.
//!
//! This is where the parts meet. `tracking` changes one user and returns an [`Effect`]. The `subscriptions` turn that
//! into drafts. At the end of each command, the `inbox` turns the drafts into notifications. A space has one partition.

mod reports;
mod restore;
mod surroundings;
mod totals;
mod waits;

use std::sync::Arc;

use foldhash::HashSet;
use waypost_model::{SubscriptionKey, SubscriptionKind, SubscriptionRow, UserKey};

use self::totals::Totals;
use crate::{
    budgets::{Budgets, Meter},
    command::Suggestion,
    inbox::{AlertDrafts, Dispatch, Draft, Inbox, Outbox},
    rules::Rules,
    subscriptions::{Context, Event, Origin, Seen, Subscriptions, Told, View, VisibilityChange},
    tracking::{Effect, Mover, Users},
    transaction::Transaction,
};

#[derive(Debug, Default)]
pub struct Partition {
    /// Each user's own state.
    users: Users,
    /// What ties users to each other: who watches whom, and what each has been told.
    subscriptions: Subscriptions,
    inbox: Inbox,
    budgets: Budgets,
    totals: Totals,
    /// The current command's drafts.
    outbox: Outbox,
    /// The subscriptions that were stopped for going over their budgets, and whose records have yet to say so.
    paused: Vec<(UserKey, SubscriptionKey)>,
}

impl Partition {
    pub fn users(&self) -> &Users {
        &self.users
    }

    pub fn users_mut(&mut self) -> &mut Users {
        &mut self.users
    }

    pub fn subscriptions(&self) -> &Subscriptions {
        &self.subscriptions
    }

    pub fn inbox(&self) -> &Inbox {
        &self.inbox
    }

    pub fn inbox_mut(&mut self) -> &mut Inbox {
        &mut self.inbox
    }

    pub fn told_mut(&mut self) -> &mut Told {
        &mut self.subscriptions.content.told
    }

    pub fn totals_mut(&mut self) -> &mut Totals {
        &mut self.totals
    }

    pub fn budgets(&self) -> &Budgets {
        &self.budgets
    }

    pub fn meter<'a>(&'a self, rules: &'a Rules, tx: &Transaction) -> Meter<'a> {
        self.budgets.meter(rules, tx.command())
    }

    pub fn view<'a>(&'a self, rules: &'a Rules, tx: &Transaction) -> View<'a> {
        View { rules, users: &self.users, inbox: &self.inbox, budgets: &self.budgets, command: tx.command() }
    }

    /// Borrows one user to change them. Pass any effect that comes of it to [`apply_effect`](Self::apply_effect).
    pub fn mover<'a>(&'a mut self, rules: &'a Rules, tx: &'a mut Transaction, user: UserKey) -> Mover<'a> {
        self.users.mover(user, rules, &self.subscriptions.content, tx)
    }

    /// The subscriptions, and what they may read and write.
    fn split<'a>(&'a mut self, rules: &'a Rules, tx: &'a mut Transaction) -> (&'a mut Subscriptions, Context<'a>) {
        let Self { users, subscriptions, inbox, budgets, outbox, .. } = self;
        (subscriptions, Context { view: View { rules, users, inbox, budgets, command: tx.command() }, tx, outbox })
    }

    /// Tells every kind of subscription of an event.
    pub fn handle(&mut self, rules: &Rules, tx: &mut Transaction, event: Event<'_>) {
        let (subscriptions, mut cx) = self.split(rules, tx);
        subscriptions.handle(&mut cx, event);
    }

    pub fn apply_effect(&mut self, rules: &Rules, tx: &mut Transaction, effect: &Effect) {
        let event = match *effect {
            Effect::Moved(ref moved) => {
                if moved.changes_visits() {
                    self.totals.count(rules.catalog(), tx, moved);
                }
                Event::Moved(moved)
            }
            Effect::ContextChanged(user) => Event::ContextChanged(user),
            Effect::Heard(user) => Event::Heard(user),
            Effect::Redated { user, micros } => Event::Redated { user, micros },
        };
        self.handle(rules, tx, event);
    }

    /// Call it before a change of records that can alter who sees whom, and pass what it returns to
    /// [`after_change`](Self::after_change).
    pub fn before_change(&self, rules: &Rules, tx: &Transaction, change: VisibilityChange<'_>) -> Seen {
        self.subscriptions.before_change(self.view(rules, tx), change)
    }

    pub fn after_change(&mut self, rules: &Rules, tx: &mut Transaction, change: VisibilityChange<'_>, seen: Seen) {
        if let VisibilityChange::Places(users) = change {
            self.relocate(rules, tx, users);
        }
        let (subscriptions, mut cx) = self.split(rules, tx);
        subscriptions.after_change(&mut cx, change, seen);
    }

    pub fn add_user(&mut self, user: UserKey) {
        self.users.add(user);
        self.inbox.add_user(user);
    }

    /// The user's subscriptions must have been stopped, and the catalog must still have their record.
    pub fn remove_user(&mut self, rules: &Rules, tx: &mut Transaction, user: UserKey) {
        self.users.remove(tx, user);
        self.inbox.remove_user(tx, user);
        self.told_mut().remove_user(tx, user);
        tx.timers.cancel_for_user(user);
        self.handle(rules, tx, Event::UserErased(user));
    }

    /// Starts a subscription, or replaces the user's subscription with the same key. Returns the row to store.
    pub fn start_subscription(
        &mut self,
        rules: &Rules,
        tx: &mut Transaction,
        row: SubscriptionRow,
    ) -> Arc<SubscriptionRow> {
        // Members' areas take in only users who subscribe to content.
        if matches!(row.record.kind, SubscriptionKind::Content(_)) && rules.publications().areas().has_members() {
            self.mover(rules, tx, row.user).refresh_areas(true);
        }
        self.add_subscription(rules, tx, row, Origin::Saved)
    }

    fn add_subscription(
        &mut self,
        rules: &Rules,
        tx: &mut Transaction,
        mut row: SubscriptionRow,
        origin: Origin,
    ) -> Arc<SubscriptionRow> {
        self.subscriptions.content.share_selection(&mut row);
        let (row, (subscriptions, mut cx)) = (Arc::new(row), self.split(rules, tx));
        if !row.is_paused() {
            subscriptions.add(&mut cx, &row, origin);
        }
        row
    }

    /// Forgets all that the subscription remembered for this user. It does nothing for one that is not running.
    pub fn stop_subscription(&mut self, rules: &Rules, tx: &mut Transaction, user: UserKey, key: SubscriptionKey) {
        self.inbox.caps.remove(tx, user, key);
        let (subscriptions, mut cx) = self.split(rules, tx);
        subscriptions.stop(&mut cx, user, key);
    }

    /// Drafts a notification that no subscription asked for.
    pub fn notify(&mut self, draft: Draft) {
        self.outbox.push(draft);
    }

    pub fn notify_of_alert(&mut self, drafts: AlertDrafts) {
        self.outbox.push_alerts(drafts);
    }

    /// Sends a user the standing publications that concern them, after they have got an address or a vague fix.
    pub fn offer_standing(&mut self, rules: &Rules, tx: &mut Transaction, user: UserKey) {
        let (subscriptions, mut cx) = self.split(rules, tx);
        subscriptions.content.offer_all_standing(&mut cx, user);
    }

    /// Drafts the suggestions that still hold. `offered` has the users and fingerprints that have had one already.
    pub fn suggest(
        &mut self,
        rules: &Rules,
        tx: &mut Transaction,
        suggestions: &[Suggestion],
        offered: &mut HashSet<(UserKey, u128)>,
    ) {
        let (Subscriptions { related, content, .. }, cx) = self.split(rules, tx);
        for each in suggestions {
            let draft = related.draft(cx.view, content, each).filter(|_| offered.insert((each.user, each.fingerprint)));
            draft.into_iter().for_each(|draft| cx.outbox.push(draft));
        }
    }

    /// Starts the count of [steps that other members took](Budgets::steps_for_others).
    pub fn begin_request(&mut self) {
        self.budgets.begin_request();
    }

    /// Says which member, if any, has set off the current command.
    pub fn set_cause(&mut self, rules: &Rules, tx: &mut Transaction, member: Option<UserKey>) {
        tx.set_cause(member);
        self.inbox.strangers.begin(rules, tx.command());
    }

    /// Sends the command's drafts, and stops the subscriptions that it has taken over their budgets.
    pub fn end_command(&mut self, rules: &Rules, tx: &mut Transaction) {
        if !self.outbox.is_empty() {
            let (inbox, stays) = (&mut self.inbox, &mut self.subscriptions.content);
            let meter = self.budgets.meter(rules, tx.command());
            Dispatch { inbox, rules, users: &self.users, meter, stays, tx }.send(&mut self.outbox);
        }
        for (user, key) in self.budgets.take_overdrawn() {
            self.stop_subscription(rules, tx, user, key);
            self.paused.push((user, key));
        }
    }

    /// Ends the command and begins another, for the steps of one report that each count as a command.
    fn next_command(&mut self, rules: &Rules, tx: &mut Transaction) {
        self.end_command(rules, tx);
        tx.begin_command(rules.timeline());
    }

    /// The subscriptions that [`end_command`](Self::end_command) has stopped. The caller marks their records as paused.
    pub fn take_paused(&mut self) -> Vec<(UserKey, SubscriptionKey)> {
        std::mem::take(&mut self.paused)
    }
}
