//! A move of someone who has a share with `only_in`. It can change what is shown though it changes no visit.

use waypost_model::{Few, Fix, Key, Newer, PlaceKey, PositionRow, Settling, Time, UserKey};

use super::{sightings::Sighting, whereabouts::Occasion};
use crate::{Catalog, Space, User, catalog::really_holds};

/// How things stood before the move.
pub(crate) struct Confined {
    pub sightings: Vec<Sighting>,
    /// By share.
    shown: Vec<(Key, PlaceKey)>,
    fix: Option<Fix>,
}

impl Catalog {
    fn all_shown(&self, user: &User, position: &PositionRow) -> Vec<(Key, PlaceKey)> {
        let shown = user.only_in_shares().map(|share| (share.key, self.shown_by(share, position).places));
        shown.flat_map(|(share, places)| places.into_iter().map(move |place| (share, place))).collect()
    }

    /// A name that outlasts a newer fix only by a margin, a wait or an edited shape ceases to count for such shares.
    pub(crate) fn doubt_name(&self, position: &mut PositionRow) {
        let Some(named) = position.named else { return position.named_since = None };
        let Some(held) = position.held.as_ref().filter(|held| held.newer == Newer::Fix) else { return };
        let holds = self.lineage(named).find(|place| place.record.shape.is_some()).is_some_and(|place| {
            let orders = place.earlier_shapes().iter().map(|earlier| earlier.until.plus_micros(-1));
            orders.chain([Time::MAX]).all(|order| really_holds(place, order, held.fix))
        });
        if !holds {
            position.named_since = Some(Time::MAX);
        }
    }
}

impl Space {
    /// `None` for a user who has no such share.
    pub(crate) fn before_move(&self, user: UserKey) -> Option<Box<Confined>> {
        if self.only_in.is_empty() {
            return None;
        }
        let owner = self.catalog.users.get(user).filter(|user| user.only_in_shares().next().is_some())?;
        let position = &self.visitors.get(&user)?.position;
        let (sightings, shown) = (self.sightings_of_all(&[user]), self.catalog.all_shown(owner, position));
        Some(Box::new(Confined { sightings, shown, fix: position.fix() }))
    }

    /// Starts the wait for each place with a `settle_s` that the fix has come really inside, and ends those that it has left.
    pub(crate) fn follow_unseen(&mut self, user: UserKey, before: &Confined, occasion: Occasion) {
        let (catalog, now) = (&self.catalog, self.now);
        let (Some(owner), Some(visitor)) = (catalog.users.get(user), self.visitors.get_mut(&user)) else { return };
        let Some(held) = &mut visitor.position.held else { return };
        let near = held.shapes.iter().copied().chain(held.settling.iter().map(|wait| wait.place));
        let near = near.filter_map(|key| catalog.places.get(key)).filter(|place| place.record.settle_s > Some(0.0));
        let (near, mut unseen) = (Vec::from_iter(near), Vec::new());
        for (share, place) in owner.only_in_shares().flat_map(|share| near.iter().map(move |place| (share, place))) {
            let mut agreed = share.agreed_places().filter(|agreed| catalog.lies_under(place.key, *agreed));
            let Some((_, agreed_at)) = agreed.find(|(_, order)| really_holds(place, *order, held.fix)) else {
                continue;
            };
            let waiting = held.unseen.iter().find(|(key, wait)| (*key, wait.place) == (share.key, place.key)).copied();
            let is_new = !before.fix.is_some_and(|fix| really_holds(place, agreed_at, fix))
                && !before.shown.contains(&(share.key, place.key));
            let Occasion { cause, occurred_at, .. } = occasion;
            let wait = Settling { place: place.key, cause, occurred_at, received_at: now, is_passing: false };
            unseen.extend(waiting.or(is_new.then_some((share.key, wait))));
        }
        unseen.dedup();
        if unseen != held.unseen {
            held.unseen = unseen;
            self.journal.put_position(&visitor.position);
            self.arm_waits(user);
        }
    }

    /// The places that some such share shows now, and did not before.
    pub(crate) fn newly_shown(&self, user: UserKey, before: &Confined) -> Few<PlaceKey> {
        let (Some(owner), Some(visitor)) = (self.catalog.users.get(user), self.visitors.get(&user)) else {
            return Few::new();
        };
        let shown = self.catalog.all_shown(owner, &visitor.position).into_iter();
        let mut places = Few::from_iter(shown.filter(|each| !before.shown.contains(each)).map(|(_, place)| place));
        places.sort_unstable();
        places.dedup();
        places
    }
}
