//! Reads a GeoJSON geometry from an attribute.

use geo::Coord;
use serde_json::{Map, Value as Json};

use super::{Path, Shape, position};
use crate::Value;
use crate::budget::Meter;

const MAX_NESTED_COLLECTIONS: usize = 16;
/// Making a shape of JSON takes as long as comparing the JSON this many times.
const READINGS: u64 = 3;

/// Reads a geometry. `None` if any part of it is malformed, or the budget does not cover it.
pub(crate) fn read(object: &Map<String, Json>, meter: &Meter) -> Option<Shape> {
    meter.charge_reading(Value::Object(object).elements(), READINGS)?;
    let mut shape = Shape::default();
    add(&mut shape, object, MAX_NESTED_COLLECTIONS).map(|()| shape)
}

fn add(shape: &mut Shape, object: &Map<String, Json>, collections_left: usize) -> Option<()> {
    let name = object.get("type")?.as_str()?;
    if name == "GeometryCollection" {
        let collections_left = collections_left.checked_sub(1)?;
        let members = object.get("geometries")?.as_array()?;
        return members.iter().try_for_each(|member| add(shape, member.as_object()?, collections_left));
    }
    let coordinates = object.get("coordinates")?;
    let (name, members) = match name.strip_prefix("Multi") {
        Some(name) => (name, coordinates.as_array()?.as_slice()),
        None if coordinates.as_array()?.is_empty() => (name, &[][..]),
        None => (name, std::slice::from_ref(coordinates)),
    };
    let mut members = members.iter();
    match name {
        "Point" => members.try_for_each(|member| point(member).map(|point| shape.add_point(point))),
        "LineString" => members.try_for_each(|member| line(member).map(|line| shape.add_line(line))),
        "Polygon" => members.try_for_each(|member| each(member, ring).map(|rings| shape.add_polygon(rings))),
        _ => None,
    }
}

fn each<T>(list: &Json, read: fn(&Json) -> Option<T>) -> Option<Vec<T>> {
    list.as_array()?.iter().map(read).collect()
}

fn point(json: &Json) -> Option<Coord> {
    position(json.get(0)?.as_f64()?, json.get(1)?.as_f64()?).ok()
}

fn line(json: &Json) -> Option<Path> {
    Path::line(each(json, point)?).ok()
}

fn ring(json: &Json) -> Option<Path> {
    Path::ring(each(json, point)?).ok()
}
