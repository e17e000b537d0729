//! Presence: one `enter` and one `exit` for each visit that a watcher sees, and `dwell` and `cross`.

mod appearances;
mod crossings;
mod details;
mod events;

use std::{collections::BTreeMap, sync::Arc};

use foldhash::HashMap;
use waypost_model::{AppearanceRow, Cause, PlaceKey, SubscriptionKey, SubscriptionRow, UserKey, VisitsRecord};

use self::crossings::CrossingWatchers;
use super::{
    kind::{Context, Event, Kind, View, VisibilityChange},
    visits::{Difference, SeenVisit, VisitIndex, VisitSubscription},
};
use crate::tracking::{Due, Trigger};

/// A subscription's own view of the visits that have a dwell, or that came into sight when they were under way.
type Appearances = HashMap<(UserKey, PlaceKey), AppearanceRow>;
type Subscription = VisitSubscription<Appearances>;

#[derive(Debug, Default)]
pub struct Presence {
    index: VisitIndex<Appearances>,
    /// The dwells that are counting, by the user who is visiting. They follow from the appearances.
    dwells: HashMap<UserKey, BTreeMap<(SubscriptionKey, PlaceKey), Due>>,
    crossing_watchers: CrossingWatchers,
}

impl Kind for Presence {
    type Record = VisitsRecord;
    type Seen = Vec<SeenVisit>;

    fn start(&mut self, cx: &mut Context<'_>, row: &Arc<SubscriptionRow>, record: &VisitsRecord) {
        let replaced = self.remove(row.key);
        let seen_before = replaced.as_ref().map(|old| old.seen_visits(cx.view)).unwrap_or_default();
        self.restore(cx.view, row, record);
        self.index[row.key].state = replaced.map(|old| old.state).unwrap_or_default();

        let seen_now = self.index[row.key].seen_visits(cx.view);
        let Difference { ended, begun } = Difference::between(seen_before, seen_now.clone());
        let still_seen = Difference::between(seen_now, begun.clone()).ended;
        for seen in ended {
            self.forget_appearance(cx.tx, row.key, seen.user, seen.visit.place);
        }
        for seen in still_seen {
            self.keep_counting(cx, &seen);
        }
        for seen in begun {
            self.announce_enter(cx, seen, Trigger::at(cx.view.now(), Cause::Appeared), false);
        }
    }

    fn restore(&mut self, view: View<'_>, row: &Arc<SubscriptionRow>, record: &VisitsRecord) {
        let subscription = Subscription::new(row, record, &view.catalog().users[row.user], Appearances::default());
        self.crossing_watchers.add(&subscription);
        self.index.insert(subscription);
    }

    fn stop(&mut self, cx: &mut Context<'_>, _: UserKey, key: SubscriptionKey) {
        let appearances = self.index.get(key).into_iter().flat_map(|each| each.state.keys().copied());
        for (user, place) in Vec::from_iter(appearances) {
            self.forget_appearance(cx.tx, key, user, place);
        }
        self.remove(key);
    }

    #[inline]
    fn handle(&mut self, cx: &mut Context<'_>, event: Event<'_>) {
        match event {
            Event::Moved(moved) => {
                if let Some(difference) = self.index.difference_by_move(cx.view, moved) {
                    self.announce(cx, difference, moved.trigger, moved.only_in.is_some());
                }
                if !self.crossing_watchers.is_empty() {
                    self.announce_crossings(cx, moved);
                }
            }
            Event::Redated { user, micros } => self.redate_appearances(cx, user, micros),
            Event::ClockCorrected(correction) => self.correct_appearances(cx.tx, correction),
            // These two come within a change of places, which `after_change` announces as a whole.
            Event::Relocated(_) | Event::UserErased(_) => {}
            Event::ContextChanged(_)
            | Event::Heard(_)
            | Event::UserAdded(_)
            | Event::UserEdited(_)
            | Event::PublicationMoved { .. }
            | Event::PublicationLive { .. }
            | Event::ScheduleDue(_)
            | Event::ScheduleUncertain(_)
            | Event::Restored => {}
        }
    }

    fn before_change(&self, view: View<'_>, change: VisibilityChange<'_>) -> Self::Seen {
        self.index.seen_around(view, change)
    }

    fn after_change(&mut self, cx: &mut Context<'_>, change: VisibilityChange<'_>, seen: Self::Seen) {
        // The owner's grantees change with their role and groups, so their subscriptions are filed again.
        let own = match change {
            VisibilityChange::Access(owner) => Some(&cx.view.catalog().users[owner].subscriptions),
            VisibilityChange::Shares(_) | VisibilityChange::Places(_) => None,
        };
        let own = || own.into_iter().flat_map(|rows| rows.values().map(|row| row.key));
        own().filter_map(|key| self.index.get(key)).for_each(|each| self.crossing_watchers.remove(each));
        let difference = self.index.difference_by_change(cx.view, change, seen);
        own().filter_map(|key| self.index.get(key)).for_each(|each| self.crossing_watchers.add(each));

        let cause = if matches!(change, VisibilityChange::Places(_)) { Cause::PlaceChanged } else { Cause::Lost };
        self.announce(cx, difference, Trigger::at(cx.view.now(), cause), false);
    }

    fn waits(&self, user: UserKey) -> impl Iterator<Item = Due> {
        self.dwells.get(&user).into_iter().flat_map(|dwells| dwells.values().copied())
    }

    fn end_waits(&mut self, cx: &mut Context<'_>, user: UserKey, ends: impl Fn(Due) -> bool) {
        let dwells = self.dwells.get(&user).into_iter().flatten();
        for (key, place) in Vec::from_iter(dwells.filter(|(_, due)| ends(**due)).map(|(key, _)| *key)) {
            self.end_dwell(cx, key, user, place);
        }
    }
}

impl Presence {
    #[cfg(test)]
    pub(super) fn index(&self) -> &VisitIndex<Appearances> {
        &self.index
    }

    fn remove(&mut self, key: SubscriptionKey) -> Option<Subscription> {
        self.index.remove(key).inspect(|subscription| self.crossing_watchers.remove(subscription))
    }
}
