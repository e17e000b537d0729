//! What is refused, with which pointer and words, and what is tolerated.

use serde_json::{Value, json};
use waypost_geo::{Point, Shape};

use crate::{at, geometry, polygon, ring};

#[track_caller]
fn refused(geometry: Value, radius_m: Option<f64>, pointer: &str, words: &str) {
    let error = Shape::from_geojson(&geometry, radius_m).unwrap_err();
    assert!(error.pointer == pointer && error.message.contains(words) && error.message.len() < 800, "{error:?}");
}

fn with_crs(crs: Value) -> Value {
    json!({"type": "Point", "coordinates": [20, 10], "crs": crs})
}

fn named(name: &str) -> Value {
    json!({"type": "name", "properties": {"name": name}})
}

#[test]
fn bad_coordinates() {
    let square = ring(0.0, 0.0, 1.0, 1.0);
    for (kind, coordinates, step, words) in [
        ("Point", json!(null), "", "a position is [longitude, latitude]"),
        ("Point", json!([20]), "", "a position is"),
        ("Point", json!(["20", "10"]), "", "in numbers"),
        ("Point", json!([20, 10, null]), "", "optional altitude"),
        ("Point", json!([20, 10, 5, 5]), "", "optional altitude"),
        (
            "Point",
            json!([35, 139]),
            "",
            "latitude 139.0 is not between -90 and 90; latitude and longitude look swapped",
        ),
        ("Point", json!([180.001, 0]), "", "longitude 180.001 is not between -180 and 180"),
        ("Point", json!([1e300, 0]), "", "longitude 1e300 is"),
        ("Point", json!([530_000, 180_000]), "", "projected"),
        ("LineString", json!([[20, 10]]), "", "a line needs at least 2 positions, and this has 1"),
        ("LineString", json!([20, 10]), "/0", "a position is"),
        ("LineString", json!([[0, 0], [170, 0], [-170, 0]]), "/2", "from longitude 170.0 to -170.0 spans over 180°"),
        ("Polygon", json!({}), "", "a polygon must be an array of rings"),
        ("Polygon", json!([]), "", "at least 1 ring,"),
        ("Polygon", square.clone(), "/0/0", "a position is"),
        ("Polygon", json!([[square]]), "/0/0", "a position is"),
        ("Polygon", json!([[[0, 0], [1, 1], [0, 0]]]), "/0", "at least 4 positions, and this has 3"),
        ("Polygon", json!([[[0, 0], [1, 0], [1, 1], [0, 1]]]), "/0/3", "must end where it starts, at [0.0, 0.0]"),
        ("Polygon", json!([square, [[0, 0], [], [1, 1], [0, 0]]]), "/1/1", "a position is"),
        ("Polygon", json!([ring(179.0, -17.0, -179.0, -16.0)]), "/0/1", "split the shape at the antimeridian"),
        ("MultiPolygon", json!([]), "", "at least 1 polygon,"),
        ("MultiPolygon", json!([[square], []]), "/1", "at least 1 ring,"),
        ("MultiPolygon", json!([[square], [ring(35.0, 89.0, 36.0, 91.0)]]), "/1/0/2", "look swapped"),
    ] {
        let radius_m = (!kind.ends_with("Polygon")).then_some(10.0);
        refused(geometry(kind, coordinates), radius_m, &format!("/geometry/coordinates{step}"), words);
    }
}

#[test]
fn other_types() {
    let accepted = "a Polygon or MultiPolygon, or a Point or LineString with radius_m";
    for value in [json!(null), json!("POINT(1 2)"), json!([1, 2])] {
        refused(value, None, "/geometry", accepted);
    }
    for kind in ["MultiPoint", "MultiLineString", "GeometryCollection", "polygon", "Feature"] {
        refused(json!({"type": kind}), None, "/geometry/type", accepted);
        refused(json!({"type": kind}), None, "/geometry/type", kind);
    }
    refused(json!({"type": 7}), None, "/geometry/type", "needs a type");
    refused(json!({"type": "é".repeat(100_000)}), None, "/geometry/type", "éé\"…");
}

#[test]
fn bad_radii() {
    let point = geometry("Point", json!([20, 10]));
    refused(point.clone(), None, "/radius_m", "a Point needs radius_m");
    refused(geometry("LineString", json!([[0, 0], [1, 1]])), None, "/radius_m", "a LineString needs radius_m");
    refused(geometry("Polygon", json!([ring(0.0, 0.0, 1.0, 1.0)])), Some(0.0), "/radius_m", "only for a Point");
    for metres in [-1.0, f64::NAN, f64::INFINITY] {
        refused(point.clone(), Some(metres), "/radius_m", "0 or more");
    }
}

#[test]
fn other_coordinate_systems() {
    for (crs, words) in [
        (named("urn:ogc:def:crs:EPSG::27700"), "\"urn:ogc:def:crs:EPSG::27700\" is not supported"),
        (named("EPSG:14326"), "EPSG:14326"),
        (named("urn:ogc:def:crs:OGC:1.3:CRS83"), "CRS83"),
        (named(&"\u{1}".repeat(100_000)), "…"),
        (json!("EPSG:3857"), "EPSG:3857"),
        (json!({"type": "EPSG", "properties": {"code": 2263}}), "EPSG:2263"),
        (json!({"type": "link", "properties": {"href": "data.crs"}}), "data.crs"),
        (json!([4326]), "has no name"),
    ] {
        refused(with_crs(crs), Some(1.0), "/geometry/crs", words);
    }
}

#[test]
fn names_of_wgs_84_are_accepted() {
    let names = ["urn:ogc:def:crs:OGC:1.3:CRS84", "epsg:4326", "http://www.opengis.net/def/crs/EPSG/0/4326", "CRS:84"];
    for crs in names.map(named).into_iter().chain([json!(null)]) {
        assert_eq!(Shape::from_geojson(&with_crs(crs), Some(1.0)), Ok(Shape::circle(at(20.0, 10.0), 1.0)));
    }
}

#[test]
fn altitudes_boxes_and_foreign_members_are_dropped() {
    let coordinates = json!([[[0, 0, 5], [1, 0, 7.5], [1, 1], [0, 1], [0, 0, 6]]]);
    let given = json!({"type": "Polygon", "coordinates": coordinates, "bbox": [0, 0, 1, 1], "title": "yard"});
    assert_eq!(Shape::from_geojson(&given, None), Ok(polygon(json!([ring(0.0, 0.0, 1.0, 1.0)]))));
}

#[test]
fn points_are_checked_and_snapped() {
    assert_eq!(Point::new(180.000_000_000_5, 90.000_000_000_5), Ok(Point { lon: 180.0, lat: 90.0 }));
    assert_eq!(at(-179.999_999_999_5, 0.0).lon, -180.0);
    assert_eq!(at(179.999_999_99, 0.0).lon, 179.999_999_99);
    for (lon, lat, swapped) in [(35.0, 139.0, true), (120.0, 139.0, false), (f64::NAN, 0.0, false), (0.0, 200.0, false)]
    {
        let error = Point::new(lon, lat).unwrap_err();
        assert_eq!((error.pointer.as_str(), error.message.contains("swapped")), ("", swapped));
    }
}
