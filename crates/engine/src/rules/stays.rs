//! A subscription gets a waiting publication once for as long as its user stays within that publication's places.
//!
//! What it has had is filed under one of those places that it reaches, and moves to another when it leaves that.

use waypost_model::{
    DeliveredRow, PlaceKey, PublicationKey, PublicationKeys, Row, RowKey, SubscriptionKey, SubscriptionRow, UserKey,
    Withheld,
};

use crate::{
    Publication, Space,
    state::{Journal, Reach, Spot, Visitor},
};

impl Visitor {
    pub(crate) fn delivered_to(&self, subscription: SubscriptionKey) -> impl Iterator<Item = PublicationKey> {
        let rows = self.delivered.iter().filter(move |row| row.subscription == subscription);
        rows.flat_map(|row| row.publications.iter().copied())
    }

    pub(crate) fn stay(&self, subscription: SubscriptionKey, publication: PublicationKey) -> Option<&DeliveredRow> {
        self.delivered.iter().find(|row| row.subscription == subscription && row.publications.contains(&publication))
    }

    pub(crate) fn note_delivery(
        &mut self,
        journal: &mut Journal,
        subscription: SubscriptionKey,
        place: Option<PlaceKey>,
        publications: PublicationKeys,
    ) {
        let user = self.position.user;
        self.file(journal, DeliveredRow { user, slot: 0, subscription, place, publications, withheld: None });
    }

    /// It picks the slot.
    fn file(&mut self, journal: &mut Journal, mut row: DeliveredRow) {
        if !row.publications.is_empty() {
            row.slot = self.delivered.last().map_or(0, |last| last.slot + 1);
            journal.put(Row::Delivered(row.clone()));
            self.delivered.push(row);
        }
    }

    /// Files again those of a row's publications that are kept.
    fn file_part(&mut self, journal: &mut Journal, row: &DeliveredRow, is_kept: impl Fn(PublicationKey) -> bool) {
        let publications = row.publications.iter().copied().filter(|key| is_kept(*key)).collect();
        self.file(journal, DeliveredRow { publications, ..*row });
    }

    /// The rows of a subscription that is gone are always taken.
    fn take_deliveries(
        &mut self,
        journal: &mut Journal,
        is_taken: impl Fn(&DeliveredRow, Reach<'_>) -> bool,
    ) -> Vec<DeliveredRow> {
        let mut kept = std::mem::take(&mut self.delivered);
        let reach = |row: &DeliveredRow| Some(self.listener(row.subscription)?.reach(&self.position));
        let taken: Vec<_> = kept.extract_if(.., |row| reach(row).is_none_or(|reach| is_taken(row, reach))).collect();
        self.delivered = kept;
        for row in &taken {
            journal.delete(RowKey::Delivered(row.user, row.slot));
        }
        taken
    }

    /// Files a publication of a row that was taken under wherever the subscription still reaches it, if anywhere.
    fn carry_over(&mut self, journal: &mut Journal, from: &DeliveredRow, publication: &Publication) {
        let Some(reach) = self.listener(from.subscription).map(|listener| listener.reach(&self.position)) else {
            return;
        };
        let place = reach.places().map(|(place, _)| place).find(|place| publication.places.contains(place));
        if place.is_some() || reach.has(Spot::Area(publication.key)) {
            self.file(journal, DeliveredRow { place, publications: [publication.key].into_iter().collect(), ..*from });
        }
    }
}

impl Space {
    /// After the user, or one of their subscriptions, has left some places or areas.
    pub(crate) fn end_stays(&mut self, user: UserKey) {
        let Some(visitor) = self.visitors.get_mut(&user).filter(|visitor| !visitor.delivered.is_empty()) else {
            return;
        };
        let has_ended = |row: &DeliveredRow, reach: Reach<'_>| match row.place {
            Some(place) => !reach.has(Spot::Place(place)),
            None => !row.publications.iter().all(|key| reach.has(Spot::Area(*key))),
        };
        for row in visitor.take_deliveries(&mut self.journal, has_ended) {
            if row.place.is_some() && self.spanning.is_empty() {
                continue;
            }
            let may_go_on = row.publications.iter().filter(|key| row.place.is_none() || self.spanning.contains(key));
            for publication in may_go_on.filter_map(|key| self.catalog.publications.get(*key)) {
                visitor.carry_over(&mut self.journal, &row, publication);
            }
        }
    }

    /// After a publication was given other places or another area, or was deleted.
    pub(crate) fn move_stay(&mut self, user: UserKey, publication: PublicationKey) {
        let Some(visitor) = self.visitors.get_mut(&user) else { return };
        for row in visitor.take_deliveries(&mut self.journal, |row, _| row.publications.contains(&publication)) {
            visitor.file_part(&mut self.journal, &row, |key| key != publication);
            if let Some(publication) = self.catalog.publications.get(publication) {
                visitor.carry_over(&mut self.journal, &row, publication);
            }
        }
    }

    /// Notes why some of what a stay lists was not sent. Returns whether a stay did list any of it.
    pub(crate) fn withhold(&mut self, subscription: &SubscriptionRow, items: &[PublicationKey], why: Withheld) -> bool {
        let Some(visitor) = self.visitors.get_mut(&subscription.user) else { return false };
        let items: foldhash::HashSet<PublicationKey> = items.iter().copied().collect();
        let rows = visitor.take_deliveries(&mut self.journal, |row, _| {
            row.subscription == subscription.key && row.publications.iter().any(|key| items.contains(key))
        });
        for row in &rows {
            visitor.file_part(&mut self.journal, row, |key| !items.contains(&key));
            visitor.file_part(&mut self.journal, &DeliveredRow { withheld: Some(why), ..row.clone() }, |key| {
                items.contains(&key)
            });
        }
        !rows.is_empty()
    }
}
