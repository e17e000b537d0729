//! Turns the places that a user is in into visits, and stores the position.

use waypost_geo::Point;
use waypost_model::{Few, Fix, PlaceKey, PlaceRow, PositionUpdate, Visit};

use super::{Moved, Mover, Trigger, geofence::Locator};

/// When more shapes than this hold a user only by a margin or a wait, members' shapes stop doing so.
const MAX_LINGERING: usize = 32;

impl Mover<'_> {
    /// Works out the visits of a user who has not moved, after places have changed around them.
    pub fn relocate(&mut self, trigger: Trigger) -> Moved {
        self.update_visits(trigger, &[], None)
    }

    /// Works out the user's visits and areas from their named place and fix, and stores the position.
    ///
    /// `settled` are the places whose `settle_s` has just run out. `shapes` are staff's places that hold the fix, if
    /// those are known already.
    pub(super) fn update_visits(
        &mut self,
        trigger: Trigger,
        settled: &[PlaceKey],
        shapes: Option<Few<PlaceKey>>,
    ) -> Moved {
        let (user, rules) = (self.key, self.rules);
        let point = self.user.position.fix().map(Fix::point);
        let inside = point.map(|point| self.places_holding(point, shapes)).unwrap_or_default();
        let position = &mut self.user.position;
        if let Some(current) =
            position.current.as_mut().filter(|current| current.shapes.len() > inside.len() + MAX_LINGERING)
        {
            let geofences = rules.places().shapes();
            current.shapes.retain(|place| !geofences.is_members(*place) || inside.binary_search(place).is_ok());
        }
        let old_areas = position.areas().to_vec();
        let locator = Locator { catalog: rules.catalog(), trigger, now: self.tx.now(), settled };
        let places = locator.places(position, &inside);
        let has_same_visits = places.is_none();

        let (mut left, mut entered) = (Few::new(), Few::new());
        if let Some(places) = places {
            left = std::mem::take(&mut position.visits);
            for (depth, place) in places {
                let visit = match left.iter().position(|visit| visit.place == place.key) {
                    Some(index) => Visit { depth, ..left.remove(index) },
                    None => {
                        let visit = self.begin_visit(place, depth, trigger);
                        entered.push(visit);
                        visit
                    }
                };
                self.user.position.visits.push(visit);
            }
            left.iter().for_each(|visit| self.end_visit(visit, trigger));
        }

        self.find_areas(false);
        let position = &self.user.position;
        let entered_areas = self.index.move_between_areas(user, &old_areas, position.areas());
        let has_left = !left.is_empty() || old_areas.len() + entered_areas.len() > position.areas().len();
        self.index.fixes.set(user, position.fix().map(Fix::point));
        match PositionUpdate::to(position).filter(|_| has_same_visits && old_areas == position.areas()) {
            Some(update) => {
                debug_assert_eq!(update.applied_to(Some(position)), *position);
                self.tx.update_position(update);
            }
            None => self.tx.put_position(position),
        }
        self.arm_settling();
        Moved {
            user,
            trigger,
            entered,
            left,
            entered_areas,
            has_left,
            has_new_context: false,
            from: None,
            only_in: None,
        }
    }

    /// The places whose shapes hold the point, sorted. `of_staff` saves the search among staff's shapes.
    fn places_holding(&self, point: Point, of_staff: Option<Few<PlaceKey>>) -> Few<PlaceKey> {
        let geofences = self.rules.places().shapes();
        let search = || Few::from_vec(geofences.of_staff().holding(point));
        debug_assert!(of_staff.as_ref().is_none_or(|found| *found == search()));
        let mut found = of_staff.unwrap_or_else(search);
        if geofences.has_members() {
            found.extend(geofences.members_holding(point, || self.rules.contacts_of(self.key)));
            found.sort_unstable();
        }
        found
    }

    fn begin_visit(&mut self, place: &PlaceRow, depth: u32, trigger: Trigger) -> Visit {
        self.index.places.entry(place.key).or_default().occupants.insert(self.key);
        let number = self.count_visit(place);
        Visit { place: place.key, depth, order: self.tx.order(), entered_at: trigger.occurred_at, number }
    }

    /// The visit may be to a place that has just been deleted.
    fn end_visit(&mut self, visit: &Visit, trigger: Trigger) {
        if let Some(users) = self.index.places.get_mut(&visit.place) {
            users.occupants.remove(&self.key);
            self.date_visit_count(visit);
            self.record_visit(visit, trigger);
        }
    }
}
