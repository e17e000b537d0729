//! Moves of a user who has a share with `only_in`. A move can change what such a share shows although no visit changes.
//! `catalog::only_in` has the rule for what is shown.

use waypost_model::{Few, Key, Newer, PlaceKey, PositionRow, Settling, Time};

use super::{Moved, Mover, Trigger, effect::OnlyInMove};
use crate::catalog::{Catalog, really_holds};

/// Stops the named place from counting for `only_in` shares if a newer fix agrees with it only through a margin, a wait
/// or an edited shape.
pub fn discount_doubtful_name(catalog: &Catalog, position: &mut PositionRow) {
    match (position.named, &position.current) {
        (None, _) => position.named_since = None,
        (Some(named), Some(current)) if current.newer == Newer::Fix => {
            let holds = catalog.lineage(named).find(|place| place.record.shape.is_some()).is_some_and(|place| {
                let orders = place.earlier_shapes().iter().map(|earlier| earlier.until.plus_micros(-1));
                orders.chain([Time::MAX]).all(|order| really_holds(place, order, current.fix))
            });
            if !holds {
                position.named_since = Some(Time::MAX);
            }
        }
        _ => {}
    }
}

impl Mover<'_> {
    /// A copy of the position, to take before a move. `None` for a user who has no share with `only_in`.
    pub(super) fn position_for_only_in(&self) -> Option<Box<OnlyInMove>> {
        let has_share = self.rules.places().has_only_in_shares()
            && self.rules.catalog().users[self.key].only_in_shares().next().is_some();
        has_share.then(|| Box::new(OnlyInMove { before: self.user.position.clone(), newly_shown: Few::new() }))
    }

    /// After a move: works out what the shares show now that they did not show `before`.
    pub(super) fn update_only_in(&mut self, moved: &mut Moved, before: Option<Box<OnlyInMove>>) {
        if let Some(mut only_in) = before {
            let shown_before = self.shown_places(&only_in.before);
            self.update_unseen(&only_in.before, &shown_before, moved.trigger);
            let shown = self.shown_places(&self.user.position).into_iter();
            only_in.newly_shown = shown.filter(|each| !shown_before.contains(each)).map(|(_, place)| place).collect();
            only_in.newly_shown.sort_unstable();
            only_in.newly_shown.dedup();
            moved.only_in = Some(only_in);
        }
    }

    /// Each share's key with each place that it shows.
    fn shown_places(&self, position: &PositionRow) -> Vec<(Key, PlaceKey)> {
        let catalog = self.rules.catalog();
        let shares = catalog.users[self.key].only_in_shares();
        let shown = shares.map(|share| (share.key, catalog.shown_by(share, position).places));
        shown.flat_map(|(share, places)| places.into_iter().map(move |place| (share, place))).collect()
    }

    /// A share shows a place that has a `settle_s` only after the fix has been inside it that long. This starts the
    /// wait for each such place that the fix has entered, and drops the waits for those that it has left.
    fn update_unseen(&mut self, before: &PositionRow, shown_before: &[(Key, PlaceKey)], trigger: Trigger) {
        let (catalog, now) = (self.rules.catalog(), self.tx.now());
        let Some(current) = &mut self.user.position.current else { return };
        let near = current.shapes.iter().copied().chain(current.settling.iter().map(|wait| wait.place));
        let near = near.filter_map(|key| catalog.places.get(key)).filter(|place| place.record.settle_s > Some(0.0));
        let (near, mut unseen) = (Vec::from_iter(near), Vec::new());
        let shares = catalog.users[self.key].only_in_shares();
        for (share, place) in shares.flat_map(|share| near.iter().map(move |place| (share, place))) {
            let mut agreed = share.agreed_places().filter(|agreed| catalog.lies_under(place.key, *agreed));
            let Some((_, agreed_at)) = agreed.find(|(_, order)| really_holds(place, *order, current.fix)) else {
                continue;
            };
            let waiting =
                current.unseen.iter().find(|(key, wait)| (*key, wait.place) == (share.key, place.key)).copied();
            let is_new = !before.fix().is_some_and(|fix| really_holds(place, agreed_at, fix))
                && !shown_before.contains(&(share.key, place.key));
            let Trigger { cause, occurred_at, .. } = trigger;
            let wait = Settling { place: place.key, cause, occurred_at, received_at: now, is_passing: false };
            unseen.extend(waiting.or(is_new.then_some((share.key, wait))));
        }
        unseen.dedup();
        if unseen != current.unseen {
            current.unseen = unseen;
            self.tx.put_position(&self.user.position);
            self.arm_settling();
        }
    }
}
