//! Matches one live publication against the subscribers who are already where it waits.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::DeliveredRow;

use super::{Content, Subscriber, checks::SUBSCRIPTION_STEPS};
use crate::{
    budgets::steps_for,
    catalog::{Catalog, DeliveryPlace, FilterInputs, Publication, Viewer},
    inbox::{Delivery, are_strangers},
    subscriptions::kind::{Context, View},
};

/// A user whose stays list this many deliveries from members gets no more there from strangers, until they move on.
const MAX_STAY_ROWS: usize = 500;

/// The publication by itself, as it is delivered in each of these places.
pub fn deliveries_in(catalog: &Catalog, publication: &Arc<Publication>, places: &[DeliveryPlace<'_>]) -> Vec<Delivery> {
    let alone = |at: &DeliveryPlace<'_>| Delivery::of_items(catalog, at.place.map(|place| &place.id), &[publication]);
    places.iter().map(|at| alone(at).expect("it lists one item")).collect()
}

/// Whether the caps on strangers let the current command add to this subscriber's stays.
fn has_room(view: View<'_>, subscriber: &Subscriber) -> bool {
    let (stays, user) = (&subscriber.delivered, subscriber.user);
    let is_members =
        |stay: &&DeliveredRow| stay.publications.first().is_some_and(|key| view.catalog().is_by_member(*key));
    let is_full = || stays.len() > MAX_STAY_ROWS && stays.iter().filter(is_members).nth(MAX_STAY_ROWS).is_some();
    view.inbox.strangers.allows(view.rules, view.command, user)
        && !view.command.cause.is_some_and(|cause| are_strangers(view.rules, cause, user) && is_full())
}

impl Content {
    pub(super) fn deliver_to_those_present(&mut self, cx: &mut Context<'_>, publication: &Arc<Publication>) {
        let (view, catalog) = (cx.view, cx.view.catalog());
        let users = self.users_around(view.users, publication);
        if users.is_empty() {
            return;
        }
        let places = catalog.delivery_places(publication);
        let deliveries = deliveries_in(catalog, publication, &places);
        let anyone = FilterInputs::new(catalog, Viewer::Administrator).about(publication);
        let (mut fits_by_selection, steps) = (HashMap::default(), steps_for(publication));
        for user in users {
            let Some(subscriber) = self.subscribers.get_mut(&user).filter(|each| has_room(view, each)) else {
                continue;
            };
            let (reader, position) = (view.inputs_for(user).about(publication), view.users[user].position());
            if !reader.in_audience() {
                continue;
            }
            let (open, mut due) = (view.meter().open(user, steps), Vec::new());
            let local = subscriber.subscriptions.iter().filter(|each| !each.row.record.scope.is_distant());
            for subscription in local.filter(|each| each.wants_items()) {
                let (key, payer) = (subscription.row.key, subscription.payer(open.as_ref()));
                if !anyone.charged_to(payer).affords(SUBSCRIPTION_STEPS) {
                    continue;
                }
                let known = fits_by_selection.get(&subscription.selection_id).copied();
                let fits = known.or_else(|| anyone.charged_to(payer).surely_fits(&subscription.selection));
                fits_by_selection.extend(fits.map(|fits| (subscription.selection_id, fits)));
                if fits == Some(true)
                    && let Some(index) =
                        subscription.first_match(reader.charged_to(payer), position, &places, view.now())
                    && subscriber.stay(key, publication.key).is_none()
                {
                    cx.outbox.push(subscription.draft(deliveries[index].clone(), places[index]));
                    due.push((key, index));
                }
            }
            view.meter().close(open);
            for (key, index) in due {
                subscriber.note_delivery(cx.tx, key, places[index].key(), deliveries[index].items.clone());
            }
        }
    }
}
