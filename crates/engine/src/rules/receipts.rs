//! What a delivery report may count. Who could see a delivery is settled when it is made.

use std::sync::Arc;

use waypost_model::{Few, PlaceKey, PositionRow, Reads, Receipt, Route, SubscriptionRow, UserKey, Witnesses};

use super::{budgets::ARRIVAL_STEPS, inbox::Items};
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
            return (!is_rationed && !self.could_be_crowded_out(row.user)).then_some(Witnesses::Anyone);
        }
        let (user, position) = (catalog.users.get(row.user)?, &self.visitors.get(&row.user)?.position);
        if user.shares.is_empty() || !is_there(position, publication, place) {
            return Some(Witnesses::Only(Few::from_slice(&[user.key])));
        }
        // What came out of sight can hold back a capped delivery, or one for an area, so `only_in` shows neither.
        let place = place.and_then(|place| catalog.places.get(place));
        let is_whole = |reader: Viewer<'_>| catalog.sees_by(reader, user, |share| share.only_in.is_none());
        let is_capped = (row.record.max_per.is_some() || self.could_be_crowded_out(row.user))
            && user.only_in_shares().next().is_some();
        Some(match place {
            Some(place) if is_capped => {
                self.readers_who(user, publication, |reader| reader.knows(place) && is_whole(reader))
            }
            Some(place) if catalog.everyone_sees_in(user, position, place) => Witnesses::Anyone,
            Some(place) => self.readers_who(user, publication, |reader| catalog.sees_in(reader, user, position, place)),
            None => self.readers_who(user, publication, is_whole),
        })
    }

    /// For a place that a share with `only_in` has begun to show. What the user would be sent there, had they not got it
    /// out of sight, counts as if it came now.
    pub(crate) fn count_stays_in_sight(&mut self, user: UserKey, place: PlaceKey) {
        let (Some(inputs), Some(visitor)) = (self.scene_of(user), self.visitors.get(&user)) else { return };
        let Some(place) = self.catalog.known_place(inputs.viewer, place) else { return };

        let (open, mut had) = (self.open_account(user, ARRIVAL_STEPS), Vec::new());
        for listener in visitor.listeners.iter().filter(|listener| !listener.reads.intersects(Reads::SITUATION)) {
            let stays = visitor.delivered_to(listener.row.key).filter_map(|key| self.catalog.publications.get(key));
            let inputs = inputs.paid_by(listener, open.as_ref()).at(Some(place));
            let is_due = |each: &&Arc<Publication>| {
                let inputs = inputs.about(each);
                each.places.contains(&place.key)
                    && inputs.fits_anyone(&listener.selection)
                    && inputs.matches(listener, self.now)
            };
            had.extend(stays.filter(is_due).map(|each| (listener.row.clone(), each.clone())));
        }
        let place = place.key;
        self.close_account(open);

        had.iter().for_each(|(subscription, publication)| self.count_as_had(subscription, publication, Some(place)));
    }

    /// A receipt for what a user with such a share got earlier, perhaps out of sight, and so is not sent now.
    pub(crate) fn count_as_had(
        &mut self,
        subscription: &SubscriptionRow,
        publication: &Publication,
        place: Option<PlaceKey>,
    ) {
        let user = subscription.user;
        let is_confined = self.catalog.users.get(user).is_some_and(|user| user.only_in_shares().next().is_some());
        if is_confined
            && publication.record.track
            && subscription.record.max_per.is_none()
            && place.is_some()
            && let Some(witnesses) = self.witnesses(subscription, publication, place)
        {
            let receipt = Receipt { user, seq: self.visitors[&user].last_seq + 1, witnesses, outcome: None };
            self.journal.receive([publication.key].into_iter().collect(), receipt);
        }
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
