//! A feature's geometry as a place's shape.

use serde_json::{Value, json};
use waypost_geo::Shape;

pub struct Fitted {
    /// The geometry, as the server will give it back.
    pub geometry: Value,
    /// `None` for polygons, which take none.
    pub radius_m: Option<f64>,
    pub has_lost_points: bool,
}

#[derive(Default)]
struct Parts {
    polygons: Vec<Value>,
    lines: Vec<Value>,
    points: Vec<Value>,
}

/// `radius_m` is asked only for a point or a line, so a polygon does not fail for a radius that it has no use for.
pub fn fit(geometry: Value, radius_m: impl FnOnce() -> Result<Option<f64>, String>) -> Result<Fitted, String> {
    let (geometry, has_lost_points) = match geometry["type"].as_str() {
        Some("GeometryCollection" | "MultiPoint" | "MultiLineString") => one_shape_of(geometry)?,
        _ => (geometry, false),
    };
    let radius_m = match geometry["type"].as_str() {
        Some(kind @ ("Point" | "LineString")) => Some(radius_m()?.ok_or_else(|| {
            format!("a {kind} has no area; give it a `radius_m` property, or give all such a radius with --radius")
        })?),
        _ => None,
    };
    let shape = Shape::from_geojson(&geometry, radius_m).map_err(|error| match error.pointer.as_str() {
        "" => error.message,
        pointer => format!("{} (at {pointer})", error.message),
    })?;
    Ok(Fitted { geometry: shape.to_geojson(), radius_m, has_lost_points })
}

/// Adds the polygons of one fitted geometry to those of another. False if either is something else.
pub fn merge(into: &mut Value, other: &Value) -> bool {
    let is_area = |geometry: &Value| geometry["type"] == "Polygon" || geometry["type"] == "MultiPolygon";
    if !is_area(into) || !is_area(other) {
        return false;
    }
    let mut parts = Parts::default();
    let is_split = parts.add(into.take()).and_then(|()| parts.add(other.clone())).is_ok();
    *into = shape("MultiPolygon", parts.polygons.into());
    is_split
}

/// Points beside polygons or a line are where a map puts the label, and are left out.
fn one_shape_of(geometry: Value) -> Result<(Value, bool), String> {
    let mut parts = Parts::default();
    parts.add(geometry)?;
    let Parts { mut polygons, mut lines, mut points } = parts;
    let has_points = !points.is_empty();
    let split = "a place is one point, one line or any number of polygons, so split the feature";
    match (polygons.len(), lines.len(), points.len()) {
        (0, 0, 0) => Err("its geometry is empty".to_owned()),
        (0, 0, 1) => Ok((shape("Point", points.remove(0)), false)),
        (0, 0, count) => Err(format!("it has {count} points; {split}")),
        (0, 1, _) => Ok((shape("LineString", lines.remove(0)), has_points)),
        (0, count, _) => Err(format!("it has {count} lines; {split}")),
        (1, 0, _) => Ok((shape("Polygon", polygons.remove(0)), has_points)),
        (_, 0, _) => Ok((shape("MultiPolygon", polygons.into()), has_points)),
        _ => Err(format!("it has both lines and polygons; {split}")),
    }
}

pub fn shape(kind: &str, coordinates: Value) -> Value {
    let mut shape = json!({"type": kind});
    shape["coordinates"] = coordinates;
    shape
}

impl Parts {
    /// The JSON parser has bounded the depth of collections within collections.
    fn add(&mut self, mut geometry: Value) -> Result<(), String> {
        let kind = geometry["type"].as_str().ok_or("a part of its geometry has no `type`")?.to_owned();
        let member = if kind == "GeometryCollection" { "geometries" } else { "coordinates" };
        let Value::Array(items) = geometry[member].take() else {
            return Err(format!("a part of its geometry has no list of `{member}`"));
        };
        match kind.as_str() {
            "Point" => self.points.push(items.into()),
            "MultiPoint" => self.points.extend(items),
            "LineString" => self.lines.push(items.into()),
            "MultiLineString" => self.lines.extend(items),
            "Polygon" => self.polygons.push(items.into()),
            "MultiPolygon" => self.polygons.extend(items),
            "GeometryCollection" => items.into_iter().try_for_each(|part| self.add(part))?,
            _ => return Err("a part of its geometry is of no GeoJSON type".to_owned()),
        }
        Ok(())
    }
}
