//! Finds, by the indexes, the users whom a standing publication may concern, and the reverse. Each list has every
//! match, and may have more.

use waypost_geo::{Point, Shape};
use waypost_model::{PublicationKey, UserKey};

use super::sites::{Sites, bare_fix, named_point, places_around};
use crate::{
    catalog::Publication,
    subscriptions::{
        PlaceOrArea, View,
        content::{Content, on_arrival::Recheck},
    },
};

impl Content {
    /// Sorted, and each once.
    pub(super) fn users_it_may_concern(&self, view: View<'_>, publication: &Publication) -> Vec<UserKey> {
        let (rules, catalog, record) = (view.rules, view.catalog(), &publication.record);
        let mut users = match &record.area {
            _ if record.is_drill() => rules.staff().collect(),
            _ if record.is_broadcast() => self.subscribers.keys().copied().collect(),
            Some(area) => self.users_near(view.users, area),
            None => self.users_around(view.users, publication),
        };
        if !record.reaches_anywhere() {
            let places = publication.places.iter().flat_map(|place| rules.places().with_descendants(*place));
            let shapes = places.filter_map(|place| catalog.places.get(place)?.record.shape.as_ref());
            for shape in record.area.iter().chain(shapes).map(|area| -> &Shape { area }) {
                users.extend(view.users.with_vague_fix_in(shape));
                users.extend(rules.addresses().within(shape));
            }
            if let Some(area) = &record.area {
                // A user with no fix counts as being at the middle of the place that they have named.
                for place in catalog.places.all() {
                    let present = self.users_at(view.users, PlaceOrArea::Place(place.key));
                    if !present.is_empty() && catalog.middle_of(place.key).is_some_and(|middle| area.holds(middle)) {
                        users.extend(present);
                    }
                }
            }
            let sites = Sites::new(view, publication);
            let named = rules.addresses().places().filter_map(|place| catalog.places.get(place));
            users.extend(
                named.filter(|place| sites.covers(place)).flat_map(|place| rules.addresses().users_at(place.key)),
            );
            let with_from = self.filters.search(catalog, publication);
            users.extend(with_from.iter().flat_map(|found| found.value.listed()).map(|listed| listed.user));
        }
        users.sort_unstable();
        users.dedup();
        users
    }

    /// Those that the user has not had, oldest first.
    pub(super) fn standing_that_may_concern(
        &self,
        view: View<'_>,
        user: UserKey,
        recheck: Recheck,
    ) -> Vec<PublicationKey> {
        let Some(subscriber) = self.subscribers.get(&user) else { return Vec::new() };
        let (rules, index, state) = (view.rules, view.rules.standing(), &view.users[user]);
        let areas_holding = |point: Point| index.areas().holding(point, || rules.contacts_of(user));
        let point = state.position().fix().map(|fix| fix.point());
        let mut keys = point.or_else(|| named_point(view, user)).map(areas_holding).unwrap_or_default();
        keys.extend(state.position().places().flat_map(|place| index.in_place(place)));
        for subscription in &subscriber.subscriptions {
            if let Some((point, within_m)) = point.zip(subscription.within_m()) {
                keys.extend(index.areas().within(point, within_m, usize::MAX).0);
                keys.extend(subscription.nearby.places.iter().flat_map(|(place, _)| index.in_place(*place)));
            }
        }
        // A move alone changes nothing at the other sites, unless a condition reads what it has changed.
        let is_wider = match recheck {
            Recheck::All | Recheck::Subscribed(_) => true,
            Recheck::Reading(changed) => {
                let is_read = || subscriber.subscriptions.iter().any(|each| each.reads.intersects(changed));
                !changed.is_empty() && (index.any_has_when() || is_read())
            }
        };
        if is_wider {
            let addresses = || view.catalog().users[user].addresses.values();
            let has_from = subscriber.subscriptions.iter().any(|each| each.row.record.scope.is_distant());
            if has_from || addresses().any(|row| row.place.is_some()) {
                keys.extend(index.live());
            }
            keys.extend(index.anywhere());
            for fix in addresses().filter_map(|row| row.point().map(bare_fix)).chain(state.vague_fix()) {
                keys.extend(areas_holding(fix.point()));
                if index.any_in_places() {
                    keys.extend(places_around(rules, user, fix).flat_map(|place| index.in_place(place)));
                }
            }
        }
        keys.retain(|key| !self.told.has(*key, user));
        keys.sort_unstable();
        keys.dedup();
        keys
    }
}
