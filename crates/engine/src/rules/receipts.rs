//! What a delivery report may count. Who could see a delivery is settled when it is made.

use waypost_model::{Few, PlaceKey, PositionRow, Receipt, Route, SubscriptionRow, UserKey, Witnesses};

use super::inbox::Items;
use crate::{Publication, Space, User, Viewer};

const NO_ONE: Witnesses = Witnesses::Only(Few::new_const());

impl Space {
    pub(crate) fn write_receipts(
        &mut self,
        subscription: &SubscriptionRow,
        seq: u64,
        items: &Items,
        mut route: Option<&mut Route>,
    ) {
        for group in items.tracked.iter() {
            let Some(publication) = group.iter().find_map(|key| self.catalog.publications.get(*key)) else { continue };
            let witnesses = (!items.is_telling).then(|| self.witnesses(subscription, publication, items.place));
            let witnesses = witnesses.flatten().unwrap_or(NO_ONE);
            if let Some(route) = &mut route {
                route.tracked.push((group.clone(), witnesses.clone()));
            }
            self.journal.receive(group.clone(), Receipt { user: subscription.user, seq, witnesses, outcome: None });
        }
    }

    fn witnesses(
        &self,
        row: &SubscriptionRow,
        publication: &Publication,
        place: Option<PlaceKey>,
    ) -> Option<Witnesses> {
        let (catalog, record) = (&self.catalog, &publication.record);
        if record.is_broadcast() {
            // What the user got elsewhere decides whether a rationed one comes.
            let is_rationed = record.repeat.or(row.record.repeat).is_some() || row.record.max_per.is_some();
            return (!is_rationed).then_some(Witnesses::Anyone);
        }
        let (user, position) = (catalog.users.get(row.user)?, &self.visitors.get(&row.user)?.position);
        if user.shares.is_empty() || !is_there(position, publication, place) {
            return Some(Witnesses::Only(Few::from_slice(&[user.key])));
        }
        Some(match place.and_then(|place| catalog.places.get(place)) {
            Some(place) if catalog.everyone_sees_in(user, place) => Witnesses::Anyone,
            Some(place) => self.readers_who(user, publication, |reader| catalog.sees_in(reader, user, place)),
            None => self.readers_who(user, publication, |reader| catalog.sees(reader, user, position.places())),
        })
    }

    /// Only the author and staff may read a report, so no one else is listed.
    fn readers_who(&self, user: &User, publication: &Publication, see: impl Fn(Viewer<'_>) -> bool) -> Witnesses {
        let readers = self.staff.iter().copied().chain(publication.author()).chain([user.key]);
        let sees = |key: &UserKey| self.catalog.users.get(*key).is_some_and(|reader| see(Viewer::User(reader)));
        let mut witnesses: Few<UserKey> = readers.filter(sees).collect();
        witnesses.sort_unstable();
        witnesses.dedup();
        Witnesses::Only(witnesses)
    }
}

/// `from` and `within_m` deliver to those who are not.
fn is_there(position: &PositionRow, publication: &Publication, place: Option<PlaceKey>) -> bool {
    place.map_or_else(|| position.areas().contains(&publication.key), |place| position.is_in(place))
}
