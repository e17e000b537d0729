//! Making, changing and ending shares. `catalog::visibility` says what they show.

use std::sync::Arc;

use waypost_model::{Body, Code, Id, IdSet, PlaceKey, Refusal, Row, RowKey, ShareRecord, ShareRow, Time, UserKey};

use super::{Editor, place_edits::is_behind_edits};
use crate::{
    catalog::{Catalog, User, Viewer},
    command::{Command, Saved},
    inbox::Draft,
    subscriptions::VisibilityChange,
};

/// The most shares that one notification names.
const MAX_LISTED: usize = 100;

/// A members' group that the share names, and that its owner has left.
fn left_group_in<'a>(share: &'a ShareRecord, owner: &User) -> Option<&'a Id> {
    share.with.groups.as_ref()?.iter().find(|group| owner.has_left(group))
}

pub(super) fn shares_with_left_group(owner: &User) -> bool {
    owner.shares.values().any(|share| left_group_in(&share.record, owner).is_some())
}

/// Whether the command only takes something back. Such a command is accepted however much its caller has spent.
pub fn only_withdraws(catalog: &Catalog, command: &Command) -> bool {
    let Command::PutShare { user, id, record } = command else { return command.only_withdraws() };
    let old = catalog.users.named(user).and_then(|user| user.shares.get(id));
    old.is_some_and(|old| narrows(record, &old.record))
}

/// Whether the new share shows no one more than the old one does, and is strictly smaller. So a share can be narrowed
/// only a limited number of times.
fn narrows(new: &ShareRecord, old: &ShareRecord) -> bool {
    let has_fewer_places = match (&new.only_in, &old.only_in) {
        (_, None) => true,
        (None, Some(_)) => false,
        (Some(new), Some(old)) => new == old || (new.len() < old.len() && new.iter().all(|place| old.contains(place))),
    };
    let size = |share: &ShareRecord| {
        let named: usize = share.with.users.iter().chain(&share.with.groups).map(|ids| ids.len()).sum();
        let places = share.only_in.as_ref().map_or(usize::MAX, Vec::len);
        (share.public, named, places, share.expires_at.is_none(), share.context, share.history)
    };

    size(new) < size(old)
        && has_fewer_places
        && old.expires_at.is_none_or(|_| new.expires_at == old.expires_at)
        && (old.context || !new.context)
        && (old.history || !new.history)
        && adds_no_reader(new, old)
}

fn adds_no_reader(new: &ShareRecord, old: &ShareRecord) -> bool {
    let is_within = |new: &Option<IdSet>, old: &Option<IdSet>| {
        new.iter().flat_map(|ids| ids.iter()).all(|id| old.as_ref().is_some_and(|old| old.has(id)))
    };
    let lists_no_more = is_within(&new.with.users, &old.with.users) && is_within(&new.with.groups, &old.with.groups);
    if new.public { old.public && lists_no_more } else { old.public || lists_no_more }
}

/// The keys of the places in `only_in`, sorted.
pub(super) fn resolve_only_in(
    catalog: &Catalog,
    viewer: Viewer<'_>,
    record: &ShareRecord,
) -> Result<Option<Vec<PlaceKey>>, Refusal> {
    let Some(ids) = &record.only_in else { return Ok(None) };
    let mut places = catalog.resolve_places(viewer, ids, "/only_in")?;
    places.sort_unstable();
    Ok(Some(places))
}

impl Editor<'_> {
    pub fn put_share(
        &mut self,
        viewer: Viewer<'_>,
        user: &Id,
        id: Id,
        record: ShareRecord,
    ) -> Result<Saved<ShareRow>, Refusal> {
        let (rules, catalog) = (&*self.rules, self.rules.catalog());
        let user = catalog.acting_for(viewer, user)?;
        let owner = Viewer::User(user);
        if let Some(group) = left_group_in(&record, user) {
            let detail = format!("`{}` is no longer in the group `{group}`, and so can't share with it", user.id);
            return Err(Refusal::invalid("/groups", detail));
        }
        let (only_in, old) = (resolve_only_in(catalog, owner, &record)?, user.shares.get(&id));
        if old.is_some_and(|old| old.link.is_some()) {
            return Err(Refusal::new(Code::InvalidField, format!("`{id}` is the id of a link")));
        }
        // Only growth is checked, since a member must be able to narrow a share, whoever made it.
        let (bytes, was) = (record.footprint(), old.map_or(0, |old| old.record.footprint()));
        if bytes > was {
            rules.check_room(viewer, old.map(|old| RowKey::Share(old.key)), bytes)?;
        }
        let expired = self.tx.now().has_reached(record.expires_at);
        let key = match old {
            Some(old)
                if (&old.record, &old.only_in, old.expired) == (&record, &only_in, expired)
                    && old.by_service.is_some()
                    && !old.is_paused()
                    && !is_behind_edits(rules, old) =>
            {
                return Ok(Saved { row: old.clone(), created: false });
            }
            Some(old) => old.key,
            None => {
                owner.check_quota("shares", user.plain_shares().count(), rules.quotas().shares)?;
                self.tx.new_key()
            }
        };
        let agreed_at = only_in.as_ref().map(|places| vec![self.tx.order(); places.len()]);
        // A new reader must not get the past, so the grant then starts again.
        let unwidened = old.filter(|old| old.is_current() && adds_no_reader(&record, &old.record));
        let since = |of: fn(&ShareRow) -> Option<Time>| unwidened.and_then(|old| of(old)).unwrap_or(self.tx.order());
        let history_since = record.history.then(|| since(|old| old.history_since));
        let context_since = (record.history && record.context).then(|| since(|old| old.context_since));
        let (user, by_service, created) = (user.key, Some(viewer.is_service()), old.is_none());
        let row = ShareRow {
            key,
            agreed_at,
            user,
            id,
            record,
            only_in,
            expired,
            by_service,
            paused: None,
            history_since,
            context_since,
            link: None,
        };
        let row = self.change_visibility(VisibilityChange::Shares(user), |editor| editor.store_share(row));
        Ok(Saved { row, created })
    }

    pub fn delete_share(&mut self, viewer: Viewer<'_>, user: &Id, id: &Id) -> Result<(), Refusal> {
        self.remove_share(self.catalog().acting_for(viewer, user)?.find_share(id)?.clone());
        Ok(())
    }

    pub(super) fn remove_share(&mut self, share: Arc<ShareRow>) {
        self.change_visibility(VisibilityChange::Shares(share.user), |editor| {
            editor.rules.delete(editor.tx, Row::Share(share));
        });
    }

    /// Takes the members' groups that the user has left out of their shares. A share that then names no one is deleted.
    pub(super) fn end_shares_with_left_groups(&mut self, user: UserKey) {
        let owner = self.catalog().users[user].clone();
        if !shares_with_left_group(&owner) {
            return;
        }
        self.change_visibility(VisibilityChange::Shares(user), |editor| {
            for old in owner.shares.values().filter(|share| left_group_in(&share.record, &owner).is_some()) {
                let mut share = ShareRow::clone(old);
                let ShareRecord { public, with, .. } = &mut share.record;
                let others = with.groups.iter().flat_map(|ids| ids.iter()).filter(|group| !owner.has_left(group));
                with.groups = Some(others.cloned().collect());
                if *public || with.groups.iter().chain(&with.users).any(|ids| !ids.is_empty()) {
                    editor.store_share(share);
                } else {
                    editor.rules.delete(editor.tx, Row::Share(old.clone()));
                }
            }
        });
    }

    /// All shares that are due end in one command, so that no one is shown what just some of them would show.
    pub(super) fn expire_shares(&mut self, user: UserKey) {
        let (owner, now) = (self.catalog().users[user].clone(), self.tx.now());
        self.change_visibility(VisibilityChange::Shares(user), |editor| {
            for share in
                owner.shares.values().filter(|share| !share.expired && now.has_reached(share.record.expires_at))
            {
                editor.store_share(ShareRow { expired: true, ..ShareRow::clone(share) });
            }
        });
    }

    /// Ends every link, and pauses each share that no service made and tells its owner. Returns how many of those
    /// shares had yet to expire at `now`.
    pub fn pause_members_shares(&mut self, now: Time) -> usize {
        let mut count = 0;
        for user in self.catalog().users.clone().all() {
            let is_kept = |share: &ShareRow| share.by_service == Some(true) && share.link.is_none();
            let shares = Vec::from_iter(user.shares.values().filter(|share| !is_kept(share) && !share.is_paused()));
            if shares.is_empty() {
                continue;
            }
            self.tx.begin_command_dated(self.rules.timeline(), now);
            self.change_visibility(VisibilityChange::Shares(user.key), |editor| {
                for share in &shares {
                    editor.store_share(ShareRow { paused: Some(true), ..ShareRow::clone(share) });
                }
            });
            let unexpired =
                shares.iter().filter(|share| share.link.is_none() && !now.has_reached(share.record.expires_at));
            let mut ids = Vec::from_iter(unexpired.map(|share| share.id.clone()));
            count += ids.len();
            ids.truncate(MAX_LISTED);
            if !ids.is_empty() {
                self.partition.notify(Draft::direct(user.key, Arc::new(Body::SharesPaused(ids))));
            }
            self.end_command();
        }
        // The stored time stays the backup's, so that overdue timers still fire at their own times.
        self.tx.begin_command(self.rules.timeline());
        count
    }

    /// Call it within [`change_visibility`](Self::change_visibility).
    pub(super) fn store_share(&mut self, row: ShareRow) -> Arc<ShareRow> {
        let row = Arc::new(row);
        self.rules.store(self.tx, Row::Share(row.clone()));
        row
    }
}
