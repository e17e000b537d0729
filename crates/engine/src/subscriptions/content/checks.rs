//! The conditions of a match, and where a subscription receives a publication. Every delivery and `explain` go by
//! these.

use waypost_model::{Area, Condition, PositionRow, Scope, Time};

use super::{PlaceOrArea, Subscription};
use crate::{
    catalog::{DeliveryPlace, FilterInputs},
    command::Check,
    subscriptions::kind::passes_own_check,
};

/// The steps charged for asking one subscription about one publication, apart from its filter.
pub const SUBSCRIPTION_STEPS: u64 = 50;

/// The steps charged for finding whether a `from` area touches a shape. They go by the simpler of the two.
pub fn touch_steps(one: &Area, other: &Area) -> u64 {
    200 * one.vertex_count().min(other.vertex_count()) as u64
}

impl Subscription {
    pub fn passes<'a>(&'a self, inputs: FilterInputs<'a>, check: Check, now: Time) -> bool {
        match check {
            Check::Audience => inputs.in_audience(),
            Check::Live => inputs.publication.is_some_and(|publication| inputs.catalog.is_live(publication, now)),
            Check::Topic => inputs.fits_topics(&self.selection),
            Check::Filter => inputs.holds(self.condition(inputs, check)),
            Check::When => inputs.holds_for_author(self.condition(inputs, check)) == Ok(true),
            Check::Unexpired | Check::Schedule | Check::SubscriptionWhen => {
                passes_own_check(inputs, check, &self.row, now)
            }
        }
    }

    /// The condition that a check evaluates, if it has one.
    pub fn condition<'a>(&'a self, inputs: FilterInputs<'a>, check: Check) -> Option<&'a Condition> {
        match check {
            Check::Audience => inputs.publication?.row.record.audience.policy.as_ref(),
            Check::Filter => self.selection.filter.as_ref(),
            Check::When => inputs.publication?.row.record.when.as_ref(),
            Check::SubscriptionWhen => self.row.record.when.as_ref(),
            Check::Live | Check::Topic | Check::Unexpired | Check::Schedule => None,
        }
    }

    /// Makes every check, for a publication that is known to [fit anyone](FilterInputs::fits_anyone) with this
    /// selection.
    pub fn matches<'a>(&'a self, inputs: FilterInputs<'a>, now: Time) -> bool {
        Check::OF_PUBLICATION.into_iter().chain(Check::OF_SUBSCRIPTION).all(|check| match check {
            Check::Topic => inputs.affords(SUBSCRIPTION_STEPS),
            Check::Filter => inputs.fits_reader(&self.selection),
            Check::Audience
            | Check::Live
            | Check::When
            | Check::Unexpired
            | Check::Schedule
            | Check::SubscriptionWhen => self.passes(inputs, check, now),
        })
    }

    /// The index of the first of `places` in which the subscription receives the publication and matches it.
    pub fn first_match<'a>(
        &'a self,
        inputs: FilterInputs<'a>,
        position: &PositionRow,
        places: &[DeliveryPlace<'a>],
        now: Time,
    ) -> Option<usize> {
        places.iter().position(|place| {
            let inputs = inputs.delivered_in(*place);
            self.receives(inputs, position) && self.matches(inputs, now)
        })
    }

    /// Whether the subscription's scope takes in the inputs' publication in the inputs' place.
    pub fn receives(&self, inputs: FilterInputs<'_>, position: &PositionRow) -> bool {
        let (catalog, viewer, row) = (inputs.catalog, inputs.viewer, &self.row);
        let area =
            inputs.publication.and_then(|publication| Some((publication.key, publication.record.area.as_ref()?)));
        let touches = |from: &Area, shape: &Area| inputs.affords(touch_steps(from, shape)) && from.touches(shape);
        match (&row.record.scope, inputs.place, area) {
            (_, Some(place), _) if !viewer.knows(place) => false,
            (Scope::From(selector), Some(place), _) => catalog.covers(viewer, selector, &row.places, place.key),
            (Scope::FromArea(from), Some(place), _) => {
                let mut known = catalog.lineage(place.key).filter(|place| viewer.knows(place));
                known.find_map(|place| place.record.shape.as_ref()).is_some_and(|shape| touches(from, shape))
            }
            (Scope::FromArea(from), None, Some((_, area))) => touches(from, area),
            (Scope::From(_) | Scope::FromArea(_), None, _) => false,
            (_, Some(place), _) => self.coverage(position).has(PlaceOrArea::Place(place.key)),
            (_, None, Some((key, _))) => self.coverage(position).has(PlaceOrArea::Area(key)),
            (_, None, None) => true,
        }
    }
}
