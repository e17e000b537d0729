//! A shared subscription belongs to the space, and acts as if each user whom it is for had made it.

use std::sync::Arc;

use waypost_model::{
    Id, Refusal, Row, RowKey, SharedRow, SubscriptionKey, SubscriptionKind, SubscriptionRecord, UserKey, Who,
};

use crate::{Reply, Space, Viewer};

impl Space {
    pub(crate) fn put_shared(
        &mut self,
        viewer: Viewer<'_>,
        id: Id,
        record: SubscriptionRecord,
        who: Who,
        keeps_places: bool,
    ) -> Result<Reply, Refusal> {
        viewer.require_staff("write a shared subscription")?;
        if !matches!(record.kind, SubscriptionKind::Content(_)) {
            return Err(Refusal::invalid("/type", "a shared subscription must be of the type `content`"));
        }
        if record.channels.is_some() {
            return Err(Refusal::invalid("/channels", "a shared subscription goes to each user's default channels"));
        }
        let old = self.catalog.shared.get(&id).cloned();
        let kept = old.as_ref().filter(|_| keeps_places).map(|old| (&old.record, &old.places[..]));
        let places = self.check_subscription(viewer, &record, kept)?;
        let (key, created_at) = match &old {
            Some(old) => (old.key, old.created_at),
            None => (SubscriptionKey(self.journal.new_key().0), self.journal.order()),
        };
        let row = Arc::new(SharedRow { key, id, record, places, created_at, who });
        if old.as_ref() != Some(&row) {
            self.journal.put(Row::Shared(row.clone()));
            self.catalog.shared.insert_mut(row.id.clone(), row.clone());
            for user in self.all_users() {
                self.follow_shared(user, &row);
            }
        }
        Ok(Reply::Shared { row, created: old.is_none() })
    }

    pub(crate) fn delete_shared(&mut self, viewer: Viewer<'_>, id: &Id) -> Result<Reply, Refusal> {
        viewer.require_staff("delete a shared subscription")?;
        let key = self.catalog.shared.get(id).ok_or_else(|| Refusal::not_found("shared subscription", id))?.key;
        self.catalog.shared.remove_mut(id);
        self.journal.delete(RowKey::Shared(key));
        for user in self.all_users() {
            self.stop_subscription(user, key);
        }
        Ok(Reply::Done)
    }

    /// After the user was made, or their groups changed.
    pub(crate) fn follow_all_shared(&mut self, user: UserKey) {
        for shared in self.catalog.shared.clone().values() {
            self.follow_shared(user, shared);
        }
    }

    fn follow_shared(&mut self, user: UserKey, shared: &SharedRow) {
        let is_wanted = self.catalog.users.get(user).is_some_and(|user| shared.who.includes(user));
        let copy = self.visitors.get(&user).and_then(|visitor| Some(&visitor.listener(shared.key)?.row));
        if is_wanted && copy.is_none_or(|copy| copy.record != shared.record || copy.places != shared.places) {
            self.start_subscription(shared.copy_for(user));
        } else if !is_wanted && copy.is_some() {
            self.stop_subscription(user, shared.key);
        }
    }

    pub(crate) fn restore_shared(&mut self, shared: Arc<SharedRow>) {
        for user in self.catalog.users.clone().all().filter(|user| shared.who.includes(user)) {
            self.index_subscription(Arc::new(shared.copy_for(user.key)));
        }
        self.catalog.shared.insert_mut(shared.id.clone(), shared);
    }
}
