//! From a named place and a fix to the places that a user is in: margins, levels, settling and exclusive siblings.

use std::sync::Arc;

use foldhash::HashSet;
use waypost_model::{Cause, CurrentFix, Fix, Newer, PlaceKey, PlaceRow, PositionRow, Settling, Time, Visit};

use super::{Trigger, only_in::discount_doubtful_name};
use crate::catalog::Catalog;

pub fn is_on_level(place: &PlaceRow, fix: Fix) -> bool {
    place.record.level.is_none_or(|level| fix.level == Some(level))
}

fn is_on_another_level(place: &PlaceRow, fix: Fix) -> bool {
    fix.level.is_some() && !is_on_level(place, fix)
}

/// A place that a report names, with its `named_since`.
pub type NamedPlace = (PlaceKey, Option<Time>);

/// A change of a user's named place, fix, or both.
#[derive(Clone, Copy)]
pub struct Move {
    pub(super) named: Option<NamedPlace>,
    pub(super) fix: Option<Fix>,
    pub at: Time,
    /// For a move with no fix: which is newer, its name (or its lack of one) or the fix that the user already has.
    pub(super) newer: Newer,
    /// The user did not come by the straight line from their last fix.
    pub(super) is_jump: bool,
}

impl Move {
    pub(super) fn new(named: Option<NamedPlace>, fix: Option<Fix>, at: Time) -> Self {
        Self { named, fix, at, newer: Newer::Name, is_jump: false }
    }
}

/// Puts a move's name and fix into the position. The visits stay as they are until [`Locator::places`] is applied.
pub fn take_move(catalog: &Catalog, position: &mut PositionRow, Move { named, fix, at, newer, .. }: Move) {
    if let Some((place, since)) = named {
        (position.named, position.named_since) = (Some(place), since);
    }
    let Some(fix) = fix else {
        if let Some(current) = &mut position.current {
            current.newer = newer;
        }
        return;
    };
    let still = position.current.as_ref().map(CurrentFix::anchor).filter(|anchor| anchor.holds(fix));
    let (mut shapes, settling, areas, unseen) = position
        .current
        .take()
        .map(|current| (current.shapes, current.settling, current.areas, current.unseen))
        .unwrap_or_default();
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
    position.current = Some(CurrentFix { fix, at, newer, shapes, settling, areas, unseen, still });
}

/// Works out which places a user is in.
pub struct Locator<'a> {
    pub catalog: &'a Catalog,
    pub trigger: Trigger,
    pub now: Time,
    /// The places whose `settle_s` has just run out.
    pub settled: &'a [PlaceKey],
}

impl<'a> Locator<'a> {
    /// The places that the user is in, with their depths: outermost first, then by id. `None` if they are plainly those
    /// of the present visits.
    ///
    /// `inside` are the places whose shapes hold the fix, sorted.
    pub fn places(&self, position: &mut PositionRow, inside: &[PlaceKey]) -> Option<Vec<(u32, &'a Arc<PlaceRow>)>> {
        if !self.changes_nothing(position, inside) {
            return Some(self.work_out(position, inside));
        }
        // This checks the shortcut against the full calculation in every test that reports a fix.
        debug_assert!({
            let mut copy = position.clone();
            let places = self.work_out(&mut copy, inside).into_iter().map(|(depth, place)| (depth, place.key));
            places.eq(position.visits.iter().map(|visit| (visit.depth, visit.place))) && copy == *position
        });
        None
    }

    /// The shortcut for most fixes: the fix is in exactly the places that the user is visiting, and there is no name,
    /// level or wait to consider.
    fn changes_nothing(&self, position: &PositionRow, inside: &[PlaceKey]) -> bool {
        let is_plain = |current: &CurrentFix| {
            current.fix.level.is_none() && current.settling.is_empty() && *current.shapes == *inside
        };
        self.trigger.cause == Cause::Moved
            && position.named.is_none()
            && position.named_since.is_none()
            && position.current.as_ref().is_some_and(is_plain)
            && position.visits.len() == inside.len()
            && position.places().all(|place| inside.binary_search(&place).is_ok())
    }

    /// The full calculation. If the named place and the fix disagree, it drops the older of the two.
    fn work_out(&self, position: &mut PositionRow, inside: &[PlaceKey]) -> Vec<(u32, &'a Arc<PlaceRow>)> {
        if let Some(current) = &mut position.current {
            self.update_shapes(current, &position.visits, inside);
            match position.named.map(|named| (named, current.newer)) {
                Some((named, Newer::Fix)) if !self.agree(named, current, inside) => position.named = None,
                Some((named, Newer::Name)) if !self.agree(named, current, inside) => position.current = None,
                _ => {}
            }
        }
        discount_doubtful_name(self.catalog, position);
        let by_fix = position.current.iter().flat_map(|current| &current.shapes).copied();
        let mut places = self.catalog.with_ancestors(by_fix.chain(position.named));
        places.retain(|(_, place)| !place.has_lapsed());
        if places.iter().filter(|(_, place)| place.record.exclusive).count() > 1 {
            let losers = self.exclusive_losers(&places, position, inside);
            places.retain(|(_, place)| !self.catalog.lineage(place.key).any(|place| losers.contains(&place.key)));
            if let Some(current) = &mut position.current {
                self.release_losers(current, &places, inside);
            }
        }
        places
    }

    /// Stops a margin or a wait from holding the user in a shape whose visit an exclusive sibling has ended.
    fn release_losers(&self, current: &mut CurrentFix, places: &[(u32, &Arc<PlaceRow>)], inside: &[PlaceKey]) {
        let fix = current.fix;
        let would_enter =
            |key| inside.contains(&key) && self.catalog.places.get(key).is_some_and(|place| is_on_level(place, fix));
        let is_visited = |key| places.iter().any(|(_, place)| place.key == key);
        let is_released = |key| !is_visited(key) && !would_enter(key);
        current.settling.retain(|settling| !(current.shapes.contains(&settling.place) && is_released(settling.place)));
        current.shapes.retain(|key| !is_released(*key));
    }

    /// Updates which shapes hold the user, and which are waiting out `settle_s`. `inside` are those that the fix is
    /// really in.
    fn update_shapes(&self, current: &mut CurrentFix, visits: &[Visit], inside: &[PlaceKey]) {
        let (were_holding, were_settling) =
            (std::mem::take(&mut current.shapes), std::mem::take(&mut current.settling));
        let mut keys = [inside, &were_holding[..]].concat();
        keys.extend(were_settling.iter().map(|settling| settling.place));
        keys.sort_unstable();
        keys.dedup();
        for place in keys.into_iter().filter_map(|key| self.catalog.places.get(key)).filter(|place| !place.has_lapsed())
        {
            let (key, fix, Some(shape)) = (place.key, current.fix, &place.record.shape) else { continue };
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
            // A shape that held the user but lost to an exclusive sibling has settled already.
            let mut holds = is_occupied || (is_wanted && was_holding);
            if is_wanted != holds {
                if place.record.settle_s.is_none_or(|settle_s| settle_s == 0.0) || self.settled.contains(&key) {
                    holds = is_wanted;
                } else {
                    let Trigger { cause, occurred_at, .. } = self.trigger;
                    let begun = were_settling.iter().find(|settling| settling.place == key).copied();
                    current.settling.push(begun.unwrap_or(Settling {
                        place: key,
                        cause,
                        occurred_at,
                        received_at: self.now,
                        is_passing: false,
                    }));
                }
            }
            current.shapes.extend(holds.then_some(key));
        }
    }

    /// Whether the fix holds the user in the named place's shape (or its nearest ancestor's), or is settling into it.
    fn agree(&self, named: PlaceKey, current: &CurrentFix, inside: &[PlaceKey]) -> bool {
        let decides = |place: &&Arc<PlaceRow>| place.record.shape.is_some() || is_on_another_level(place, current.fix);
        self.catalog.lineage(named).find(decides).is_some_and(|place| {
            current.shapes.contains(&place.key)
                || (is_settling(current, place.key) && inside.contains(&place.key) && is_on_level(place, current.fix))
        })
    }

    /// The exclusive places that lose to a sibling. The named one wins, then one that the fix is really in, then the
    /// one already visited.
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
            position.current.as_ref().is_some_and(|current| current.shapes.contains(key) && !is_settling(current, *key))
        };
        let named = lines(position.named.into_iter().collect());
        let really_in = lines(inside.iter().copied().filter(firmly_held).collect());

        let mut siblings: Vec<_> =
            places.iter().map(|(_, place)| place).filter(|place| place.record.exclusive).collect();
        siblings.sort_by_key(|place| {
            (!named.contains(&place.key), !really_in.contains(&place.key), !position.is_in(place.key), &place.id)
        });
        let mut decided = HashSet::default();
        siblings.into_iter().filter(|place| !decided.insert(place.parent)).map(|place| place.key).collect()
    }
}

fn is_settling(current: &CurrentFix, place: PlaceKey) -> bool {
    current.settling.iter().any(|settling| settling.place == place)
}
