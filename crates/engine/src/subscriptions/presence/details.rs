//! A presence subscription's `filter` and `include`.

use waypost_model::{Body, Included, PlaceRow, UserRow};

use super::Subscription;
use crate::{
    catalog::{Sight, WatchedUser},
    subscriptions::kind::Context,
};

/// Drafts an event unless the subscription's filter stops it. `body` is given what the notification includes.
/// `user` is needed only by a subscription that has details.
pub fn notify_of(
    cx: &mut Context<'_>,
    subscription: &Subscription,
    (user, place): (Option<&UserRow>, &PlaceRow),
    depth: u32,
    body: impl FnOnce(Option<Box<Included>>) -> Body,
) {
    let (view, row, record, mut included) = (cx.view, &subscription.row, &subscription.record, None);
    if let Some(user) = user.filter(|_| subscription.has_details()) {
        // An erased user has no state, and a hidden one is not in sight. The filter then has only their id and groups.
        let (catalog, watcher, state) = (view.catalog(), view.viewer(row.user), view.users.get(user.key));
        let position = state.map(|state| state.position());
        let sight = position.and_then(|position| catalog.sight(watcher, &catalog.users[user.key], position));
        let clock = position.and_then(|position| position.report_clock()).filter(|_| sight.is_some());
        let sight = sight.unwrap_or_else(|| Sight::of_hidden(watcher));
        let current = position.and_then(|position| position.current.as_ref());
        let mut watched = WatchedUser::new(catalog, user, &sight, state.map(|state| state.context()));
        if let Some(clock) = clock {
            let still_since = current.filter(|_| sight.is_whole).map(|current| current.anchor().since);
            watched = watched.timed(clock.time(view.now()), still_since, Some(clock.last_seen_at));
        }
        watched.place = Some(place);
        let (passes, steps) = record.filter.as_ref().map_or((true, 0), |filter| watched.passes(filter, watcher));
        view.meter().charge_watcher(row, steps);
        if !passes {
            return;
        }
        included = watched.included(record.include, current.map(|current| current.at));
    }
    cx.notify_watcher(row, body(included), Some(place), depth);
}
