//! The conditions of a match, and where a subscription hears a publication. Every delivery and `explain` go by these.

use std::sync::Arc;

use waypost_model::{Area, Condition, PlaceRow, PositionRow, Reads, Scope, SubscriptionRow, Time, UserKey};

use super::budgets::LISTENER_STEPS;
use crate::{
    Catalog, Check, Publication, Space, Viewer,
    catalog::FilterInputs,
    state::{Listener, Spot},
};

/// For finding whether a `from` area touches a shape. It goes by the simpler of the two.
pub(crate) fn touch_steps(one: &Area, other: &Area) -> u64 {
    200 * one.vertex_count().min(other.vertex_count()) as u64
}

/// One of a publication's places. An area and a broadcast have a single one, with no place and a depth of 0.
#[derive(Clone, Copy)]
pub(crate) struct Venue<'a> {
    pub place: Option<&'a Arc<PlaceRow>>,
    pub depth: u32,
}

impl Catalog {
    /// Outermost first, then by id.
    pub(crate) fn venues(&self, publication: &Publication) -> Vec<Venue<'_>> {
        if publication.places.is_empty() {
            return vec![Venue { place: None, depth: 0 }];
        }
        let places = publication.places.iter().filter_map(|key| self.places.get(*key));
        let mut venues: Vec<_> =
            places.map(|place| Venue { place: Some(place), depth: self.lineage(place.key).count() as u32 }).collect();
        venues.sort_unstable_by_key(|venue| (venue.depth, venue.place.map(|place| &place.id)));
        venues
    }
}

impl Space {
    pub(crate) fn scene_of(&self, user: UserKey) -> Option<FilterInputs<'_>> {
        let reader = self.visitors.get(&user)?.reader();
        Some(FilterInputs { reader, ..FilterInputs::new(&self.catalog, Viewer::User(self.catalog.users.get(user)?)) })
    }
}

impl<'a> FilterInputs<'a> {
    pub(crate) fn in_venue(self, venue: Venue<'a>) -> Self {
        self.at(venue.place.map(|place| &**place))
    }

    pub(crate) fn passes(self, check: Check, listener: &'a Listener, now: Time) -> bool {
        match check {
            Check::Audience => self.in_audience(),
            Check::Live => self.publication.is_some_and(|publication| self.catalog.is_live(publication, now)),
            Check::Topic => self.fits_topics(&listener.selection),
            Check::Filter => self.holds(self.condition(check, listener)),
            Check::When => self.holds_for_author(self.condition(check, listener)) == Ok(true),
            Check::Unexpired | Check::Schedule | Check::SubscriptionWhen => {
                self.keeps_active(check, &listener.row, now)
            }
        }
    }

    /// The text that a check evaluates, if it has one.
    pub(crate) fn condition(self, check: Check, listener: &'a Listener) -> Option<&'a Condition> {
        match check {
            Check::Audience => self.publication?.row.record.audience.policy.as_ref(),
            Check::Filter => listener.selection.filter.as_ref(),
            Check::When => self.publication?.row.record.when.as_ref(),
            Check::SubscriptionWhen => listener.row.record.when.as_ref(),
            Check::Live | Check::Topic | Check::Unexpired | Check::Schedule => None,
        }
    }

    /// Every check, for a publication that is known to [fit anyone](Self::fits_anyone) with this selection.
    pub(crate) fn matches(self, listener: &'a Listener, now: Time) -> bool {
        Check::OF_PUBLICATION.into_iter().chain(Check::OF_SUBSCRIPTION).all(|check| match check {
            Check::Topic => self.affords(LISTENER_STEPS),
            Check::Filter => self.fits_reader(&listener.selection),
            check => self.passes(check, listener, now),
        })
    }

    /// The outermost venue where the subscription hears the publication and [matches](Self::matches) it.
    pub(crate) fn first_match<'v, 'p: 'a, T>(
        self,
        listener: &'a Listener,
        position: &PositionRow,
        venues: &'v [(Venue<'p>, T)],
        now: Time,
    ) -> Option<&'v (Venue<'p>, T)> {
        venues.iter().find(|(venue, _)| {
            let inputs = self.in_venue(*venue);
            inputs.is_heard_by(listener, position) && inputs.matches(listener, now)
        })
    }

    pub(crate) fn is_active(self, subscription: &'a SubscriptionRow, now: Time) -> bool {
        Check::OF_SUBSCRIPTION.into_iter().all(|check| self.keeps_active(check, subscription, now))
    }

    fn keeps_active(self, check: Check, subscription: &'a SubscriptionRow, now: Time) -> bool {
        let record = &subscription.record;
        match check {
            Check::Unexpired => !now.has_reached(record.expires_at),
            Check::Schedule => self.catalog.is_open(record.schedule.as_ref(), Some(subscription.user), now),
            _ => self.holds(record.when.as_ref()),
        }
    }

    /// Whether the subscription listens where the inputs's publication is, in the inputs's place.
    pub(crate) fn is_heard_by(self, listener: &Listener, position: &PositionRow) -> bool {
        let (catalog, viewer, row) = (self.catalog, self.viewer, &listener.row);
        let area = self.publication.and_then(|publication| Some((publication.key, publication.record.area.as_ref()?)));
        match (&row.record.scope, self.place, area) {
            (_, Some(place), _) if !viewer.knows(place) => false,
            (Scope::From(selector), Some(place), _) => catalog.covers(viewer, selector, &row.places, place.key),
            (Scope::FromArea(heard), Some(place), _) => {
                let mut known = catalog.lineage(place.key).filter(|place| viewer.knows(place));
                known
                    .find_map(|place| place.record.shape.as_ref())
                    .is_some_and(|shape| self.affords(touch_steps(heard, shape)) && heard.touches(shape))
            }
            (Scope::FromArea(heard), None, Some((_, area))) => {
                self.affords(touch_steps(heard, area)) && heard.touches(area)
            }
            (Scope::From(_) | Scope::FromArea(_), None, _) => false,
            (_, Some(place), _) => listener.reach(position).has(Spot::Place(place.key)),
            (_, None, Some((key, _))) => listener.reach(position).has(Spot::Area(key)),
            (_, None, None) => true,
        }
    }
}

impl Listener {
    /// Whether it is active or not is then a question for each publication.
    pub(crate) fn when_reads_publication(&self) -> bool {
        Reads::of(&self.row.record.when).contains(Reads::PUBLICATION)
    }
}
