//! Presence: one enter and one exit for each visit that a watcher sees, and the cause of each.

use waypost_model::{
    AppearanceRow, Body, Cause, Dwell, PlaceKey, PresenceEvent, SubscriptionKey, Time, UserKey, Visit, VisitsKind,
};

use super::{
    sightings::{Sighting, difference},
    whereabouts::Occasion,
};
use crate::{Space, state::Watch};

impl Space {
    /// For a visit that has no appearance. Its own start could reveal time that the watcher was not shown.
    pub(crate) fn first_saw(&self, watch: &Watch, visit: Visit) -> Time {
        let subscribed = watch.row.created_at;
        if visit.order < subscribed { self.timeline().time_of(subscribed) } else { visit.entered_at }
    }

    /// For a new subscription, or a replacement: that keeps what the old one saw, and announces only what is new.
    pub(crate) fn start_presence(&mut self, key: SubscriptionKey, seen_before: Vec<Sighting>, replaced: Option<Watch>) {
        if let (Some(old), Some(new)) = (replaced, self.watches.get_mut(key)) {
            new.appearances = old.appearances;
        }
        let seen_now = self.sightings_by(key);
        let (no_longer_covered, newly_covered) = difference(seen_before, seen_now.clone());
        let (still_covered, _) = difference(seen_now, newly_covered.clone());
        for sighting in no_longer_covered {
            self.forget_appearance(key, sighting.user, sighting.visit.place);
        }
        for sighting in still_covered {
            self.keep_counting(&sighting);
        }
        for sighting in newly_covered {
            self.announce_enter(sighting, Occasion::at(self.now, Cause::Appeared));
        }
    }

    pub(crate) fn announce_enter(&mut self, sighting: Sighting, occasion: Occasion) {
        let order = self.journal.order();
        let Some(watch) = self.watches.get(sighting.watch) else { return };
        let Sighting { watch: subscription, user, visit, .. } = sighting;
        let is_new = visit.order == order;
        let Occasion { cause, occurred_at, counted_at, .. } =
            if is_new || occasion.is_own_move { occasion } else { Occasion::at(self.now, Cause::Appeared) };
        let dwell = watch.dwell_s().map(|_| Dwell::Counting { by_server: self.now, by_reports: counted_at });
        // A new subscription's own time stands for all that it finds, which saves a row for each.
        if dwell.is_some() || (!is_new && watch.row.created_at != order) {
            self.note_appearance(AppearanceRow { subscription, user, place: visit.place, at: occurred_at, dwell });
        }
        self.draft_presence(sighting, PresenceEvent::Enter, cause, occurred_at, None);
    }

    pub(crate) fn announce_exit(&mut self, sighting: Sighting, occasion: Occasion) {
        let Sighting { user, visit, .. } = sighting;
        let appeared_at = self.forget_appearance(sighting.watch, user, visit.place);
        let Some(watch) = self.watches.get(sighting.watch) else { return };
        if self.has_become_unknown(watch, visit.place) {
            return;
        }
        let Occasion { cause, occurred_at, .. } =
            if self.was_seen_leaving(watch, user, visit.place, occasion.is_own_move) {
                occasion
            } else {
                Occasion::at(self.now, Cause::Lost)
            };
        // A name that was dated by its arrival may be ended by a fix from before then.
        let occurred_at = if cause == Cause::Moved { occurred_at.max(visit.entered_at) } else { occurred_at };
        let is_for_service = self.watcher(watch).is_some_and(|watcher| watcher.is_service());
        // Silence is not time on site. For anyone but a service every loss ends so, or the duration would tell its reason.
        let ends_early = cause == Cause::Lost && !(is_for_service && occasion.is_gone);
        let last_report = occasion.last_seen_at.or(sighting.last_seen_at).filter(|_| ends_early);
        let ended_at = last_report.map_or(occurred_at, |time| time.min(occurred_at));
        let duration_us = ended_at.micros_since(appeared_at.unwrap_or_else(|| self.first_saw(watch, visit)));
        let last_seen_at = (cause == Cause::Lost && is_for_service).then_some(ended_at);
        self.draft_presence(sighting, PresenceEvent::Exit, cause, occurred_at, Some((duration_us, last_seen_at)));
    }

    /// Whether the visit really ended, with the user still in the watcher's sight.
    fn was_seen_leaving(&self, watch: &Watch, user: UserKey, place: PlaceKey, is_own_move: bool) -> bool {
        let (Some(watcher), Some(visitor), Some(user)) =
            (self.watcher(watch), self.visitors.get(&user), self.catalog.users.get(user))
        else {
            return false;
        };
        (is_own_move || !visitor.position.is_in(place)) && self.catalog.sees(watcher, user, &visitor.position)
    }

    /// `ending` is an exit's duration in microseconds, and its `last_seen_at`.
    fn draft_presence(
        &mut self,
        sighting: Sighting,
        event: PresenceEvent,
        cause: Cause,
        occurred_at: Time,
        ending: Option<(u64, Option<Time>)>,
    ) {
        let Some(watch) = self.watches.get(sighting.watch) else { return };
        if let (VisitsKind::Presence { enter: true, .. }, PresenceEvent::Enter)
        | (VisitsKind::Presence { exit: true, .. }, PresenceEvent::Exit) = (watch.record.kind, event)
        {
            let Sighting { user_id: user, place, visit, .. } = sighting;
            let (duration_us, last_seen_at) =
                ending.map_or((None, None), |(duration_us, seen)| (Some(duration_us), seen));
            let body =
                Body::Presence { event, user, place: place.id.clone(), cause, occurred_at, duration_us, last_seen_at };
            self.tell(watch.row.clone(), body, Some(&place), visit.depth);
        }
    }
}
