//! Making, replacing and deleting subscriptions.

use std::{mem::discriminant, sync::Arc};

use waypost_model::{
    Code, Id, PlaceKey, PlaceSelector, Reads, Refusal, Row, RowKey, Scope, SubscriptionKey, SubscriptionKind,
    SubscriptionRecord, SubscriptionRow, UserKey, WatchKind, WatchRecord,
};

use super::waiting::Recheck;
use crate::{
    Reply, Space, Viewer,
    catalog::Onlooker,
    state::{Listener, Nearby, Radar, Watch},
};

fn same_type(old: &SubscriptionKind, new: &SubscriptionKind) -> bool {
    match (old, new) {
        (SubscriptionKind::Watch(old), SubscriptionKind::Watch(new)) => {
            discriminant(&old.kind) == discriminant(&new.kind)
        }
        _ => discriminant(old) == discriminant(new),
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
    ) -> Result<Reply, Refusal> {
        let user = self.catalog.acting_for(viewer, user)?;
        let owner = Viewer::User(user);
        let places = self.check_subscription(owner, &record)?;
        let old = user.subscriptions.get(&id).cloned();
        if old.is_none() {
            owner.check_quota("subscriptions", user.subscriptions.size(), self.quotas.subscriptions)?;
        }

        let (user, created) = (user.key, old.is_none());
        let (key, created_at) = match old {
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
        let row = self.start_subscription(SubscriptionRow { key, user, id, record, places, created_at });
        self.journal.put(Row::Subscription(row.clone()));
        self.catalog.put_subscription(row.clone());
        Ok(Reply::Subscription { row, created })
    }

    /// Gives the places that it lists, sorted.
    pub(crate) fn check_subscription(
        &self,
        owner: Viewer<'_>,
        record: &SubscriptionRecord,
    ) -> Result<Vec<PlaceKey>, Refusal> {
        let (mut places, mut within_m) = (Vec::new(), 0.0);
        match (&record.kind, &record.scope) {
            (SubscriptionKind::Watch(WatchRecord { at: PlaceSelector::Places(ids), .. }), _) => {
                places = self.catalog.resolve_places(owner, ids, "/at/places")?;
            }
            (SubscriptionKind::Proximity(proximity), _) => within_m = proximity.within_m,
            (_, Scope::Within(metres)) => within_m = *metres,
            (_, Scope::From(PlaceSelector::Places(ids))) => {
                places = self.catalog.resolve_places(owner, ids, "/from/places")?
            }
            (_, Scope::FromArea(area)) => owner.check_vertices(Some(area), self.quotas.vertices, "/from/geometry")?,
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
                self.look_around(user);
                self.end_stays(user);
                self.look_again(user, Recheck::Subscribed(key));
                self.arm_windows(user);
            }
            SubscriptionKind::Watch(WatchRecord { kind: WatchKind::Occupancy { .. }, .. }) => {
                self.start_occupancy(key, replaced.as_ref());
            }
            SubscriptionKind::Watch(_) => self.start_presence(key, seen_before, replaced),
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
        match &row.record.kind {
            SubscriptionKind::Watch(record) => self.watches.insert(Watch {
                row: row.clone(),
                record: record.clone(),
                onlookers: self.catalog.users.get(row.user).map(|owner| Onlooker::all_of(owner)).unwrap_or_default(),
                counts: Default::default(),
                appearances: Default::default(),
            }),
            SubscriptionKind::Proximity(record) => {
                self.radars.insert(Radar { row: row.clone(), record: record.clone() })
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
        self.interests.add(&listener);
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
            }
            for spot in listener.nearby.spots() {
                self.maps.reaching.remove(&spot, (user, key));
            }
        }
        self.radars.remove(key);
        self.watches.remove(key)
    }
}
