use std::collections::BTreeMap;

use waypost_geo::{Point, PointIndex, Shape, ShapeIndex};
use waypost_model::{Few, PlaceKey, PublicationKey, SubscriptionKey, UserKey};

use super::Relation;

/// Somewhere that a publication waits: a place, or its own area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spot {
    Place(PlaceKey),
    Area(PublicationKey),
}

/// The places whose shapes hold a point, sorted.
#[derive(Debug)]
pub struct Located {
    pub point: Point,
    pub shapes: Few<PlaceKey>,
}

/// Shapes by where they are, for a fix; and people by where they are, for a shape that changes.
#[derive(Debug, Default)]
pub struct Maps {
    pub places: ShapeIndex<PlaceKey>,
    /// Only while a report of a batch is applied: what was found ahead for its fix.
    pub located: Option<Located>,
    /// Of the publications that have not expired.
    pub areas: ShapeIndex<PublicationKey>,
    pub fixes: PointIndex<UserKey>,
    pub in_area: Relation<PublicationKey, UserKey>,
    /// The subscriptions whose `within_m` takes a spot in.
    pub reaching: Relation<Spot, (UserKey, SubscriptionKey)>,
    /// How many content subscriptions have each `within_m`, rounded up.
    radii_m: BTreeMap<u64, usize>,
}

impl Maps {
    pub fn places_holding(&mut self, point: Point) -> Few<PlaceKey> {
        let search = || Few::from_vec(self.places.holding(point));
        let found = self.located.take_if(|located| located.point == point).map(|located| located.shapes);
        debug_assert!(found.as_ref().is_none_or(|found| *found == search()));
        found.unwrap_or_else(search)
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

    /// Those whom a shape holds, and those whose `within_m` might take it in.
    pub fn users_near(&self, shape: &Shape) -> Vec<UserKey> {
        self.fixes.within(shape, self.radii_m.keys().next_back().map_or(0.0, |radius_m| *radius_m as f64))
    }
}
