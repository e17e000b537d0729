//! Receipts, which a publication's delivery report counts.
//!
//! A delivery in a place reveals that its recipient was there. So each receipt lists its *witnesses*: those who could
//! see that at the time. A report counts the receipt only for them and for services.

use waypost_model::{Few, PlaceKey, PositionRow, Receipt, Route, SubscriptionRow, UserKey, Witnesses};

use super::{Dispatch, Items};
use crate::{
    catalog::{Publication, User, Viewer},
    rules::Rules,
};

const NO_ONE: Witnesses = Witnesses::Only(Few::new_const());

impl Dispatch<'_> {
    pub(super) fn write_receipts(
        &mut self,
        subscription: &SubscriptionRow,
        seq: u64,
        items: &Items,
        mut route: Option<&mut Route>,
    ) {
        let publications = &self.rules.catalog().publications;
        for group in items.tracked.iter() {
            let Some(publication) = group.iter().find_map(|key| publications.get(*key)) else { continue };
            let witnesses = (!items.is_revealing).then(|| self.witnesses(subscription, publication, items.place));
            let witnesses = witnesses.flatten().unwrap_or(NO_ONE);
            if let Some(route) = &mut route {
                route.tracked.push((group.clone(), witnesses.clone()));
            }
            self.tx.put_receipt(
                group.clone(),
                Receipt { user: subscription.user, seq, witnesses, outcome: None, evidence: None },
            );
        }
    }

    /// Writes a receipt for a publication that is not sent now, because a user with an `only_in` share got it earlier.
    /// Without the receipt, a report would reveal that they had been to a place that the share hides.
    pub(super) fn count_as_delivered(&mut self, row: &SubscriptionRow, item: &Publication, place: Option<PlaceKey>) {
        let user = row.user;
        if self.rules.catalog().users[user].only_in_shares().next().is_some()
            && item.record.track
            && row.record.max_per.is_none()
            && place.is_some()
            && let Some(witnesses) = self.witnesses(row, item, place)
        {
            let receipt =
                Receipt { user, seq: self.inbox.last_seq(user) + 1, witnesses, outcome: None, evidence: None };
            self.tx.put_receipt([item.key].into_iter().collect(), receipt);
        }
    }

    fn witnesses(
        &self,
        row: &SubscriptionRow,
        publication: &Publication,
        place: Option<PlaceKey>,
    ) -> Option<Witnesses> {
        let (catalog, record) = (self.rules.catalog(), &publication.record);
        let is_capped = || {
            row.record.max_per.is_some()
                || self.inbox.strangers.could_be_used_up(self.rules, self.tx.command(), row.user)
        };
        if record.is_broadcast() {
            // Under a cap or a `repeat`, whether a broadcast comes depends on what the user got in places.
            return (record.repeat.or(row.record.repeat).is_none() && !is_capped()).then_some(Witnesses::Anyone);
        }
        let (user, position) = (&catalog.users[row.user], self.users[row.user].position());
        if user.shares.is_empty() || !is_there(position, publication, place) {
            return Some(Witnesses::Only(Few::from_slice(&[user.key])));
        }
        // What came out of sight can hold back a capped delivery, or one in an area, so `only_in` shows neither.
        let sees_everywhere = |reader: Viewer<'_>| catalog.sees_by(reader, user, |share| share.only_in.is_none());
        Some(match place.and_then(|place| catalog.places.get(place)) {
            Some(place) if is_capped() && user.only_in_shares().next().is_some() => {
                readers_who(self.rules, user, publication, |reader| reader.knows(place) && sees_everywhere(reader))
            }
            Some(place) if catalog.everyone_sees_in(user, position, place) => Witnesses::Anyone,
            Some(place) => {
                readers_who(self.rules, user, publication, |reader| catalog.sees_in(reader, user, position, place))
            }
            None => readers_who(self.rules, user, publication, sees_everywhere),
        })
    }
}

/// Only the author and staff may read a report, so no one else is listed.
pub(super) fn readers_who(
    rules: &Rules,
    user: &User,
    publication: &Publication,
    see: impl Fn(Viewer<'_>) -> bool,
) -> Witnesses {
    let readers = rules.staff().chain(publication.author()).chain([user.key]);
    let sees = |key: &UserKey| rules.catalog().users.get(*key).is_some_and(|reader| see(Viewer::User(reader)));
    let mut witnesses: Few<UserKey> = readers.filter(sees).collect();
    witnesses.sort_unstable();
    witnesses.dedup();
    Witnesses::Only(witnesses)
}

/// Whether the user is where the publication waits. `from` and `within_m` also deliver to users who are not.
fn is_there(position: &PositionRow, publication: &Publication, place: Option<PlaceKey>) -> bool {
    place.map_or_else(|| position.areas().contains(&publication.key), |place| position.is_in(place))
}
