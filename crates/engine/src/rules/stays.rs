//! A subscription gets a waiting publication once for as long as its user stays within that publication's places.
//!
//! What it has had is filed under one of those places that the user is in, and moves to another when they leave that.

use waypost_model::{
    DeliveredRow, PlaceKey, PublicationKey, PublicationKeys, Row, RowKey, SubscriptionKey, SubscriptionRow, UserKey,
};

use crate::{
    Publication, Space,
    state::{Journal, Visitor},
};

impl Visitor {
    pub(crate) fn delivered_to(&self, subscription: SubscriptionKey) -> impl Iterator<Item = PublicationKey> {
        let rows = self.delivered.iter().filter(move |row| row.subscription == subscription);
        rows.flat_map(|row| row.publications.iter().copied())
    }

    pub(crate) fn note_delivery(
        &mut self,
        journal: &mut Journal,
        subscription: SubscriptionKey,
        place: PlaceKey,
        publications: PublicationKeys,
    ) {
        if !publications.is_empty() {
            let slot = self.delivered.last().map_or(0, |row| row.slot + 1);
            let row = DeliveredRow { user: self.position.user, slot, subscription, place, publications };
            journal.put(Row::Delivered(row.clone()));
            self.delivered.push(row);
        }
    }

    fn take_deliveries(&mut self, journal: &mut Journal, taken: impl Fn(&DeliveredRow) -> bool) -> Vec<DeliveredRow> {
        let rows: Vec<_> = self.delivered.extract_if(.., |row| taken(row)).collect();
        for row in &rows {
            journal.delete(RowKey::Delivered(row.user, row.slot));
        }
        rows
    }

    /// Files a delivery under one of these places, if the user is in any.
    fn carry_over(&mut self, journal: &mut Journal, from: &DeliveredRow, publication: PublicationKey, to: &[PlaceKey]) {
        let place = self.places().find(|place| to.contains(place));
        if let Some(place) = place {
            self.note_delivery(journal, from.subscription, place, [publication].into_iter().collect());
        }
    }
}

impl Space {
    /// After the user has left some places.
    pub(crate) fn end_stays(&mut self, user: UserKey) {
        let Some(visitor) = self.visitors.get_mut(&user).filter(|visitor| !visitor.delivered.is_empty()) else {
            return;
        };
        let places: Vec<PlaceKey> = visitor.places().collect();
        let ended = visitor.take_deliveries(&mut self.journal, |row| !places.contains(&row.place));
        if self.spanning.is_empty() {
            return;
        }
        for row in &ended {
            let spanning = row.publications.iter().filter(|key| self.spanning.contains(key));
            for publication in spanning.filter_map(|key| self.catalog.publications.get(*key)) {
                visitor.carry_over(&mut self.journal, row, publication.key, &publication.places);
            }
        }
    }

    /// After a publication was given other places, or deleted.
    pub(crate) fn move_stays(&mut self, old: &Publication, places: &[PlaceKey]) {
        for &place in old.places.iter().filter(|place| !places.contains(place)) {
            for user in self.sites.get(&place).into_iter().flat_map(|site| &site.occupants) {
                let Some(visitor) = self.visitors.get_mut(user) else { continue };
                let lists_it = |row: &DeliveredRow| row.place == place && row.publications.contains(&old.key);
                for row in visitor.take_deliveries(&mut self.journal, lists_it) {
                    let others = row.publications.iter().copied().filter(|key| *key != old.key).collect();
                    visitor.note_delivery(&mut self.journal, row.subscription, place, others);
                    visitor.carry_over(&mut self.journal, &row, old.key, places);
                }
            }
        }
    }

    pub(crate) fn forget_deliveries_to(&mut self, subscription: &SubscriptionRow) {
        if let Some(visitor) = self.visitors.get_mut(&subscription.user) {
            visitor.take_deliveries(&mut self.journal, |row| row.subscription == subscription.key);
        }
    }
}
