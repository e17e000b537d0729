//! Making, changing and ending shares. `catalog::sight` says what they show.

use std::sync::Arc;

use waypost_model::{Cause, Id, Refusal, Row, RowKey, ShareRecord, ShareRow, UserKey};

use super::whereabouts::Occasion;
use crate::{Reply, Space, Viewer, state::Timer};

impl Space {
    pub(crate) fn put_share(
        &mut self,
        viewer: Viewer<'_>,
        user: &Id,
        id: Id,
        record: ShareRecord,
    ) -> Result<Reply, Refusal> {
        let user = self.catalog.acting_for(viewer, user)?;
        let owner = Viewer::User(user);
        let resolve = |ids: &Vec<Id>| self.catalog.resolve_places(owner, ids, "/only_in");
        let mut only_in = record.only_in.as_ref().map(resolve).transpose()?;
        if let Some(places) = &mut only_in {
            places.sort_unstable();
        }
        let old = user.shares.get(&id).cloned();
        let key = match &old {
            Some(old) if old.record == record && old.only_in == only_in => {
                return Ok(Reply::Share { row: old.clone(), created: false });
            }
            Some(old) => old.key,
            None => {
                owner.check_quota("shares", user.shares.size(), self.quotas.shares)?;
                self.journal.new_key()
            }
        };
        let expired = self.now.has_reached(record.expires_at);
        let row = Arc::new(ShareRow { key, user: user.key, id, record, only_in, expired });
        self.change_sight_of(row.user, |space| space.store_share(row.clone()));
        Ok(Reply::Share { row, created: old.is_none() })
    }

    pub(crate) fn delete_share(&mut self, viewer: Viewer<'_>, user: &Id, id: &Id) -> Result<Reply, Refusal> {
        let user = self.catalog.acting_for(viewer, user)?;
        let share = user.shares.get(id).cloned().ok_or_else(|| Refusal::not_found("share", id))?;
        self.change_sight_of(share.user, |space| space.remove_share(&share));
        Ok(Reply::Done)
    }

    /// All that are due end in one command, so that no one is shown what just some of them would show.
    pub(crate) fn expire_shares(&mut self, user: UserKey) {
        let shares = self.catalog.users.get(user).into_iter().flat_map(|user| user.shares.values());
        let due: Vec<_> =
            shares.filter(|share| !share.expired && self.now.has_reached(share.record.expires_at)).cloned().collect();
        self.change_sight_of(user, |space| {
            for share in due {
                space.store_share(Arc::new(ShareRow { expired: true, ..ShareRow::clone(&share) }));
            }
        });
    }

    fn change_sight_of(&mut self, user: UserKey, change: impl FnOnce(&mut Self)) {
        let before = self.sightings_of_all(&[user]);
        change(self);
        self.announce(before, self.sightings_of_all(&[user]), Occasion::at(self.now, Cause::Lost));
        self.follow_proximity(user);
        self.recheck_sight_conditions(Some(user));
    }

    fn store_share(&mut self, row: Arc<ShareRow>) {
        self.journal.put(Row::Share(row.clone()));
        self.index_share(row);
    }

    pub(crate) fn index_share(&mut self, row: Arc<ShareRow>) {
        self.timers.set(row.record.expires_at.filter(|_| !row.expired), Timer::ShareExpires(row.user, row.key));
        self.catalog.put_share(row);
    }

    pub(crate) fn remove_share(&mut self, share: &ShareRow) {
        self.timers.cancel(Timer::ShareExpires(share.user, share.key));
        self.catalog.remove_share(share);
        self.journal.delete(RowKey::Share(share.key));
    }
}
