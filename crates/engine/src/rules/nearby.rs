//! `within_m`: a subscription treats its user as also being in what lies that close to their fix, on any level.

use foldhash::HashSet;
use waypost_model::{SubscriptionKey, UserKey};

use crate::{
    Catalog, Space,
    state::{Maps, Nearby, Spot, Visitor},
};

impl Space {
    /// Works out anew what each such subscription takes in. Returns what has come into it, and whether anything left.
    pub(crate) fn look_around(&mut self, user: UserKey) -> (HashSet<(SubscriptionKey, Spot)>, bool) {
        let (mut arrivals, mut has_left) = (HashSet::default(), false);
        let Some(visitor) = self.visitors.get_mut(&user) else { return (arrivals, has_left) };
        for index in 0..visitor.listeners.len() {
            let listener = &visitor.listeners[index];
            let (key, Some(within_m)) = (listener.row.key, listener.within_m()) else { continue };
            let nearby = nearby(&self.catalog, &self.maps, visitor, key, within_m);
            if nearby == listener.nearby {
                continue;
            }
            let mut left: HashSet<Spot> = listener.nearby.spots().collect();
            for spot in nearby.spots().filter(|spot| !left.remove(spot)) {
                self.maps.reaching.add(spot, (user, key));
                arrivals.insert((key, spot));
            }
            has_left |= !left.is_empty();
            for spot in left {
                self.maps.reaching.remove(&spot, (user, key));
            }
            visitor.listeners[index].nearby = nearby;
        }
        (arrivals, has_left)
    }
}

fn nearby(catalog: &Catalog, maps: &Maps, visitor: &Visitor, subscription: SubscriptionKey, within_m: f64) -> Nearby {
    let (mut close, mut areas) = (Vec::new(), visitor.position.areas().to_vec());
    if let Some(point) = visitor.position.fix().map(|fix| fix.point()) {
        close = maps.places.within(point, within_m);
        areas.extend(maps.areas.within(point, within_m));
        // As for a user's own areas, a stay outlasts an area's expiry.
        let stays = visitor.delivered.iter().filter(|row| row.subscription == subscription && row.place.is_none());
        let had = stays.flat_map(|row| row.publications.iter());
        areas.extend(had.filter(|key| catalog.area_is_within(**key, point, within_m)));
        areas.sort_unstable();
        areas.dedup();
    }
    let places = catalog.with_ancestors(visitor.position.places().chain(close));
    Nearby { places: places.into_iter().map(|(depth, place)| (place.key, depth)).collect(), areas }
}
