//! Saving and deleting users, and what is kept under their paths.

use std::mem::discriminant;

use waypost_model::{Code, Id, PlaceSelector, ShareRecord, SubscriptionKind, SubscriptionRecord, UserRecord};

use super::{
    Model, Outcome,
    calls::saved,
    found, require,
    world::{Share, Subscription, User},
};
use crate::harness::{Answer, Saved};

impl Model {
    pub(super) fn put_user(&mut self, caller: &User, id: Id, record: UserRecord) -> Outcome {
        require(caller.is_service(), Code::Forbidden)?;
        let old = self.world.user_named(&id).cloned();
        let answer = saved(id.clone(), old.as_ref().map(|old| &old.record), &&record);
        let user = match old {
            Some(old) => User { record, ..User::clone(&old) },
            None => User::new(self.new_serial(), id, record),
        };
        self.world.users.insert(user.serial, user.into());
        Ok(answer)
    }

    pub(super) fn delete_user(&mut self, caller: &User, id: &Id) -> Outcome {
        let serial = self.world.acting_for(caller, id)?.serial;
        self.world.users.remove(&serial);
        self.world.publications.retain(|_, publication| publication.author != Some(serial));
        while let Some(place) = self.world.places.values().find(|place| place.owner == Some(serial)) {
            self.world.remove_place(place.serial);
        }
        Ok(Answer::Done)
    }

    pub(super) fn make_token(&mut self, caller: &User, user: &Id, id: Id) -> Outcome {
        let user = self.world.acting_for(caller, user)?;
        require(user.has_room(user.tokens.len(), self.quotas.tokens), Code::QuotaExceeded)?;
        self.world.user_mut(user.serial).tokens.insert(id.clone());
        Ok(Answer::Saved(id, Saved::Created))
    }

    pub(super) fn put_share(&mut self, caller: &User, user: &Id, id: Id, record: ShareRecord) -> Outcome {
        let user = self.world.acting_for(caller, user)?;
        let only_in = record.only_in.as_ref().map(|ids| self.world.name_places(&user, ids, "/only_in")).transpose()?;
        let has_room = user.shares.contains_key(&id) || user.has_room(user.shares.len(), self.quotas.shares);
        require(has_room, Code::QuotaExceeded)?;
        let share = Share { ended: self.world.now.has_reached(record.expires_at), record, only_in };
        let old = self.world.user_mut(user.serial).shares.insert(id.clone(), share.clone());
        Ok(saved(id, old, &share))
    }

    /// A replacement of another type is a new subscription, which has seen nothing.
    pub(super) fn put_subscription(&mut self, caller: &User, user: &Id, id: Id, record: SubscriptionRecord) -> Outcome {
        let user = self.world.acting_for(caller, user)?;
        let at = match &record.kind {
            SubscriptionKind::Visits(watch) if let PlaceSelector::Places(ids) = &watch.at => {
                self.world.name_places(&user, ids, "/at/places")?
            }
            _ => Vec::new(),
        };
        let old = user.subscriptions.get(&id);
        let has_room = old.is_some() || user.has_room(user.subscriptions.len(), self.quotas.subscriptions);
        require(has_room, Code::QuotaExceeded)?;
        let type_of = |record: &SubscriptionRecord| match &record.kind {
            SubscriptionKind::Content(_)
            | SubscriptionKind::Proximity(_)
            | SubscriptionKind::Related(_)
            | SubscriptionKind::State(_) => None,
            SubscriptionKind::Visits(watch) => Some(discriminant(&watch.kind)),
        };
        let same_type = old.filter(|old| type_of(&old.record) == type_of(&record));
        let serial = same_type.map_or_else(|| self.new_serial(), |old| old.serial);
        let subscription = Subscription { serial, id: id.clone(), record, at };
        let old = self.world.user_mut(user.serial).subscriptions.insert(id.clone(), subscription.clone());
        Ok(saved(id, old, &subscription))
    }

    pub(super) fn remove_from<T>(
        &mut self,
        caller: &User,
        user: &Id,
        take: impl Fn(&mut User) -> Option<T>,
    ) -> Outcome {
        let user = self.world.acting_for(caller, user)?;
        found(take(self.world.user_mut(user.serial))).map(|_| Answer::Done)
    }

    pub(super) fn mark_read(&mut self, caller: &User, user: &Id, seq: u64) -> Outcome {
        let inbox = self.memory.inboxes.entry(self.world.acting_for(caller, user)?.serial).or_default();
        inbox.read = seq.clamp(inbox.read, inbox.length);
        Ok(Answer::Done)
    }
}
