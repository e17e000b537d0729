use std::collections::BTreeMap;

use foldhash::HashMap;
use waypost_geo::{Point, PointIndex, Shape};
use waypost_model::{Few, Id, IdSet, PlaceKey, PublicationKey, SubscriptionKey, UserKey, UserRow};

use super::{
    Fences, Relation,
    fences::{self, Companions},
};
use crate::Catalog;

/// A group in which more than this many have shapes is a crowd, and not companions.
const MAX_COMPANIONS: usize = 64;

/// Somewhere that a publication waits: a place, or its own area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spot {
    Place(PlaceKey),
    Area(PublicationKey),
}

/// Those of staff's places whose shapes hold a point, sorted.
#[derive(Debug)]
pub struct Located {
    pub point: Point,
    pub shapes: Few<PlaceKey>,
}

/// Shapes by where they are, for a fix; and people by where they are, for a shape that changes.
#[derive(Debug)]
pub struct Maps {
    pub places: Fences<PlaceKey>,
    /// Only while a report of a batch is applied: what was found ahead for its fix.
    pub located: Option<Located>,
    /// Of the publications that have not expired.
    pub areas: Fences<PublicationKey>,
    pub fixes: PointIndex<UserKey>,
    /// Of those who have a subscription with `within_m`.
    pub reachers: PointIndex<UserKey>,
    /// The members who have shapes, by group.
    shape_owners: Relation<Id, UserKey>,
    /// The groups that each of those is filed under.
    filed_groups: HashMap<UserKey, IdSet>,
    pub in_area: Relation<PublicationKey, UserKey>,
    /// The subscriptions whose `within_m` takes a spot in.
    pub reaching: Relation<Spot, (UserKey, SubscriptionKey)>,
    /// How many entries `reaching` has.
    pub reaching_count: usize,
    /// How many content subscriptions have each `within_m`, rounded up.
    radii_m: BTreeMap<u64, usize>,
}

impl Default for Maps {
    fn default() -> Self {
        Self {
            places: Fences::new(fences::PLACES),
            located: None,
            areas: Fences::new(fences::AREAS),
            fixes: PointIndex::default(),
            reachers: PointIndex::default(),
            shape_owners: Relation::default(),
            filed_groups: HashMap::default(),
            in_area: Relation::default(),
            reaching: Relation::default(),
            reaching_count: 0,
            radii_m: BTreeMap::new(),
        }
    }
}

impl Maps {
    /// Sorted.
    pub fn places_holding(&mut self, catalog: &Catalog, user: UserKey, point: Point) -> Few<PlaceKey> {
        let search = || Few::from_vec(self.places.of_staff.holding(point));
        let found = self.located.take_if(|located| located.point == point).map(|located| located.shapes);
        debug_assert!(found.as_ref().is_none_or(|found| *found == search()));
        let mut found = found.unwrap_or_else(search);
        if self.places.has_members() {
            found.extend(self.places.members_holding(point, || self.companions(catalog, user)));
            found.sort_unstable();
        }
        found
    }

    /// Those whose shapes count for the user where members' shapes crowd: themself, whom they share with by name, and
    /// those in their groups.
    pub fn companions(&self, catalog: &Catalog, key: UserKey) -> Companions {
        let Some(user) = catalog.users.get(key) else { return Companions::default() };
        let named = user.shares.values().flat_map(|share| &share.record.with.users).flat_map(|ids| ids.iter());
        let named = named.take(MAX_COMPANIONS).filter_map(|id| catalog.users.named(id)).map(|user| user.key);
        let mut companions = Vec::from_iter([key].into_iter().chain(named));
        for group in user.record.groups.iter().filter(|group| self.shape_owners.count(group) <= MAX_COMPANIONS) {
            let start = companions.len();
            companions.extend(self.shape_owners.of(group).filter(|owner| *owner != key));
            companions[start..].sort_unstable();
        }
        Companions { owners: companions, user: Some(user.id.clone()) }
    }

    /// After a member's groups or shapes have changed.
    pub fn follow_groups(&mut self, user: &UserRow) {
        for group in self.filed_groups.remove(&user.key).unwrap_or_default().iter() {
            self.shape_owners.remove(group, user.key);
        }
        if self.places.has_any_of(user.key) || self.areas.has_any_of(user.key) {
            user.record.groups.iter().for_each(|group| self.shape_owners.add(group.clone(), user.key));
            self.filed_groups.insert(user.key, user.record.groups.clone());
        }
    }

    pub fn start_reaching(&mut self, spot: Spot, subscription: (UserKey, SubscriptionKey)) {
        self.reaching.add(spot, subscription);
        self.reaching_count += 1;
    }

    pub fn stop_reaching(&mut self, spot: Spot, subscription: (UserKey, SubscriptionKey)) {
        self.reaching.remove(&spot, subscription);
        self.reaching_count -= 1;
    }

    pub fn add_radius(&mut self, within_m: f64) {
        *self.radii_m.entry(within_m.ceil() as u64).or_default() += 1;
    }

    pub fn remove_radius(&mut self, within_m: f64) {
        let radius_m = within_m.ceil() as u64;
        match self.radii_m.get_mut(&radius_m) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = self.radii_m.remove(&radius_m),
        }
    }

    /// Those whom a shape holds, and those whose `within_m` might take it in. One may come twice.
    pub fn users_near(&self, shape: &Shape) -> Vec<UserKey> {
        let widest_m = self.radii_m.keys().next_back();
        let reachers = widest_m.map(|radius_m| self.reachers.within(shape, *radius_m as f64));
        [self.fixes.within(shape, 0.0), reachers.unwrap_or_default()].concat()
    }
}
