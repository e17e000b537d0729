//! A shared subscription belongs to the space, and acts as if each user whom it is for had made it.

use std::sync::Arc;

use waypost_model::{Id, Refusal, Row, SharedRow, SubscriptionKey, SubscriptionKind, SubscriptionRecord, UserKey, Who};

use super::{Editor, subscriptions::check_subscription};
use crate::{catalog::Viewer, command::Saved};

impl Editor<'_> {
    pub fn put_shared(
        &mut self,
        viewer: Viewer<'_>,
        id: Id,
        record: SubscriptionRecord,
        who: Who,
        keeps_places: bool,
    ) -> Result<Saved<SharedRow>, Refusal> {
        viewer.require_staff("write a shared subscription")?;
        if !matches!(record.kind, SubscriptionKind::Content(_)) {
            return Err(Refusal::invalid("/type", "a shared subscription must be of the type `content`"));
        }
        if record.channels.is_some() {
            return Err(Refusal::invalid("/channels", "a shared subscription goes to each user's default channels"));
        }
        let old = self.catalog().shared.get(&id).cloned();
        let kept = old.as_ref().filter(|_| keeps_places).map(|old| (&old.record, &old.places[..]));
        let places = check_subscription(self.rules, viewer, &record, kept)?;
        let (key, created_at) = match &old {
            Some(old) => (old.key, old.created_at),
            None => (SubscriptionKey(self.tx.new_key().0), self.tx.order()),
        };
        let row = Arc::new(SharedRow { key, id, record, places, created_at, who });
        if old.as_ref() != Some(&row) {
            self.rules.store(self.tx, Row::Shared(row.clone()));
            for user in self.partition.users().keys() {
                self.update_copy(user, &row);
            }
        }
        Ok(Saved { row, created: old.is_none() })
    }

    pub fn delete_shared(&mut self, viewer: Viewer<'_>, id: &Id) -> Result<(), Refusal> {
        viewer.require_staff("delete a shared subscription")?;
        let row =
            self.catalog().shared.get(id).cloned().ok_or_else(|| Refusal::not_found("shared subscription", id))?;
        for user in self.partition.users().keys() {
            self.partition.stop_subscription(self.rules, self.tx, user, row.key);
        }
        self.rules.delete(self.tx, Row::Shared(row));
        Ok(())
    }

    /// Starts and stops a user's copies of the shared subscriptions, after the user was made or edited.
    pub(super) fn update_shared_copies(&mut self, user: UserKey) {
        for shared in self.catalog().shared.clone().values() {
            self.update_copy(user, shared);
        }
    }

    fn update_copy(&mut self, user: UserKey, shared: &SharedRow) {
        let is_wanted = shared.who.includes(&self.catalog().users[user]);
        let copy = self.partition.subscriptions().content.row(user, shared.key);
        if is_wanted && copy.is_none_or(|copy| copy.record != shared.record || copy.places != shared.places) {
            self.partition.start_subscription(self.rules, self.tx, shared.copy_for(user));
        } else if !is_wanted && copy.is_some() {
            self.partition.stop_subscription(self.rules, self.tx, user, shared.key);
        }
    }
}
