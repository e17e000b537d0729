//! `related`: new publications that are like those that a user has had.
//!
//! The analyser, outside the engine, finds what is alike. It reads these subscriptions from the catalog, so this kind
//! keeps no state and acts on no event. It only checks the analyser's suggestions.

use std::sync::Arc;

use waypost_model::{Body, RelatedRecord, SubscriptionKey, SubscriptionKind, SubscriptionRow, UserKey};

use super::{
    Content,
    kind::{Context, Event, Kind, View, VisibilityChange, is_active},
};
use crate::{
    budgets::steps_for,
    command::Suggestion,
    inbox::{Delivery, Draft, Items},
    tracking::{Deliveries, Due},
};

#[derive(Debug, Default)]
pub struct Related;

impl Kind for Related {
    type Record = Arc<RelatedRecord>;
    type Seen = ();

    fn start(&mut self, _: &mut Context<'_>, _: &Arc<SubscriptionRow>, _: &Self::Record) {}

    fn restore(&mut self, _: View<'_>, _: &Arc<SubscriptionRow>, _: &Self::Record) {}

    fn stop(&mut self, _: &mut Context<'_>, _: UserKey, _: SubscriptionKey) {}

    fn handle(&mut self, _: &mut Context<'_>, event: Event<'_>) {
        match event {
            Event::Moved(_)
            | Event::Relocated(_)
            | Event::ContextChanged(_)
            | Event::Redated { .. }
            | Event::Heard(_)
            | Event::UserAdded(_)
            | Event::UserEdited(_)
            | Event::UserErased(_)
            | Event::PublicationMoved { .. }
            | Event::PublicationLive { .. }
            | Event::ScheduleDue(_)
            | Event::ScheduleUncertain(_)
            | Event::ClockCorrected(_)
            | Event::Restored => {}
        }
    }

    fn before_change(&self, _: View<'_>, _: VisibilityChange<'_>) {}

    fn after_change(&mut self, _: &mut Context<'_>, _: VisibilityChange<'_>, (): ()) {}

    fn waits(&self, _: UserKey) -> impl Iterator<Item = Due> {
        std::iter::empty()
    }

    fn end_waits(&mut self, _: &mut Context<'_>, _: UserKey, _: impl Fn(Due) -> bool) {}
}

impl Related {
    /// The notification for a suggestion, if it still holds. Its user or publication may have been deleted meanwhile.
    pub fn draft(&self, view: View<'_>, deliveries: &Content, suggestion: &Suggestion) -> Option<Draft> {
        let (catalog, Suggestion { user, subscriptions, likeness, .. }) = (view.catalog(), suggestion);
        let (owner, publication) = (catalog.users.get(*user)?, catalog.publications.get(likeness.publication)?);
        // The user may have walked in on the publication since the analyser read their inbox.
        let mut sent = deliveries.of_subscriber(*user).into_iter().flatten().filter(|stay| stay.withheld.is_none());
        if publication.first_live? <= catalog.analysed
            || !catalog.is_live(publication, view.now())
            || deliveries.told.has(publication.key, *user)
            || sent.any(|stay| stay.publications.contains(&publication.key))
        {
            return None;
        }
        let open = view.meter().open(*user, steps_for(publication));
        let inputs = view.inputs_for(*user).about(publication).charged_to(open.as_ref().map(|open| &open.account));
        let places = catalog.delivery_places(publication);
        let known = places.iter().filter(|each| each.place.is_none_or(|place| inputs.viewer.knows(place)));
        let in_places = known
            .map(|place| inputs.delivered_in(*place))
            .filter(|inputs| inputs.holds_for_author(publication.record.when.as_ref()) == Ok(true));
        let wanted =
            subscriptions.iter().filter(|id| catalog.may_suggest(owner, id, publication, inputs.reader.account));
        let row = wanted.filter_map(|id| owner.subscriptions.get(id)).find(|row| {
            let SubscriptionKind::Related(related) = &row.record.kind else { return false };
            in_places.clone().any(|inputs| inputs.fits_reader(&related.selection) && is_active(inputs, row, view.now()))
        });
        view.meter().close(open);
        let row = row?.clone();
        let Delivery { items: all, tracked, has_repeat, .. } = Delivery::of_items(catalog, None, &[publication])?;
        // That it came reveals what the user likes, so only a service's delivery report counts it.
        let items = Some(Items { all, tracked, has_repeat, place: None, is_revealing: true });
        Some(Draft { items, ..Draft::to(row, Arc::new(Body::Related(likeness.clone())), 0) })
    }
}
