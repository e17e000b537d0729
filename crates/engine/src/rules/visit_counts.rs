//! `visit.count`. A count is forgotten `visit_retention_s` after the last visit.

use waypost_model::{PlaceKey, PlaceRow, Row, RowKey, SpaceRow, Time, UserKey, VisitCountRow};

use crate::{
    Catalog, Space, Viewer,
    state::{Journal, Site, Timer, VisitCount},
};

/// How exact the time of forgetting is, at worst. A finer one would store each visit twice.
fn precision_s(space: &SpaceRow) -> f64 {
    (space.record.visit_retention_s() / 100.0).min(3600.0)
}

impl VisitCount {
    /// A count of format 1 is as old as the space's timeline.
    fn expires_at(self, space: &SpaceRow, now: Time) -> Time {
        let stamp = Some(self.stamp).filter(|stamp| *stamp != Self::UNDATED).or(space.timeline.began);
        stamp.map_or(now, |stamp| space.timeline.time_of(stamp)).plus_seconds(space.record.visit_retention_s())
    }
}

impl Catalog {
    /// A member's place counts only the visits of those close to its maker, or one could keep a list of every passer-by.
    pub(crate) fn counts_visits(&self, user: UserKey, place: &PlaceRow) -> bool {
        let Some(owner) = place.owner.filter(|owner| *owner != user) else { return true };
        self.users.get(owner).zip(self.users.get(user)).is_some_and(|(owner, user)| {
            let (viewer, named) = (Viewer::User(user), place.record.audience.users.as_ref());
            let is_close =
                named.is_some_and(|named| named.has(&user.id)) || user.record.groups.overlaps(&owner.record.groups);
            viewer.is_staff() || (is_close && viewer.knows(place))
        })
    }
}

impl Site {
    /// Returns which of the user's visits it is.
    pub(crate) fn begin_visit(
        &mut self,
        journal: &mut Journal,
        space: &SpaceRow,
        (user, place): (UserKey, PlaceKey),
        now: Time,
    ) -> u64 {
        let stamp = space.timeline.stamp(now);
        let visits = self.visit_counts.entry(user).or_insert(VisitCount { count: 0, stamp });
        let is_forgotten = visits.expires_at(space, now) <= space.timeline.erasure_time(now);
        *visits = VisitCount { count: if is_forgotten { 1 } else { visits.count + 1 }, stamp };
        journal.put(Row::VisitCount(VisitCountRow { user, place, count: visits.count, stamp: Some(stamp) }));
        visits.count
    }

    /// `began` is the visit's `order`.
    pub(crate) fn end_visit(
        &mut self,
        journal: &mut Journal,
        space: &SpaceRow,
        (user, place): (UserKey, PlaceKey),
        (began, now): (Time, Time),
    ) {
        self.occupants.remove(&user);
        if now > space.timeline.time_of(began).plus_seconds(precision_s(space))
            && let Some(visits) = self.visit_counts.get_mut(&user)
        {
            visits.stamp = space.timeline.stamp(now);
            journal.put(Row::VisitCount(VisitCountRow { user, place, count: visits.count, stamp: Some(visits.stamp) }));
        }
    }
}

impl Space {
    /// For the counts that there are, after a restore or a change of the retention or the clock.
    pub(crate) fn arm_visit_counts(&mut self) {
        let (space, now) = (&*self.catalog.space, self.now);
        let counts = self.sites.values().flat_map(|site| site.visit_counts.values());
        let oldest = counts.min_by_key(|visits| visits.expires_at(space, now));
        let soonest = space.timeline.held_until(now).unwrap_or(now).plus_seconds(precision_s(space).max(1.0));
        self.timers.set(oldest.map(|visits| visits.expires_at(space, now).max(soonest)), Timer::VisitsExpire);
    }

    pub(crate) fn forget_old_visits(&mut self) {
        let (space, now) = (&*self.catalog.space, self.now);
        for (place, Site { visit_counts, occupants, .. }) in &mut self.sites {
            let is_old = |user: &UserKey, visits: &mut VisitCount| {
                visits.expires_at(space, now) <= space.timeline.erasure_time(now) && !occupants.contains(user)
            };
            for (user, _) in visit_counts.extract_if(is_old) {
                self.journal.delete(RowKey::VisitCount(user, *place));
            }
            visit_counts.shrink_to(2 * visit_counts.len());
        }
        self.arm_visit_counts();
    }
}
