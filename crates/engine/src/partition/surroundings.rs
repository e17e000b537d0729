//! What a change of a place or a publication does to the users around it.

use std::{collections::BTreeSet, sync::Arc};

use waypost_geo::Shape;
use waypost_model::{Cause, PlaceKey, PublicationKey, UserKey};

use super::Partition;
use crate::{
    catalog::Publication,
    rules::Rules,
    subscriptions::{Event, PlaceOrArea},
    tracking::{Deliveries, Trigger},
    transaction::Transaction,
};

impl Partition {
    /// The users in or near a place, and those who would be in it but for `settle_s`, a level or an exclusive sibling.
    /// One may come several times.
    pub fn users_touched_by(&self, rules: &Rules, place: PlaceKey) -> Vec<UserKey> {
        let mut users = self.subscriptions.content.users_at(&self.users, PlaceOrArea::Place(place));
        for next in rules.places().with_descendants(place) {
            let shape = rules.catalog().places.get(next).and_then(|place| place.record.shape.as_ref());
            users.extend(shape.into_iter().flat_map(|shape| self.users.with_fix_in(shape)));
        }
        users
    }

    /// The users whom a new shape may concern. One may come twice.
    pub fn users_near(&self, shape: &Shape) -> Vec<UserKey> {
        self.subscriptions.content.users_near(&self.users, shape)
    }

    /// Works out these users' visits again after places have changed. A user who has been erased is skipped.
    pub(super) fn relocate(&mut self, rules: &Rules, tx: &mut Transaction, users: &[UserKey]) {
        let trigger = Trigger::at(tx.now(), Cause::PlaceChanged);
        for &user in users.iter().filter(|user| rules.catalog().users.get(**user).is_some()) {
            let moved = self.mover(rules, tx, user).relocate(trigger);
            self.handle(rules, tx, Event::Relocated(&moved));
        }
    }

    /// Updates the areas and stays of the users around a publication, after the catalog has got a new version of it or
    /// has lost it. `old` is the version that it had.
    pub fn publication_changed(
        &mut self,
        rules: &Rules,
        tx: &mut Transaction,
        key: PublicationKey,
        old: Option<&Publication>,
    ) {
        // A standing publication is in no one's areas or stays.
        let (old, content) = (old.filter(|old| !old.is_standing()), &self.subscriptions.content);
        let new = rules.catalog().publications.get(key).filter(|new| !new.is_standing());
        let new_area = new.and_then(|new| new.record.area.as_ref());
        let has_area = new_area.is_some() || old.is_some_and(|old| old.record.area.is_some());
        if !has_area && old.is_none_or(|old| new.is_some_and(|new| new.places == old.places)) {
            return;
        }
        let mut users = old.map(|old| content.users_around(&self.users, old)).unwrap_or_default();
        let takes_in_everyone = !rules.publications().areas().is_members(key);
        let is_taken_in = |user: &UserKey| takes_in_everyone || content.of_subscriber(*user).is_some();
        users.extend(new_area.into_iter().flat_map(|area| self.users_near(area)).filter(is_taken_in));
        users.sort_unstable();
        users.dedup();
        for user in users {
            if has_area {
                self.mover(rules, tx, user).refresh_areas(false);
            }
            self.handle(rules, tx, Event::PublicationMoved { publication: key, user, has_area });
        }
    }

    /// Offers standing publications again after a place has changed, since it may now cover addresses and vague fixes,
    /// or be an address that they cover.
    pub fn place_changed(&mut self, rules: &Rules, tx: &mut Transaction, place: PlaceKey) {
        if rules.standing().is_empty() {
            return;
        }
        let (catalog, (subscriptions, mut cx)) = (rules.catalog(), self.split(rules, tx));
        let below = rules.places().with_descendants(place);
        for key in BTreeSet::from_iter(below.iter().flat_map(|place| rules.standing().in_place(*place))) {
            subscriptions.content.offer_to_all(&mut cx, &catalog.publications[key]);
        }
        let mut users = Vec::from_iter(below.iter().flat_map(|place| rules.addresses().users_at(*place)));
        if catalog.lineage(place).skip(1).any(|above| rules.standing().in_place(above.key).next().is_some()) {
            for shape in below.iter().filter_map(|place| catalog.places.get(*place)?.record.shape.as_ref()) {
                users.extend(rules.addresses().within(shape).chain(cx.view.users.with_vague_fix_in(shape)));
            }
        }
        for user in users {
            subscriptions.content.offer_all_standing(&mut cx, user);
        }
    }

    /// Delivers a live publication to the subscribers whom it now matches.
    pub fn publish(
        &mut self,
        rules: &Rules,
        tx: &mut Transaction,
        publication: &Arc<Publication>,
        is_first_time: bool,
    ) {
        self.inbox.strangers.note_publication(rules, tx.command());
        self.handle(rules, tx, Event::PublicationLive { publication, is_first_time });
    }
}
