//! Whether a publication covers a place that someone has named as an address, or the ground of another publication.

use waypost_geo::{Point, Shape};
use waypost_model::{Area, PlaceKey, PlaceRow, PublicationRecord};

use super::Catalog;

/// A shape is sampled at this many points along each side of each of its boxes.
const SAMPLES_PER_SIDE: u32 = 16;

impl Catalog {
    /// The place's own shape, or else its nearest ancestor's.
    pub fn shape_of(&self, place: PlaceKey) -> Option<&Area> {
        self.lineage(place).find_map(|place| place.record.shape.as_ref())
    }

    /// The place that has this alias, as staff see it.
    pub fn place_with_alias(&self, alias: &str) -> Option<&PlaceRow> {
        self.places.get(*self.aliases.get(alias)?).map(|place| &**place)
    }

    /// The middle of the place's shape, or of its nearest ancestor's.
    pub fn middle_of(&self, place: PlaceKey) -> Option<Point> {
        let ground = self.shape_of(place)?;
        grid(ground, 1).next().filter(|middle| ground.holds(*middle)).or_else(|| samples(ground).next())
    }

    /// Whether a publication in `place` concerns an address at `site`: one of them is a part of the other, or the place
    /// holds the middle of the site. Places that only share a wall or a border do not count.
    pub(crate) fn place_covers(&self, place: &PlaceRow, site: &PlaceRow) -> bool {
        let is_part = |part: &PlaceRow, whole: &PlaceRow| self.lineage(part.key).any(|each| each.key == whole.key);
        let holds_middle = || Some(place.record.shape.as_ref()?.holds(self.middle_of(site.key)?));
        let is_on_level = place.record.level.is_none() || place.record.level == site.record.level;
        is_part(site, place) || is_part(place, site) || (is_on_level && holds_middle() == Some(true))
    }

    /// The shapes of a record's area or places.
    pub fn shapes_of<'a>(&'a self, record: &'a PublicationRecord) -> impl Iterator<Item = &'a Area> {
        let places = record.places.iter().filter_map(|id| self.places.named(id)?.record.shape.as_ref());
        record.area.iter().chain(places)
    }
}

/// Roughly how much of the old record's ground the new one covers, from 0 to 1.
pub fn share_covered(catalog: &Catalog, old: &PublicationRecord, new: &PublicationRecord) -> f64 {
    if !old.places.is_empty() && !new.places.is_empty() {
        return old.places.iter().filter(|place| new.places.contains(place)).count() as f64 / old.places.len() as f64;
    }
    if old.area.is_some() && old.area == new.area {
        return 1.0;
    }
    let shapes = Vec::from_iter(catalog.shapes_of(new));
    let points = Vec::from_iter(catalog.shapes_of(old).flat_map(|shape| samples(shape)));
    let covered = points.iter().filter(|point| shapes.iter().any(|shape| shape.holds(**point)));
    covered.count() as f64 / points.len().max(1) as f64
}

fn samples(shape: &Shape) -> impl Iterator<Item = Point> {
    grid(shape, SAMPLES_PER_SIDE).filter(|point| shape.holds(*point))
}

/// The middles of the cells of a grid over each of the shape's boxes.
fn grid(shape: &Shape, per_side: u32) -> impl Iterator<Item = Point> {
    let along =
        move |index: u32, from: f64, to: f64| from + (to - from) * (f64::from(index) + 0.5) / f64::from(per_side);
    shape.boxes().flat_map(move |[west, south, east, north]| {
        (0..per_side * per_side).map(move |cell| Point {
            lon: along(cell % per_side, west, east),
            lat: along(cell / per_side, south, north),
        })
    })
}
