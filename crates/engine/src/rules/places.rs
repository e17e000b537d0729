//! Places by shape, parent and owner, and the shares that name them.

use waypost_model::{Key, PlaceKey, PlaceRow, ShareRow, UserKey};

use super::geofences::{self, Geofences};
use crate::support::Relation;

#[derive(Debug)]
pub struct PlaceIndex {
    shapes: Geofences<PlaceKey>,
    children: Relation<PlaceKey, PlaceKey>,
    by_owner: Relation<UserKey, PlaceKey>,
    /// The shares whose `only_in` names each place.
    only_in: Relation<PlaceKey, (UserKey, Key)>,
}

impl Default for PlaceIndex {
    fn default() -> Self {
        Self {
            shapes: Geofences::new(geofences::PLACES),
            children: Relation::default(),
            by_owner: Relation::default(),
            only_in: Relation::default(),
        }
    }
}

impl PlaceIndex {
    pub fn shapes(&self) -> &Geofences<PlaceKey> {
        &self.shapes
    }

    pub fn children_of(&self, place: PlaceKey) -> impl Iterator<Item = PlaceKey> {
        self.children.of(&place)
    }

    /// The place and all that are below it.
    pub fn with_descendants(&self, place: PlaceKey) -> Vec<PlaceKey> {
        let (mut found, mut next) = (vec![place], 0);
        while let Some(&parent) = found.get(next) {
            found.extend(self.children_of(parent));
            next += 1;
        }
        found
    }

    pub fn owned_by(&self, member: UserKey) -> impl Iterator<Item = PlaceKey> {
        self.by_owner.of(&member)
    }

    pub fn has_only_in_shares(&self) -> bool {
        !self.only_in.is_empty()
    }

    /// The owner and the key of each share whose `only_in` names the place.
    pub fn shares_only_in(&self, place: PlaceKey) -> impl Iterator<Item = (UserKey, Key)> {
        self.only_in.of(&place)
    }

    pub(super) fn add(&mut self, row: &PlaceRow) {
        if let Some(parent) = row.parent {
            self.children.add(parent, row.key);
        }
        if let Some(owner) = row.owner {
            self.by_owner.add(owner, row.key);
        }
        if let Some(shape) = row.record.shape.as_ref().filter(|_| !row.has_lapsed()) {
            self.shapes.insert(row.key, shape.0.clone(), row.owner, row.record.audience.users.as_ref());
        }
    }

    pub(super) fn remove(&mut self, row: &PlaceRow) {
        if let Some(parent) = row.parent {
            self.children.remove(&parent, row.key);
        }
        if let Some(owner) = row.owner {
            self.by_owner.remove(&owner, row.key);
        }
        self.shapes.remove(row.key);
    }

    pub(super) fn add_share(&mut self, share: &ShareRow) {
        share.only_in.iter().flatten().for_each(|place| self.only_in.add(*place, (share.user, share.key)));
    }

    pub(super) fn remove_share(&mut self, share: &ShareRow) {
        share.only_in.iter().flatten().for_each(|place| self.only_in.remove(place, (share.user, share.key)));
    }
}
