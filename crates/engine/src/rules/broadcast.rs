//! What is matched once, when it first becomes live, wherever the subscribers are: a broadcast, and for subscriptions
//! with `from`, a publication that waits somewhere.

use std::{cell::LazyCell, sync::Arc};

use waypost_filter::index::warm;
use waypost_model::{SubscriptionKey, UserKey};

use super::{
    budgets::{LISTENER_STEPS, steps_for},
    delivery::draft,
    matching::touch_steps,
};
use crate::{
    Publication, Space, Viewer,
    catalog::FilterInputs,
    state::{Delivery, Subscriber},
};

/// Finding a subscriber's account takes about as long.
const UNCOUNTED_STEPS: u64 = 5000;
/// What a member is sure of besides, for holding their `from` areas against a publication's shape.
const FROM_AREA_STEPS: u64 = 400_000;

/// A subscription that hears and matches a new publication.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    pub user: UserKey,
    pub subscription: SubscriptionKey,
    /// Which of the publication's venues it hears it in.
    venue: usize,
}

impl Space {
    pub(crate) fn broadcast(&mut self, publication: &Arc<Publication>) {
        let matches = self.match_once(publication);
        if matches.is_empty() {
            return;
        }
        let venues = Delivery::in_each_venue(&self.catalog, publication);
        self.drafts.extend(matches.into_iter().filter_map(|found| {
            let (venue, delivery) = venues.get(found.venue)?;
            Some(draft(self.visitors.get(&found.user)?.listener(found.subscription)?, delivery.clone(), *venue))
        }));
    }

    /// Whom a publication would go to if it first became live now, apart from those who are where it waits.
    pub fn match_once(&self, publication: &Publication) -> Vec<Match> {
        let record = &publication.record;
        if record.topics.is_empty() || !self.catalog.is_live(publication, self.now) {
            return Vec::new();
        }
        let anyone = FilterInputs::new(&self.catalog, Viewer::Administrator).about(publication);
        let mut interests = self.interests.search(&self.catalog, publication);
        let steps = steps_for(publication) + if record.is_broadcast() { 0 } else { FROM_AREA_STEPS };
        // Of those who share a selection, the first who has the steps pays for it.
        let fits = |subscriber: &Subscriber, selection| {
            let open = (!subscriber.is_shared).then(|| self.open_account(subscriber.user, steps)).flatten();
            let inputs = anyone.charged_to(open.as_ref().map(|open| &open.account));
            let fits = inputs.affords(LISTENER_STEPS).then(|| inputs.surely_fits(selection)).flatten();
            self.close_account(open);
            fits
        };
        interests.retain(|found| {
            found.is_certain
                || found.value.subscribers().find_map(|each| fits(each, &found.value.selection)) == Some(true)
        });
        let subscribers = || interests.iter().flat_map(|found| found.value.subscribers());
        warm(subscribers().filter_map(|subscriber| Some(subscriber.area.as_ref()?.vertex_count())));

        // When neither side has a condition on the reader, no check is left that needs a look at them.
        let is_unconditional = record.audience.is_everyone() && record.when.is_none() && record.places.is_empty();
        let venues = LazyCell::new(|| self.catalog.venues(publication).into_iter().zip(0..).collect::<Vec<_>>());
        let in_full = |user, subscription| {
            let (inputs, visitor) = (self.scene_of(user)?.about(publication), self.visitors.get(&user)?);
            let (listener, open) = (visitor.listener(subscription)?, self.open_account(user, steps));
            let inputs = inputs.paid_by(listener, open.as_ref());
            let found = inputs
                .affords(LISTENER_STEPS)
                .then(|| inputs.first_match(listener, &visitor.position, &venues, self.now));
            let venue = found.flatten().map(|(_, venue)| *venue);
            self.close_account(open);
            venue
        };
        let mut matches = Vec::with_capacity(interests.len());
        subscribers().filter(|subscriber| self.may_offer_to(subscriber.user)).for_each(|subscriber| {
            let (user, subscription) = (subscriber.user, subscriber.subscription);
            let venue = match (is_unconditional && subscriber.is_unconditional, &subscriber.area, &record.area) {
                (true, None, None) => Some(0),
                (true, Some(heard), Some(area)) if touch_steps(heard, area) <= UNCOUNTED_STEPS => {
                    heard.touches(area).then_some(0)
                }
                _ => in_full(user, subscription),
            };
            matches.extend(venue.map(|venue| Match { user, subscription, venue }));
        });
        matches
    }
}
