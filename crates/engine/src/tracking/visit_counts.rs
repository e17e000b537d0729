//! `visit.count`: how often each user has visited each place. A count expires `visit_retention_s` after the last visit.

use std::collections::hash_map::Entry;

use foldhash::HashSet;
use waypost_model::{PlaceRow, Row, RowKey, SpaceRow, Time, UserKey, Visit, VisitCountRow};

use super::{Mover, UserState, Users};
use crate::{
    catalog::{Catalog, Viewer},
    transaction::{Timer, Transaction},
};

#[derive(Clone, Copy, Debug)]
pub struct VisitCount {
    count: u64,
    /// The stamp of the last visit.
    stamp: Time,
}

impl VisitCount {
    /// Stands in for the stamp of a count from format 1, which is taken to be as old as the space's timeline.
    const UNDATED: Time = Time::MIN;

    fn expires_at(self, space: &SpaceRow, now: Time) -> Time {
        let stamp = Some(self.stamp).filter(|stamp| *stamp != Self::UNDATED).or(space.timeline.began);
        stamp.map_or(now, |stamp| space.timeline.time_of(stamp)).plus_seconds(space.record.visit_retention_s())
    }

    fn has_expired(self, space: &SpaceRow, now: Time) -> bool {
        self.expires_at(space, now) <= space.timeline.erasure_time(now)
    }
}

/// By how much a count may expire early. A smaller error would mean storing each count again at every exit.
fn precision_s(space: &SpaceRow) -> f64 {
    (space.record.visit_retention_s() / 100.0).min(3600.0)
}

/// A member's place counts only the visits of users close to its owner. Otherwise it would list every passer-by.
fn counts_visits(catalog: &Catalog, user: UserKey, place: &PlaceRow) -> bool {
    let Some(owner) = place.owner.filter(|owner| *owner != user) else { return true };
    catalog.users.get(owner).is_some_and(|owner| {
        let user = &catalog.users[user];
        let (viewer, named) = (Viewer::User(user), place.record.audience.users.as_ref());
        let is_close =
            named.is_some_and(|named| named.has(&user.id)) || user.record.groups.overlaps(&owner.record.groups);
        viewer.is_staff() || (is_close && viewer.knows(place))
    })
}

impl Mover<'_> {
    /// Counts a visit that begins, and returns its number.
    pub(super) fn count_visit(&mut self, place: &PlaceRow) -> u64 {
        let (catalog, user, now) = (self.rules.catalog(), self.key, self.tx.now());
        if !counts_visits(catalog, user, place) {
            return 1;
        }
        let (space, entry) = (&*catalog.space, self.user.visit_counts.entry(place.key));
        let count = match &entry {
            Entry::Occupied(old) if old.get().has_expired(space, now) => 1,
            Entry::Occupied(old) => old.get().count + 1,
            Entry::Vacant(_) => {
                self.index.places.entry(place.key).or_default().counted.insert(user);
                1
            }
        };
        let stamp = space.timeline.stamp(now);
        entry.insert_entry(VisitCount { count, stamp });
        self.tx.put(Row::VisitCount(VisitCountRow { user, place: place.key, count, stamp: Some(stamp) }));
        if count == 1 {
            let due = now.plus_seconds(space.record.visit_retention_s());
            self.tx.timers.set_no_later(Some(due), Timer::VisitCountsExpire);
        }
        count
    }

    /// After a long visit, dates the count by the visit's end.
    pub(super) fn date_visit_count(&mut self, visit: &Visit) {
        let (space, now) = (&*self.rules.catalog().space, self.tx.now());
        if now > space.timeline.time_of(visit.order).plus_seconds(precision_s(space))
            && let Some(VisitCount { count, stamp }) = self.user.visit_counts.get_mut(&visit.place)
        {
            *stamp = space.timeline.stamp(now);
            let row = VisitCountRow { user: self.key, place: visit.place, count: *count, stamp: Some(*stamp) };
            self.tx.put(Row::VisitCount(row));
        }
    }
}

impl Users {
    pub fn restore_visit_count(&mut self, row: VisitCountRow) {
        if let Some(user) = self.states.get_mut(&row.user) {
            let stamp = row.stamp.unwrap_or(VisitCount::UNDATED);
            user.visit_counts.insert(row.place, VisitCount { count: row.count, stamp });
            self.index.places.entry(row.place).or_default().counted.insert(row.user);
        }
    }

    /// Sets the timer for the oldest count, after a restore or a change of the retention or the clock.
    pub fn arm_visit_counts(&self, space: &SpaceRow, tx: &mut Transaction) {
        let now = tx.now();
        let counts = self.states.values().flat_map(|user| user.visit_counts.values());
        let first = counts.map(|visits| visits.expires_at(space, now)).min();
        let soonest = space.timeline.held_until(now).unwrap_or(now).plus_seconds(precision_s(space).max(1.0));
        tx.timers.set(first.map(|due| due.max(soonest)), Timer::VisitCountsExpire);
    }

    /// Deletes the counts that have expired, except for places that their users are in.
    pub fn expire_visit_counts(&mut self, space: &SpaceRow, tx: &mut Transaction) {
        let (now, mut places) = (tx.now(), HashSet::default());
        for UserState { position, visit_counts, .. } in self.states.values_mut() {
            let expired =
                visit_counts.extract_if(|place, each| each.has_expired(space, now) && !position.is_in(*place));
            for (place, _) in expired {
                tx.delete(RowKey::VisitCount(position.user, place));
                places.insert(place);
            }
            visit_counts.shrink_to(2 * visit_counts.len());
        }
        for place in places {
            let counted = &mut self.index.places.get_mut(&place).expect("every count is indexed").counted;
            counted.retain(|user| self.states[user].visit_counts.contains_key(&place));
            counted.shrink_to(2 * counted.len());
        }
        self.arm_visit_counts(space, tx);
    }
}
