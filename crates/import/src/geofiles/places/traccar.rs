//! Traccar's geofences, from its API or its database. Their `area` looks like WKT, but has the latitude first.

use serde_json::{Map, Value, json};

use super::feature::{Dialect, Feature};
use super::value::unquoted;
use super::wkt;
use crate::files::text::excerpt;
use crate::files::{Origin, column_key};

/// Traccar's own default.
const POLYLINE_DISTANCE_M: f64 = 25.0;

pub fn is_geofence<'a>(names: impl Iterator<Item = &'a str> + Clone) -> bool {
    let has = |key: &str| names.clone().any(|name| name.eq_ignore_ascii_case(key));
    has("area") && (has("calendarid") || has("attributes"))
}

pub fn feature(origin: Origin, mut properties: Map<String, Value>) -> Result<Feature, String> {
    let mut take = |key: &str| {
        let name = properties.keys().find(|name| column_key(name) == key).cloned();
        name.and_then(|name| properties.remove(&name)).unwrap_or_default()
    };
    let (area, attributes, _) = (take("area"), unquoted(&take("attributes")), take("calendarid"));
    let area = area.as_str().ok_or("it has no `area`")?.trim();
    let (geometry, radius_m) = match area.strip_prefix("CIRCLE") {
        Some(circle) => {
            circle_of(circle).ok_or_else(|| format!("\"{}\" is not a centre and a radius", excerpt(area)))?
        }
        None => {
            let mut geometry = wkt::parse(area)?;
            geometry.get_mut("coordinates").into_iter().for_each(swap_axes);
            if geometry["type"] == "Polygon" {
                geometry["coordinates"].as_array_mut().into_iter().flatten().for_each(close);
            }
            let distance = attributes.get("polylineDistance").cloned().unwrap_or(POLYLINE_DISTANCE_M.into());
            let radius_m = if geometry["type"] == "LineString" { distance } else { Value::Null };
            (geometry, radius_m)
        }
    };
    for (name, value) in attributes.as_object().into_iter().flatten().filter(|(name, _)| *name != "polylineDistance") {
        properties.entry(name).or_insert_with(|| value.clone());
    }
    properties.values_mut().filter(|value| **value == "").for_each(|value| *value = Value::Null);
    properties.insert("radius_m".to_owned(), radius_m);
    Ok(Feature { dialect: Dialect::Traccar, ..Feature::new(origin, properties, geometry) })
}

/// Reads a circle written as `(51.5 -0.12, 40)`.
fn circle_of(text: &str) -> Option<(Value, Value)> {
    let (centre, radius_m) = text.trim().strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
    let (lat, lon) = centre.trim().split_once(' ')?;
    let [lat, lon, radius_m] = [lat, lon, radius_m].map(|number| number.trim().parse::<f64>().ok());
    Some((json!({"type": "Point", "coordinates": [lon?, lat?]}), radius_m?.into()))
}

fn swap_axes(coordinates: &mut Value) {
    match coordinates.as_array_mut().map(Vec::as_mut_slice) {
        Some([lat @ Value::Number(_), lon]) => std::mem::swap(lat, lon),
        items => items.into_iter().flatten().for_each(swap_axes),
    }
}

/// Traccar takes a ring that was left open.
fn close(ring: &mut Value) {
    if let Some(ring) = ring.as_array_mut().filter(|ring| ring.first() != ring.last()) {
        ring.push(ring[0].clone());
    }
}
