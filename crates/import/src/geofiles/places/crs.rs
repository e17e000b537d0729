//! Refuses coordinates that are not WGS 84 longitude and latitude.

use serde_json::Value;

use super::feature::Feature;
use crate::geofiles::Error;

/// Some maps count longitude up to 360, and a shape's own check has better words for that.
const MAX_DEGREES: f64 = 360.0;

/// Checks a `crs` member, as GeoJSON had before RFC 7946.
pub fn check_named(crs: &Value) -> Result<(), Error> {
    waypost_geo::check_crs(crs).map_err(|error| Error::OtherSystem(error.message))
}

/// A file is projected if all of it is out of range. A few such features are slips, and are bad rows.
pub fn check_range<'a>(features: impl Iterator<Item = &'a Feature>) -> Result<(), Error> {
    let mut positions = features.filter_map(|feature| first_position(&feature.geometry));
    let is_projected = |(x, y): (f64, f64)| x.abs().max(y.abs()) > MAX_DEGREES;
    match positions.next() {
        Some((x, y)) if is_projected((x, y)) && positions.all(is_projected) => Err(Error::Projected { x, y }),
        _ => Ok(()),
    }
}

fn first_position(value: &Value) -> Option<(f64, f64)> {
    match value {
        Value::Object(geometry) => first_position(geometry.get("coordinates").or(geometry.get("geometries"))?),
        Value::Array(items) => value[0].as_f64().zip(value[1].as_f64()).or_else(|| first_position(items.first()?)),
        _ => None,
    }
}
