//! GeoJSON and stored bytes to a shape, whose searches must then agree with each other.

use serde_json::{Value, json};
use waypost_geo::{Point, Shape, ShapeIndex};

use crate::{Parser, texts};

pub const PARSERS: &[Parser] = &[
    Parser { check: |input| read(input).map(|shape| check_new(&shape)), seeds: || texts(SEEDS) },
    Parser { check: on_a_grid, seeds: || (0..4).map(|kind| vec![kind, 3, 7, 7, 9, 7, 9, 9, 8, 12]).collect() },
    Parser {
        check: stored,
        seeds: || SEEDS.iter().filter_map(|seed| Some(read(seed.as_bytes())?.to_bytes())).collect(),
    },
];

const SEEDS: &[&str] = &[
    r#"{"type":"Point","coordinates":[179.99,-17,3],"radius_m":5000}"#,
    r#"{"type":"LineString","coordinates":[[20,10],[20,10.1],[-150,89.9]],"radius_m":30}"#,
    r#"{"type":"Polygon","coordinates":[[[0,0],[4,0],[4,4],[0,4],[0,0]],[[1,1],[2,1],[2,2],[1,1]]]}"#,
    r#"{"type":"Polygon","coordinates":[[[-180,-90],[180,-90],[180,-80],[-180,-80],[-180,-90]]]}"#,
    r#"{"type":"MultiPolygon","coordinates":[[[[170,0],[180,0],[180,5],[170,0]]],
        [[[-180,0],[-170,0],[-180,5],[-180,0]]]],
        "crs":{"type":"name","properties":{"name":"urn:ogc:def:crs:OGC:1.3:CRS84"}}}"#,
];

/// As latitudes, and doubled as longitudes. So few make edges meet, overlap and reach the poles and the antimeridian.
const DEGREES: [f64; 16] = [
    -90.0,
    -89.999_999_9,
    -60.0,
    -45.0,
    -1.0,
    -1e-9,
    -0.0,
    0.0,
    5e-324,
    1e-5,
    1.0,
    2.0,
    45.0,
    60.0,
    89.999_999_9,
    90.0,
];
const RADII_M: [f64; 8] = [0.0, 1e-9, 1.0, 5e3, 1e6, 1.001e7, 2.0015e7, f64::MAX];
const MAX_PROBED_VERTICES: usize = 4;

fn read(input: &[u8]) -> Option<Shape> {
    let geometry: Value = waypost_json::from_slice(input).ok()?;
    Shape::from_geojson(&geometry, geometry["radius_m"].as_f64()).ok()
}

/// A byte for the type, one for the radius, and two for each position. 255 ends a ring.
fn on_a_grid(input: &[u8]) -> Option<()> {
    let ([kind, radius], rest) = input.split_first_chunk()?;
    let degrees = |byte: u8| DEGREES.get(usize::from(byte)).copied().unwrap_or(f64::from(byte) * 0.7 - 90.0);
    let path = |bytes: &[u8]| -> Vec<[f64; 2]> {
        bytes.as_chunks().0.iter().map(|[lon, lat]| [2.0 * degrees(*lon), degrees(*lat)]).collect()
    };
    let rings =
        rest.split(|byte| *byte == u8::MAX).map(path).map(|path| [&path[..], &path[..path.len().min(1)]].concat());
    let radius_m = Some(RADII_M[usize::from(*radius) % RADII_M.len()]);
    let (kind, coordinates, radius_m) = match kind % 4 {
        0 => ("Point", json!(path(rest).first()), radius_m),
        1 => ("LineString", json!(path(rest)), radius_m),
        2 => ("Polygon", json!(Vec::from_iter(rings)), None),
        _ => ("MultiPolygon", json!(Vec::from_iter(rings.map(|ring| [ring]))), None),
    };
    Shape::from_geojson(&json!({"type": kind, "coordinates": coordinates}), radius_m)
        .ok()
        .map(|shape| check_new(&shape))
}

/// A stored shape is held to fewer rules, so its searches need only end.
fn stored(input: &[u8]) -> Option<()> {
    let shape = Shape::from_bytes(input).ok()?;
    assert_eq!(shape.to_bytes(), input);
    let mut index = ShapeIndex::default();
    index.insert(0, shape.clone());
    for point in probes(&shape) {
        assert!(shape.distance_m(point).is_finite());
        std::hint::black_box((index.holding(point), index.within(point, 10.0), shape.touches(&shape)));
    }
    Some(())
}

fn check_new(shape: &Shape) {
    assert_eq!(Shape::from_geojson(&shape.to_geojson(), shape.radius_m()).as_ref(), Ok(shape));
    assert_eq!(Shape::from_bytes(&shape.to_bytes()).as_ref(), Ok(shape));
    let mut index = ShapeIndex::default();
    index.insert(0, shape.clone());
    let probes = probes(shape);
    for (&point, &next) in probes.iter().zip(probes.iter().cycle().skip(1)) {
        let (holds, distance_m) = (shape.holds(point), shape.distance_m(point));
        let what = || format!("{point:?} is {distance_m} m from {} + {:?}", shape.to_geojson(), shape.radius_m());
        // Twice what `docs/reference/shapes.md` allows a distance, since two are compared.
        let error_m = if distance_m + shape.radius_m().unwrap_or(0.0) < 1.9e7 { 0.002 } else { 200.0 };
        assert!(distance_m.is_finite() && distance_m >= 0.0 && (!holds || distance_m <= error_m), "{}", what());
        assert!(shape.least_distance_m(point) <= distance_m + error_m, "{}", what());
        assert!(shape.is_within(point, distance_m + error_m), "{}", what());
        assert!(distance_m <= error_m || !shape.is_within(point, distance_m - error_m), "{}", what());
        assert_eq!(index.holding(point).len(), usize::from(holds), "{}", what());
        assert_eq!(index.within(point, distance_m + error_m), [0], "{}", what());
        let meets_line = shape.meets_line(point, next);
        assert_eq!(index.meeting_line(point, next).len(), usize::from(meets_line), "to {next:?}: {}", what());
    }
    index.remove(0);
    assert!(index.is_empty());
}

/// Some of its vertices, points beside and between them, and their antipodes.
fn probes(shape: &Shape) -> Vec<Point> {
    let mut vertices = Vec::new();
    collect_positions(&shape.to_geojson()["coordinates"], &mut vertices);
    let chosen = vertices.iter().step_by(vertices.len().div_ceil(MAX_PROBED_VERTICES));
    let around = |(&[lon, lat], &[last_lon, last_lat]): (&[f64; 2], &[f64; 2])| {
        let between = [lon.midpoint(last_lon), lat.midpoint(last_lat)];
        [[lon, lat], [lon + 1e-4, lat - 1e-4], between, [lon - 180_f64.copysign(lon), -lat]]
    };
    chosen.zip(vertices.iter().rev()).flat_map(around).filter_map(|[lon, lat]| Point::new(lon, lat).ok()).collect()
}

fn collect_positions(coordinates: &Value, positions: &mut Vec<[f64; 2]>) {
    match coordinates[0].as_f64().zip(coordinates[1].as_f64()) {
        Some(position) => positions.push(position.into()),
        None => coordinates.as_array().into_iter().flatten().for_each(|part| collect_positions(part, positions)),
    }
}
