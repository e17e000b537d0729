//! Users, with their roles, groups and attributes.

use std::sync::Arc;

use waypost_model::{
    Cause, Id, IdSet, MEMBERS_GROUP_PREFIX, Origin, PastAccess, Refusal, Role, Row, UserKey, UserRecord, UserRow,
};

use super::{waiting::Recheck, whereabouts::Occasion};
use crate::{Reply, Space, Viewer, state::Visitor};

/// Past this many changes of role or groups, a user is taken not to have seen what was published before the oldest.
const MAX_PAST_STANDINGS: usize = 32;

impl Space {
    /// The groups that the user has joined stay as they are, listed or not.
    pub(crate) fn put_user(&mut self, viewer: Viewer<'_>, id: Id, mut record: UserRecord) -> Result<Reply, Refusal> {
        viewer.require_service("write a user's record")?;
        let old = self.catalog.users.named(&id).cloned();
        let is_gained = |group: &&Id| old.as_ref().is_none_or(|old| !old.record.groups.has(group));
        if let Some(group) =
            record.groups.iter().filter(is_gained).find(|group| group.starts_with(MEMBERS_GROUP_PREFIX))
        {
            let detail = format!(
                "a group like `{group}`, which starts with `{MEMBERS_GROUP_PREFIX}`, is joined by invitation alone"
            );
            return Err(Refusal::invalid("/groups", detail));
        }
        let Some(old) = old else { return Ok(Reply::User { row: self.create_user(id, record, None), created: true }) };
        record.groups = record.groups.iter().chain(old.joined_groups()).cloned().collect();
        Ok(Reply::User { row: self.change_user(&old.row, record), created: false })
    }

    pub(crate) fn create_user(&mut self, id: Id, record: UserRecord, origin: Option<Origin>) -> Arc<UserRow> {
        let key = self.journal.new_user_key();
        // They join their groups now, and so see no more of the past than an older user who joins.
        let before = PastAccess { until: self.journal.order(), role: record.role, groups: IdSet::default() };
        let past = if record.groups.is_empty() { Vec::new() } else { vec![before] };
        let row = self.store_user(UserRow { key, id, record, past, past_known_from: None, origin });
        self.follow_all_shared(key);
        row
    }

    /// Any other member's name is a service's word, which others may rely on.
    pub(crate) fn rename_user(&mut self, viewer: Viewer<'_>, id: &Id, name: Option<String>) -> Result<Reply, Refusal> {
        let old = self.catalog.acting_for(viewer, id)?.row.clone();
        if !old.is_guest() {
            viewer.require_service("rename a user who is not a guest")?;
        }
        Ok(Reply::User { row: self.change_user(&old, UserRecord { name, ..old.record.clone() }), created: false })
    }

    pub(crate) fn change_user(&mut self, old: &Arc<UserRow>, record: UserRecord) -> Arc<UserRow> {
        if old.record == record {
            return old.clone();
        }
        // A guest who is given a role is a guest no more.
        let origin = old.origin.filter(|_| !old.is_guest() || record.role == Role::Member);
        let mut new = UserRow { record, origin, ..UserRow::clone(old) };
        let row = if (old.record.role, &old.record.groups) == (new.record.role, &new.record.groups) {
            self.store_user(new)
        } else {
            let (role, groups) = (old.record.role, old.record.groups.clone());
            new.past.push(PastAccess { until: self.journal.order(), role, groups });
            if new.past.len() > MAX_PAST_STANDINGS {
                new.past_known_from = Some(new.past.remove(0).until);
            }
            let before = self.sightings_of_and_by(old.key);
            let authored = self.authored.of(&old.key).collect();
            let row = self.change_topic_rights(authored, |space| space.store_user(new));
            self.announce(before, self.sightings_of_and_by(old.key), Occasion::at(self.now, Cause::Lost));
            self.follow_proximity(old.key);
            row
        };
        if old.record.timezone != row.record.timezone {
            self.reconsider_schedules(Some(row.key));
        }
        if old.record.role != row.record.role {
            self.follow_role(row.key);
        }
        self.follow_all_shared(row.key);
        self.look_again(row.key, Recheck::All);
        self.arm_timeout(row.key);
        row
    }

    /// Whether a publication is a member's goes by its author's present role.
    fn follow_role(&mut self, user: UserKey) {
        for publication in
            Vec::from_iter(self.authored.of(&user).filter_map(|key| self.catalog.publications.get(key).cloned()))
        {
            self.unindex_publication(&publication);
            self.index_publication(publication);
        }
    }

    pub(crate) fn store_user(&mut self, row: UserRow) -> Arc<UserRow> {
        let row = Arc::new(row);
        self.journal.put(Row::User(row.clone()));
        self.index_user(row.clone());
        row
    }

    pub(crate) fn index_user(&mut self, row: Arc<UserRow>) {
        self.visitors.entry(row.key).or_insert_with(|| Visitor::new(row.key));
        self.user_keys.insert(row.id.clone(), row.key);
        if row.record.role == Role::Staff {
            self.staff.insert(row.key);
        } else {
            self.staff.remove(&row.key);
        }
        for subscription in self.catalog.users.get(row.key).into_iter().flat_map(|user| user.subscriptions.values()) {
            self.watches.follow_owner(subscription.key, &row);
            self.radars.follow_owner(subscription.key, &row);
        }
        self.maps.follow_groups(&row);
        self.catalog.put_user(row);
    }
}
