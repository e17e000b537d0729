//! Records when a place was edited, so that an edit can't widen a share with `only_in`. `catalog::only_in` reads this.

use std::sync::Arc;

use waypost_model::{EarlierShape, Id, PlaceEdits, PlaceKey, PlaceRecord, PlaceRow, ShareRow, Time, UserKey};

use crate::{catalog::Viewer, rules::Rules};

/// With more earlier shapes than this, shares saved under the oldest no longer count any fix as inside the place.
const MAX_EARLIER_SHAPES: usize = 8;

fn has_same_outline(one: &PlaceRecord, other: &PlaceRecord) -> bool {
    (&one.shape, one.level) == (&other.shape, other.level)
}

/// The edits of the row that saving `record` at `order` makes. A service's change is trusted: it is no edit, and it
/// clears earlier edits of the same field.
pub fn edits_after(
    rules: &Rules,
    (viewer, order): (Viewer<'_>, Time),
    old: Option<&PlaceRow>,
    record: &PlaceRecord,
) -> Option<Box<PlaceEdits>> {
    let since = (!viewer.is_service()).then_some(order);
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
        (Some(old), Some(until)) => shapes_in_use(rules, old, until),
        _ => Vec::new(),
    };
    let edits = PlaceEdits { parent_since, aliases_since: aliases_since.collect(), shapes };
    (edits != PlaceEdits::default()).then(|| Box::new(edits))
}

/// Those of the place's shapes up to `until` under which some share was saved.
fn shapes_in_use(rules: &Rules, place: &PlaceRow, until: Time) -> Vec<EarlierShape> {
    let shares = rules.catalog().lineage(place.key).flat_map(|top| shares_only_in(rules, top.key));
    let orders = Vec::from_iter(shares.map(|(_, order)| order));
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

/// The shares whose `only_in` names the place, each with the `order` at which its owner agreed to the place.
fn shares_only_in(rules: &Rules, place: PlaceKey) -> impl Iterator<Item = (&Arc<ShareRow>, Time)> {
    rules.places().shares_only_in(place).filter_map(move |(user, key)| {
        let share = rules.catalog().users[user].shares.values().find(|share| share.key == key)?;
        Some((share, share.agreed_places().find(|(each, _)| *each == place)?.1))
    })
}

/// Whoever redraws a place agrees to its new shape. Returns their shares that name it, as they are to be saved.
pub fn own_shares_after(rules: &Rules, (user, now): (UserKey, Time), old: &PlaceRow, new: &PlaceRow) -> Vec<ShareRow> {
    if has_same_outline(&old.record, &new.record) {
        return Vec::new();
    }
    let agree = |(share, _): (&Arc<ShareRow>, Time)| {
        let orders = share.agreed_places().map(|(place, order)| if place == new.key { now } else { order });
        ShareRow { agreed_at: Some(orders.collect()), ..ShareRow::clone(share) }
    };
    shares_only_in(rules, new.key).filter(|(share, _)| share.user == user).map(agree).collect()
}

/// Whether one of the share's places, or a descendant, has been edited since the share was saved.
pub fn is_behind_edits(rules: &Rules, share: &ShareRow) -> bool {
    let mut unvisited = Vec::from_iter(share.agreed_places());
    while let Some((key, agreed_at)) = unvisited.pop() {
        if let Some(edits) = rules.catalog().places.get(key).and_then(|place| place.edits.as_ref()) {
            let aliases = edits.aliases_since.iter().map(|(_, since)| *since);
            let mut orders = aliases.chain(edits.parent_since).chain(edits.shapes.iter().map(|each| each.until));
            if orders.any(|order| order > agreed_at) {
                return true;
            }
        }
        unvisited.extend(rules.places().children_of(key).map(|child| (child, agreed_at)));
    }
    false
}
