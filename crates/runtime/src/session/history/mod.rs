//! A user's past, as one caller may read it. Every read blocks on the disk, so it belongs in a [scan](Session::scan).

mod stops;

use std::{ops::RangeInclusive, sync::Arc};

use waypost_engine::{HistoryAccess, LastPosition, Location, User, is_jump};
use waypost_model::{DeviceRecord, FixOutcome, Id, LastHeard, PastVisit, Refusal, Time, TrackPoint};
use waypost_store::HistoryEntry;

pub use self::stops::{Stop, StopRule, Trip};
use super::{Session, View};
use crate::host::unreadable;

const ENTRIES_PER_READ: usize = 1024;

pub struct History {
    session: Session,
    pub view: View,
    pub user: Arc<User>,
    access: HistoryAccess,
    position: Option<Arc<LastPosition>>,
}

impl Session {
    /// Refuses if the caller may not read the user's history, or none is kept.
    pub fn history(&self, id: &Id) -> Result<History, Refusal> {
        let positions = self.space.positions();
        let view = self.view_of(positions.catalog.clone())?;
        let (user, access) = view.catalog.find_history(view.viewer(), id, view.now())?;
        let (user, position) = (view.catalog.users[user.key].clone(), positions.by_user.get(user.key).cloned());
        Ok(History { session: self.clone(), view, user, access, position })
    }
}

impl History {
    /// The stored entries in a range, less those that the caller may not have.
    fn entries<T: HistoryEntry>(
        &self,
        times: RangeInclusive<Time>,
    ) -> impl Iterator<Item = Result<T, Refusal>> + use<T> {
        let (space, user) = (self.session.space.key, self.user.key);
        let (from, to) = (self.access.from.max(*times.start()), *times.end());
        self.session.stored().paged(move |store, last: Option<&T>| {
            store.history(space, user, last.map_or(from, |last| last.time().plus_micros(1))..=to, ENTRIES_PER_READ)
        })
    }

    /// Every device's fixes, oldest first.
    pub fn all_fixes(&self, times: RangeInclusive<Time>) -> impl Iterator<Item = Result<TrackPoint, Refusal>> + use<> {
        self.hide_context(self.entries(times))
    }

    /// The fixes of whichever device was highest at each moment, oldest first.
    pub fn track(&self, times: RangeInclusive<Time>) -> impl Iterator<Item = Result<TrackPoint, Refusal>> + use<> {
        let (from, user, mut heard) = (*times.start(), self.user.clone(), LastHeard::default());
        let fixes = self.entries::<TrackPoint>(from.plus_seconds(-self.longest_stale_after_s())..=*times.end());
        let fixes = without_spikes(
            fixes.filter(|point| !point.as_ref().is_ok_and(|point| point.outcome == FixOutcome::Outranked)),
        );
        // Of fixes that share a time, a higher one may come later, so the next is noted before this one is judged.
        let mut fixes = fixes.peekable();
        self.hide_context(std::iter::from_fn(move || {
            loop {
                let Ok(point) = fixes.peek()? else { return fixes.next() };
                heard.note(point.device.as_ref(), point.at, false);
                let point = fixes.next()?.ok()?;
                if let Some(Ok(next)) = fixes.peek().filter(|next| next.as_ref().is_ok_and(|next| next.at == point.at))
                {
                    heard.note(next.device.as_ref(), next.at, false);
                }
                if point.at >= from && !user.is_outranked(&heard, point.device.as_ref(), point.at) {
                    return Some(Ok(point));
                }
            }
        }))
    }

    fn longest_stale_after_s(&self) -> f64 {
        let devices = self.user.devices.values().map(|device| device.record.stale_after_s());
        devices.fold(DeviceRecord::DEFAULT_STALE_AFTER_S, f64::max)
    }

    fn hide_context<I: Iterator<Item = Result<TrackPoint, Refusal>>>(
        &self,
        fixes: I,
    ) -> impl Iterator<Item = Result<TrackPoint, Refusal>> + use<I> {
        let shown_from = self.access.context_from;
        fixes.map(move |point| point.map(|point| if point.at >= shown_from { point } else { point.without_context() }))
    }

    /// The last fix at or before a time, with the places that the user was then in.
    pub fn location_at(&self, time: Time) -> Result<Option<Location>, Refusal> {
        let (store, space) = (&self.session.host().store, self.session.space.key);
        // The last stored fixes may be left out of the track, so this looks back an hour at a time.
        let mut until = time;
        let point = loop {
            let last = store.last_in_history::<TrackPoint>(space, self.user.key, self.access.from..=until);
            let Some(last) = last.map_err(unreadable)? else { return Ok(None) };
            let first = last.plus_seconds(-3600.0);
            if let Some(point) = self.track(first..=last).last().transpose()? {
                break point;
            } else if first <= self.access.from {
                return Ok(None);
            }
            until = first.plus_micros(-1);
        };
        let places = places_at(&self.visits(point.at..=point.at)?, point.at);
        Ok(Some(Location { places, fix: Some(point.fix()), at: point.at }))
    }

    /// The visits that overlap a range, in order of their end.
    pub fn visits(&self, times: RangeInclusive<Time>) -> Result<Vec<PastVisit>, Refusal> {
        let (catalog, viewer) = (&self.view.catalog, self.view.viewer());
        // Visits are filed by their end, so any later one may have begun in the range.
        let mut visits = Vec::new();
        for visit in self.entries::<PastVisit>(*times.start()..=Time::MAX.plus_micros(-1)) {
            visits.extend(Some(visit?).filter(|visit| visit.from <= *times.end()));
        }
        for (place, from) in self.position.iter().flat_map(|position| position.places.iter().zip(&position.entered_at))
        {
            // The position is older than what was read, so the visit may have ended meanwhile.
            let is_open =
                *from <= *times.end() && !visits.iter().any(|visit| (visit.place, visit.from) == (*place, *from));
            let place = catalog.places.get(*place).filter(|place| is_open && place.is_in_history_of(self.user.key));
            visits.extend(place.map(|place| PastVisit::new(place, false, *from, Time::MAX, false)));
        }
        visits.iter_mut().for_each(|visit| visit.from = visit.from.max(self.access.granted_at));
        visits.retain(|visit| visit.from <= *times.end() && catalog.knows_visited(viewer, &self.user, visit));
        Ok(visits)
    }
}

/// Leaves out each late fix that is a jump from the one before, unless the next confirms it.
fn without_spikes(
    fixes: impl Iterator<Item = Result<TrackPoint, Refusal>>,
) -> impl Iterator<Item = Result<TrackPoint, Refusal>> {
    let (mut fixes, mut last) = (fixes.peekable(), None::<TrackPoint>);
    let jumps = |from: &TrackPoint, to: &TrackPoint| is_jump((from.fix(), from.at), (to.fix(), to.at));
    std::iter::from_fn(move || {
        loop {
            let Ok(point) = fixes.peek()? else { return fixes.next() };
            let is_held = point.outcome == FixOutcome::Late && last.as_ref().is_some_and(|last| jumps(last, point));
            let point = fixes.next()?.ok()?;
            if !is_held || fixes.peek().is_some_and(|next| next.as_ref().is_ok_and(|next| !jumps(&point, next))) {
                last = Some(point.clone());
                return Some(Ok(point));
            }
        }
    })
}

/// The ids of the places whose visits hold the time, sorted. A visit ends with the first fix outside.
fn places_at(visits: &[PastVisit], time: Time) -> Vec<Id> {
    let holding =
        visits.iter().filter(|visit| visit.from <= time && (time < visit.to || (time == visit.to && visit.is_lost)));
    let mut places = Vec::from_iter(holding.map(|visit| visit.place_id.clone()));
    places.sort_unstable();
    places
}
