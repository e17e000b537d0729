//! Users, with their roles, groups and attributes.

use std::sync::Arc;

use waypost_model::{
    Id, IdSet, Language, MEMBERS_GROUP_PREFIX, Origin, PastAccess, Refusal, Role, Row, UserRecord, UserRow,
};

use super::Editor;
use crate::{
    catalog::Viewer,
    command::Saved,
    subscriptions::{Event, VisibilityChange},
};

/// How many earlier roles and sets of groups are kept. A user is taken not to have seen what was published before
/// those.
const MAX_PAST_ACCESS: usize = 32;

impl Editor<'_> {
    /// The members' groups that the user has joined stay as they are, whether or not the record lists them.
    pub fn put_user(&mut self, viewer: Viewer<'_>, id: Id, mut record: UserRecord) -> Result<Saved<UserRow>, Refusal> {
        viewer.require_service("write a user's record")?;
        let old = self.catalog().users.named(&id).cloned();
        let is_gained = |group: &&Id| old.as_ref().is_none_or(|old| !old.record.groups.has(group));
        if let Some(group) =
            record.groups.iter().filter(is_gained).find(|group| group.starts_with(MEMBERS_GROUP_PREFIX))
        {
            let detail = format!(
                "a group like `{group}`, which starts with `{MEMBERS_GROUP_PREFIX}`, is joined by invitation alone"
            );
            return Err(Refusal::invalid("/groups", detail));
        }
        let Some(old) = old else { return Ok(Saved { row: self.create_user(id, record, None), created: true }) };
        record.groups = record.groups.iter().chain(old.joined_groups()).cloned().collect();
        Ok(Saved { row: self.change_user(&old.row, record), created: false })
    }

    pub(super) fn create_user(&mut self, id: Id, record: UserRecord, origin: Option<Origin>) -> Arc<UserRow> {
        let key = self.tx.new_user_key();
        // A new user joins their groups now, and so sees no more of the past than an older user who joins them.
        let before = PastAccess { until: self.tx.order(), role: record.role, groups: IdSet::default() };
        let past = if record.groups.is_empty() { Vec::new() } else { vec![before] };
        let row = self.store_user(UserRow { key, id, record, past, past_known_from: None, origin, moderation: None });
        self.partition.add_user(key);
        self.update_shared_copies(key);
        self.handle(Event::UserAdded(key));
        row
    }

    /// Only a guest may rename themself. Any other name was set by a service, and others may rely on it.
    pub fn rename_user(
        &mut self,
        viewer: Viewer<'_>,
        id: &Id,
        name: Option<String>,
    ) -> Result<Saved<UserRow>, Refusal> {
        let old = self.catalog().acting_for(viewer, id)?.row.clone();
        if !old.is_guest() {
            viewer.require_service("rename a user who is not a guest")?;
        }
        Ok(Saved { row: self.change_user(&old, UserRecord { name, ..old.record.clone() }), created: false })
    }

    pub fn set_language(
        &mut self,
        viewer: Viewer<'_>,
        id: &Id,
        language: Option<Language>,
    ) -> Result<Saved<UserRow>, Refusal> {
        let old = self.catalog().acting_for(viewer, id)?.row.clone();
        Ok(Saved { row: self.change_user(&old, UserRecord { language, ..old.record.clone() }), created: false })
    }

    pub(super) fn change_user(&mut self, old: &Arc<UserRow>, record: UserRecord) -> Arc<UserRow> {
        if old.record == record {
            return old.clone();
        }
        // A guest who is given a role is a guest no more.
        let (key, origin) = (old.key, old.origin.filter(|_| !old.is_guest() || record.role == Role::Member));
        let mut new = UserRow { record, origin, ..UserRow::clone(old) };
        let row = if (old.record.role, &old.record.groups) == (new.record.role, &new.record.groups) {
            self.store_user(new)
        } else {
            new.past.push(PastAccess {
                until: self.tx.order(),
                role: old.record.role,
                groups: old.record.groups.clone(),
            });
            if new.past.len() > MAX_PAST_ACCESS {
                new.past_known_from = Some(new.past.remove(0).until);
            }
            let authored = self.rules.publications().by_author(key).collect();
            self.change_visibility(VisibilityChange::Access(key), |editor| {
                editor.change_topic_rights(authored, |editor| editor.store_user(new))
            })
        };
        if old.record.timezone != row.record.timezone {
            self.reconsider_schedules(Some(key));
        }
        // Whether a publication counts as a member's goes by its author's present role.
        if old.record.role != row.record.role {
            self.reindex_publications_of(key);
        }
        self.update_shared_copies(key);
        self.handle(Event::UserEdited(key));
        self.arm_timeout(key);
        row
    }

    pub(super) fn store_user(&mut self, row: UserRow) -> Arc<UserRow> {
        let row = Arc::new(row);
        self.rules.store(self.tx, Row::User(row.clone()));
        row
    }
}
