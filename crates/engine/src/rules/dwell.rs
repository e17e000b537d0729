//! `dwell`: once a visit, `dwell_s` after the enter as its watcher saw it.

use waypost_model::{AppearanceRow, Body, Dwell, PassingEvent, PlaceKey, Row, RowKey, SubscriptionKey, Time, UserKey};

use super::sightings::Sighting;
use crate::{
    Space,
    state::{Due, PendingDwell},
};

impl Space {
    pub(crate) fn note_appearance(&mut self, row: AppearanceRow) {
        self.journal.put(Row::Appearance(row));
        self.index_appearance(row);
        if matches!(row.dwell, Some(Dwell::Counting { .. })) {
            let now = self.now;
            self.end_dwells(row.user, |dwell| is_of(dwell, row.subscription, row.place) && dwell.due.by_server <= now);
            self.arm_waits(row.user);
        }
    }

    pub(crate) fn index_appearance(&mut self, row: AppearanceRow) {
        let (Some(watch), Some(visitor)) = (self.watches.get_mut(row.subscription), self.visitors.get_mut(&row.user))
        else {
            return;
        };
        watch.appearances.insert((row.user, row.place), row);
        visitor.dwells.retain(|dwell| !is_of(dwell, row.subscription, row.place));
        if let (Some(Dwell::Counting { by_server, by_reports }), Some(dwell_s)) = (row.dwell, watch.dwell_s()) {
            let due = Due { by_server: by_server.plus_seconds(dwell_s), by_reports: by_reports.plus_seconds(dwell_s) };
            visitor.dwells.push(PendingDwell { watch: row.subscription, place: row.place, due });
        }
    }

    /// Returns from when the watcher saw the visit.
    pub(crate) fn forget_appearance(&mut self, watch: SubscriptionKey, user: UserKey, place: PlaceKey) -> Option<Time> {
        let row = self.watches.get_mut(watch)?.appearances.remove(&(user, place))?;
        self.journal.delete(RowKey::Appearance(watch, user, place));
        if let Some(visitor) = self.visitors.get_mut(&user) {
            visitor.dwells.retain(|dwell| !is_of(dwell, watch, place));
        }
        Some(row.at)
    }

    /// For a visit that a subscription saw before it was replaced, and that may now have another `dwell_s`, or a first.
    pub(crate) fn keep_counting(&mut self, sighting: &Sighting) {
        let Sighting { watch: subscription, user, visit, .. } = *sighting;
        let Some(watch) = self.watches.get(subscription) else { return };
        let row = watch.appearances.get(&(user, visit.place)).copied();
        if watch.dwell_s().is_some() {
            let at = row.map_or_else(|| watch.first_saw(visit), |row| row.at);
            let counting = Dwell::Counting { by_server: at.max(visit.order), by_reports: at };
            let dwell = row.and_then(|row| row.dwell).or(Some(counting));
            self.note_appearance(AppearanceRow { subscription, user, place: visit.place, at, dwell });
        } else if let Some(row) = row {
            self.index_appearance(row);
        }
    }

    pub(crate) fn end_dwells(&mut self, user: UserKey, is_due: impl Fn(&PendingDwell) -> bool) {
        let Some(visitor) = self.visitors.get_mut(&user) else { return };
        for dwell in visitor.dwells.extract_if(.., |dwell| is_due(dwell)).collect::<Vec<_>>() {
            self.announce_dwell(user, dwell);
        }
    }

    fn announce_dwell(&mut self, user: UserKey, dwell: PendingDwell) -> Option<()> {
        let watch = self.watches.get_mut(dwell.watch)?;
        let row = watch.appearances.get_mut(&(user, dwell.place))?;
        row.dwell = Some(Dwell::Done);
        self.journal.put(Row::Appearance(*row));
        let body = Body::Passing {
            event: PassingEvent::Dwell,
            user: self.catalog.users.get(user)?.id.clone(),
            place: self.catalog.places.get(dwell.place)?.id.clone(),
            occurred_at: dwell.due.by_reports,
        };
        let subscription = watch.row.clone();
        self.tell(subscription, body, Some(dwell.place), 0);
        Some(())
    }
}

fn is_of(dwell: &PendingDwell, watch: SubscriptionKey, place: PlaceKey) -> bool {
    (dwell.watch, dwell.place) == (watch, place)
}
