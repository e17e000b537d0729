//! The groups that members make, as their members see them.

use std::{ops::Bound, sync::Arc};

use waypost_model::{GroupRow, Id, MEMBERS_GROUP_PREFIX, Refusal};

use super::{Catalog, User, Viewer};

impl User {
    /// The user's groups that members made.
    pub fn joined_groups(&self) -> impl Iterator<Item = &Id> {
        self.record.groups.iter().filter(|group| group.starts_with(MEMBERS_GROUP_PREFIX))
    }

    /// Whether the user was in this members' group, and is no longer.
    pub(crate) fn has_left(&self, group: &Id) -> bool {
        group.starts_with(MEMBERS_GROUP_PREFIX)
            && !self.record.groups.has(group)
            && self.past.iter().any(|past| past.groups.has(group))
    }
}

impl Catalog {
    pub fn find_group(&self, viewer: Viewer<'_>, id: &Id) -> Result<&Arc<GroupRow>, Refusal> {
        let is_known = viewer.is_service() || viewer.user().is_some_and(|user| user.record.groups.has(id));
        self.groups.get(id).filter(|_| is_known).ok_or_else(|| Refusal::not_found("group", id))
    }

    /// The groups that the viewer knows, in order of id.
    pub fn groups_after<'a>(
        &'a self,
        viewer: Viewer<'a>,
        id: Option<Id>,
    ) -> Box<dyn Iterator<Item = &'a GroupRow> + 'a> {
        let Some(member) = viewer.user().filter(|_| !viewer.is_service()) else {
            let start = id.map_or(Bound::Unbounded, Bound::Excluded);
            return Box::new(self.groups.range::<Id, _>((start, Bound::Unbounded)).map(|(_, row)| &**row));
        };
        let own = member.joined_groups().filter(move |group| Some(*group) > id.as_ref());
        Box::new(own.filter_map(|group| self.groups.get(group).map(|row| &**row)))
    }

    /// The user's name, if the viewer may know it: the user, a service, or someone in a members' group that the user
    /// has joined.
    pub fn name_of<'a>(&self, viewer: Viewer<'_>, user: &'a User) -> Option<&'a str> {
        let shares_group = |reader: &User| user.joined_groups().any(|group| reader.record.groups.has(group));
        let may_know = viewer.is_service() || viewer.key() == Some(user.key) || viewer.user().is_some_and(shares_group);
        user.record.name.as_deref().filter(|_| may_know)
    }

    pub(super) fn put_group(&mut self, row: Arc<GroupRow>) {
        self.remove_group(&row.id);
        row.invitations.iter().for_each(|invitation| self.invitations.insert_mut(invitation.hash, row.id.clone()));
        self.groups.insert_mut(row.id.clone(), row);
    }

    pub(super) fn remove_group(&mut self, id: &Id) {
        for invitation in self.groups.get(id).into_iter().flat_map(|group| &group.invitations) {
            self.invitations.remove_mut(&invitation.hash);
        }
        self.groups.remove_mut(id);
    }
}
