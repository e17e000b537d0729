//! Occupancy: `reached` and `dropped`, when the number of people that a watcher sees in a place crosses `at_least`.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{
    Body, OccupancyEvent, PlaceKey, PlaceRow, SubscriptionKey, SubscriptionRow, UserKey, VisitsKind, VisitsRecord,
};

use super::{
    kind::{Context, Event, Kind, View, VisibilityChange},
    visits::{Difference, SEEN_VISIT_STEPS, SeenVisit, VisitIndex, VisitSubscription},
};
use crate::tracking::Due;

/// How many people a subscription sees in each place. Counts are not stored, since they follow from positions and
/// shares.
type Counts = HashMap<PlaceKey, u64>;
type Subscription = VisitSubscription<Counts>;

#[derive(Debug, Default)]
pub struct Occupancy {
    index: VisitIndex<Counts>,
}

impl Kind for Occupancy {
    type Record = VisitsRecord;
    type Seen = Vec<SeenVisit>;

    fn start(&mut self, cx: &mut Context<'_>, row: &Arc<SubscriptionRow>, record: &VisitsRecord) {
        let replaced = self.index.remove(row.key);
        self.restore(cx.view, row, record);
        let subscription = &mut self.index[row.key];
        for seen in subscription.seen_visits(cx.view) {
            *subscription.state.entry(seen.visit.place).or_default() += 1;
        }
        for &place in subscription.state.keys() {
            if is_reached(subscription, place) && !replaced.as_ref().is_some_and(|old| is_reached(old, place)) {
                notify(cx, subscription, OccupancyEvent::Reached, &cx.view.catalog().places[place]);
            }
        }
    }

    fn restore(&mut self, view: View<'_>, row: &Arc<SubscriptionRow>, record: &VisitsRecord) {
        self.index.insert(Subscription::new(row, record, &view.catalog().users[row.user], Counts::default()));
    }

    fn stop(&mut self, _: &mut Context<'_>, _: UserKey, key: SubscriptionKey) {
        self.index.remove(key);
    }

    #[inline]
    fn handle(&mut self, cx: &mut Context<'_>, event: Event<'_>) {
        match event {
            Event::Moved(moved) => {
                if let Some(difference) = self.index.difference_by_move(cx.view, moved) {
                    self.update_counts(cx, difference);
                }
            }
            Event::Restored => self.count_all(cx.view),
            // These two come within a change of places, which `after_change` counts as a whole.
            Event::Relocated(_) | Event::UserErased(_) => {}
            Event::ContextChanged(_)
            | Event::Redated { .. }
            | Event::Heard(_)
            | Event::UserAdded(_)
            | Event::UserEdited(_)
            | Event::PublicationMoved { .. }
            | Event::PublicationLive { .. }
            | Event::ScheduleDue(_)
            | Event::ScheduleUncertain(_)
            | Event::ClockCorrected(_) => {}
        }
    }

    fn before_change(&self, view: View<'_>, change: VisibilityChange<'_>) -> Self::Seen {
        self.index.seen_around(view, change)
    }

    fn after_change(&mut self, cx: &mut Context<'_>, change: VisibilityChange<'_>, seen: Self::Seen) {
        let difference = self.index.difference_by_change(cx.view, change, seen);
        self.update_counts(cx, difference);
    }

    fn waits(&self, _: UserKey) -> impl Iterator<Item = Due> {
        std::iter::empty()
    }

    fn end_waits(&mut self, _: &mut Context<'_>, _: UserKey, _: impl Fn(Due) -> bool) {}
}

impl Occupancy {
    /// It sums a command's changes first, so that one person leaving as another comes is no event.
    fn update_counts(&mut self, cx: &mut Context<'_>, Difference { ended, begun }: Difference) {
        let mut changes = HashMap::default();
        for (seen, change) in ended.into_iter().map(|seen| (seen, -1)).chain(begun.into_iter().map(|seen| (seen, 1))) {
            cx.view.meter().charge_watcher(&self.index[seen.subscription].row, SEEN_VISIT_STEPS);
            changes.entry((seen.subscription, seen.visit.place)).or_insert((seen.place, 0)).1 += change;
        }
        for ((key, _), (place, change)) in changes {
            let subscription = &mut self.index[key];
            let was_reached = is_reached(subscription, place.key);
            let count = subscription.state.remove(&place.key).unwrap_or(0).saturating_add_signed(change);
            if count > 0 {
                subscription.state.insert(place.key, count);
            }
            match (was_reached, is_reached(subscription, place.key)) {
                (false, true) => notify(cx, subscription, OccupancyEvent::Reached, &place),
                (true, false) => notify(cx, subscription, OccupancyEvent::Dropped, &place),
                _ => {}
            }
        }
    }

    /// It goes user by user, so that the index finds the subscriptions.
    fn count_all(&mut self, view: View<'_>) {
        if self.index.is_empty() {
            return;
        }
        for position in view.users.positions() {
            for seen in self.index.seen_among(view, position, &position.visits) {
                *self.index[seen.subscription].state.entry(seen.visit.place).or_default() += 1;
            }
        }
    }
}

fn count_in(subscription: &Subscription, place: PlaceKey) -> u64 {
    subscription.state.get(&place).copied().unwrap_or(0)
}

fn is_reached(subscription: &Subscription, place: PlaceKey) -> bool {
    matches!(subscription.record.kind, VisitsKind::Occupancy { at_least, .. } if count_in(subscription, place) >= at_least)
}

fn notify(cx: &mut Context<'_>, subscription: &Subscription, event: OccupancyEvent, place: &PlaceRow) {
    if let (VisitsKind::Occupancy { reached: true, .. }, OccupancyEvent::Reached)
    | (VisitsKind::Occupancy { dropped: true, .. }, OccupancyEvent::Dropped) = (subscription.record.kind, event)
        && subscription.may_name(cx.view, place.key)
    {
        let body = Body::Occupancy { event, place: place.id.clone(), count: count_in(subscription, place.key) };
        cx.notify_watcher(&subscription.row, body, Some(place), 0);
    }
}
