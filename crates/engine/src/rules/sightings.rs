//! What watchers see. A command notes the sightings that it could affect, makes its change, and looks again; presence
//! and occupancy events are the difference.

use std::{cmp::Ordering, sync::Arc};

use waypost_model::{
    Id, PlaceKey, PlaceRow, PlaceSelector, PositionRow, ShareRow, SubscriptionKey, Time, UserKey, Visit, VisitsKind,
    Who,
};

use super::{occupancy::Tally, whereabouts::Occasion};
use crate::{Space, User, Viewer, state::Watch};

/// For finding one, and for what follows from it short of a notification.
const SIGHTING_STEPS: u64 = 500;

/// One visit in sight of one subscription. It holds the id and the place, since an exit may name what was just deleted.
#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    pub watch: SubscriptionKey,
    pub user: UserKey,
    pub user_id: Id,
    pub place: Arc<PlaceRow>,
    pub visit: Visit,
    /// The user's last report or sign of life, when it was noted.
    pub last_seen_at: Option<Time>,
}

impl Sighting {
    fn identity(&self) -> (SubscriptionKey, UserKey, PlaceKey) {
        (self.watch, self.user, self.visit.place)
    }
}

/// Those only in `before`, and those only in `after`.
pub(crate) fn difference(mut before: Vec<Sighting>, mut after: Vec<Sighting>) -> (Vec<Sighting>, Vec<Sighting>) {
    for sightings in [&mut before, &mut after] {
        sightings.sort_unstable_by_key(Sighting::identity);
        sightings.dedup_by_key(|sighting| sighting.identity());
    }
    let (mut ended, mut begun) = (Vec::new(), Vec::new());
    while let (Some(old), Some(new)) = (before.last(), after.last()) {
        match old.identity().cmp(&new.identity()) {
            Ordering::Greater => ended.extend(before.pop()),
            Ordering::Less => begun.extend(after.pop()),
            Ordering::Equal => drop((before.pop(), after.pop())),
        }
    }
    ended.append(&mut before);
    begun.append(&mut after);
    (ended, begun)
}

impl Space {
    /// Every subscription's sightings of these visits of one user.
    pub(crate) fn sightings_of(&self, user: UserKey, visits: &[Visit]) -> Vec<Sighting> {
        let mut found = Vec::new();
        let Some(user) = self.catalog.users.get(user).filter(|_| !self.watches.is_empty()) else { return found };
        for visit in visits {
            let Some(place) = self.catalog.places.get(visit.place) else { continue };
            found.extend(
                self.watches.covering(user, place).filter_map(|watch| self.sighting(watch, user, place, visit)),
            );
        }
        found
    }

    pub(crate) fn sightings_of_all(&self, users: &[UserKey]) -> Vec<Sighting> {
        users.iter().flat_map(|user| self.sightings_of(*user, self.visits(*user))).collect()
    }

    /// All that a change of the user's role or groups can affect.
    pub(crate) fn sightings_of_and_by(&self, user: UserKey) -> Vec<Sighting> {
        let subscriptions = self.catalog.users.get(user).into_iter().flat_map(|user| user.subscriptions.values());
        let by_user = subscriptions.flat_map(|subscription| self.sightings_by(subscription.key));
        by_user.chain(self.sightings_of_all(&[user])).collect()
    }

    pub(crate) fn sightings_by(&self, watch: SubscriptionKey) -> Vec<Sighting> {
        let Some(watch) = self.watches.get(watch) else { return Vec::new() };
        let users = &self.catalog.users;
        let mut candidates: Vec<UserKey> = match (&watch.record.who, &watch.record.at) {
            (Who::Users(ids), _) => ids.iter().filter_map(|id| users.named(id)).map(|user| user.key).collect(),
            (_, PlaceSelector::Places(_)) => watch.row.places.iter().flat_map(|place| self.occupants(*place)).collect(),
            _ => self
                .visitors
                .iter()
                .filter(|(_, visitor)| !visitor.position.visits.is_empty())
                .map(|(key, _)| *key)
                .collect(),
        };
        candidates.sort_unstable();
        candidates.dedup();

        let mut found = Vec::new();
        for user in
            candidates.into_iter().filter_map(|key| users.get(key)).filter(|user| watch.record.who.includes(user))
        {
            for visit in self.visits(user.key) {
                let place = self.catalog.places.get(visit.place).filter(|place| watch.selects(place));
                found.extend(place.and_then(|place| self.sighting(watch, user, place, visit)));
            }
        }
        found
    }

    fn sighting(&self, watch: &Watch, user: &User, place: &Arc<PlaceRow>, visit: &Visit) -> Option<Sighting> {
        let watcher = self.watcher(watch)?;
        let position = self.visitors.get(&user.key).map(|visitor| &visitor.position);
        let shows = |share: &ShareRow| {
            share.only_in.is_none()
                || position.is_some_and(|position| self.catalog.shown_by(share, position).places.contains(&place.key))
        };
        (watcher.knows(place) && self.catalog.sees_by(watcher, user, shows)).then(|| Sighting {
            watch: watch.row.key,
            user: user.key,
            user_id: user.id.clone(),
            place: place.clone(),
            visit: *visit,
            last_seen_at: position.and_then(PositionRow::last_seen_at),
        })
    }

    pub(crate) fn watcher(&self, watch: &Watch) -> Option<Viewer<'_>> {
        self.catalog.users.get(watch.row.user).map(|user| Viewer::User(user))
    }

    /// No event names a place that has become unknown to the watcher. One that was deleted is still named.
    pub(crate) fn has_become_unknown(&self, watch: &Watch, place: PlaceKey) -> bool {
        let place = self.catalog.places.get(place);
        place.is_some_and(|place| !self.watcher(watch).is_some_and(|watcher| watcher.knows(place)))
    }

    pub(crate) fn announce(&mut self, before: Vec<Sighting>, after: Vec<Sighting>, occasion: Occasion) {
        if before.is_empty() && after.is_empty() {
            return;
        }
        let (ended, begun) = difference(before, after);
        let mut tally = Tally::default();
        for (sightings, change) in [(ended, -1), (begun, 1)] {
            for sighting in sightings {
                let watch =
                    self.watches.get(sighting.watch).inspect(|watch| self.charge_watcher(&watch.row, SIGHTING_STEPS));
                match watch.map(|watch| watch.record.kind) {
                    Some(VisitsKind::Occupancy { .. }) => tally.add(sighting, change),
                    Some(VisitsKind::Presence { .. }) if change > 0 => self.announce_enter(sighting, occasion),
                    Some(VisitsKind::Presence { .. }) => self.announce_exit(sighting, occasion),
                    None => {}
                }
            }
        }
        self.announce_counts(tally);
    }
}
