//! Presence and occupancy: the visits that a subscription saw before a command, against those that it sees after.

use std::collections::BTreeSet;

use waypost_model::{Cause, OccupancyEvent, PlaceSelector, SubscriptionKind, Time, VisitsKind, VisitsRecord, Who};

use super::{
    telling::{Memory, Telling, Turn},
    world::{Serial, Subscription, World},
};
use crate::harness::{Event, Observed};

/// User and place.
type Visits = BTreeSet<(Serial, Serial)>;

impl Subscription {
    fn watch(&self) -> &VisitsRecord {
        let SubscriptionKind::Visits(watch) = &self.record.kind else { unreachable!("it is for content") };
        watch
    }

    fn crowded(&self, visits: &Visits) -> BTreeSet<Serial> {
        let VisitsKind::Occupancy { at_least, .. } = self.watch().kind else { unreachable!("it is for presence") };
        visits.iter().map(|(_, place)| *place).filter(|place| head_count(visits, *place) >= at_least).collect()
    }
}

fn head_count(visits: &Visits, place: Serial) -> u64 {
    visits.iter().filter(|(_, visited)| *visited == place).count() as u64
}

impl World {
    pub fn selects(&self, selector: &PlaceSelector, listed: &[Serial], place: Serial) -> bool {
        match selector {
            PlaceSelector::Everywhere => true,
            PlaceSelector::Places(_) => listed.contains(&place),
            PlaceSelector::Kind(kind) => self.places[&place].record.kind.as_ref() == Some(kind),
        }
    }

    fn watched(&self, watcher: Serial, subscription: &Subscription) -> Visits {
        let watch = subscription.watch();
        let followed = self.users.values().filter(|user| match &watch.who {
            Who::Everyone => true,
            Who::Users(users) => users.contains(&user.id),
            Who::Group(group) => user.record.groups.contains(group),
        });
        let visits = followed.flat_map(|user| {
            self.sight(&self.users[&watcher], user).into_iter().flatten().map(|place| (user.serial, place))
        });
        visits.filter(|(_, place)| self.selects(&watch.at, &subscription.at, *place)).collect()
    }
}

impl Turn<'_> {
    pub fn presence(&self, on_enter: bool, on_exit: bool, memory: &mut Memory) -> Vec<Telling> {
        let (before, after) = self.views();
        let mut tellings = Vec::new();
        for &(user, place) in after.difference(&before) {
            let (cause, at) = if self.was_in(user, place) { self.just_now(Cause::Appeared) } else { self.as_caused() };
            memory.entered_at.insert((self.subscription.serial, user, place), at);
            let depth = self.after.depth(place);
            let (user, place) = (self.after.users[&user].id.clone(), self.after.places[&place].id.clone());
            let event = Event::Enter { user, place, cause, occurred_at_s: Observed::seconds(at) };
            tellings.extend(on_enter.then(|| self.tell(depth, event)));
        }
        for &(user, place) in before.difference(&after).filter(|(_, place)| !self.forgets(*place)) {
            let (cause, at) = if self.sees_leave(user, place) { self.as_caused() } else { self.just_now(Cause::Lost) };
            let knows_of_gone = self.after.users.get(&user).is_some_and(|user| user.has_said_gone)
                && self.user.record.role == waypost_model::Role::Service;
            let last_report = self.before.users[&user].reported_at.filter(|_| cause == Cause::Lost && !knows_of_gone);
            let duration_s = last_report
                .map_or(at, |time| time.min(at))
                .micros_since(memory.entered_at[&(self.subscription.serial, user, place)])
                / 1_000_000;
            let depth = self.before.depth(place);
            let (user, place) = (self.before.users[&user].id.clone(), self.before.places[&place].id.clone());
            let event = Event::Exit { user, place, cause, occurred_at_s: Observed::seconds(at), duration_s };
            tellings.extend(on_exit.then(|| self.tell(depth, event)));
        }
        tellings
    }

    pub fn occupancy(&self, on_reached: bool, on_dropped: bool) -> Vec<Telling> {
        let (before, after) = self.views();
        let was = self.earlier.map_or(BTreeSet::new(), |earlier| earlier.crowded(&before));
        let is = self.subscription.crowded(&after);
        let tell = |world: &World, event, place| {
            let count = head_count(&after, place);
            self.tell(0, Event::Occupancy { event, place: world.places[&place].id.clone(), count })
        };
        let reached = is.difference(&was).filter(|_| on_reached);
        let dropped = was.difference(&is).filter(|place| on_dropped && !self.forgets(**place));
        let reached = reached.map(|place| tell(self.after, OccupancyEvent::Reached, *place));
        reached.chain(dropped.map(|place| tell(self.before, OccupancyEvent::Dropped, *place))).collect()
    }

    fn views(&self) -> (Visits, Visits) {
        let before = self.earlier.map(|earlier| self.before.watched(self.user.serial, earlier));
        (before.unwrap_or_default(), self.after.watched(self.user.serial, self.subscription))
    }

    pub fn was_in(&self, user: Serial, place: Serial) -> bool {
        self.before.users.get(&user).is_some_and(|user| self.before.places_of(user).contains(&place))
    }

    fn sees_leave(&self, user: Serial, place: Serial) -> bool {
        self.after.users.get(&user).is_some_and(|user| {
            self.after.sight(self.user, user).is_some() && !self.after.places_of(user).contains(&place)
        })
    }

    /// What a replacement no longer covers, and a place that has become unknown, end in silence.
    fn forgets(&self, place: Serial) -> bool {
        self.was_just_saved() || (self.after.places.contains_key(&place) && !self.after.knows(self.user, place))
    }

    fn as_caused(&self) -> (Cause, Time) {
        (self.cause, self.occurred_at)
    }

    fn just_now(&self, cause: Cause) -> (Cause, Time) {
        (cause, self.after.now)
    }
}
