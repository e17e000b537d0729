//! Makes valid polygons of those whose rings cross, touch or overlap.

use geo::{BooleanOps, Coord, LineString, MultiPolygon, Polygon, Winding, unary_union};

use super::effort::Effort;
use super::{GeometryError, Path};

/// A union is worked out on a grid. This is a few of its cells, as a share of the shape's extent.
const GRID_TOLERANCE: f64 = 4e-9;

pub(super) fn polygon(rings: &[Path]) -> Polygon {
    let mut rings = rings.iter().map(|ring| LineString::new(ring.positions.clone()));
    Polygon::new(rings.next().unwrap_or_else(LineString::empty), rings.collect())
}

/// For rings that do not meet: whether each has an area, each hole is in its own polygon, and no polygons overlap.
pub(super) fn are_well_nested(polygons: &[Vec<Path>], effort: &mut Effort) -> Result<bool, GeometryError> {
    let rings = || {
        let numbered = polygons.iter().enumerate();
        numbered.flat_map(|(owner, rings)| rings.iter().enumerate().map(move |(index, ring)| (owner, index > 0, ring)))
    };
    for (owner, is_hole, ring) in rings() {
        let (mut is_at_odd_depth, mut is_in_own_outline) = (false, false);
        for (other_owner, other_is_hole, other) in rings() {
            if !std::ptr::eq(ring, other) && other.encloses(ring.start(), effort)? {
                if other_owner == owner && other_is_hole {
                    return Ok(false);
                }
                is_at_odd_depth ^= true;
                is_in_own_outline |= other_owner == owner;
            }
        }
        if is_at_odd_depth != is_hole || is_in_own_outline != is_hole || !has_area(ring) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn has_area(ring: &Path) -> bool {
    LineString::new(ring.positions.clone()).winding_order().is_some()
}

/// All that is inside any of the polygons, each by the even-odd rule.
pub(super) fn union(polygons: &[Vec<Path>]) -> Vec<Vec<Path>> {
    let given = InputCoordinates::new(polygons);
    let alone = |rings: &Vec<Path>| given.restore(polygon(rings).union(&MultiPolygon::<f64>::empty()));
    let pieces: Vec<_> = polygons.iter().flat_map(alone).collect();
    if polygons.len() == 1 {
        return pieces;
    }
    given.restore(unary_union(&Vec::from_iter(pieces.iter().map(|rings| polygon(rings)))))
}

/// The input's coordinates, sorted. The union's corners are snapped back to them, so that they touch what they touched
/// before.
struct InputCoordinates {
    longitudes: Vec<f64>,
    latitudes: Vec<f64>,
    tolerance_deg: f64,
}

impl InputCoordinates {
    fn new(polygons: &[Vec<Path>]) -> Self {
        let positions = polygons.iter().flatten().flat_map(|ring| &ring.positions);
        let (mut longitudes, mut latitudes): (Vec<_>, Vec<_>) = positions.map(Coord::x_y).unzip();
        let mut extent_deg = 0.0_f64;
        for axis in [&mut longitudes, &mut latitudes] {
            axis.sort_unstable_by(f64::total_cmp);
            extent_deg = extent_deg.max(axis.last().zip(axis.first()).map_or(0.0, |(most, least)| most - least));
        }
        Self { longitudes, latitudes, tolerance_deg: extent_deg * GRID_TOLERANCE }
    }

    fn restore(&self, area: MultiPolygon) -> Vec<Vec<Path>> {
        let rings_of = |polygon: Polygon| {
            let mut rings = vec![self.ring(polygon.exterior())?];
            rings.extend(polygon.interiors().iter().filter_map(|hole| self.ring(hole)));
            Some(rings)
        };
        area.into_iter().filter_map(rings_of).collect()
    }

    fn ring(&self, ring: &LineString) -> Option<Path> {
        let corner =
            |at: &Coord| Coord { x: self.nearest(&self.longitudes, at.x), y: self.nearest(&self.latitudes, at.y) };
        Path::ring(ring.coords().map(corner).collect()).ok().filter(has_area)
    }

    fn nearest(&self, axis: &[f64], value: f64) -> f64 {
        let above = axis.partition_point(|given| *given < value);
        let distance = |given: &f64| (given - value).abs();
        let neighbours = axis[above.saturating_sub(1)..].iter().take(2).copied();
        let nearest = neighbours.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|given| distance(given) <= self.tolerance_deg).unwrap_or(value)
    }
}
