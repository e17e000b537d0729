//! Well-known text as a GeoJSON geometry.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};
use wkt::Wkt;
use wkt::types::{Coord, LineString, Polygon};

use crate::files::text::{excerpt, pattern};

/// The parser recurses into each collection.
const MAX_DEPTH: usize = 8;

/// Whether the text is meant as a geometry, even one of a type that is not read.
pub fn opens(text: &str) -> bool {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        let types = "(multi)?(point|linestring|polygon|curve|surface)|geometrycollection|circularstring|\
                     compoundcurve|curvepolygon";
        pattern(&format!(r"(?i-u)^(srid=\d+;\s*)?({types})\s*z?m?\s*(\(|empty$)"))
    });
    OPENING.is_match(text)
}

/// Null for an empty one. PostGIS's `SRID=…;` becomes the member `crs`.
pub fn parse(text: &str) -> Result<Value, String> {
    let invalid = |cause: &str| format!("\"{}\" is not WKT of a point, a line or a polygon: {cause}", excerpt(text));
    let (srid, rest) = text.split_once(';').map_or((None, text), |(srid, rest)| (srid.split_once('='), rest.trim()));
    check_brackets(rest).map_err(invalid)?;
    if rest.to_ascii_uppercase().ends_with("EMPTY") {
        return Ok(Value::Null);
    }
    let mut geometry = geometry(&rest.parse().map_err(invalid)?);
    if let Some((_, code)) = srid.filter(|(_, code)| *code != "0") {
        geometry["crs"] = format!("EPSG:{code}").into();
    }
    Ok(geometry)
}

/// The parser stops at the end of the first geometry, and would not mention a second.
fn check_brackets(text: &str) -> Result<(), &'static str> {
    let mut depth = 0;
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b'(' if depth == MAX_DEPTH => return Err("its brackets nest too deep"),
            b'(' => depth += 1,
            b')' if depth <= 1 && index + 1 < text.len() => return Err("more follows its last bracket"),
            b')' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    if depth == 0 { Ok(()) } else { Err("it is cut short") }
}

fn geometry(wkt: &Wkt) -> Value {
    let position = |coord: &Coord| json!([coord.x, coord.y]);
    let line = |line: &LineString| line.coords().iter().map(position).collect::<Value>();
    let polygon = |polygon: &Polygon| polygon.rings().iter().map(line).collect::<Value>();
    let (kind, coordinates) = match wkt {
        Wkt::Point(point) => ("Point", point.coord().map(position).into()),
        Wkt::LineString(one) => ("LineString", line(one)),
        Wkt::Polygon(one) => ("Polygon", polygon(one)),
        Wkt::MultiPoint(all) => ("MultiPoint", all.points().iter().filter_map(|it| it.coord()).map(position).collect()),
        Wkt::MultiLineString(all) => ("MultiLineString", all.line_strings().iter().map(line).collect()),
        Wkt::MultiPolygon(all) => ("MultiPolygon", all.polygons().iter().map(polygon).collect()),
        Wkt::GeometryCollection(all) => {
            return json!({"type": "GeometryCollection", "geometries": Vec::from_iter(all.geometries().iter().map(geometry))});
        }
    };
    super::geometry::shape(kind, coordinates)
}
