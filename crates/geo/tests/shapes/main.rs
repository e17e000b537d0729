//! Known cases, refusals, and seeded comparisons with a brute force. `TEST_SEEDS=5000` runs more seeds.
//!
//! The tests that count a search's steps are in `src/work/tests.rs`.

#![allow(clippy::unwrap_used)]

mod brute;
mod cases;
mod costs;
mod indexes;
mod memory;
mod properties;
mod random;
mod refusals;
mod stored;

use serde_json::{Value, json};
use waypost_geo::{Point, Shape};

fn at(lon: f64, lat: f64) -> Point {
    Point::new(lon, lat).unwrap()
}

fn geometry(kind: &str, coordinates: Value) -> Value {
    json!({"type": kind, "coordinates": coordinates})
}

fn ring(west: f64, south: f64, east: f64, north: f64) -> Value {
    json!([[west, south], [east, south], [east, north], [west, north], [west, south]])
}

fn polygon(rings: Value) -> Shape {
    Shape::from_geojson(&geometry("Polygon", rings), None).unwrap()
}

fn corridor(line: Value, radius_m: f64) -> Shape {
    Shape::from_geojson(&geometry("LineString", line), Some(radius_m)).unwrap()
}
