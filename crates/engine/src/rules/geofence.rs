//! From a named place and a fix to the places that a user is in: margins, levels, settling and exclusive siblings.

use std::sync::Arc;

use foldhash::HashSet;
use waypost_model::{Cause, Fix, HeldFix, Newer, PlaceKey, PlaceRow, PositionRow, Settling, Time, Visit};

use super::{moves::Move, whereabouts::Occasion};
use crate::Catalog;

pub(crate) fn is_on_level(place: &PlaceRow, fix: Fix) -> bool {
    place.record.level.is_none_or(|level| fix.level == Some(level))
}

fn is_on_another_level(place: &PlaceRow, fix: Fix) -> bool {
    fix.level.is_some() && !is_on_level(place, fix)
}

/// A place that a report names, with its `named_since`.
pub(crate) type Named = (PlaceKey, Option<Time>);

/// Takes in what a report says. The visits stay as they are until [`Locator::places`] has had its turn.
pub(crate) fn take_report(catalog: &Catalog, position: &mut PositionRow, Move { named, fix, at, newer, .. }: Move) {
    if let Some((place, since)) = named {
        (position.named, position.named_since) = (Some(place), since);
    }
    let Some(fix) = fix else {
        if let Some(held) = &mut position.held {
            held.newer = newer;
        }
        return;
    };
    let (mut shapes, settling, areas, unseen) =
        position.held.take().map(|held| (held.shapes, held.settling, held.areas, held.unseen)).unwrap_or_default();
    // A visit that began by name or through a child must pass the exit test too, unless a new name replaces the old.
    if named.is_some() {
        let lines = catalog.with_ancestors(shapes.iter().copied());
        shapes.extend(lines.into_iter().map(|(_, place)| place.key).filter(|place| position.is_in(*place)));
    } else {
        shapes.extend(position.places());
    }
    shapes.sort_unstable();
    shapes.dedup();
    let newer = if named.is_some() { Newer::Both } else { Newer::Fix };
    position.held = Some(HeldFix { fix, at, newer, shapes, settling, areas, unseen });
}

pub(crate) struct Locator<'a> {
    pub catalog: &'a Catalog,
    pub occasion: Occasion,
    pub now: Time,
    /// The places whose `settle_s` has just run out.
    pub settled: &'a [PlaceKey],
}

impl<'a> Locator<'a> {
    /// With their depths: outermost first, then by id. `None` if they are plainly those of the present visits.
    ///
    /// `inside` are the shapes that the fix is in, sorted.
    pub fn places(&self, position: &mut PositionRow, inside: &[PlaceKey]) -> Option<Vec<(u32, &'a Arc<PlaceRow>)>> {
        if !self.changes_nothing(position, inside) {
            return Some(self.work_out(position, inside));
        }
        // So every test that reports a fix holds this shortcut against the long way.
        debug_assert!({
            let mut copy = position.clone();
            let places = self.work_out(&mut copy, inside).into_iter().map(|(depth, place)| (depth, place.key));
            places.eq(position.visits.iter().map(|visit| (visit.depth, visit.place))) && copy == *position
        });
        None
    }

    /// Most fixes are in just the places that the user is visiting, and no name, level or wait has a say.
    fn changes_nothing(&self, position: &PositionRow, inside: &[PlaceKey]) -> bool {
        let is_plain = |held: &HeldFix| held.fix.level.is_none() && held.settling.is_empty() && *held.shapes == *inside;
        self.occasion.cause == Cause::Moved
            && position.named.is_none()
            && position.named_since.is_none()
            && position.held.as_ref().is_some_and(is_plain)
            && position.visits.len() == inside.len()
            && position.places().all(|place| inside.binary_search(&place).is_ok())
    }

    /// Of a name and a fix that disagree, it drops the older.
    fn work_out(&self, position: &mut PositionRow, inside: &[PlaceKey]) -> Vec<(u32, &'a Arc<PlaceRow>)> {
        if let Some(held) = &mut position.held {
            self.follow_fix(held, &position.visits, inside);
            match position.named.map(|named| (named, held.newer)) {
                Some((named, Newer::Fix)) if !self.agree(named, held, inside) => position.named = None,
                Some((named, Newer::Name)) if !self.agree(named, held, inside) => position.held = None,
                _ => {}
            }
        }
        self.catalog.doubt_name(position);
        let by_fix = position.held.iter().flat_map(|held| &held.shapes).copied();
        let mut places = self.catalog.with_ancestors(by_fix.chain(position.named));
        places.retain(|(_, place)| !place.has_lapsed());
        if places.iter().filter(|(_, place)| place.record.exclusive).count() > 1 {
            let losers = self.exclusive_losers(&places, position, inside);
            places.retain(|(_, place)| !self.catalog.lineage(place.key).any(|place| losers.contains(&place.key)));
            if let Some(held) = &mut position.held {
                self.release_losers(held, &places, inside);
            }
        }
        places
    }

    /// A margin or a wait prolongs a visit, so neither holds the user in a shape whose visit a sibling has ended.
    fn release_losers(&self, held: &mut HeldFix, places: &[(u32, &Arc<PlaceRow>)], inside: &[PlaceKey]) {
        let fix = held.fix;
        let would_enter =
            |key| inside.contains(&key) && self.catalog.places.get(key).is_some_and(|place| is_on_level(place, fix));
        let is_visited = |key| places.iter().any(|(_, place)| place.key == key);
        let is_released = |key| !is_visited(key) && !would_enter(key);
        held.settling.retain(|settling| !(held.shapes.contains(&settling.place) && is_released(settling.place)));
        held.shapes.retain(|key| !is_released(*key));
    }

    /// Which shapes hold the user, and which are waiting out `settle_s`. `inside` are those that the fix is really in.
    fn follow_fix(&self, held: &mut HeldFix, visits: &[Visit], inside: &[PlaceKey]) {
        let (were_holding, were_settling) = (std::mem::take(&mut held.shapes), std::mem::take(&mut held.settling));
        let mut keys = [inside, &were_holding[..]].concat();
        keys.extend(were_settling.iter().map(|settling| settling.place));
        keys.sort_unstable();
        keys.dedup();
        for place in keys.into_iter().filter_map(|key| self.catalog.places.get(key)).filter(|place| !place.has_lapsed())
        {
            let (key, fix, Some(shape)) = (place.key, held.fix, &place.record.shape) else { continue };
            let (is_inside, was_holding) =
                (inside.binary_search(&key).is_ok(), were_holding.binary_search(&key).is_ok());
            let is_occupied = was_holding && visits.iter().any(|visit| visit.place == key);
            let is_wanted = if is_occupied {
                let slack_m = fix.slack_m().max(place.record.exit_margin_m.unwrap_or(0.0));
                !is_on_another_level(place, fix)
                    && (is_inside || (slack_m > 0.0 && shape.is_within(fix.point(), slack_m)))
            } else {
                is_inside && is_on_level(place, fix)
            };
            // One that held the user but lost to an exclusive sibling has settled already.
            let mut holds = is_occupied || (is_wanted && was_holding);
            if is_wanted != holds {
                if place.record.settle_s.is_none_or(|settle_s| settle_s == 0.0) || self.settled.contains(&key) {
                    holds = is_wanted;
                } else {
                    let Occasion { cause, occurred_at, .. } = self.occasion;
                    let begun = were_settling.iter().find(|settling| settling.place == key).copied();
                    held.settling.push(begun.unwrap_or(Settling {
                        place: key,
                        cause,
                        occurred_at,
                        received_at: self.now,
                        is_passing: false,
                    }));
                }
            }
            held.shapes.extend(holds.then_some(key));
        }
    }

    /// Whether the fix holds the user in the nearest shape on the named place's line, or is settling into it.
    fn agree(&self, named: PlaceKey, held: &HeldFix, inside: &[PlaceKey]) -> bool {
        let decides = |place: &&Arc<PlaceRow>| place.record.shape.is_some() || is_on_another_level(place, held.fix);
        self.catalog.lineage(named).find(decides).is_some_and(|place| {
            held.shapes.contains(&place.key)
                || (is_settling(held, place.key) && inside.contains(&place.key) && is_on_level(place, held.fix))
        })
    }

    /// Of exclusive siblings the named one wins, then one that the fix is really in, then the occupied one.
    fn exclusive_losers(
        &self,
        places: &[(u32, &Arc<PlaceRow>)],
        position: &PositionRow,
        inside: &[PlaceKey],
    ) -> HashSet<PlaceKey> {
        let lines = |places: Vec<PlaceKey>| -> HashSet<PlaceKey> {
            places.into_iter().flat_map(|place| self.catalog.lineage(place)).map(|place| place.key).collect()
        };
        let firmly_held = |key: &PlaceKey| {
            position.held.as_ref().is_some_and(|held| held.shapes.contains(key) && !is_settling(held, *key))
        };
        let named = lines(position.named.into_iter().collect());
        let really_in = lines(inside.iter().copied().filter(firmly_held).collect());

        let mut rivals: Vec<_> = places.iter().map(|(_, place)| place).filter(|place| place.record.exclusive).collect();
        rivals.sort_by_key(|place| {
            (!named.contains(&place.key), !really_in.contains(&place.key), !position.is_in(place.key), &place.id)
        });
        let mut decided = HashSet::default();
        rivals.into_iter().filter(|place| !decided.insert(place.parent)).map(|place| place.key).collect()
    }
}

fn is_settling(held: &HeldFix, place: PlaceKey) -> bool {
    held.settling.iter().any(|settling| settling.place == place)
}
