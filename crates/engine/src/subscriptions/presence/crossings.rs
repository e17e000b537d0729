//! `cross`: two fixes, both outside a place, whose straight line passes through its shape.

use waypost_model::{Body, PassingEvent, PlaceRow, SubscriptionKey, VisitsKind};

use super::{Presence, Subscription, details::notify_of};
use crate::{
    catalog::{Grantee, User},
    subscriptions::kind::Context,
    support::Relation,
    tracking::{Moved, is_on_level},
};

/// Fixes further apart in time than this say little of the way between them.
const MAX_GAP_S: f64 = 300.0;
/// Looking up more grantees than this takes longer than looking for crossings does.
const MAX_LOOKUPS: usize = 32;

fn wants_crossings(subscription: &Subscription) -> bool {
    matches!(subscription.record.kind, VisitsKind::Presence { cross: true, .. })
}

/// The subscriptions that want crossings, by grantee. It saves the search for a user whom none of them can see.
#[derive(Debug, Default)]
pub struct CrossingWatchers(Relation<Grantee, SubscriptionKey>);

impl CrossingWatchers {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, subscription: &Subscription) {
        if wants_crossings(subscription) {
            subscription.grantees().iter().for_each(|grantee| self.0.add(grantee.clone(), subscription.row.key));
        }
    }

    pub fn remove(&mut self, subscription: &Subscription) {
        subscription.grantees().iter().for_each(|grantee| self.0.remove(grantee, subscription.row.key));
    }

    fn any_may_see(&self, user: &User) -> bool {
        let watches = |(index, grantee)| index > MAX_LOOKUPS || self.0.count(&grantee) > 0;
        user.grantees().is_none_or(|grantees| grantees.enumerate().any(watches))
    }
}

impl Presence {
    pub(super) fn announce_crossings(&self, cx: &mut Context<'_>, moved: &Moved) {
        let (view, catalog) = (cx.view, cx.view.catalog());
        let (user, after) = (&catalog.users[moved.user], view.users[moved.user].position());
        let (Some((from, from_at)), Some(to)) = (moved.from, &after.current) else { return };
        if to.at >= from_at.plus_seconds(MAX_GAP_S) || !self.crossing_watchers.any_may_see(user) {
            return;
        }
        let is_crossed = |place: &PlaceRow| {
            let is_outside = |fix| {
                is_on_level(place, fix) && place.record.shape.as_ref().is_some_and(|shape| !shape.holds(fix.point()))
            };
            let was_visited = after.is_in(place.key) || moved.left.iter().any(|visit| visit.place == place.key);
            !was_visited && is_outside(from) && is_outside(to.fix)
        };
        // Without an `only_in` share, who sees the user's fix does not depend on where they are.
        let before = moved.only_in.as_ref().map_or(after, |only_in| &only_in.before);
        let shapes = view.rules.places().shapes();
        let on_the_way = shapes.meeting_line(from.point(), to.fix.point(), || view.rules.contacts_of(user.key));
        for place in on_the_way.into_iter().map(|key| &catalog.places[key]).filter(|place| is_crossed(place)) {
            for subscription in self.index.covering(user, place).filter(|each| wants_crossings(each)) {
                // A crossing reveals both fixes, so the watcher must have been allowed to see both.
                let watcher = view.viewer(subscription.row.user);
                if catalog.sees_fix(watcher, user, before) && catalog.sees_passing(watcher, user, place, after) {
                    notify_of(cx, subscription, (Some(user), place), 0, |included| {
                        let (user, place) = (user.id.clone(), place.id.clone());
                        Body::Passing { event: PassingEvent::Cross, user, place, occurred_at: to.at, included }
                    });
                }
            }
        }
    }
}
