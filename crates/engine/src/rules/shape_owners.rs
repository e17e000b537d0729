//! Finds a user's contacts: the members whose shapes still count for them where too many members' shapes overlap.

use foldhash::HashMap;
use waypost_model::{Id, IdSet, UserKey, UserRow};

use super::geofences::Contacts;
use crate::{catalog::Catalog, support::Relation};

/// A group in which more members than this have shapes is too large to make them contacts.
const MAX_CONTACTS: usize = 64;

/// The members who own a place's shape or a publication's area, by group.
#[derive(Debug, Default)]
pub struct ShapeOwners {
    by_group: Relation<Id, UserKey>,
    /// The groups that each owner is filed under.
    groups: HashMap<UserKey, IdSet>,
}

impl ShapeOwners {
    /// The user, those whom they share with by name, and the owners in their groups.
    pub fn contacts_of(&self, catalog: &Catalog, key: UserKey) -> Contacts {
        let user = &catalog.users[key];
        let named = user.shares.values().flat_map(|share| &share.record.with.users).flat_map(|ids| ids.iter());
        let named = named.take(MAX_CONTACTS).filter_map(|id| catalog.users.named(id)).map(|user| user.key);
        let mut owners = Vec::from_iter([key].into_iter().chain(named));
        for group in user.record.groups.iter().filter(|group| self.by_group.count(group) <= MAX_CONTACTS) {
            let start = owners.len();
            owners.extend(self.by_group.of(group).filter(|owner| *owner != key));
            owners[start..].sort_unstable();
        }
        Contacts { owners, user: user.id.clone() }
    }

    pub fn add(&mut self, user: &UserRow) {
        user.record.groups.iter().for_each(|group| self.by_group.add(group.clone(), user.key));
        self.groups.insert(user.key, user.record.groups.clone());
    }

    pub fn remove(&mut self, user: UserKey) {
        for group in self.groups.remove(&user).iter().flat_map(|groups| groups.iter()) {
            self.by_group.remove(group, user);
        }
    }
}
