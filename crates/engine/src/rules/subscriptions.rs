//! Making, replacing and deleting subscriptions.

use std::sync::Arc;

use waypost_model::{
    Cause, Id, PlaceSelector, Refusal, Row, RowKey, SubscriptionKey, SubscriptionKind, SubscriptionRecord,
    SubscriptionRow, WatchKind, WatchRecord,
};

use super::{sightings::difference, waiting::Recheck};
use crate::{
    Reply, Space, Viewer,
    state::{Listener, Watch},
};

fn same_type(old: &SubscriptionKind, new: &SubscriptionKind) -> bool {
    match (old, new) {
        (SubscriptionKind::Content(_), SubscriptionKind::Content(_)) => true,
        (SubscriptionKind::Watch(old), SubscriptionKind::Watch(new)) => {
            std::mem::discriminant(&old.kind) == std::mem::discriminant(&new.kind)
        }
        _ => false,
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
        let mut places = match &record.kind {
            SubscriptionKind::Watch(WatchRecord { at: PlaceSelector::Places(ids), .. }) => {
                self.catalog.resolve_places(owner, ids, "/at/places")?
            }
            _ => Vec::new(),
        };
        places.sort_unstable();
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
        let row = self.start_subscription(SubscriptionRow { key, user, id, record, places, created_at });
        self.journal.put(Row::Subscription(row.clone()));
        Ok(Reply::Subscription { row, created })
    }

    fn start_subscription(&mut self, row: SubscriptionRow) -> Arc<SubscriptionRow> {
        let (key, user) = (row.key, row.user);
        let seen_before = self.sightings_by(key);
        let replaced = self.unindex_subscription(&row);
        let row = self.index_subscription(Arc::new(row));
        match &row.record.kind {
            SubscriptionKind::Content(_) => self.match_waiting(user, &[], Recheck::Subscribed(key)),
            SubscriptionKind::Watch(WatchRecord { kind: WatchKind::Occupancy { .. }, .. }) => {
                self.start_occupancy(key, replaced.as_ref());
            }
            SubscriptionKind::Watch(WatchRecord { kind: WatchKind::Presence { .. }, .. }) => {
                if let (Some(old), Some(new)) = (replaced, self.watches.get_mut(key)) {
                    new.appearances = old.appearances;
                }
                let (no_longer_covered, newly_covered) = difference(seen_before, self.sightings_by(key));
                for sighting in no_longer_covered {
                    self.forget_appearance(key, sighting.user, sighting.visit.place);
                }
                for sighting in newly_covered {
                    self.announce_enter(sighting, Cause::Appeared);
                }
            }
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
        for (user, place) in self.unindex_subscription(row).into_iter().flat_map(|watch| watch.appearances.into_keys())
        {
            self.journal.delete(RowKey::Appearance(row.key, user, place));
        }
        self.forget_deliveries_to(row);
        self.catalog.users.edit(row.user, |user| _ = user.subscriptions.remove_mut(&row.id));
        self.journal.delete(RowKey::Subscription(row.key));
    }

    /// Returns the row as it is kept, sharing its selection with the equal ones.
    pub(crate) fn index_subscription(&mut self, mut row: Arc<SubscriptionRow>) -> Arc<SubscriptionRow> {
        if let SubscriptionKind::Content(selection) = &mut Arc::make_mut(&mut row).record.kind {
            *selection = self.selections.shared(selection);
        }
        match &row.record.kind {
            SubscriptionKind::Watch(record) => self.watches.insert(Watch {
                row: row.clone(),
                record: record.clone(),
                counts: Default::default(),
                appearances: Default::default(),
            }),
            SubscriptionKind::Content(selection) => {
                let selection_id = self.selections.join(selection, row.user, row.key);
                let listener = Listener { row: row.clone(), selection: selection.clone(), selection_id };
                if listener.reads().sight {
                    self.sight_filters.add(row.user, row.key);
                }
                if let Some(visitor) = self.visitors.get_mut(&row.user)
                    && let Err(index) = visitor.listener_index(row.key)
                {
                    visitor.listeners.insert(index, listener);
                }
            }
        }
        self.catalog.users.edit(row.user, |user| user.subscriptions.insert_mut(row.id.clone(), row.clone()));
        row
    }

    /// Takes out whatever is indexed under this row's key, and returns it if it was a watch.
    fn unindex_subscription(&mut self, row: &SubscriptionRow) -> Option<Watch> {
        if let Some(visitor) = self.visitors.get_mut(&row.user)
            && let Ok(index) = visitor.listener_index(row.key)
        {
            self.selections.leave(&visitor.listeners.remove(index).selection, row.user, row.key);
            self.sight_filters.remove(&row.user, row.key);
        }
        self.watches.remove(row.key)
    }
}
