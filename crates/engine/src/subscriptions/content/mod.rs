//! Content: a subscriber gets each matching publication the first moment that it matches.
//!
//! A publication with places or an area *waits* there. It is matched when a subscriber arrives (`on_arrival`), and when
//! it becomes live (`on_publish`), and comes once for each stay (`deduplication`). A publication with neither is a
//! broadcast, and is matched once (`broadcast`). A standing publication has rules of its own (`standing`).

mod broadcast;
mod checks;
mod deduplication;
mod explain;
mod filter_index;
mod index_axes;
mod match_cache;
mod nearby;
mod on_arrival;
mod on_publish;
mod schedules;
mod selections;
mod standing;
mod subscription;

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{DeliveredRow, Reads, Selection, SubscriptionKey, SubscriptionKind, SubscriptionRow, UserKey};

pub use self::{broadcast::Match, standing::Told, subscription::PlaceOrArea};
use self::{
    filter_index::FilterIndex,
    match_cache::MatchCache,
    nearby::NearbyIndex,
    on_arrival::{Arrivals, Recheck},
    selections::Selections,
    subscription::{Subscriber, Subscription},
};
use super::kind::{Context, Event, Kind, View, VisibilityChange};
use crate::{
    support::Relation,
    tracking::{Deliveries, Due, Moved},
};

#[derive(Debug, Default)]
pub struct Content {
    /// The users who have a content subscription, their own or a shared one.
    subscribers: HashMap<UserKey, Subscriber>,
    selections: Selections,
    filters: FilterIndex,
    matches: MatchCache,
    nearby: NearbyIndex,
    pub told: Told,
    /// The subscriptions that read `pub.places` or `source.places`, so that a share or a place can change a match.
    reading_visibility: Relation<UserKey, SubscriptionKey>,
}

impl Kind for Content {
    type Record = Arc<Selection>;
    type Seen = ();

    fn start(&mut self, cx: &mut Context<'_>, row: &Arc<SubscriptionRow>, selection: &Arc<Selection>) {
        self.unindex(row.user, row.key);
        self.restore(cx.view, row, selection);
        self.refresh_nearby(cx.view, row.user);
        self.end_stays(cx, row.user);
        self.match_again(cx, row.user, Recheck::Subscribed(row.key));
        self.arm_schedules(cx, row.user);
    }

    fn restore(&mut self, view: View<'_>, row: &Arc<SubscriptionRow>, selection: &Arc<Selection>) {
        let subscription = Subscription::new(row.clone(), selection, &mut self.selections);
        self.filters.add(&subscription, !subscription.is_shared() && view.catalog().is_member(row.user));
        self.nearby.add(&subscription);
        if subscription.reads.contains(Reads::SIGHT) {
            self.reading_visibility.add(row.user, row.key);
        }
        self.subscribers.entry(row.user).or_insert_with(|| Subscriber::new(row.user)).insert(subscription);
    }

    fn stop(&mut self, cx: &mut Context<'_>, user: UserKey, key: SubscriptionKey) {
        if self.unindex(user, key) {
            self.end_stays(cx, user);
            if self.subscribers[&user].subscriptions.is_empty() {
                self.subscribers.remove(&user);
            }
        }
    }

    #[inline]
    fn handle(&mut self, cx: &mut Context<'_>, event: Event<'_>) {
        match event {
            _ if self.subscribers.is_empty() => {}
            Event::Moved(moved) => {
                let mut changed = Reads::empty();
                changed.set(Reads::CONTEXT, moved.has_new_context);
                changed.set(Reads::WHEREABOUTS, moved.changes_visits());
                self.match_after_move(cx, moved, Recheck::Reading(changed));
            }
            Event::Relocated(moved) => self.match_after_move(cx, moved, Recheck::All),
            Event::ContextChanged(user) => self.match_again(cx, user, Recheck::Reading(Reads::CONTEXT)),
            Event::Heard(_) | Event::UserAdded(_) => {}
            Event::UserEdited(user) => self.match_again(cx, user, Recheck::All),
            Event::PublicationMoved { publication, user, has_area } => {
                if has_area {
                    self.refresh_nearby(cx.view, user);
                }
                self.move_stay(cx, user, publication);
            }
            Event::PublicationLive { publication, .. } if publication.is_standing() => {
                self.offer_to_all(cx, publication)
            }
            Event::PublicationLive { publication, is_first_time } => {
                self.deliver_to_those_present(cx, publication);
                if is_first_time {
                    self.broadcast(cx, publication);
                }
            }
            Event::ScheduleDue(user) => {
                self.match_again(cx, user, Recheck::All);
                self.arm_schedules(cx, user);
            }
            Event::ScheduleUncertain(user) => self.recheck_schedules_now(cx, user),
            Event::Restored => {
                for user in Vec::from_iter(self.subscribers.keys().copied()) {
                    self.refresh_nearby(cx.view, user);
                }
            }
            Event::Redated { .. } | Event::UserErased(_) | Event::ClockCorrected(_) => {}
        }
    }

    fn before_change(&self, _: View<'_>, _: VisibilityChange<'_>) {}

    fn after_change(&mut self, cx: &mut Context<'_>, change: VisibilityChange<'_>, (): ()) {
        match change {
            VisibilityChange::Shares(author) => self.recheck_visibility(cx, Some(author)),
            VisibilityChange::Places(_) => self.recheck_visibility(cx, None),
            // `Event::UserEdited` follows, and matches everything again.
            VisibilityChange::Access(_) => {}
        }
    }

    fn waits(&self, _: UserKey) -> impl Iterator<Item = Due> {
        std::iter::empty()
    }

    fn end_waits(&mut self, _: &mut Context<'_>, _: UserKey, _: impl Fn(Due) -> bool) {}
}

impl Deliveries for Content {
    fn of_subscriber(&self, user: UserKey) -> Option<&[DeliveredRow]> {
        self.subscribers.get(&user).map(|subscriber| &subscriber.delivered[..])
    }
}

impl Content {
    /// Makes a content subscription's row point to the one copy of its selection that equal subscriptions share.
    pub fn share_selection(&self, row: &mut SubscriptionRow) {
        if let SubscriptionKind::Content(selection) = &mut row.record.kind {
            *selection = self.selections.shared(selection);
        }
    }

    /// The user's running subscription with this key, which may be their copy of a shared one.
    pub fn row(&self, user: UserKey, key: SubscriptionKey) -> Option<&SubscriptionRow> {
        Some(&self.subscribers.get(&user)?.subscription(key)?.row)
    }

    /// The rows must come in order of slot.
    pub fn restore_delivered(&mut self, row: DeliveredRow) {
        self.subscribers.entry(row.user).or_insert_with(|| Subscriber::new(row.user)).delivered.push(row);
    }

    /// Loads the user's entry into the processor's cache. Returns whether they have one.
    pub fn prefetch(&self, user: UserKey) -> bool {
        std::hint::black_box(self.subscribers.get(&user).map(|each| each.subscriptions.len() + each.delivered.len()))
            .is_some()
    }

    fn match_after_move(&mut self, cx: &mut Context<'_>, moved: &Moved, recheck: Recheck) {
        let nearby = self.refresh_nearby(cx.view, moved.user);
        if moved.has_left || nearby.has_left {
            self.end_stays(cx, moved.user);
        }
        for &place in moved.only_in.iter().flat_map(|only_in| &only_in.newly_shown) {
            self.count_earlier_deliveries(cx, moved.user, place);
        }
        let arrivals = Arrivals { visits: &moved.entered, areas: &moved.entered_areas, nearby: nearby.entered };
        self.match_waiting(cx, moved.user, &arrivals, recheck);
    }

    /// Takes a subscription out of every index, and leaves its stays. Returns whether it was running.
    fn unindex(&mut self, user: UserKey, key: SubscriptionKey) -> bool {
        let Some(subscriber) = self.subscribers.get_mut(&user) else { return false };
        let Some(subscription) = subscriber.remove(key) else { return false };
        self.filters.remove(&subscription);
        self.selections.leave(&subscription.selection);
        self.selections.leave(&subscription.unbounded.1);
        self.reading_visibility.remove(&user, key);
        self.nearby.remove(&subscription, subscriber);
        true
    }
}
