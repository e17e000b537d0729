//! Saving, deleting, pausing and resuming a subscription's record. What each kind does is in `crate::subscriptions`.

use std::sync::Arc;

use waypost_model::{
    Code, Id, PlaceKey, Refusal, Row, RowKey, Scope, SubscriptionKey, SubscriptionKind, SubscriptionRecord,
    SubscriptionRow, UserKey,
};

use super::Editor;
use crate::{
    catalog::{User, Viewer},
    command::Saved,
    rules::Rules,
    transaction::Timer,
};

/// How long a subscription that has gone over its budget is paused before it is tried again.
const PAUSE_S: f64 = 60.0;

impl Editor<'_> {
    /// A replacement of the same type keeps the old one's key, and so what the old one has seen.
    pub fn put_subscription(
        &mut self,
        viewer: Viewer<'_>,
        user: &Id,
        id: Id,
        record: SubscriptionRecord,
        keeps_places: bool,
    ) -> Result<Saved<SubscriptionRow>, Refusal> {
        let user = self.catalog().acting_for(viewer, user)?;
        let (owner, old) = (Viewer::User(user), user.subscriptions.get(&id).cloned());
        let kept = old.as_ref().filter(|_| keeps_places).map(|old| (&old.record, &old.places[..]));
        let places = check_subscription(self.rules, owner, &record, kept)?;
        check_channels(user, &record, old.as_deref())?;
        if old.is_none() {
            owner.check_quota("subscriptions", user.subscriptions.size(), self.rules.quotas().subscriptions)?;
        }
        self.rules.check_room(viewer, old.as_ref().map(|old| RowKey::Subscription(old.key)), record.footprint())?;

        let (user, created) = (user.key, old.is_none());
        let (key, created_at) = match old {
            Some(old) if old.is_paused() && old.record.kind.is_same_type(&record.kind) => (old.key, self.tx.order()),
            Some(old) if old.record == record && old.places == places => {
                return Ok(Saved { row: old, created });
            }
            Some(old) if old.record.kind.is_same_type(&record.kind) => (old.key, old.created_at),
            old => {
                if let Some(old) = old {
                    self.remove_subscription(&old);
                }
                (SubscriptionKey(self.tx.new_key().0), self.tx.order())
            }
        };
        // The analyser's cursor stands still while there is no `related` subscription, so the first one moves it up.
        if matches!(record.kind, SubscriptionKind::Related(_)) && !self.catalog().has_related_subscriptions() {
            self.move_analysis_to(created_at);
        }
        let by_service = viewer.is_service().then_some(true);
        let row = SubscriptionRow { key, user, id, record, places, created_at, by_service, paused: None };
        Ok(Saved { row: self.start_subscription(row), created })
    }

    /// Starts the subscription and stores it.
    pub(super) fn start_subscription(&mut self, row: SubscriptionRow) -> Arc<SubscriptionRow> {
        let row = self.partition.start_subscription(self.rules, self.tx, row);
        self.rules.store(self.tx, Row::Subscription(row.clone()));
        row
    }

    pub fn delete_subscription(&mut self, viewer: Viewer<'_>, user: &Id, id: &Id) -> Result<(), Refusal> {
        let user = self.catalog().acting_for(viewer, user)?;
        let row = user.subscriptions.get(id).cloned().ok_or_else(|| Refusal::not_found("subscription", id))?;
        self.remove_subscription(&row);
        Ok(())
    }

    pub(super) fn remove_subscription(&mut self, row: &Arc<SubscriptionRow>) {
        self.partition.stop_subscription(self.rules, self.tx, row.user, row.key);
        self.rules.delete(self.tx, Row::Subscription(row.clone()));
    }

    /// Records that the partition has stopped a subscription that went over its budget.
    pub(super) fn mark_paused(&mut self, user: UserKey, key: SubscriptionKey) {
        let mut rows = self.catalog().users[user].subscriptions.values();
        let row =
            rows.find(|row| row.key == key).expect("a subscription is not charged by the command that deletes it");
        let row = SubscriptionRow { paused: Some(true), ..SubscriptionRow::clone(row) };
        self.rules.store(self.tx, Row::Subscription(Arc::new(row)));
        self.arm_resumption(user);
    }

    pub(super) fn arm_resumption(&mut self, user: UserKey) {
        let due = self.first_paused(user).map(|_| self.tx.now().plus_seconds(PAUSE_S));
        self.tx.timers.set_no_later(due, Timer::SubscriptionResumes(user));
    }

    /// Resumes one paused subscription a second. Each starts as a new one, and so announces those who are there.
    pub(super) fn resume_subscription(&mut self, user: UserKey) {
        match self.first_paused(user).filter(|_| self.partition.meter(self.rules, self.tx).may_resume(user)) {
            None => self.arm_resumption(user),
            Some(row) => {
                self.start_subscription(SubscriptionRow { paused: None, created_at: self.tx.order(), ..row.clone() });
                let next = self.first_paused(user).map(|_| self.tx.now().plus_seconds(1.0));
                self.tx.timers.set(next, Timer::SubscriptionResumes(user));
            }
        }
    }

    fn first_paused(&self, user: UserKey) -> Option<&SubscriptionRow> {
        self.catalog().users[user].subscriptions.values().map(|row| &**row).find(|row| row.is_paused())
    }
}

/// Returns the places that the record lists, sorted. If it lists the same ids as the `kept` record, they are that
/// record's places, even those that the owner does not know.
pub(super) fn check_subscription(
    rules: &Rules,
    owner: Viewer<'_>,
    record: &SubscriptionRecord,
    kept: Option<(&SubscriptionRecord, &[PlaceKey])>,
) -> Result<Vec<PlaceKey>, Refusal> {
    let mut places = match (record.listed_places(), kept) {
        (listed, Some((old, places))) if listed == old.listed_places() => places.to_vec(),
        (Some((field, ids)), _) => rules.catalog().resolve_places(owner, ids, &format!("/{field}/places"))?,
        (None, _) => Vec::new(),
    };
    rules.check_filter(owner, record.filter(), "/filter")?;
    rules.check_filter(owner, record.when.as_ref(), "/when")?;
    if let Some((filter, pointer)) = record.user_filter() {
        rules.check_filter(owner, Some(filter), pointer)?;
    }
    if let Scope::FromArea(area) = &record.scope {
        rules.check_shape(owner, Some(area), "/from/geometry")?;
    }
    let limit_m = rules.quotas().within_m;
    if record.within_m().is_some_and(|within_m| within_m > limit_m) && !owner.is_staff() {
        let detail = format!("over the limit of {limit_m} metres for a member's `within_m`");
        return Err(Refusal::new(Code::OverLimit, detail).at("/within_m"));
    }
    places.sort_unstable();
    Ok(places)
}

/// A channel that the subscription already listed may stay, although it has been deleted since.
fn check_channels(user: &User, record: &SubscriptionRecord, old: Option<&SubscriptionRow>) -> Result<(), Refusal> {
    let was_listed = |id| old.and_then(|old| old.record.channels.as_ref()).is_some_and(|listed| listed.has(id));
    let mut listed = record.channels.iter().flat_map(|ids| ids.iter());
    match listed.find(|id| !user.channels.contains_key(*id) && !was_listed(id)) {
        Some(id) => Err(Refusal::invalid("/channels", format!("`{}` has no channel `{id}`; make it first", user.id))),
        None => Ok(()),
    }
}
