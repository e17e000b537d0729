//! The places and the area in which a publication can be delivered.

use std::sync::Arc;

use waypost_geo::Point;
use waypost_model::{PlaceKey, PlaceRow, PublicationKey};

use super::{Catalog, FilterInputs, Publication};

/// The place that a content notification names.
#[derive(Clone, Copy)]
pub(crate) struct DeliveryPlace<'a> {
    pub place: Option<&'a Arc<PlaceRow>>,
    /// 1 for a place with no parent.
    pub depth: u32,
}

impl DeliveryPlace<'_> {
    /// For an area or a broadcast.
    pub const NONE: Self = Self { place: None, depth: 0 };

    pub fn key(self) -> Option<PlaceKey> {
        self.place.map(|place| place.key)
    }
}

impl<'a> FilterInputs<'a> {
    pub fn delivered_in(self, at: DeliveryPlace<'a>) -> Self {
        self.at(at.place.map(|place| &**place))
    }
}

impl Catalog {
    /// The publication's places that still exist: outermost first, then by id. An area or a broadcast has just
    /// [`DeliveryPlace::NONE`].
    pub(crate) fn delivery_places(&self, publication: &Publication) -> Vec<DeliveryPlace<'_>> {
        if publication.places.is_empty() {
            return vec![DeliveryPlace::NONE];
        }
        let places = publication.places.iter().filter_map(|key| self.places.get(*key));
        let mut places = Vec::from_iter(
            places.map(|place| DeliveryPlace { place: Some(place), depth: self.lineage(place.key).count() as u32 }),
        );
        places.sort_unstable_by_key(|each| (each.depth, each.place.map(|place| &place.id)));
        places
    }

    /// Whether the publication exists, and has an area within `slack_m` of the point.
    pub(crate) fn area_is_within(&self, publication: PublicationKey, point: Point, slack_m: f64) -> bool {
        let area = self.publications.get(publication).and_then(|publication| publication.record.area.as_ref());
        area.is_some_and(|area| area.is_within(point, slack_m))
    }
}
