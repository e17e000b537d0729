//! `cross`: two fixes, both outside a place, whose straight line passes through its shape.

use waypost_model::{Body, PassingEvent, PlaceRow, PositionRow};

use super::geofence::is_on_level;
use crate::Space;

/// Fixes further apart than this say little of the way between them.
const MAX_GAP_S: f64 = 300.0;

impl Space {
    /// `before` is the user's position before the fix that has just been applied.
    pub(crate) fn announce_crossings(&mut self, before: &PositionRow) {
        let catalog = &self.catalog;
        let (Some(user), Some(visitor)) = (catalog.users.get(before.user), self.visitors.get(&before.user)) else {
            return;
        };
        let after = &visitor.position;
        let (Some(from), Some(to)) = (&before.held, &after.held) else { return };
        if to.at >= from.at.plus_seconds(MAX_GAP_S) {
            return;
        }
        let (start, end) = (from.fix.point(), to.fix.point());
        let is_passed = |place: &PlaceRow| {
            let is_outside = |fix| {
                is_on_level(place, fix) && place.record.shape.as_ref().is_some_and(|shape| !shape.holds(fix.point()))
            };
            !before.is_in(place.key) && !after.is_in(place.key) && is_outside(from.fix) && is_outside(to.fix)
        };
        let on_the_way = self.maps.places.meeting_line(start, end, || self.maps.companions(catalog, user.key));
        let mut events = Vec::new();
        for place in on_the_way.into_iter().filter_map(|key| catalog.places.get(key)).filter(|place| is_passed(place)) {
            for watch in self.watches.covering(user, place).filter(|watch| watch.wants_crossings()) {
                // It tells of both fixes, so the watcher must have had sight of both.
                let sees = |watcher| {
                    catalog.sees_fix(watcher, user, before) && catalog.sees_passing(watcher, user, place, after)
                };
                if self.watcher(watch).is_some_and(sees) {
                    let (event, user) = (PassingEvent::Cross, user.id.clone());
                    let body = Body::Passing { event, user, place: place.id.clone(), occurred_at: to.at };
                    events.push((watch.row.clone(), body, place.clone()));
                }
            }
        }
        for (subscription, body, place) in events {
            self.tell(subscription, body, Some(&place), 0);
        }
    }
}
