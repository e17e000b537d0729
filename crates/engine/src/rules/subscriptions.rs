//! Making, replacing and deleting subscriptions.

use std::{mem::discriminant, sync::Arc};

use waypost_model::{
    Code, Id, PlaceKey, PlaceSelector, Reads, Refusal, RowKey, Scope, SubscriptionKey, SubscriptionKind,
    SubscriptionRecord, SubscriptionRow, UserKey, VisitsKind, VisitsRecord,
};

use super::waiting::Recheck;
use crate::{
    Reply, Space, User, Viewer,
    catalog::Grantee,
    state::{Listener, Nearby, Radar, Watch},
};

fn same_type(old: &SubscriptionKind, new: &SubscriptionKind) -> bool {
    match (old, new) {
        (SubscriptionKind::Visits(old), SubscriptionKind::Visits(new)) => {
            discriminant(&old.kind) == discriminant(&new.kind)
        }
        _ => discriminant(old) == discriminant(new),
    }
}

/// The ids in its `at` or its `from`, and the pointer to them.
fn listed_places(record: &SubscriptionRecord) -> Option<(&[Id], &'static str)> {
    match (&record.kind, &record.scope) {
        (SubscriptionKind::Visits(VisitsRecord { at: PlaceSelector::Places(ids), .. }), _) => Some((ids, "/at/places")),
        (_, Scope::From(PlaceSelector::Places(ids))) => Some((ids, "/from/places")),
        _ => None,
    }
}

/// A channel that it already listed may stay, though it has been deleted since.
fn check_channels(user: &User, record: &SubscriptionRecord, old: Option<&SubscriptionRow>) -> Result<(), Refusal> {
    let was_listed = |id| old.and_then(|old| old.record.channels.as_ref()).is_some_and(|listed| listed.has(id));
    let mut listed = record.channels.iter().flat_map(|ids| ids.iter());
    match listed.find(|id| !user.channels.contains_key(*id) && !was_listed(id)) {
        Some(id) => Err(Refusal::invalid("/channels", format!("`{}` has no channel `{id}`; make it first", user.id))),
        None => Ok(()),
    }
}

impl Space {
    /// A replacement of the same type keeps what the old one saw, and announces only what is new.
    pub(crate) fn put_subscription(
        &mut self,
        viewer: Viewer<'_>,
        user: &Id,
        id: Id,
        record: SubscriptionRecord,
        keeps_places: bool,
    ) -> Result<Reply, Refusal> {
        let user = self.catalog.acting_for(viewer, user)?;
        let owner = Viewer::User(user);
        let old = user.subscriptions.get(&id).cloned();
        let kept = old.as_ref().filter(|_| keeps_places).map(|old| (&old.record, &old.places[..]));
        let places = self.check_subscription(owner, &record, kept)?;
        check_channels(user, &record, old.as_deref())?;
        if old.is_none() {
            owner.check_quota("subscriptions", user.subscriptions.size(), self.quotas.subscriptions)?;
        }

        self.check_room(viewer, old.as_ref().map(|old| RowKey::Subscription(old.key)), record.footprint())?;

        let (user, created) = (user.key, old.is_none());
        let (key, created_at) = match old {
            Some(old) if old.is_paused() && same_type(&old.record.kind, &record.kind) => {
                (old.key, self.journal.order())
            }
            Some(old) if old.record == record && old.places == places => {
                return Ok(Reply::Subscription { row: old, created });
            }
            Some(old) if same_type(&old.record.kind, &record.kind) => (old.key, old.created_at),
            old => {
                if let Some(old) = old {
                    self.remove_subscription(&old);
                }
                (SubscriptionKey(self.journal.new_key().0), self.journal.order())
            }
        };
        // With no one to tell, the analyser's cursor has stood still.
        if matches!(record.kind, SubscriptionKind::Related(_)) && !self.catalog.has_related_subscriptions() {
            self.move_analysis_to(created_at);
        }
        let by_service = viewer.is_service().then_some(true);
        let row = self.start_subscription(SubscriptionRow {
            key,
            user,
            id,
            record,
            places,
            created_at,
            by_service,
            paused: None,
        });
        self.store_subscription(row.clone());
        Ok(Reply::Subscription { row, created })
    }

    /// Gives the places that it lists, sorted. If it lists the same as the `kept` record, they are that one's places.
    pub(crate) fn check_subscription(
        &self,
        owner: Viewer<'_>,
        record: &SubscriptionRecord,
        kept: Option<(&SubscriptionRecord, &[PlaceKey])>,
    ) -> Result<Vec<PlaceKey>, Refusal> {
        let mut places = match (listed_places(record), kept) {
            (listed, Some((old, places))) if listed == listed_places(old) => places.to_vec(),
            (Some((ids, pointer)), _) => self.catalog.resolve_places(owner, ids, pointer)?,
            (None, _) => Vec::new(),
        };
        self.check_filter(owner, record.filter(), "/filter")?;
        self.check_filter(owner, record.when.as_ref(), "/when")?;
        let mut within_m = 0.0;
        match (&record.kind, &record.scope) {
            (SubscriptionKind::Proximity(proximity), _) => within_m = proximity.within_m,
            (_, Scope::Within(metres)) => within_m = *metres,
            (_, Scope::FromArea(area)) => self.check_shape(owner, Some(area), "/from/geometry")?,
            _ => {}
        }
        if within_m > self.quotas.within_m && !owner.is_staff() {
            let detail = format!("over the limit of {} metres for a member's `within_m`", self.quotas.within_m);
            return Err(Refusal::new(Code::OverLimit, detail).at("/within_m"));
        }
        places.sort_unstable();
        Ok(places)
    }

    /// It replaces the user's subscription with the same key, if there is one.
    pub(crate) fn start_subscription(&mut self, row: SubscriptionRow) -> Arc<SubscriptionRow> {
        let (key, user) = (row.key, row.user);
        let seen_before = self.sightings_by(key);
        let replaced = self.unindex_subscription(user, key);
        let row = self.index_subscription(Arc::new(row));
        match &row.record.kind {
            SubscriptionKind::Content(_) => {
                if self.maps.areas.has_members() {
                    self.follow_areas(user);
                }
                self.look_around(user);
                self.end_stays(user);
                self.look_again(user, Recheck::Subscribed(key));
                self.arm_windows(user);
            }
            SubscriptionKind::Visits(VisitsRecord { kind: VisitsKind::Occupancy { .. }, .. }) => {
                self.start_occupancy(key, replaced.as_ref());
            }
            SubscriptionKind::Visits(_) => self.start_presence(key, seen_before, replaced),
            SubscriptionKind::Proximity(_) => self.start_radar(user, key),
            SubscriptionKind::Related(_) => {}
        }
        row
    }

    pub(crate) fn delete_subscription(&mut self, viewer: Viewer<'_>, user: &Id, id: &Id) -> Result<Reply, Refusal> {
        let user = self.catalog.acting_for(viewer, user)?;
        let row = user.subscriptions.get(id).cloned().ok_or_else(|| Refusal::not_found("subscription", id))?;
        self.remove_subscription(&row);
        Ok(Reply::Done)
    }

    pub(crate) fn remove_subscription(&mut self, row: &SubscriptionRow) {
        self.stop_subscription(row.user, row.key);
        self.catalog.remove_subscription(row);
        self.journal.delete(RowKey::Subscription(row.key));
    }

    /// Forgets all that it remembered for this user.
    pub(crate) fn stop_subscription(&mut self, user: UserKey, key: SubscriptionKey) {
        let seen = self.watches.get(key).into_iter().flat_map(|watch| watch.appearances.keys());
        for (other, place) in seen.copied().collect::<Vec<_>>() {
            self.forget_appearance(key, other, place);
        }
        self.forget_those_near(key);
        self.forget_allowance(user, key);
        self.unindex_subscription(user, key);
        self.end_stays(user);
    }

    /// Returns the row as it is kept, sharing its selection with the equal ones.
    pub(crate) fn index_subscription(&mut self, mut row: Arc<SubscriptionRow>) -> Arc<SubscriptionRow> {
        let record = &mut Arc::make_mut(&mut row).record;
        if let SubscriptionKind::Content(selection) = &mut record.kind {
            *selection = self.selections.shared(selection);
        }
        let grantees = || self.catalog.users.get(row.user).map(|owner| Grantee::all_of(owner)).unwrap_or_default();
        match &row.record.kind {
            _ if row.is_paused() => {}
            SubscriptionKind::Visits(record) => self.watches.insert(Watch {
                row: row.clone(),
                record: record.clone(),
                grantees: grantees(),
                counts: Default::default(),
                appearances: Default::default(),
            }),
            SubscriptionKind::Proximity(record) => {
                self.radars.insert(Radar { row: row.clone(), record: record.clone(), grantees: grantees() })
            }
            SubscriptionKind::Related(_) => {}
            SubscriptionKind::Content(selection) => {
                let listener = Listener {
                    row: row.clone(),
                    selection: selection.clone(),
                    selection_id: self.selections.join(selection),
                    unbounded: self.selections.join_unbounded(selection),
                    reads: Reads::of(selection.filter.iter().chain(&row.record.when)),
                    nearby: Nearby::default(),
                };
                self.index_listener(listener);
            }
        }
        row
    }

    fn index_listener(&mut self, listener: Listener) {
        let (user, key) = (listener.row.user, listener.row.key);
        self.interests.add(&listener, !listener.is_shared() && self.catalog.is_member(user));
        if listener.reads.contains(Reads::SIGHT) {
            self.sight_filters.add(user, key);
        }
        if let Some(within_m) = listener.within_m() {
            self.maps.add_radius(within_m);
        }
        if let Some(visitor) = self.visitors.get_mut(&user)
            && let Err(index) = visitor.listener_index(key)
        {
            visitor.listeners.insert(index, listener);
        }
    }

    /// Takes out whatever is indexed under this key, and returns it if it was a watch.
    fn unindex_subscription(&mut self, user: UserKey, key: SubscriptionKey) -> Option<Watch> {
        if let Some(visitor) = self.visitors.get_mut(&user)
            && let Ok(index) = visitor.listener_index(key)
        {
            let listener = visitor.listeners.remove(index);
            self.interests.remove(&listener);
            self.selections.leave(&listener.selection);
            self.selections.leave(&listener.unbounded.1);
            self.sight_filters.remove(&user, key);
            if let Some(within_m) = listener.within_m() {
                self.maps.remove_radius(within_m);
                if visitor.listeners.iter().all(|other| other.within_m().is_none()) {
                    self.maps.reachers.set(user, None);
                }
            }
            for spot in listener.nearby.spots() {
                self.maps.stop_reaching(spot, (user, key));
            }
        }
        self.radars.remove(key);
        self.watches.remove(key)
    }
}
