//! What a share with `only_in` shows.
//!
//! It shows a user in a place on two grounds: they named the place, or their fix is really inside its shape. A margin,
//! an accuracy or a `settle_s` prolongs a visit, but not how long the share shows it. Shapes, parents and aliases must
//! hold both as they were when the share was saved and as they are now, so someone else's edit can narrow a share but
//! never widen it.

use waypost_model::{Area, Few, Fix, Key, PlaceKey, PlaceRow, PositionRow, ShareRow, Time};

use super::Catalog;

/// The parts of a user's position that decide what a share shows.
pub trait Placed {
    fn visited(&self) -> impl Iterator<Item = PlaceKey>;
    fn last_fix(&self) -> Option<Fix>;
    /// The place that the user named, with its `named_since`.
    fn named_place(&self) -> Option<(PlaceKey, Option<Time>)>;
    fn is_unseen(&self, share: Key, place: PlaceKey) -> bool;
}

impl Placed for PositionRow {
    fn visited(&self) -> impl Iterator<Item = PlaceKey> {
        self.places()
    }

    fn last_fix(&self) -> Option<Fix> {
        self.fix()
    }

    fn named_place(&self) -> Option<(PlaceKey, Option<Time>)> {
        Some((self.named?, self.named_since))
    }

    fn is_unseen(&self, share: Key, place: PlaceKey) -> bool {
        self.current.iter().flat_map(|current| &current.unseen).any(|(key, wait)| (*key, wait.place) == (share, place))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Shown {
    pub places: Few<PlaceKey>,
    pub has_fix: bool,
}

/// The shape and level that a place had at that `order`.
fn outline_at(place: &PlaceRow, order: Time) -> (Option<&Area>, Option<f64>) {
    let earlier = place.earlier_shapes().iter().find(|earlier| order < earlier.until);
    earlier.map_or((place.record.shape.as_ref(), place.record.level), |each| (each.shape.as_ref(), each.level))
}

/// Whether the fix is inside the shape that the place had at `agreed_at`, and the one that it has.
pub(crate) fn really_holds(place: &PlaceRow, agreed_at: Time, fix: Fix) -> bool {
    let holds = |(shape, level): (Option<&Area>, Option<f64>)| {
        let is_on_level = level.zip(fix.level).is_none_or(|(level, fixed)| level == fixed);
        is_on_level && shape.is_some_and(|shape| shape.holds(fix.point()))
    };
    holds(outline_at(place, Time::MAX)) && (place.earlier_shapes().is_empty() || holds(outline_at(place, agreed_at)))
}

impl Catalog {
    /// Whether `place` is `top`, or lies under it by parents that are no newer than `agreed_at`.
    pub(crate) fn lies_under(&self, place: PlaceKey, (top, agreed_at): (PlaceKey, Time)) -> bool {
        let mut lineage = self.lineage(place);
        lineage
            .find(|each| each.key == top || each.parent_since() > Some(agreed_at))
            .is_some_and(|each| each.key == top)
    }

    /// Whether there is a position in which the share would show the place.
    pub(crate) fn covers_place(&self, share: &ShareRow, place: PlaceKey) -> bool {
        share.only_in.is_none() || share.agreed_places().any(|agreed| self.lies_under(place, agreed))
    }

    /// The places that a share with `only_in` shows in this position, and whether it shows the fix.
    pub(crate) fn shown_by(&self, share: &ShareRow, position: &impl Placed) -> Shown {
        let mut shown = Shown::default();
        for agreed in share.agreed_places().filter(|(top, _)| position.visited().any(|place| place == *top)) {
            self.show_under(agreed, share.key, position, &mut shown);
        }
        shown
    }

    fn show_under(
        &self,
        agreed @ (top, agreed_at): (PlaceKey, Time),
        share: Key,
        position: &impl Placed,
        shown: &mut Shown,
    ) {
        let visited = position.visited().filter(|place| self.lies_under(*place, agreed));
        let visited = Vec::from_iter(visited.filter_map(|place| self.places.get(place)));
        let holds_fix = |place: &PlaceRow| position.last_fix().is_some_and(|fix| really_holds(place, agreed_at, fix));
        let by_fix = visited.iter().filter(|place| holds_fix(place) && !position.is_unseen(share, place.key));
        let by_fix = Vec::from_iter(by_fix.map(|place| place.key));
        let (by_name, ignored_name) = match position.named_place() {
            Some((place, since)) if since > Some(agreed_at) => (None, Some(place)),
            named => (named.map(|(place, _)| place).filter(|place| self.lies_under(*place, agreed)), None),
        };
        let is_in_lineage = |place: PlaceKey, from: &PlaceKey| self.lineage(*from).any(|each| each.key == place);
        let is_grounded = |place: PlaceKey| by_fix.iter().chain(&by_name).any(|ground| is_in_lineage(place, ground));

        // A place that has no shape stands for the shapes under it.
        let holds_top = |top: &PlaceRow| match outline_at(top, agreed_at) {
            // The level is ignored, since the user may be in the place through a descendant on another level.
            (Some(_), _) => {
                position.last_fix().is_some_and(|fix| really_holds(top, agreed_at, Fix { level: None, ..fix }))
            }
            (None, _) => visited.iter().any(|place| is_grounded(place.key) && holds_fix(place)),
        };
        let has_fix = is_grounded(top) && self.places.get(top).is_some_and(|top| holds_top(top));
        // If the fix is shown, a visit under `top` that only a margin prolongs reveals nothing more.
        let follows_from_fix =
            |place: PlaceKey| has_fix && !ignored_name.is_some_and(|named| is_in_lineage(place, &named));
        let places = visited.iter().map(|place| place.key);
        shown.places.extend(places.filter(|place| is_grounded(*place) || follows_from_fix(*place)));
        shown.has_fix |= has_fix;
    }
}
