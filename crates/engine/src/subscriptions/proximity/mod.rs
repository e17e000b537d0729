//! Proximity: `near` when two fixes come within range, and `far` when they part by more than that plus both accuracies.

mod index;

use std::sync::Arc;

use waypost_model::{
    Body, Fix, ProximityEvent, ProximityRecord, Row, RowKey, SubscriptionKey, SubscriptionRow, UserKey,
};

use self::index::{ProximityIndex, Subscription};
use super::kind::{Context, Event, Kind, View, VisibilityChange};
use crate::{support::Relation, tracking::Due, transaction::Transaction};

/// The steps charged for judging one pair.
const PAIR_STEPS: u64 = 300;

#[derive(Debug, Default)]
pub struct Proximity {
    index: ProximityIndex,
    /// The users whom each subscription has announced as near.
    near: Relation<SubscriptionKey, UserKey>,
    /// The reverse of `near`.
    near_to: Relation<UserKey, SubscriptionKey>,
}

impl Kind for Proximity {
    type Record = ProximityRecord;
    /// `near` already says whom each subscription saw.
    type Seen = ();

    /// A replacement forgets in silence the users whom it no longer covers.
    fn start(&mut self, cx: &mut Context<'_>, row: &Arc<SubscriptionRow>, record: &ProximityRecord) {
        self.restore(cx.view, row, record);
        self.judge_all_of(cx, row.key, false);
    }

    fn restore(&mut self, view: View<'_>, row: &Arc<SubscriptionRow>, record: &ProximityRecord) {
        self.index.insert(view, row.clone(), record.clone());
    }

    fn stop(&mut self, cx: &mut Context<'_>, _: UserKey, key: SubscriptionKey) {
        for user in self.near.take(&key) {
            self.set_near(cx.tx, key, user, false);
        }
        self.index.remove(key);
    }

    #[inline]
    fn handle(&mut self, cx: &mut Context<'_>, event: Event<'_>) {
        match event {
            _ if self.index.is_empty() => {}
            Event::Moved(moved) => self.judge_pairs_of(cx, moved.user),
            Event::UserErased(user) => {
                for key in Vec::from_iter(self.near_to.of(&user)) {
                    self.judge(cx, key, user, true);
                }
            }
            Event::Restored => self.index.keys().into_iter().for_each(|key| self.index.centre(cx.view, key)),
            // This comes within a change of places, which `after_change` judges as a whole.
            Event::Relocated(_) => {}
            Event::ContextChanged(_)
            | Event::Redated { .. }
            | Event::Heard(_)
            | Event::UserAdded(_)
            | Event::UserEdited(_)
            | Event::PublicationMoved { .. }
            | Event::PublicationLive { .. }
            | Event::ScheduleDue(_)
            | Event::ScheduleUncertain(_)
            | Event::ClockCorrected(_) => {}
        }
    }

    fn before_change(&self, _: View<'_>, _: VisibilityChange<'_>) {}

    fn after_change(&mut self, cx: &mut Context<'_>, change: VisibilityChange<'_>, (): ()) {
        if self.index.is_empty() {
            return;
        }
        if let VisibilityChange::Access(owner) = change {
            self.index.refile_owner(cx.view, owner);
        }
        let users = cx.view.users;
        for &user in change.users().iter().filter(|user| users.get(**user).is_some()) {
            self.judge_pairs_of(cx, user);
        }
    }

    fn waits(&self, _: UserKey) -> impl Iterator<Item = Due> {
        std::iter::empty()
    }

    fn end_waits(&mut self, _: &mut Context<'_>, _: UserKey, _: impl Fn(Due) -> bool) {}
}

impl Proximity {
    pub fn restore_near(&mut self, key: SubscriptionKey, user: UserKey) {
        if self.index.get(key).is_some() {
            self.near.add(key, user);
            self.near_to.add(user, key);
        }
    }

    /// Judges every pair that the user may be in, as the watcher or as the one watched.
    fn judge_pairs_of(&mut self, cx: &mut Context<'_>, user: UserKey) {
        for key in self.index.owned_by(user) {
            self.judge_all_of(cx, key, true);
        }
        for key in self.subscriptions_around(cx.view, user) {
            self.judge(cx, key, user, true);
        }
    }

    fn judge_all_of(&mut self, cx: &mut Context<'_>, key: SubscriptionKey, tells_far: bool) {
        self.index.centre(cx.view, key);
        for user in self.users_around(cx.view, key) {
            self.judge(cx, key, user, tells_far);
        }
    }

    /// The subscriptions that may find the user near, or no longer near.
    pub(super) fn subscriptions_around(&self, view: View<'_>, user: UserKey) -> Vec<SubscriptionKey> {
        let mut keys = self.index.subscriptions_around(view, user);
        keys.extend(self.near_to.of(&user));
        keys
    }

    /// The users whom the subscription may find near, or no longer near.
    pub(super) fn users_around(&self, view: View<'_>, key: SubscriptionKey) -> Vec<UserKey> {
        let mut users = self.index.users_around(view, key);
        users.extend(self.near.of(&key));
        users
    }

    /// Judging a pair twice changes nothing.
    fn judge(&mut self, cx: &mut Context<'_>, key: SubscriptionKey, user: UserKey, tells_far: bool) {
        let subscription = self.index.get(key).expect("only running subscriptions are proposed");
        let (was_near, fixes) = (self.near.has(&key, user), visible_fixes(cx.view, subscription, user));
        if fixes.is_some() {
            cx.view.meter().charge_watcher(&subscription.row, PAIR_STEPS);
        }
        let distance_m = fixes.map(|(own, other)| own.point().metres_to(other.point()));
        let slack_m = fixes.filter(|_| was_near).map_or(0.0, |(own, other)| own.slack_m() + other.slack_m());
        let is_near = distance_m.is_some_and(|distance_m| distance_m <= subscription.record.within_m + slack_m);
        if is_near == was_near {
            return;
        }
        if is_near || tells_far {
            let event = if is_near { ProximityEvent::Near } else { ProximityEvent::Far };
            let body = Body::Proximity { event, user: cx.view.catalog().users[user].id.clone(), distance_m };
            cx.notify_watcher(&subscription.row, body, None, 0);
        }
        self.set_near(cx.tx, key, user, is_near);
    }

    fn set_near(&mut self, tx: &mut Transaction, key: SubscriptionKey, user: UserKey, is_near: bool) {
        if is_near {
            self.near.add(key, user);
            self.near_to.add(user, key);
            tx.put(Row::Near(key, user));
        } else {
            self.near.remove(&key, user);
            self.near_to.remove(&user, key);
            tx.delete(RowKey::Near(key, user));
        }
    }
}

/// The owner's fix and the user's, if the subscription covers the user and its owner may see their fix. `None` also for
/// a user who has just been erased.
fn visible_fixes(view: View<'_>, subscription: &Subscription, user: UserKey) -> Option<(Fix, Fix)> {
    let (owner, position) = (subscription.row.user, view.users.get(user)?.position());
    let other = &view.catalog().users[user];
    let is_visible = owner != user
        && subscription.record.who.includes(other)
        && view.catalog().sees_fix(view.viewer(owner), other, position);
    view.users[owner].position().fix().zip(position.fix()).filter(|_| is_visible)
}
