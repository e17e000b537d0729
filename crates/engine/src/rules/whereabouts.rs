//! Turns the places that a user is in into visits, and tells all whom that concerns. Also, who may ask.

use waypost_model::{
    Cause, Code, Few, Fix, Id, PlaceKey, PositionUpdate, Reads, Refusal, ReportState, Time, UserKey, Visit,
};

use super::{
    areas,
    confined::Confined,
    geofence::Locator,
    waiting::{Arrivals, Recheck},
};
use crate::{
    LastPosition, Reply, Space, Viewer,
    state::{Spot, Timer, Visitor},
};

/// Past this many shapes that hold a user by a margin or a wait alone, those of members let go.
const MAX_LINGERING: usize = 32;

/// Why the visits that a command begins or ends do so, and when.
#[derive(Clone, Copy)]
pub(crate) struct Occasion {
    pub cause: Cause,
    /// The report's time, if a report caused it.
    pub occurred_at: Time,
    /// By the same clock, once `settle_s` has passed.
    pub counted_at: Time,
    /// Whoever gains sight of a visit does so by the user's move, though the visit may be older.
    pub is_own_move: bool,
    /// The user's last report or sign of life before the command, if the command changes that.
    pub last_seen_at: Option<Time>,
    /// The user has reported `gone`.
    pub is_gone: bool,
}

impl Occasion {
    pub fn at(time: Time, cause: Cause) -> Self {
        Self { cause, occurred_at: time, counted_at: time, is_own_move: false, last_seen_at: None, is_gone: false }
    }
}

#[derive(Default)]
pub(crate) struct Moved {
    pub entered: Few<Visit>,
    pub left: Few<Visit>,
    pub arrivals: Arrivals,
}

impl Space {
    /// Follows a change of one user's name or fix. `changed` is what else the command has changed about them.
    pub(crate) fn follow_user(
        &mut self,
        user: UserKey,
        confined: Option<Box<Confined>>,
        occasion: Occasion,
        settled: &[PlaceKey],
        mut changed: Reads,
    ) {
        let Moved { entered, left, arrivals } = self.revisit(user, occasion, settled);
        let has_moved = !(entered.is_empty() && left.is_empty());
        changed.set(Reads::WHEREABOUTS, has_moved);
        if let Some(before) = confined {
            self.follow_unseen(user, &before, occasion);
            self.newly_shown(user, &before).into_iter().for_each(|place| self.count_stays_in_sight(user, place));
            self.announce(before.sightings, self.sightings_of_all(&[user]), Occasion { is_own_move: true, ..occasion });
        } else if has_moved {
            // A move changes no share, watch or place, so the visits that ended can still be looked at as they were.
            self.announce(self.sightings_of(user, &left), self.sightings_of(user, &entered), occasion);
        }
        self.follow_proximity(user);
        self.match_waiting(user, &arrivals, Recheck::Reading(changed));
    }

    /// Works out the user's visits and areas anew, and stores their position. It tells no one.
    pub(crate) fn revisit(&mut self, user: UserKey, occasion: Occasion, settled: &[PlaceKey]) -> Moved {
        let Some(Visitor { position, delivered, listeners, .. }) = self.visitors.get_mut(&user) else {
            return Moved::default();
        };
        let old_areas = position.areas().to_vec();
        let inside =
            position.fix().map(|fix| self.maps.places_holding(&self.catalog, user, fix.point())).unwrap_or_default();
        if let Some(held) = position.held.as_mut().filter(|held| held.shapes.len() > inside.len() + MAX_LINGERING) {
            held.shapes.retain(|place| !self.maps.places.is_members(*place) || inside.binary_search(place).is_ok());
        }
        let locator = Locator { catalog: &self.catalog, occasion, now: self.now, settled };
        let (mut left, mut entered) = (Few::new(), Few::new());
        let places = locator.places(position, &inside).inspect(|_| left = std::mem::take(&mut position.visits));
        let has_same_visits = places.is_none();
        for (depth, row) in places.into_iter().flatten() {
            let place = row.key;
            let visit = match left.iter().position(|visit: &Visit| visit.place == place) {
                Some(index) => Visit { depth, ..left.remove(index) },
                None => {
                    let site = self.sites.entry(place).or_default();
                    site.occupants.insert(user);
                    let counted = self
                        .catalog
                        .counts_visits(user, row)
                        .then(|| site.begin_visit(&mut self.journal, &self.catalog.space, (user, place), self.now));
                    let number = counted.unwrap_or(1);
                    if counted == Some(1) {
                        let due = self.now.plus_seconds(self.catalog.space.record.visit_retention_s());
                        self.timers.set_no_later(Some(due), Timer::VisitsExpire);
                    }
                    let (order, entered_at) = (self.journal.order(), occasion.occurred_at);
                    let visit = Visit { place, depth, order, entered_at, number };
                    entered.push(visit);
                    visit
                }
            };
            position.visits.push(visit);
        }
        for visit in &left {
            if let Some(site) = self.sites.get_mut(&visit.place) {
                site.end_visit(&mut self.journal, &self.catalog.space, (user, visit.place), (visit.order, self.now));
            }
        }

        if let Some(held) = &mut position.held {
            areas::refresh(&self.catalog, &self.maps, (user, held), delivered, !listeners.is_empty());
        }
        let entered_areas = self.maps.move_between_areas(user, &old_areas, position.areas());
        let has_left = !left.is_empty() || old_areas.len() + entered_areas.len() > position.areas().len();
        self.maps.fixes.set(user, position.fix().map(Fix::point));
        match PositionUpdate::to(position).filter(|_| has_same_visits && old_areas == position.areas()) {
            Some(update) => {
                debug_assert_eq!(update.applied_to(Some(position)), *position);
                self.journal.update_position(update);
            }
            None => self.journal.put_position(position),
        }

        let (nearby, has_left_nearby) = self.look_around(user);
        if has_left || has_left_nearby {
            self.end_stays(user);
        }
        self.arm_waits(user);
        let places = entered.iter().map(|visit| Spot::Place(visit.place));
        let own = places.chain(entered_areas.into_iter().map(Spot::Area)).collect();
        Moved { entered, left, arrivals: Arrivals { own, nearby } }
    }

    /// The exits happen now, whatever a report said, so that a watcher can't tell `gone` from being hidden.
    pub(crate) fn lose(&mut self, user: UserKey, changed: Reads, last_seen_at: Option<Time>, is_gone: bool) {
        let confined = self.before_move(user);
        if let Some(position) = self.visitors.get_mut(&user).map(|visitor| &mut visitor.position) {
            self.maps.move_between_areas(user, position.areas(), &[]);
            (position.named, position.held, position.heard_at) = (None, None, None);
            position.edit_state(|state| {
                *state = ReportState { stale_before: state.stale_before, ..ReportState::default() }
            });
        }
        self.follow_user(
            user,
            confined,
            Occasion { last_seen_at, is_gone, ..Occasion::at(self.now, Cause::Lost) },
            &[],
            changed,
        );
        self.end_stays(user);
    }

    /// Someone hidden, someone nowhere and someone who does not exist all get the same answer.
    pub(crate) fn locate(&self, viewer: Viewer<'_>, id: &Id) -> Result<Reply, Refusal> {
        let user = self.catalog.users.named(id);
        let location = user.and_then(|user| {
            self.catalog.location(viewer, user, &LastPosition::of(&self.visitors.get(&user.key)?.position)?)
        });
        location.map(Reply::Location).ok_or_else(|| Refusal::new(Code::NotFound, "no location is known for that user"))
    }

    pub(crate) fn list_occupants(&self, viewer: Viewer<'_>, id: &Id) -> Result<Reply, Refusal> {
        let place = self.catalog.find_place(viewer, id)?;
        let users = self.occupants(place.key).filter_map(|key| self.catalog.users.get(key));
        let seen = users.filter(|user| {
            self.visitors
                .get(&user.key)
                .is_some_and(|visitor| self.catalog.sees_in(viewer, user, &visitor.position, place))
        });
        let mut ids: Vec<Id> = seen.map(|user| user.id.clone()).collect();
        ids.sort_unstable();
        Ok(Reply::Occupants(ids))
    }
}
