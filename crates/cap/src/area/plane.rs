//! Polygons on the plane of longitude and latitude, and how they get onto the globe.

use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::single::SingleFloatOverlay;
use rstar::AABB;
use serde_json::{Value, json};
use waypost_geo::{Shape, ShapeError};

/// Longitude, then latitude.
pub type Position = [f64; 2];
/// It ends where it starts.
pub type Ring = Vec<Position>;
/// An outer ring, then any holes.
pub type Polygon = Vec<Ring>;

pub fn bounds(ring: &Ring) -> AABB<Position> {
    AABB::from_points(ring)
}

pub fn is_in_range(ring: &Ring) -> bool {
    ring.iter().all(|[lon, _]| lon.abs() <= 180.0)
}

/// Shifts each longitude by whole turns, so that every edge takes the short way. A ring around a pole is left open.
pub fn unwrapped(ring: &Ring) -> Ring {
    let mut previous = ring[0][0];
    let beside_previous = |&[lon, lat]: &Position| {
        let east = lon - previous;
        previous = if east.abs() > 180.0 { lon - 360.0 * (east / 360.0).round() } else { lon };
        [previous, lat]
    };
    ring.iter().map(beside_previous).collect()
}

/// Closes an [unwrapped] ring over the pole on the side of `lat`.
pub fn close_at_pole(ring: &mut Ring, lat: f64) {
    let (first, last, pole) = (ring[0], ring[ring.len() - 1], 90_f64.copysign(lat));
    ring.extend([[last[0], pole], [first[0], pole], first]);
}

/// What the ring winds around, cut at each antimeridian and shifted to within ±180.
pub fn onto_globe(ring: Ring) -> Vec<Polygon> {
    let bounds = bounds(&ring);
    let [first, last] = [bounds.lower(), bounds.upper()].map(|[lon, _]| (lon / 360.0).round() as i32);
    let (subject, mut polygons) = ([ring], Vec::new());
    for middle in (first..=last).map(|turn| f64::from(turn) * 360.0) {
        let (west, east) = (middle - 180.0, middle + 180.0);
        let window = vec![[west, -91.0], [east, -91.0], [east, 91.0], [west, 91.0]];
        let mut inside = overlay(&subject, &[window], OverlayRule::Intersect, FillRule::NonZero);
        inside.iter_mut().flatten().flatten().for_each(|[lon, _]| *lon = rounded(*lon - middle));
        polygons.extend(inside);
    }
    polygons
}

/// The result has no crossings, and its outer rings all run the same way.
pub fn overlay(subject: &[Ring], clip: &[Ring], rule: OverlayRule, fill: FillRule) -> Vec<Polygon> {
    let closed = |ring: Ring| ring.iter().chain(ring.first()).map(|position| position.map(rounded)).collect();
    let polygons = subject.overlay_as::<i64>(&clip, rule, fill);
    polygons.into_iter().map(|rings| rings.into_iter().map(closed).collect()).collect()
}

/// To a tenth of a millimetre, which removes the noise of the arithmetic.
fn rounded(degrees: f64) -> f64 {
    (degrees * 1e9).round() / 1e9
}

/// Adds vertices to each edge that is so long that it could be read as going the other way round.
pub fn with_short_edges(ring: &Ring) -> Ring {
    let mut short = Vec::with_capacity(ring.len());
    for edge in ring.windows(2) {
        short.push(edge[0]);
        if (edge[1][0] - edge[0][0]).abs() > 180.0 {
            short.extend([1.0 / 3.0, 2.0 / 3.0].map(|share| between(edge[0], edge[1], share)));
        }
    }
    short.extend(ring.last());
    short
}

pub fn between(from: Position, to: Position, share: f64) -> Position {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// Everything inside any of the polygons, which may overlap.
pub fn to_shape(polygons: &[Polygon]) -> Result<Shape, ShapeError> {
    let rings = |polygon: &Polygon| Value::from_iter(polygon.iter().map(with_short_edges));
    let (kind, coordinates) = match polygons {
        [polygon] => ("Polygon", rings(polygon)),
        _ => ("MultiPolygon", polygons.iter().map(rings).collect()),
    };
    let mut geometry = json!({"type": kind});
    geometry["coordinates"] = coordinates;
    Shape::from_geojson(&geometry, None)
}
