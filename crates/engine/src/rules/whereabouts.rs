//! Which places a user is in, and who may ask.

use waypost_model::{Cause, Code, Id, PlaceKey, Refusal, Row, Time, UserKey, Visit};

use super::waiting::Recheck;
use crate::{Location, Reply, Space, Viewer};

impl Space {
    /// Puts the user in a named place, or nowhere, and tells them and their watchers.
    pub(crate) fn move_to(&mut self, user: UserKey, named: Option<PlaceKey>, cause: Cause, at: Time) {
        let Some(visitor) = self.visitors.get_mut(&user) else { return };
        visitor.position.named = named;
        let (entered, left) = self.revisit(user, at);
        if entered.is_empty() && left.is_empty() {
            return;
        }
        // A move changes no share, watch or place, so the visits that ended can still be looked at as they were.
        self.announce(self.sightings_of(user, &left), self.sightings_of(user, &entered), cause);
        self.match_waiting(user, &entered, Recheck::ReadingWhereabouts);
    }

    /// Follows a change of places around the user. Returns the visits that it began.
    pub(crate) fn follow_places(&mut self, user: UserKey) -> Vec<Visit> {
        self.revisit(user, self.now).0
    }

    /// Works out the user's visits anew, and returns those that began and those that ended.
    fn revisit(&mut self, user: UserKey, at: Time) -> (Vec<Visit>, Vec<Visit>) {
        let Some(visitor) = self.visitors.get_mut(&user) else { return Default::default() };
        let position = &mut visitor.position;
        let line = position.named.into_iter().flat_map(|named| self.catalog.line(named));
        let places: Vec<PlaceKey> = line.map(|place| place.key).collect();

        let mut left = std::mem::take(&mut position.visits);
        let mut entered = Vec::new();
        for (&place, depth) in places.iter().rev().zip(1..) {
            let visit = match left.iter().position(|visit| visit.place == place) {
                Some(index) => Visit { depth, ..left.remove(index) },
                None => *entered.push_mut(Visit { place, depth, order: self.journal.order(), entered_at: at }),
            };
            position.visits.push(visit);
        }
        self.journal.put(Row::Position(position.clone()));

        for visit in &left {
            if let Some(site) = self.sites.get_mut(&visit.place) {
                site.occupants.remove(&user);
            }
        }
        for visit in &entered {
            self.sites.entry(visit.place).or_default().occupants.insert(user);
        }
        if !left.is_empty() {
            self.end_stays(user);
        }
        (entered, left)
    }

    /// Someone hidden, someone nowhere and someone who does not exist all get the same answer.
    pub(crate) fn locate(&self, viewer: Viewer<'_>, id: &Id) -> Result<Reply, Refusal> {
        let location = self.catalog.users.named(id).and_then(|user| {
            let position = &self.visitors.get(&user.key)?.position;
            let places = position.visits.iter().filter_map(|visit| self.catalog.places.get(visit.place));
            let seen = places.filter(|place| self.catalog.sees_in(viewer, user, place));
            let mut places: Vec<Id> = seen.map(|place| place.id.clone()).collect();
            places.sort_unstable();
            Some(Location { places, at: position.reported_at? }).filter(|location| !location.places.is_empty())
        });
        location.map(Reply::Location).ok_or_else(|| Refusal::new(Code::NotFound, "no location is known for that user"))
    }

    pub(crate) fn list_occupants(&self, viewer: Viewer<'_>, id: &Id) -> Result<Reply, Refusal> {
        let place = self.catalog.find_place(viewer, id)?;
        let users = self.occupants(place.key).filter_map(|key| self.catalog.users.get(key));
        let seen = users.filter(|user| self.catalog.sees_in(viewer, user, place));
        let mut ids: Vec<Id> = seen.map(|user| user.id.clone()).collect();
        ids.sort_unstable();
        Ok(Reply::Occupants(ids))
    }
}
