//! Presence: one enter and one exit for each visit that a watcher sees, and the cause of each.

use std::sync::Arc;

use waypost_model::{
    AppearanceRow, Body, Cause, PlaceKey, PresenceEvent, Row, RowKey, SubscriptionKey, Time, UserKey, WatchKind,
};

use super::{Draft, sightings::Sighting};
use crate::{Space, state::Watch};

impl Space {
    pub(crate) fn announce_enter(&mut self, sighting: Sighting, cause: Cause) {
        let order = self.journal.order();
        let Some(watch) = self.watches.get_mut(sighting.watch) else { return };
        let Sighting { watch: subscription, user, visit, .. } = sighting;
        let (cause, occurred_at) =
            if visit.order == order { (cause, visit.entered_at) } else { (Cause::Appeared, self.now) };
        // A new subscription's own time stands for all that it finds, which saves a row for each.
        if cause == Cause::Appeared && watch.row.created_at != order {
            watch.appearances.insert((user, visit.place), self.now);
            self.journal.put(Row::Appearance(AppearanceRow { subscription, user, place: visit.place, at: self.now }));
        }
        self.draft_presence(sighting, PresenceEvent::Enter, cause, occurred_at, None);
    }

    pub(crate) fn announce_exit(&mut self, sighting: Sighting, cause: Cause) {
        let Sighting { user, visit, .. } = sighting;
        let appeared_at = self.forget_appearance(sighting.watch, user, visit.place);
        let Some(watch) = self.watches.get(sighting.watch) else { return };
        if self.has_become_unknown(watch, visit.place) {
            return;
        }
        let cause = if self.was_seen_leaving(watch, user, visit.place) { cause } else { Cause::Lost };
        let reported_at = self.visitors.get(&user).and_then(|visitor| visitor.position.reported_at);
        let occurred_at = reported_at.filter(|_| cause == Cause::Moved).unwrap_or(self.now);
        // Counting from the visit's own start would reveal time that the watcher was not shown.
        let subscribed = watch.row.created_at;
        let seen_from = appeared_at.unwrap_or(if visit.order < subscribed { subscribed } else { visit.entered_at });
        let duration_us = occurred_at.micros_since(seen_from);
        self.draft_presence(sighting, PresenceEvent::Exit, cause, occurred_at, Some(duration_us));
    }

    /// Whether the visit really ended, with the user still in the watcher's sight.
    fn was_seen_leaving(&self, watch: &Watch, user: UserKey, place: PlaceKey) -> bool {
        let (Some(watcher), Some(visitor), Some(user)) =
            (self.watcher(watch), self.visitors.get(&user), self.catalog.users.get(user))
        else {
            return false;
        };
        !visitor.is_in(place) && self.catalog.sees(watcher, user, visitor.places())
    }

    pub(crate) fn forget_appearance(&mut self, watch: SubscriptionKey, user: UserKey, place: PlaceKey) -> Option<Time> {
        let at = self.watches.get_mut(watch)?.appearances.remove(&(user, place))?;
        self.journal.delete(RowKey::Appearance(watch, user, place));
        Some(at)
    }

    fn draft_presence(
        &mut self,
        sighting: Sighting,
        event: PresenceEvent,
        cause: Cause,
        occurred_at: Time,
        duration_us: Option<u64>,
    ) {
        let Some(watch) = self.watches.get(sighting.watch).filter(|watch| watch.is_active(self.now)) else { return };
        if let (WatchKind::Presence { enter: true, .. }, PresenceEvent::Enter)
        | (WatchKind::Presence { exit: true, .. }, PresenceEvent::Exit) = (watch.record.kind, event)
        {
            let Sighting { user_id: user, place_id: place, visit, .. } = sighting;
            let body = Body::Presence { event, user, place, cause, occurred_at, duration_us };
            self.drafts.push(Draft::to(&watch.row, Arc::new(body), visit.depth));
        }
    }
}
