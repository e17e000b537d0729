//! Occupancy: `reached` and `dropped`, when the count that a watcher sees in a place crosses `at_least`.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{Body, OccupancyEvent, PlaceKey, PlaceRow, SubscriptionKey, VisitsKind};

use super::sightings::Sighting;
use crate::{Space, state::Watch};

/// By how much one command changes each count. One person leaving as another comes is no change.
#[derive(Default)]
pub(crate) struct Tally(HashMap<(SubscriptionKey, PlaceKey), (Arc<PlaceRow>, i64)>);

impl Tally {
    pub fn add(&mut self, sighting: Sighting, change: i64) {
        self.0.entry((sighting.watch, sighting.visit.place)).or_insert((sighting.place, 0)).1 += change;
    }
}

fn is_reached(watch: &Watch, place: PlaceKey) -> bool {
    let count = watch.counts.get(&place).copied().unwrap_or(0);
    matches!(watch.record.kind, VisitsKind::Occupancy { at_least, .. } if count >= at_least)
}

impl Space {
    pub(crate) fn announce_counts(&mut self, tally: Tally) {
        for ((key, place), (row, change)) in tally.0 {
            let Some(watch) = self.watches.get_mut(key) else { continue };
            let was_reached = is_reached(watch, place);
            let count = watch.counts.remove(&place).unwrap_or(0).saturating_add_signed(change);
            if count > 0 {
                watch.counts.insert(place, count);
            }
            match (was_reached, is_reached(watch, place)) {
                (false, true) => self.draft_occupancy(key, OccupancyEvent::Reached, &row),
                (true, false) => self.draft_occupancy(key, OccupancyEvent::Dropped, &row),
                _ => {}
            }
        }
    }

    /// Counts for a new subscription, and announces the places that the one it replaces had not reached.
    pub(crate) fn start_occupancy(&mut self, key: SubscriptionKey, replaced: Option<&Watch>) {
        self.count_occupancy(key);
        let Some(watch) = self.watches.get(key) else { return };
        let is_news = |place: PlaceKey| is_reached(watch, place) && !replaced.is_some_and(|old| is_reached(old, place));
        let places =
            watch.counts.keys().filter(|place| is_news(**place)).filter_map(|key| self.catalog.places.get(*key));
        for place in places.cloned().collect::<Vec<_>>() {
            self.draft_occupancy(key, OccupancyEvent::Reached, &place);
        }
    }

    fn count_occupancy(&mut self, key: SubscriptionKey) {
        let sightings = self.sightings_by(key);
        if let Some(watch) = self.watches.get_mut(key) {
            for sighting in sightings {
                *watch.counts.entry(sighting.visit.place).or_default() += 1;
            }
        }
    }

    /// Counts are not stored, since they follow from positions and shares. Going by user lets the index do the work.
    pub(crate) fn count_all_occupancy(&mut self) {
        if !self.watches.all().any(|watch| matches!(watch.record.kind, VisitsKind::Occupancy { .. })) {
            return;
        }
        for user in self.all_users() {
            for sighting in self.sightings_of_all(&[user]) {
                if let Some(watch) = self.watches.get_mut(sighting.watch)
                    && matches!(watch.record.kind, VisitsKind::Occupancy { .. })
                {
                    *watch.counts.entry(sighting.visit.place).or_default() += 1;
                }
            }
        }
    }

    fn draft_occupancy(&mut self, key: SubscriptionKey, event: OccupancyEvent, place: &PlaceRow) {
        let Some(watch) = self.watches.get(key) else { return };
        if let (VisitsKind::Occupancy { reached: true, .. }, OccupancyEvent::Reached)
        | (VisitsKind::Occupancy { dropped: true, .. }, OccupancyEvent::Dropped) = (watch.record.kind, event)
            && !self.has_become_unknown(watch, place.key)
        {
            let count = watch.counts.get(&place.key).copied().unwrap_or(0);
            self.tell(watch.row.clone(), Body::Occupancy { event, place: place.id.clone(), count }, Some(place), 0);
        }
    }
}
