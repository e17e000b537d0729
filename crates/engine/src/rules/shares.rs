//! Making, changing and ending shares. `catalog::sight` says what they show.

use std::sync::Arc;

use waypost_model::{Body, Cause, Id, IdSet, Refusal, Row, RowKey, ShareRecord, ShareRow, Time, UserKey};

use super::{Draft, whereabouts::Occasion};
use crate::{Command, Reply, Request, Space, User, Viewer, state::Timer};

/// The most shares that one notification names.
const MAX_LISTED: usize = 100;

fn left_group_in<'a>(share: &'a ShareRecord, owner: &User) -> Option<&'a Id> {
    share.with.groups.as_ref()?.iter().find(|group| owner.has_left(group))
}

/// Whether it shows no one anything that the old one does not, and is not the same. That can't go on for ever.
fn narrows(new: &ShareRecord, old: &ShareRecord) -> bool {
    let is_within = |new: &Option<IdSet>, old: &Option<IdSet>| {
        new.iter().flat_map(|ids| ids.iter()).all(|id| old.as_ref().is_some_and(|old| old.has(id)))
    };
    let has_fewer_places = match (&new.only_in, &old.only_in) {
        (_, None) => true,
        (None, Some(_)) => false,
        (Some(new), Some(old)) => new == old || (new.len() < old.len() && new.iter().all(|place| old.contains(place))),
    };
    let size = |share: &ShareRecord| {
        let named: usize = share.with.users.iter().chain(&share.with.groups).map(|ids| ids.len()).sum();
        (share.public, named, share.only_in.as_ref().map_or(usize::MAX, Vec::len), share.expires_at.is_none())
    };
    let has_fewer_readers = !new.public
        && (old.public
            || (is_within(&new.with.users, &old.with.users) && is_within(&new.with.groups, &old.with.groups)));
    size(new) < size(old)
        && has_fewer_places
        && old.expires_at.is_none_or(|_| new.expires_at == old.expires_at)
        && (has_fewer_readers || (new.public, &new.with) == (old.public, &old.with))
}

impl Space {
    /// Whether it only takes something back, and so is taken however much its caller has spent.
    pub fn only_withdraws(&self, request: &Request) -> bool {
        let Command::PutShare { user, id, record } = &request.command else { return request.command.only_withdraws() };
        let old = self.catalog.users.named(user).and_then(|user| user.shares.get(id));
        old.is_some_and(|old| narrows(record, &old.record))
    }

    pub(crate) fn put_share(
        &mut self,
        viewer: Viewer<'_>,
        user: &Id,
        id: Id,
        record: ShareRecord,
    ) -> Result<Reply, Refusal> {
        let user = self.catalog.acting_for(viewer, user)?;
        let owner = Viewer::User(user);
        if let Some(group) = left_group_in(&record, user) {
            let detail = format!("`{}` is no longer in the group `{group}`, and so can't share with it", user.id);
            return Err(Refusal::invalid("/groups", detail));
        }
        let resolve = |ids: &Vec<Id>| self.catalog.resolve_places(owner, ids, "/only_in");
        let mut only_in = record.only_in.as_ref().map(resolve).transpose()?;
        if let Some(places) = &mut only_in {
            places.sort_unstable();
        }
        let old = user.shares.get(&id).cloned();
        let by_service = Some(viewer.is_service());
        // A member must be able to narrow a share, whoever made it.
        let (bytes, was) = (record.footprint(), old.as_ref().map_or(0, |old| old.record.footprint()));
        if bytes > was {
            self.check_room(viewer, old.as_ref().map(|old| RowKey::Share(old.key)), bytes)?;
        }
        let key = match &old {
            Some(old)
                if old.record == record
                    && old.only_in == only_in
                    && old.by_service.is_some()
                    && !old.is_paused()
                    && old.expired == self.now.has_reached(record.expires_at)
                    && !self.is_behind_edits(old) =>
            {
                return Ok(Reply::Share { row: old.clone(), created: false });
            }
            Some(old) => old.key,
            None => {
                owner.check_quota("shares", user.shares.size(), self.quotas.shares)?;
                self.journal.new_key()
            }
        };
        let expired = self.now.has_reached(record.expires_at);
        let agreed_at = only_in.as_ref().map(|places| vec![self.journal.order(); places.len()]);
        let row = Arc::new(ShareRow {
            key,
            agreed_at,
            user: user.key,
            id,
            record,
            only_in,
            expired,
            by_service,
            paused: None,
        });
        self.change_sight_of(row.user, |space| space.store_share(row.clone()));
        Ok(Reply::Share { row, created: old.is_none() })
    }

    pub(crate) fn delete_share(&mut self, viewer: Viewer<'_>, user: &Id, id: &Id) -> Result<Reply, Refusal> {
        let user = self.catalog.acting_for(viewer, user)?;
        let share = user.shares.get(id).cloned().ok_or_else(|| Refusal::not_found("share", id))?;
        self.change_sight_of(share.user, |space| space.remove_share(&share));
        Ok(Reply::Done)
    }

    /// Takes the members' groups that the user has left out of their shares. One that then names no one is deleted.
    pub(crate) fn end_shares_with_left_groups(&mut self, user: UserKey) {
        let Some(owner) = self.owner_sharing_with_left_group(user).cloned() else { return };
        self.change_sight_of(user, |space| {
            for share in owner.shares.values().filter(|share| left_group_in(&share.record, &owner).is_some()) {
                let mut share = ShareRow::clone(share);
                let ShareRecord { public, with, .. } = &mut share.record;
                let others = with.groups.iter().flat_map(|ids| ids.iter()).filter(|group| !owner.has_left(group));
                with.groups = Some(others.cloned().collect());
                if *public || with.groups.iter().chain(&with.users).any(|ids| !ids.is_empty()) {
                    space.store_share(Arc::new(share));
                } else {
                    space.remove_share(&share);
                }
            }
        });
    }

    pub(crate) fn owner_sharing_with_left_group(&self, user: UserKey) -> Option<&Arc<User>> {
        let owner = self.catalog.users.get(user)?;
        owner.shares.values().any(|share| left_group_in(&share.record, owner).is_some()).then_some(owner)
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

    /// For a space that comes from a backup: pauses each share that no service made, and tells its owner. Returns how
    /// many of them had yet to expire at `now`.
    ///
    /// No timer fires first, since one that fell due after the backup could tell a watcher where someone was.
    pub fn pause_members_shares(&mut self, now: Time) -> usize {
        let (mut users, mut count) = (self.all_users(), 0);
        users.sort_unstable();
        for user in users {
            let shares = self.catalog.users.get(user).into_iter().flat_map(|user| user.shares.values());
            let shares =
                Vec::from_iter(shares.filter(|share| share.by_service != Some(true) && !share.is_paused()).cloned());
            if shares.is_empty() {
                continue;
            }
            self.journal.begin_command(now, self.stamp());
            self.change_sight_of(user, |space| {
                for share in &shares {
                    space.store_share(Arc::new(ShareRow { paused: Some(true), ..ShareRow::clone(share) }));
                }
            });
            let unexpired = shares.iter().filter(|share| !now.has_reached(share.record.expires_at));
            let mut ids = Vec::from_iter(unexpired.map(|share| share.id.clone()));
            count += ids.len();
            ids.truncate(MAX_LISTED);
            if !ids.is_empty() {
                self.drafts.push(Draft::direct(user, Arc::new(Body::SharesPaused(ids))));
            }
            self.send_drafts();
        }
        // The stored time stays the backup's, so that overdue timers still fire at their own times.
        self.begin_command();
        count
    }

    pub(crate) fn change_sight_of(&mut self, user: UserKey, change: impl FnOnce(&mut Self)) {
        let before = self.sightings_of_all(&[user]);
        change(self);
        self.announce(before, self.sightings_of_all(&[user]), Occasion::at(self.now, Cause::Lost));
        self.follow_proximity(user);
        self.recheck_sight_conditions(Some(user));
    }

    pub(crate) fn store_share(&mut self, row: Arc<ShareRow>) {
        self.journal.put(Row::Share(row.clone()));
        self.index_share(row);
    }

    pub(crate) fn index_share(&mut self, row: Arc<ShareRow>) {
        self.timers.set(row.record.expires_at.filter(|_| !row.expired), Timer::ShareExpires(row.user, row.key));
        self.unindex_only_in(&row);
        row.only_in.iter().flatten().for_each(|place| self.only_in.add(*place, (row.user, row.key)));
        self.catalog.put_share(row);
    }

    /// Whichever version of the share the catalog has.
    fn unindex_only_in(&mut self, share: &ShareRow) {
        let old = self.catalog.users.get(share.user).and_then(|user| user.shares.get(&share.id));
        for (place, _) in old.into_iter().flat_map(|old| old.agreed_places()) {
            self.only_in.remove(&place, (share.user, share.key));
        }
    }

    pub(crate) fn remove_share(&mut self, share: &ShareRow) {
        self.timers.cancel(Timer::ShareExpires(share.user, share.key));
        self.unindex_only_in(share);
        self.catalog.remove_share(share);
        self.journal.delete(RowKey::Share(share.key));
    }
}
