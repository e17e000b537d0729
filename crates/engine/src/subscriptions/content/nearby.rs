//! `within_m`: a subscription treats its user as also being in whatever lies that close to their fix, on any level.

use std::collections::BTreeMap;

use foldhash::HashSet;
use waypost_geo::{PointIndex, Shape};
use waypost_model::{Fix, PositionRow, SubscriptionKey, UserKey};

use super::{Content, PlaceOrArea, Subscriber, Subscription, subscription::Nearby};
use crate::{catalog::Publication, rules::Rules, subscriptions::kind::View, support::Relation, tracking::Users};

/// How many shapes a member's subscriptions with `within_m` take in together.
const MEMBER_SHAPES: usize = 8000;
/// The same, once all subscriptions together take in [`CROWDED`] shapes.
const MEMBER_SHAPES_IN_A_CROWD: usize = 200;
const CROWDED: usize = 4_000_000;

/// Finds the subscriptions with `within_m` that a place or an area concerns.
#[derive(Debug, Default)]
pub struct NearbyIndex {
    /// The fixes of the users who have such a subscription.
    fixes: PointIndex<UserKey>,
    /// The subscriptions that take in each place or area.
    covering: Relation<PlaceOrArea, (UserKey, SubscriptionKey)>,
    /// How many entries `covering` has.
    covering_count: usize,
    /// How many subscriptions have each `within_m`, rounded up.
    radii_m: BTreeMap<u64, usize>,
}

/// How the coverage of one user's subscriptions has changed.
#[derive(Default)]
pub struct NearbyChange {
    pub entered: Option<HashSet<(SubscriptionKey, PlaceOrArea)>>,
    pub has_left: bool,
}

impl NearbyIndex {
    pub fn add(&mut self, subscription: &Subscription) {
        if let Some(within_m) = subscription.within_m() {
            *self.radii_m.entry(within_m.ceil() as u64).or_default() += 1;
        }
    }

    /// `subscriber` has the user's remaining subscriptions.
    pub fn remove(&mut self, subscription: &Subscription, subscriber: &Subscriber) {
        let Some(radius_m) = subscription.within_m().map(|within_m| within_m.ceil() as u64) else { return };
        match self.radii_m.get_mut(&radius_m) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = self.radii_m.remove(&radius_m),
        }
        if subscriber.subscriptions.iter().all(|other| other.within_m().is_none()) {
            self.fixes.set(subscriber.user, None);
        }
        subscription.nearby.all().for_each(|each| self.uncover(each, (subscriber.user, subscription.row.key)));
    }

    fn cover(&mut self, location: PlaceOrArea, subscription: (UserKey, SubscriptionKey)) {
        self.covering.add(location, subscription);
        self.covering_count += 1;
    }

    fn uncover(&mut self, location: PlaceOrArea, subscription: (UserKey, SubscriptionKey)) {
        self.covering.remove(&location, subscription);
        self.covering_count -= 1;
    }
}

impl Content {
    /// The users who are in a place or an area, or whose `within_m` takes it in. One may come several times.
    pub fn users_at(&self, users: &Users, location: PlaceOrArea) -> Vec<UserKey> {
        let covering = self.nearby.covering.of(&location).map(|(user, _)| user);
        match location {
            PlaceOrArea::Place(place) => users.occupants(place).chain(covering).collect(),
            PlaceOrArea::Area(publication) => users.in_area(publication).chain(covering).collect(),
        }
    }

    /// The [users at](Self::users_at) any of the publication's places or its area, sorted and each once.
    pub fn users_around(&self, users: &Users, publication: &Publication) -> Vec<UserKey> {
        let area = publication.record.area.as_ref().map(|_| PlaceOrArea::Area(publication.key));
        let locations = publication.places.iter().copied().map(PlaceOrArea::Place).chain(area);
        let mut found: Vec<UserKey> = locations.flat_map(|each| self.users_at(users, each)).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The users whose fixes a new shape holds, and those whose `within_m` might take it in. One may come twice.
    pub fn users_near(&self, users: &Users, shape: &Shape) -> Vec<UserKey> {
        let widest_m = self.nearby.radii_m.keys().next_back();
        let in_range = widest_m.map(|radius_m| self.nearby.fixes.within(shape, *radius_m as f64));
        [users.with_fix_in(shape), in_range.unwrap_or_default()].concat()
    }

    /// Works out anew what each of the user's subscriptions with `within_m` takes in.
    pub(super) fn refresh_nearby(&mut self, view: View<'_>, user: UserKey) -> NearbyChange {
        let (index, mut change) = (&mut self.nearby, NearbyChange::default());
        if index.radii_m.is_empty() {
            return change;
        }
        let Some(subscriber) = self.subscribers.get_mut(&user) else { return change };
        let count = subscriber.subscriptions.iter().filter(|each| each.within_m().is_some()).count();
        if count == 0 {
            return change;
        }
        let position = view.users[user].position();
        index.fixes.set(user, position.fix().map(Fix::point));
        let shapes = if index.covering_count < CROWDED { MEMBER_SHAPES } else { MEMBER_SHAPES_IN_A_CROWD };
        let most = if view.catalog().is_member(user) { shapes.div_ceil(count) } else { usize::MAX };
        for number in 0..subscriber.subscriptions.len() {
            let subscription = &subscriber.subscriptions[number];
            let (key, Some(within_m)) = (subscription.row.key, subscription.within_m()) else { continue };
            let most = if subscription.is_shared() { usize::MAX } else { most };
            let nearby = find_nearby(view.rules, subscriber, position, key, (within_m, most));
            if nearby == subscription.nearby {
                continue;
            }
            let mut left: HashSet<PlaceOrArea> = subscription.nearby.all().collect();
            for location in nearby.all().filter(|location| !left.remove(location)) {
                index.cover(location, (user, key));
                change.entered.get_or_insert_default().insert((key, location));
            }
            change.has_left |= !left.is_empty();
            left.into_iter().for_each(|location| index.uncover(location, (user, key)));
            subscriber.subscriptions[number].nearby = nearby;
        }
        change
    }
}

fn find_nearby(
    rules: &Rules,
    subscriber: &Subscriber,
    position: &PositionRow,
    subscription: SubscriptionKey,
    (within_m, most): (f64, usize),
) -> Nearby {
    let (catalog, mut is_cut_short) = (rules.catalog(), false);
    let (mut close, mut areas) = (Vec::new(), position.areas().to_vec());
    if let Some(point) = position.fix().map(Fix::point) {
        let (places, has_all_places) = rules.places().shapes().within(point, within_m, most);
        let (near, has_all_areas) = rules.publications().areas().within(point, within_m, most);
        (close, is_cut_short) = (places, !(has_all_places && has_all_areas));
        areas.extend(near);
        // A stay outlasts its area's expiry, as it does for the areas that the user is in.
        let stays = subscriber.delivered.iter().filter(|row| row.subscription == subscription && row.place.is_none());
        let had = stays.flat_map(|row| row.publications.iter());
        areas.extend(had.filter(|key| catalog.area_is_within(**key, point, within_m)));
        areas.sort_unstable();
        areas.dedup();
    }
    let places = catalog.with_ancestors(position.places().chain(close)).into_iter();
    let places = places.filter(|(_, place)| !place.has_lapsed()).map(|(depth, place)| (place.key, depth)).collect();
    Nearby { places, areas, is_cut_short }
}
