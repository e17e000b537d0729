//! What is matched only once, when it first becomes live, wherever the subscribers are: a broadcast, and for
//! subscriptions with `from`, a publication that waits somewhere.

use std::{cell::LazyCell, sync::Arc};

use waypost_filter::index::warm;
use waypost_model::{SubscriptionKey, UserKey};

use super::{
    Content, Subscription,
    checks::{SUBSCRIPTION_STEPS, touch_steps},
    filter_index::Listed,
    on_publish::deliveries_in,
};
use crate::{
    budgets::steps_for,
    catalog::{FilterInputs, Publication, Viewer},
    subscriptions::kind::{Context, View},
};

/// A test of two areas that takes no more steps than this is not charged, since opening an account takes about as long.
const UNCOUNTED_STEPS: u64 = 5000;
/// The extra steps that a member is guaranteed for testing their `from` areas against a publication's shape.
const FROM_AREA_STEPS: u64 = 400_000;

/// A subscription that receives and matches a new publication.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    pub user: UserKey,
    pub subscription: SubscriptionKey,
    /// The index of the publication's delivery place in which it does.
    place: usize,
}

impl Content {
    pub(super) fn broadcast(&self, cx: &mut Context<'_>, publication: &Arc<Publication>) {
        let (catalog, matches) = (cx.view.catalog(), self.match_once(cx.view, publication));
        if matches.is_empty() {
            return;
        }
        let places = catalog.delivery_places(publication);
        let deliveries = deliveries_in(catalog, publication, &places);
        for Match { user, subscription, place } in matches {
            cx.outbox.push(self.indexed(user, subscription).draft(deliveries[place].clone(), places[place]));
        }
    }

    fn indexed(&self, user: UserKey, key: SubscriptionKey) -> &Subscription {
        self.subscribers[&user].subscription(key).expect("the filter index lists only running subscriptions")
    }

    /// The subscriptions that would get a publication if it first became live now, apart from those where it waits.
    pub fn match_once(&self, view: View<'_>, publication: &Publication) -> Vec<Match> {
        let (catalog, meter, record) = (view.catalog(), view.meter(), &publication.record);
        if record.topics.is_empty() || !catalog.is_live(publication, view.now()) {
            return Vec::new();
        }
        let anyone = FilterInputs::new(catalog, Viewer::Administrator).about(publication);
        let mut groups = self.filters.search(catalog, publication);
        let steps = steps_for(publication) + if record.is_broadcast() { 0 } else { FROM_AREA_STEPS };
        // Of the subscribers who share a selection, the first who has the steps pays for evaluating it.
        let fits = |listed: &Listed, selection| {
            let open = (!listed.is_shared).then(|| meter.open(listed.user, steps)).flatten();
            let inputs = anyone.charged_to(open.as_ref().map(|open| &open.account));
            let fits = inputs.affords(SUBSCRIPTION_STEPS).then(|| inputs.surely_fits(selection)).flatten();
            meter.close(open);
            fits
        };
        groups.retain(|found| {
            found.is_certain || found.value.listed().find_map(|each| fits(each, &found.value.selection)) == Some(true)
        });
        let all_listed = || groups.iter().flat_map(|found| found.value.listed());
        warm(all_listed().filter_map(|listed| Some(listed.area.as_ref()?.vertex_count())));

        // When neither side has a condition on the reader, no check is left that needs the reader's record.
        let is_unconditional =
            catalog.is_for_everyone(publication) && record.when.is_none() && record.places.is_empty();
        let places = LazyCell::new(|| catalog.delivery_places(publication));
        let check_in_full = |user, key| {
            let (subscription, open) = (self.indexed(user, key), meter.open(user, steps));
            let inputs = view.inputs_for(user).about(publication).charged_to(subscription.payer(open.as_ref()));
            let first_match = || subscription.first_match(inputs, view.users[user].position(), &places, view.now());
            let place = inputs.affords(SUBSCRIPTION_STEPS).then(first_match).flatten();
            meter.close(open);
            place
        };
        let mut matches = Vec::with_capacity(groups.len());
        all_listed().filter(|listed| view.inbox.strangers.allows(view.rules, view.command, listed.user)).for_each(
            |listed| {
                let (user, subscription) = (listed.user, listed.subscription);
                let place = match (is_unconditional && listed.is_unconditional, &listed.area, &record.area) {
                    (true, None, None) => Some(0),
                    (true, Some(from), Some(area)) if touch_steps(from, area) <= UNCOUNTED_STEPS => {
                        from.touches(area).then_some(0)
                    }
                    _ => check_in_full(user, subscription),
                };
                matches.extend(place.map(|place| Match { user, subscription, place }));
            },
        );
        matches
    }
}
