//! `within_m`: a subscription treats its user as also being in what lies that close to their fix, on any level.

use foldhash::HashSet;
use waypost_model::{SubscriptionKey, UserKey};

use crate::{
    Catalog, Space,
    state::{Maps, Nearby, Spot, Visitor},
};

/// How many shapes a member's subscriptions with `within_m` take in together.
const MEMBER_SHAPES: usize = 8000;
/// The same, once all subscriptions together take in [`CROWDED`].
const MEMBER_SHAPES_IN_A_CROWD: usize = 200;
const CROWDED: usize = 4_000_000;

impl Space {
    /// Works out anew what each such subscription takes in. Returns what has come into it, and whether anything left.
    pub(crate) fn look_around(&mut self, user: UserKey) -> (HashSet<(SubscriptionKey, Spot)>, bool) {
        let (mut arrivals, mut has_left) = (HashSet::default(), false);
        let Some(visitor) = self.visitors.get_mut(&user) else { return (arrivals, has_left) };
        let reachers = visitor.listeners.iter().filter(|listener| listener.within_m().is_some()).count();
        if reachers == 0 {
            return (arrivals, has_left);
        }
        self.maps.reachers.set(user, visitor.position.fix().map(|fix| fix.point()));
        let shapes = if self.maps.reaching_count < CROWDED { MEMBER_SHAPES } else { MEMBER_SHAPES_IN_A_CROWD };
        let most = if self.catalog.is_member(user) { shapes.div_ceil(reachers) } else { usize::MAX };
        for index in 0..visitor.listeners.len() {
            let listener = &visitor.listeners[index];
            let (key, Some(within_m)) = (listener.row.key, listener.within_m()) else { continue };
            let nearby = nearby(
                &self.catalog,
                &self.maps,
                visitor,
                key,
                (within_m, if listener.is_shared() { usize::MAX } else { most }),
            );
            if nearby == listener.nearby {
                continue;
            }
            let mut left: HashSet<Spot> = listener.nearby.spots().collect();
            for spot in nearby.spots().filter(|spot| !left.remove(spot)) {
                self.maps.start_reaching(spot, (user, key));
                arrivals.insert((key, spot));
            }
            has_left |= !left.is_empty();
            for spot in left {
                self.maps.stop_reaching(spot, (user, key));
            }
            visitor.listeners[index].nearby = nearby;
        }
        (arrivals, has_left)
    }
}

fn nearby(
    catalog: &Catalog,
    maps: &Maps,
    visitor: &Visitor,
    subscription: SubscriptionKey,
    (within_m, most): (f64, usize),
) -> Nearby {
    let mut is_cut_short = false;
    let (mut close, mut areas) = (Vec::new(), visitor.position.areas().to_vec());
    if let Some(point) = visitor.position.fix().map(|fix| fix.point()) {
        let ((places, has_all_places), (near, has_all_areas)) =
            (maps.places.within(point, within_m, most), maps.areas.within(point, within_m, most));
        (close, is_cut_short) = (places, !(has_all_places && has_all_areas));
        areas.extend(near);
        // As for a user's own areas, a stay outlasts an area's expiry.
        let stays = visitor.delivered.iter().filter(|row| row.subscription == subscription && row.place.is_none());
        let had = stays.flat_map(|row| row.publications.iter());
        areas.extend(had.filter(|key| catalog.area_is_within(**key, point, within_m)));
        areas.sort_unstable();
        areas.dedup();
    }
    let places = catalog.with_ancestors(visitor.position.places().chain(close));
    Nearby {
        places: places
            .into_iter()
            .filter(|(_, place)| !place.has_lapsed())
            .map(|(depth, place)| (place.key, depth))
            .collect(),
        areas,
        is_cut_short,
    }
}
