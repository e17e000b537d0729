//! Reads and writes GeoJSON geometries, and holds the rules for a new shape.

use serde_json::{Value, json};

use crate::shape::Kind;
use crate::{Point, Shape, ShapeError};

const ACCEPTED: &str = "a shape is a Polygon or MultiPolygon, or a Point or LineString with radius_m";

/// The most of someone's text that a message repeats.
const MAX_QUOTED_CHARS: usize = 60;

impl Shape {
    /// Ignores altitudes, `bbox` and foreign members.
    pub fn from_geojson(geometry: &Value, radius_m: Option<f64>) -> Result<Shape, ShapeError> {
        let kind = kind_of(geometry).map_err(|error| error.under("geometry"))?;
        check_crs(&geometry["crs"]).map_err(|error| error.under("crs").under("geometry"))?;
        let radius_m = radius_of(kind, radius_m).map_err(|message| ShapeError::new("/radius_m", message))?;
        let coordinates = &geometry["coordinates"];
        let polygons = match kind {
            Kind::Point => position(coordinates).map(|point| vec![vec![vec![point]]]),
            Kind::LineString => path(coordinates, 2, "a line").map(|line| vec![vec![line]]),
            Kind::Polygon => polygon(coordinates).map(|rings| vec![rings]),
            Kind::MultiPolygon => list(coordinates, 1, "a MultiPolygon", "polygon", polygon),
        };
        Ok(Shape::assemble(kind, radius_m, &polygons.map_err(|error| error.under("coordinates").under("geometry"))?))
    }

    /// The geometry without the radius, in the order and winding that it was given in.
    pub fn to_geojson(&self) -> Value {
        let position = |point: &Point| Value::from([point.lon, point.lat]);
        let path = |points: &&[Point]| points.iter().map(position).collect::<Value>();
        let polygon = |rings: &Vec<&[Point]>| rings.iter().map(path).collect::<Value>();
        let polygons = self.polygons();
        let (name, coordinates) = match self.kind() {
            Kind::Point => ("Point", position(&polygons[0][0][0])),
            Kind::LineString => ("LineString", path(&polygons[0][0])),
            Kind::Polygon => ("Polygon", polygon(&polygons[0])),
            Kind::MultiPolygon => ("MultiPolygon", polygons.iter().map(polygon).collect()),
        };
        let mut geometry = json!({"type": name});
        geometry["coordinates"] = coordinates;
        geometry
    }
}

/// Accepts the value of a `crs` member, which GeoJSON had before RFC 7946, if it is null or names WGS 84.
pub fn check_crs(crs: &Value) -> Result<(), ShapeError> {
    if crs.is_null() {
        return Ok(());
    }
    let properties = &crs["properties"];
    let code = properties["code"].as_u64().map(|code| format!("EPSG:{code}"));
    let name = [crs, &properties["name"], &properties["href"]].into_iter().find_map(Value::as_str).or(code.as_deref());
    let cause = match name {
        Some(name) if is_wgs_84(name) => return Ok(()),
        Some(name) => format!("the coordinate system {} is not supported", quoted(name)),
        None => "the coordinate system has no name".to_owned(),
    };
    Err(ShapeError::new("", format!("{cause}; convert the coordinates to WGS 84 longitude and latitude")))
}

/// Short names, URNs and URLs all end with the code. GeoJSON puts longitude first even under EPSG's codes.
fn is_wgs_84(name: &str) -> bool {
    let name = name.trim().to_ascii_uppercase();
    match name.rsplit([':', '/', '#']).find(|word| !word.is_empty()) {
        Some("CRS84" | "CRS84H" | "WGS84" | "WGS 84") => true,
        Some("4326" | "4979") => name.contains("EPSG"),
        _ => name == "CRS:84",
    }
}

fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}

fn kind_of(geometry: &Value) -> Result<Kind, ShapeError> {
    if !geometry.is_object() {
        return Err(ShapeError::new("", format!("expected a GeoJSON geometry object; {ACCEPTED}")));
    }
    let cause = match geometry["type"].as_str() {
        Some("Point") => return Ok(Kind::Point),
        Some("LineString") => return Ok(Kind::LineString),
        Some("Polygon") => return Ok(Kind::Polygon),
        Some("MultiPolygon") => return Ok(Kind::MultiPolygon),
        Some("Feature") => "give the Feature's geometry, not the Feature".to_owned(),
        Some(other) => format!("the type {} is not supported", quoted(other)),
        None => "the geometry needs a type".to_owned(),
    };
    Err(ShapeError::new("/type", format!("{cause}; {ACCEPTED}")))
}

fn radius_of(kind: Kind, radius_m: Option<f64>) -> Result<f64, &'static str> {
    match (kind, radius_m) {
        (Kind::Polygon | Kind::MultiPolygon, None) => Ok(0.0),
        (Kind::Polygon | Kind::MultiPolygon, Some(_)) => Err("radius_m is only for a Point or a LineString"),
        (Kind::Point, None) => Err("a Point needs radius_m, which makes it a circle"),
        (Kind::LineString, None) => Err("a LineString needs radius_m, which makes it a corridor"),
        (_, Some(metres)) if metres.is_finite() && metres >= 0.0 => Ok(metres),
        (_, Some(_)) => Err("radius_m must be a number of metres, 0 or more"),
    }
}

fn list<T>(
    value: &Value,
    least: usize,
    whole: &str,
    part: &str,
    read: fn(&Value) -> Result<T, ShapeError>,
) -> Result<Vec<T>, ShapeError> {
    let Some(items) = value.as_array() else {
        return Err(ShapeError::new("", format!("{whole} must be an array of {part}s")));
    };
    // Items are checked before the length, since a list that is nested to the wrong depth often looks too short as
    // well.
    let read = items.iter().enumerate().map(|(index, item)| read(item).map_err(|error| error.under(index)));
    let items = read.collect::<Result<Vec<T>, _>>()?;
    if items.len() < least {
        let plural = if least == 1 { "" } else { "s" };
        let message = format!("{whole} needs at least {least} {part}{plural}, and this has {}", items.len());
        return Err(ShapeError::new("", message));
    }
    Ok(items)
}

fn polygon(value: &Value) -> Result<Vec<Vec<Point>>, ShapeError> {
    list(value, 1, "a polygon", "ring", ring)
}

fn ring(value: &Value) -> Result<Vec<Point>, ShapeError> {
    let points = path(value, 4, "a ring")?;
    let (first, last) = (points[0], points.len() - 1);
    if first != points[last] {
        let message = format!("a ring must end where it starts, at [{:?}, {:?}]", first.lon, first.lat);
        return Err(ShapeError::new("", message).under(last));
    }
    Ok(points)
}

fn path(value: &Value, least: usize, whole: &str) -> Result<Vec<Point>, ShapeError> {
    let points = list(value, least, whole, "position", position)?;
    for (index, ends) in points.windows(2).enumerate() {
        let (from, to) = (ends[0].lon, ends[1].lon);
        let span = (to - from).abs();
        if 180.0 < span && span < 360.0 {
            let message = format!(
                "the edge from longitude {from:?} to {to:?} spans over 180°, so it could go either way round; \
                 split the shape at the antimeridian if it crosses that, or else split the edge with a vertex"
            );
            return Err(ShapeError::new("", message).under(index + 1));
        }
    }
    Ok(points)
}

fn position(value: &Value) -> Result<Point, ShapeError> {
    let numbers = match value.as_array().map(Vec::as_slice) {
        Some([lon, lat] | [lon, lat, Value::Number(_)]) => lon.as_f64().zip(lat.as_f64()),
        _ => None,
    };
    let Some((lon, lat)) = numbers else {
        return Err(ShapeError::new("", "a position is [longitude, latitude] in numbers, with an optional altitude"));
    };
    Point::new(lon, lat)
}
