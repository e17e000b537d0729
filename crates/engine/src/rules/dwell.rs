//! `dwell`: once a visit, `dwell_s` after the enter as its watcher saw it.

use waypost_model::{AppearanceRow, Body, Dwell, PassingEvent, PlaceKey, Row, RowKey, SubscriptionKey, Time, UserKey};

use super::sightings::Sighting;
use crate::{
    Space,
    state::{Due, Timer},
};

impl Space {
    pub(crate) fn note_appearance(&mut self, row: AppearanceRow) {
        self.journal.put(Row::Appearance(row));
        self.index_appearance(row);
        let (user, key) = (row.user, (row.subscription, row.place));
        match self.visitors.get(&user).and_then(|visitor| visitor.dwells.get(&key)) {
            Some(due) if due.by_server <= self.now => _ = self.end_dwell(user, key),
            due => self.timers.set_no_later(due.map(|due| due.by_server), Timer::WaitEnds(user)),
        }
    }

    pub(crate) fn index_appearance(&mut self, row: AppearanceRow) {
        let (Some(watch), Some(visitor)) = (self.watches.get_mut(row.subscription), self.visitors.get_mut(&row.user))
        else {
            return;
        };
        watch.appearances.insert((row.user, row.place), row);
        visitor.dwells.remove(&(row.subscription, row.place));
        if let (Some(Dwell::Counting { by_server, by_reports }), Some(dwell_s)) = (row.dwell, watch.dwell_s()) {
            let due = Due { by_server: by_server.plus_seconds(dwell_s), by_reports: by_reports.plus_seconds(dwell_s) };
            visitor.dwells.insert((row.subscription, row.place), due);
        }
    }

    /// Returns from when the watcher saw the visit.
    pub(crate) fn forget_appearance(&mut self, watch: SubscriptionKey, user: UserKey, place: PlaceKey) -> Option<Time> {
        let row = self.watches.get_mut(watch)?.appearances.remove(&(user, place))?;
        self.journal.delete(RowKey::Appearance(watch, user, place));
        if let Some(visitor) = self.visitors.get_mut(&user) {
            visitor.dwells.remove(&(watch, place));
        }
        Some(row.at)
    }

    /// For a visit that a subscription saw before it was replaced, and that may now have another `dwell_s`, or a first.
    pub(crate) fn keep_counting(&mut self, sighting: &Sighting) {
        let Sighting { watch: subscription, user, visit, .. } = *sighting;
        let Some(watch) = self.watches.get(subscription) else { return };
        let row = watch.appearances.get(&(user, visit.place)).copied();
        if watch.dwell_s().is_some() {
            let at = row.map_or_else(|| self.first_saw(watch, visit), |row| row.at);
            let counting = Dwell::Counting { by_server: at.max(self.timeline().time_of(visit.order)), by_reports: at };
            let dwell = row.and_then(|row| row.dwell).or(Some(counting));
            self.note_appearance(AppearanceRow { subscription, user, place: visit.place, at, dwell });
        } else if let Some(row) = row {
            self.index_appearance(row);
        }
    }

    pub(crate) fn end_dwells(&mut self, user: UserKey, is_due: impl Fn(Due) -> bool) {
        let dwells = self.visitors.get(&user).into_iter().flat_map(|visitor| &visitor.dwells);
        for key in dwells.filter(|(_, due)| is_due(**due)).map(|(key, _)| *key).collect::<Vec<_>>() {
            self.end_dwell(user, key);
        }
    }

    fn end_dwell(&mut self, user: UserKey, (watch, place): (SubscriptionKey, PlaceKey)) -> Option<()> {
        let occurred_at = self.visitors.get_mut(&user)?.dwells.remove(&(watch, place))?.by_reports;
        let watch = self.watches.get_mut(watch)?;
        let row = watch.appearances.get_mut(&(user, place))?;
        row.dwell = Some(Dwell::Done);
        self.journal.put(Row::Appearance(*row));
        let (subscription, place) = (watch.row.clone(), self.catalog.places.get(place)?.clone());
        let user = self.catalog.users.get(user)?.id.clone();
        let body = Body::Passing { event: PassingEvent::Dwell, user, place: place.id.clone(), occurred_at };
        self.tell(subscription, body, Some(&place), 0);
        Some(())
    }
}
