//! `visit.count`. A count is forgotten `visit_retention_s` after the last visit.

use waypost_model::{PlaceKey, Row, RowKey, SpaceRow, Time, UserKey, VisitCountRow};

use crate::{
    Space,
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

impl Site {
    /// Returns which of the user's visits it is.
    pub(crate) fn begin_visit(
        &mut self,
        journal: &mut Journal,
        space: &SpaceRow,
        (user, place): (UserKey, PlaceKey),
        now: Time,
    ) -> u64 {
        self.occupants.insert(user);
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
        let soonest = now.plus_seconds(precision_s(space).max(1.0));
        self.timers.set(oldest.map(|visits| visits.expires_at(space, now).max(soonest)), Timer::VisitsExpire);
    }

    pub(crate) fn forget_old_visits(&mut self) {
        let (space, now) = (&*self.catalog.space, self.now);
        for (place, Site { visit_counts, occupants, .. }) in &mut self.sites {
            let is_old = |user: &UserKey, visits: &mut VisitCount| {
                visits.expires_at(space, now) <= now && !occupants.contains(user)
            };
            for (user, _) in visit_counts.extract_if(is_old) {
                self.journal.delete(RowKey::VisitCount(user, *place));
            }
            visit_counts.shrink_to(2 * visit_counts.len());
        }
        self.arm_visit_counts();
    }
}
