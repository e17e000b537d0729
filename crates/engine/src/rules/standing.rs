//! The standing publications that are live, and the addresses that they may cover.

use std::collections::BTreeSet;

use foldhash::HashMap;
use waypost_geo::{PointIndex, Shape};
use waypost_model::{AddressRow, Id, Key, PlaceKey, PublicationKey, Site, UserKey};

use super::geofences::{self, Geofences};
use crate::{
    catalog::{Catalog, Publication},
    support::Relation,
};

/// Unlike other areas, these are no part of anyone's position. So an alert to a crowd stores nobody's position again.
#[derive(Debug)]
pub struct StandingIndex {
    /// Each with whether it has a `when`.
    live: HashMap<PublicationKey, bool>,
    areas: Geofences<PublicationKey>,
    by_place: Relation<PlaceKey, PublicationKey>,
    /// Broadcasts and drills.
    anywhere: BTreeSet<PublicationKey>,
    conditional: usize,
}

impl Default for StandingIndex {
    fn default() -> Self {
        let (live, by_place, anywhere) = Default::default();
        Self { live, areas: Geofences::new(geofences::AREAS), by_place, anywhere, conditional: 0 }
    }
}

impl StandingIndex {
    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    pub fn live(&self) -> impl Iterator<Item = PublicationKey> {
        self.live.keys().copied()
    }

    pub fn areas(&self) -> &Geofences<PublicationKey> {
        &self.areas
    }

    pub fn any_in_places(&self) -> bool {
        !self.by_place.is_empty()
    }

    pub fn in_place(&self, place: PlaceKey) -> impl Iterator<Item = PublicationKey> {
        self.by_place.of(&place)
    }

    pub fn anywhere(&self) -> impl Iterator<Item = PublicationKey> {
        self.anywhere.iter().copied()
    }

    pub fn any_has_when(&self) -> bool {
        self.conditional > 0
    }

    pub(super) fn add(&mut self, catalog: &Catalog, publication: &Publication) {
        let (key, record) = (publication.key, &publication.record);
        self.remove(publication);
        self.live.insert(key, record.when.is_some());
        self.conditional += usize::from(record.when.is_some());
        if record.reaches_anywhere() {
            self.anywhere.insert(key);
        } else if let Some(area) = &record.area {
            let member = catalog.member_author(publication);
            self.areas.insert(key, area.0.clone(), member, record.audience.listing.users.as_ref());
        }
        publication.places.iter().for_each(|place| self.by_place.add(*place, key));
    }

    pub(super) fn remove(&mut self, publication: &Publication) {
        let Some(has_when) = self.live.remove(&publication.key) else { return };
        self.conditional -= usize::from(has_when);
        self.anywhere.remove(&publication.key);
        self.areas.remove(publication.key);
        publication.places.iter().for_each(|place| self.by_place.remove(place, publication.key));
    }
}

/// Users by their addresses.
#[derive(Debug, Default)]
pub struct AddressIndex {
    points: PointIndex<(UserKey, Key)>,
    by_place: Relation<PlaceKey, (UserKey, Key)>,
    by_place_id: BTreeSet<(Id, UserKey, Key)>,
}

impl AddressIndex {
    /// The users who have a point in the shape. One may come several times.
    pub fn within(&self, shape: &Shape) -> impl Iterator<Item = UserKey> + use<> {
        self.points.within(shape, 0.0).into_iter().map(|(user, _)| user)
    }

    /// The places that are someone's address. One may have been deleted.
    pub fn places(&self) -> impl Iterator<Item = PlaceKey> {
        self.by_place.keys().copied()
    }

    pub fn users_at(&self, place: PlaceKey) -> impl Iterator<Item = UserKey> {
        self.by_place.of(&place).map(|(user, _)| user)
    }

    /// The users with an address that names a place by this id. One may come several times.
    pub fn users_naming(&self, id: &Id) -> impl Iterator<Item = UserKey> {
        let [first, last] = [0, u64::MAX].map(|number| (id.clone(), UserKey(number), Key(number)));
        self.by_place_id.range(first..=last).map(|(_, user, _)| *user)
    }

    pub(super) fn add(&mut self, row: &AddressRow) {
        if let Site::Place(id) = &row.record.site {
            self.by_place_id.insert((id.clone(), row.user, row.key));
        }
        self.points.set((row.user, row.key), row.point());
        row.place.into_iter().for_each(|place| self.by_place.add(place, (row.user, row.key)));
    }

    pub(super) fn remove(&mut self, row: &AddressRow) {
        if let Site::Place(id) = &row.record.site {
            self.by_place_id.remove(&(id.clone(), row.user, row.key));
        }
        self.points.set((row.user, row.key), None);
        row.place.iter().for_each(|place| self.by_place.remove(place, (row.user, row.key)));
    }
}
