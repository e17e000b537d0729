//! Keeps what a share with `only_in` needs to know of the edits to its places. `catalog::only_in` reads it.

use std::sync::Arc;

use waypost_model::{EarlierShape, Id, PlaceEdits, PlaceKey, PlaceRecord, PlaceRow, ShareRow, Time, UserKey};

use crate::{Space, Viewer};

/// Past this many, the shares that were saved under the oldest no longer count a fix as inside the place.
const MAX_EARLIER_SHAPES: usize = 8;

fn has_same_outline(one: &PlaceRecord, other: &PlaceRecord) -> bool {
    (&one.shape, one.level) == (&other.shape, other.level)
}

impl Space {
    /// For the row that saving this record makes. What a service changes is no edit, and ends the earlier ones to it.
    pub(crate) fn edits_after(
        &self,
        viewer: Viewer<'_>,
        old: Option<&PlaceRow>,
        record: &PlaceRecord,
    ) -> Option<Box<PlaceEdits>> {
        let since = (!viewer.is_service()).then(|| self.journal.order());
        let parent_since = match old {
            Some(old) if old.record.parent == record.parent => old.parent_since(),
            _ => record.parent.as_ref().and(since),
        };
        let alias_since = |alias: &Id| match old {
            Some(old) if old.record.aliases.has(alias) => old.alias_since(alias),
            _ => since,
        };
        let aliases_since = record.aliases.iter().filter_map(|alias| Some((alias.clone(), alias_since(alias)?)));
        let shapes = match (old, since) {
            (Some(old), _) if has_same_outline(&old.record, record) => old.earlier_shapes().to_vec(),
            (Some(old), Some(until)) => self.shapes_in_use(old, until),
            _ => Vec::new(),
        };
        let edits = PlaceEdits { parent_since, aliases_since: aliases_since.collect(), shapes };
        (edits != PlaceEdits::default()).then(|| Box::new(edits))
    }

    /// Those of the place's shapes up to `until` that some share was saved under.
    fn shapes_in_use(&self, place: &PlaceRow, until: Time) -> Vec<EarlierShape> {
        let orders =
            self.catalog.lineage(place.key).flat_map(|top| self.shares_only_in(top.key).map(|(_, order)| order));
        let orders = Vec::from_iter(orders);
        let present = EarlierShape { until, shape: place.record.shape.clone(), level: place.record.level };
        let (mut shapes, mut from) = ([place.earlier_shapes(), &[present]].concat(), Time::MIN);
        shapes.retain(|each| {
            let span = std::mem::replace(&mut from, each.until)..each.until;
            orders.iter().any(|order| span.contains(order))
        });
        if shapes.len() > MAX_EARLIER_SHAPES {
            shapes.remove(0);
            shapes[0].shape = None;
        }
        shapes
    }

    /// Those that name the place, each with the `order` as of which it counts.
    fn shares_only_in(&self, place: PlaceKey) -> impl Iterator<Item = (&Arc<ShareRow>, Time)> {
        self.only_in.of(&place).filter_map(move |(user, key)| {
            let share = self.catalog.users.get(user)?.shares.values().find(|share| share.key == key)?;
            Some((share, share.agreed_places().find(|(each, _)| *each == place)?.1))
        })
    }

    /// Whoever redraws a place agrees to it, for their own shares.
    pub(crate) fn agree_to_own_edit(&mut self, editor: UserKey, old: &PlaceRow, new: &PlaceRow) {
        if has_same_outline(&old.record, &new.record) {
            return;
        }
        let own = self.shares_only_in(new.key).filter(|(share, _)| share.user == editor);
        for share in Vec::from_iter(own.map(|(share, _)| share.clone())) {
            let now = self.journal.order();
            let orders = share.agreed_places().map(|(place, order)| if place == new.key { now } else { order });
            self.store_share(Arc::new(ShareRow { agreed_at: Some(orders.collect()), ..ShareRow::clone(&share) }));
        }
    }

    /// Whether saving the share again would make it heed an edit that it does not.
    pub(crate) fn is_behind_edits(&self, share: &ShareRow) -> bool {
        let mut unvisited = Vec::from_iter(share.agreed_places());
        while let Some((key, agreed_at)) = unvisited.pop() {
            if let Some(edits) = self.catalog.places.get(key).and_then(|place| place.edits.as_ref()) {
                let aliases = edits.aliases_since.iter().map(|(_, since)| *since);
                let mut orders = aliases.chain(edits.parent_since).chain(edits.shapes.iter().map(|each| each.until));
                if orders.any(|order| order > agreed_at) {
                    return true;
                }
            }
            unvisited.extend(self.children.of(&key).map(|child| (child, agreed_at)));
        }
        false
    }
}
