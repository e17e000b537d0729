//! A subscription gets a waiting publication once for each *stay*: for as long as it covers one of the publication's
//! places, or its area.
//!
//! What it has had is filed under one of those places, and moves to another when it no longer covers that one.

use std::sync::Arc;

use foldhash::HashSet;
use waypost_model::{
    DeliveredRow, PlaceKey, PositionRow, PublicationKey, PublicationKeys, Reads, Row, RowKey, SubscriptionKey,
    SubscriptionRow, UserKey, Withheld,
};

use super::{Content, PlaceOrArea, Subscriber, subscription::Coverage};
use crate::{
    budgets::ARRIVAL_STEPS, catalog::Publication, inbox::Stays, subscriptions::kind::Context, transaction::Transaction,
};

impl Subscriber {
    pub fn delivered_to(&self, subscription: SubscriptionKey) -> impl Iterator<Item = PublicationKey> {
        let rows = self.delivered.iter().filter(move |row| row.subscription == subscription);
        rows.flat_map(|row| row.publications.iter().copied())
    }

    pub fn stay(&self, subscription: SubscriptionKey, publication: PublicationKey) -> Option<&DeliveredRow> {
        self.delivered.iter().find(|row| row.subscription == subscription && row.publications.contains(&publication))
    }

    pub fn note_delivery(
        &mut self,
        tx: &mut Transaction,
        subscription: SubscriptionKey,
        place: Option<PlaceKey>,
        publications: PublicationKeys,
    ) {
        self.file(tx, DeliveredRow { user: self.user, slot: 0, subscription, place, publications, withheld: None });
    }

    /// Stores the row in the next free slot, unless it lists nothing.
    fn file(&mut self, tx: &mut Transaction, mut row: DeliveredRow) {
        if !row.publications.is_empty() {
            row.slot = self.delivered.last().map_or(0, |last| last.slot + 1);
            tx.put(Row::Delivered(row.clone()));
            self.delivered.push(row);
        }
    }

    /// Files again the publications of a taken row that are to be kept.
    fn file_part(&mut self, tx: &mut Transaction, row: &DeliveredRow, is_kept: impl Fn(PublicationKey) -> bool) {
        let publications = row.publications.iter().copied().filter(|key| is_kept(*key)).collect();
        self.file(tx, DeliveredRow { publications, ..*row });
    }

    /// Deletes and returns the rows that `is_taken` picks.
    fn take(&mut self, tx: &mut Transaction, is_taken: impl Fn(&Self, &DeliveredRow) -> bool) -> Vec<DeliveredRow> {
        let mut kept = std::mem::take(&mut self.delivered);
        let taken: Vec<_> = kept.extract_if(.., |row| is_taken(self, row)).collect();
        self.delivered = kept;
        taken.iter().for_each(|row| tx.delete(RowKey::Delivered(row.user, row.slot)));
        taken
    }

    /// `None` if the row's subscription has stopped.
    fn coverage_of<'a>(&'a self, row: &DeliveredRow, position: &'a PositionRow) -> Option<Coverage<'a>> {
        Some(self.subscription(row.subscription)?.coverage(position))
    }

    /// Files a publication of a taken row under wherever the subscription still covers it, if anywhere.
    fn carry_over(&mut self, tx: &mut Transaction, position: &PositionRow, from: &DeliveredRow, item: &Publication) {
        if let Some(coverage) = self.coverage_of(from, position) {
            let place = coverage.places().find(|place| item.places.contains(place));
            if place.is_some() || coverage.has(PlaceOrArea::Area(item.key)) {
                self.file(tx, DeliveredRow { place, publications: [item.key].into_iter().collect(), ..*from });
            }
        }
    }
}

impl Content {
    /// Ends the stays in the places and areas that the user's subscriptions no longer cover.
    pub(super) fn end_stays(&mut self, cx: &mut Context<'_>, user: UserKey) {
        let Some(subscriber) = self.subscribers.get_mut(&user).filter(|each| !each.delivered.is_empty()) else {
            return;
        };
        let (position, in_several) = (cx.view.users[user].position(), cx.view.rules.publications().in_several_places());
        let has_ended = |subscriber: &Subscriber, row: &DeliveredRow| {
            subscriber.coverage_of(row, position).is_none_or(|coverage| match row.place {
                Some(place) => !coverage.has(PlaceOrArea::Place(place)),
                None => !row.publications.iter().all(|key| coverage.has(PlaceOrArea::Area(*key))),
            })
        };
        for row in subscriber.take(cx.tx, has_ended) {
            if row.place.is_some() && in_several.is_empty() {
                continue;
            }
            let may_go_on = row.publications.iter().filter(|key| row.place.is_none() || in_several.contains(key));
            for publication in may_go_on.filter_map(|key| cx.view.catalog().publications.get(*key)) {
                subscriber.carry_over(cx.tx, position, &row, publication);
            }
        }
    }

    /// Files the user's stay anew, after a publication was given other places or another area, or was deleted.
    pub(super) fn move_stay(&mut self, cx: &mut Context<'_>, user: UserKey, key: PublicationKey) {
        let Some(subscriber) = self.subscribers.get_mut(&user) else { return };
        for row in subscriber.take(cx.tx, |_, row| row.publications.contains(&key)) {
            subscriber.file_part(cx.tx, &row, |other| other != key);
            if let Some(publication) = cx.view.catalog().publications.get(key) {
                subscriber.carry_over(cx.tx, cx.view.users[user].position(), &row, publication);
            }
        }
    }

    /// For a place that a share with `only_in` has begun to show. What the user would be sent there now, had they not
    /// got it out of sight, is counted as delivered.
    pub(super) fn count_earlier_deliveries(&self, cx: &mut Context<'_>, user: UserKey, place: PlaceKey) {
        let (view, catalog, inputs) = (cx.view, cx.view.catalog(), cx.view.inputs_for(user));
        let Some((subscriber, place)) = self.subscribers.get(&user).zip(catalog.known_place(inputs.viewer, place))
        else {
            return;
        };
        let open = view.meter().open(user, ARRIVAL_STEPS);
        for subscription in subscriber.subscriptions.iter().filter(|each| !each.reads.intersects(Reads::SITUATION)) {
            let inputs = inputs.charged_to(subscription.payer(open.as_ref())).at(Some(place));
            let is_due = |each: &&Arc<Publication>| {
                each.places.contains(&place.key)
                    && inputs.about(each).fits_anyone(&subscription.selection)
                    && subscription.matches(inputs.about(each), view.now())
            };
            let had = subscriber.delivered_to(subscription.row.key).filter_map(|key| catalog.publications.get(key));
            for publication in had.filter(is_due) {
                cx.outbox.count_as_delivered(subscription.row.clone(), publication.clone(), place.key);
            }
        }
        view.meter().close(open);
    }
}

impl Stays for Content {
    fn withhold(
        &mut self,
        tx: &mut Transaction,
        of: &SubscriptionRow,
        items: &[PublicationKey],
        why: Withheld,
    ) -> bool {
        let Some(subscriber) = self.subscribers.get_mut(&of.user) else { return false };
        let items: HashSet<PublicationKey> = items.iter().copied().collect();
        let rows = subscriber
            .take(tx, |_, row| row.subscription == of.key && row.publications.iter().any(|key| items.contains(key)));
        for row in &rows {
            subscriber.file_part(tx, row, |key| !items.contains(&key));
            subscriber.file_part(tx, &DeliveredRow { withheld: Some(why), ..row.clone() }, |key| items.contains(&key));
        }
        !rows.is_empty()
    }
}
