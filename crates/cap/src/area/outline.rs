//! Any shape as polygons. Those of a circle or a corridor cover it, and a little more.

use geo::{ConvexHull, Destination, Haversine, LineString, Simplify};
use serde_json::from_value;
use waypost_geo::{EARTH_RADIUS_M, Point, Shape};

use super::plane::{self, Polygon, Position, Ring};

/// A circle of this size holds one pole at most.
pub const MAX_RADIUS_M: f64 = 9_000_000.0;
const MIN_RADIUS_M: f64 = 1.0;
const SIDES: u32 = 48;
/// How far out a circle's vertices are, as a multiple of the radius. It leaves room for the sides.
const OUTSET: f64 = 1.005;
const MAX_HALVINGS: u32 = 10;
/// The share of a corridor's radius by which its line may be simplified.
const LINE_TOLERANCE: f64 = 0.02;

pub fn polygons(shape: &Shape) -> Vec<Polygon> {
    let mut geometry = shape.to_geojson();
    let coordinates = geometry["coordinates"].take();
    let radius_m = shape.radius_m().unwrap_or_default().clamp(MIN_RADIUS_M, MAX_RADIUS_M);
    let polygons = match geometry["type"].as_str() {
        Some("Point") => from_value(coordinates).map(|centre| placed(circle(centre, radius_m))),
        Some("LineString") => from_value(coordinates).map(|line| corridor(line, radius_m)),
        Some("Polygon") => from_value(coordinates).map(|polygon| vec![polygon]),
        _ => from_value(coordinates),
    };
    polygons.expect("a shape's coordinates nest as its type says")
}

/// The centre, if the shape is a circle.
pub fn centre(shape: &Shape) -> Option<Position> {
    from_value((shape.vertex_count() == 1).then(|| shape.to_geojson()["coordinates"].take())?).ok()
}

/// The rings of each polygon, with no edge that a reader could take the other way round the globe.
pub fn unambiguous(shape: &Shape) -> Vec<Polygon> {
    polygons(shape).iter().map(|rings| rings.iter().map(plane::with_short_edges).collect()).collect()
}

fn placed(ring: Ring) -> Vec<Polygon> {
    if plane::is_in_range(&ring) { vec![vec![ring]] } else { plane::onto_globe(ring) }
}

/// Its longitudes are continuous, and near that of the centre.
fn circle([lon, lat]: Position, radius_m: f64) -> Ring {
    // At a pole, bearings have no meaning.
    let centre = Point { lon, lat: lat.clamp(-89.999_999, 89.999_999) };
    let radius_m = radius_m + centre.metres_to(Point { lon, lat });
    let vertex = |bearing: f64| {
        let end = Haversine.destination(geo::Point::new(0.0, centre.lat), bearing % 360.0, radius_m * OUTSET);
        [lon + end.x(), end.y().clamp(-90.0, 90.0)]
    };
    let step = 360.0 / f64::from(SIDES);
    let mut sides = Vec::from_iter((0..SIDES).rev().map(|side| (f64::from(side) * step, step, 0)));
    let mut ring = Vec::new();
    // A side is straight in longitude and latitude, so near a pole it cuts into the circle until it is short enough.
    while let Some((bearing, width, halvings)) = sides.pop() {
        let ends = plane::unwrapped(&vec![vertex(bearing), vertex(bearing + width)]);
        let strays = [0.25, 0.5, 0.75].into_iter().any(|share| {
            let [lon, lat] = plane::between(ends[0], ends[1], share);
            !(1.001..1.01).contains(&(centre.metres_to(Point { lon, lat }) / radius_m))
        });
        if strays && halvings < MAX_HALVINGS {
            sides.extend([bearing + width / 2.0, bearing].map(|start| (start, width / 2.0, halvings + 1)));
        } else {
            ring.push(ends[0]);
        }
    }
    ring.push(ring[0]);
    let mut ring = plane::unwrapped(&ring);
    if ring.first() != ring.last() {
        plane::close_at_pole(&mut ring, lat);
    }
    ring
}

/// One polygon around each stretch of the line. They overlap.
fn corridor(line: Vec<Position>, radius_m: f64) -> Vec<Polygon> {
    let line = LineString::from(line).simplify((radius_m * LINE_TOLERANCE / EARTH_RADIUS_M).to_degrees());
    let radius_m = radius_m * (1.0 + LINE_TOLERANCE);
    let mut polygons = Vec::new();
    for edge in line.lines() {
        // A circle's width in degrees changes with latitude, so a stretch spans a degree of that at most.
        let stretches = edge.dy().abs().ceil().max(1.0) as u32;
        let stop = |at: u32| plane::between(edge.start.into(), edge.end.into(), f64::from(at) / f64::from(stretches));
        for at in 0..stretches {
            let ends = LineString::from([at, at + 1].map(|at| circle(stop(at), radius_m)).concat());
            polygons.extend(placed(ends.convex_hull().exterior().coords().map(|it| [it.x, it.y]).collect()));
        }
    }
    polygons
}
