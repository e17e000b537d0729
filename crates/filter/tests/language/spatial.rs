//! Geometry literals, GeoJSON attributes and the spatial functions.

use std::f64::consts::TAU;

use serde_json::{Value as Json, json};

use crate::check::Outcome::*;
use crate::check::check;

pub const FUNCTIONS: [&str; 8] =
    ["INTERSECTS", "DISJOINT", "WITHIN", "CONTAINS", "EQUALS", "TOUCHES", "CROSSES", "OVERLAPS"];
const SQUARE: &str = "BBOX(0, 0, 4, 4)";

/// Each case lists the functions that are TRUE, and with `?` those that are NULL. The rest must be FALSE.
#[track_caller]
fn check_relations(cases: &[(&str, &str, &str)]) {
    for (left, right, listed) in cases {
        let outcome = |function| match listed.split(' ').find_map(|word| word.strip_prefix(function)) {
            Some("?") => Null,
            found => found.is_some().into(),
        };
        check(&json!({}), &FUNCTIONS.map(|function| (format!("S_{function}({left}, {right})"), outcome(function))));
    }
}

#[test]
fn relations_of_valid_shapes() {
    let frame = "POLYGON((0 0, 4 0, 4 4, 0 4, 0 0), (1 1, 3 1, 3 3, 1 3, 1 1))";
    check_relations(&[
        ("POINT(1 1)", SQUARE, "INTERSECTS WITHIN"),
        ("POINT(4 1)", SQUARE, "INTERSECTS TOUCHES"),
        ("POINT(5 1)", SQUARE, "DISJOINT"),
        ("POINT(2 2)", frame, "DISJOINT"),
        ("POINT(-0 2)", "POINT(0 2)", "INTERSECTS WITHIN CONTAINS EQUALS"),
        ("MULTIPOINT(1 1, 5 5)", SQUARE, "INTERSECTS CROSSES"),
        ("MULTIPOINT(1 1, 5 5)", "MULTIPOINT(1 1, 2 2)", "INTERSECTS OVERLAPS"),
        ("LINESTRING(-1 2, 2 2)", SQUARE, "INTERSECTS CROSSES"),
        ("LINESTRING(0 0, 4 0)", SQUARE, "INTERSECTS TOUCHES"),
        ("LINESTRING(0 0, 2 2)", "LINESTRING(0 2, 2 0)", "INTERSECTS CROSSES"),
        ("LINESTRING(0 0, 2 2)", "LINESTRING(1 1, 3 3)", "INTERSECTS OVERLAPS"),
        ("BBOX(2, 2, 6, 6)", SQUARE, "INTERSECTS OVERLAPS"),
        ("BBOX(1, 1, 3, 3)", frame, "INTERSECTS TOUCHES"),
        (SQUARE, frame, "INTERSECTS CONTAINS"),
        ("POLYGON((4 4, 4 0, 2 0, 0 0, 0 4, 4 4))", SQUARE, "INTERSECTS WITHIN CONTAINS EQUALS"),
        ("POINT EMPTY", SQUARE, "DISJOINT"),
        ("POLYGON(EMPTY)", "POLYGON EMPTY", "DISJOINT"),
    ]);
}

#[test]
fn flawed_shapes_stand_for_the_ground_that_they_cover() {
    let bow_tie = "POLYGON((0.1 0.1, 4.1 4.1, 4.1 0.1, 0.1 4.1, 0.1 0.1))";
    let same = "INTERSECTS WITHIN CONTAINS EQUALS";
    check_relations(&[
        ("POINT(1 2)", bow_tie, "INTERSECTS WITHIN"),
        ("BBOX(3.5, 2, 4.1, 2.5)", bow_tie, "INTERSECTS WITHIN"),
        ("POINT(2 1)", bow_tie, "DISJOINT"),
        ("POINT(0.1 0.1)", bow_tie, "INTERSECTS TOUCHES"),
        ("GEOMETRYCOLLECTION(BBOX(0, 0, 2.1, 4), BBOX(2.1, 0, 4, 4))", SQUARE, same),
        ("GEOMETRYCOLLECTION(BBOX(0, 0, 3, 4), BBOX(1, 0, 4, 4))", SQUARE, same),
        ("GEOMETRYCOLLECTION(BBOX(0, 0, 4, 4), BBOX(1, 1, 2, 2))", SQUARE, same),
        ("POLYGON((0 0, 0 0, 4 0, 4 4, 4 4, 0 4, 0 0))", SQUARE, same),
        ("POLYGON((0 0, 1 0, 0 1, 0 0), (2 2, 3 2, 2 3, 2 2))", "POINT(2.1 2.1)", "INTERSECTS CONTAINS"),
        ("LINESTRING(1 1, 1 1)", "BBOX(1, 1, 1, 1)", same),
        ("BBOX(1, 1, 1, 2)", "LINESTRING(1 2, 1 1)", same),
    ]);
}

#[test]
fn collections_of_several_dimensions() {
    let mixed = "GEOMETRYCOLLECTION(BBOX(0, 0, 4, 4), LINESTRING(2 2, 8 2), POINT(9 9))";
    check_relations(&[
        ("POINT(6 6)", mixed, "DISJOINT"),
        ("POINT(9 9)", mixed, "INTERSECTS WITHIN CROSSES? OVERLAPS?"),
        ("LINESTRING(1 2, 3 2)", mixed, "INTERSECTS WITHIN CROSSES? OVERLAPS?"),
        ("LINESTRING(6 1, 6 3)", mixed, "INTERSECTS CROSSES? OVERLAPS?"),
        ("LINESTRING(1 2, 7 2)", mixed, "INTERSECTS WITHIN? CROSSES? OVERLAPS?"),
        ("BBOX(8, 0, 9, 3)", mixed, "INTERSECTS TOUCHES CROSSES? OVERLAPS?"),
        ("BBOX(0, 0, 10, 10)", mixed, "INTERSECTS CONTAINS CROSSES? OVERLAPS?"),
        (mixed, mixed, "INTERSECTS WITHIN CONTAINS EQUALS CROSSES? OVERLAPS?"),
    ]);
}

#[test]
fn every_type_reads_alike_as_text_and_as_geojson() {
    let ring = json!([[0, 0], [2, 0], [0, 2], [0, 0]]);
    let cases = [
        ("point z (1 -2 3)", "Point", json!([1, -2])),
        ("POINTZ(+1 2 -3)", "Point", json!([1, 2, 9])),
        ("MULTIPOINT((1 2), (3 4))", "MultiPoint", json!([[3, 4], [1, 2]])),
        ("LINESTRING(1 2 3, 4 5 6)", "LineString", json!([[1, 2], [4, 5]])),
        ("MULTILINESTRING((0 0, 1 1), (2 2, 3 3))", "MultiLineString", json!([[[0, 0], [1, 1]], [[2, 2], [3, 3]]])),
        ("POLYGON((0 0, 2 0, 0 2, 0 0))", "Polygon", json!([ring])),
        ("MULTIPOLYGON(((0 0, 2 0, 0 2, 0 0)), EMPTY)", "MultiPolygon", json!([[ring]])),
        ("BBOX(0, 0, -5, 1, 1, 5)", "Polygon", json!([[[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]])),
    ];
    for (text, name, coordinates) in cases {
        let geometry = json!({"type": name, "coordinates": coordinates});
        let values = json!({"point": geometry, "all": {"type": "GeometryCollection", "geometries": [geometry]}});
        let filters = [format!("S_EQUALS(point, {text})"), format!("S_EQUALS(GEOMETRYCOLLECTION({text}), all)")];
        check(&values, &filters.map(|filter| (filter, True)));
    }
}

#[test]
fn the_antimeridian() {
    let at = |longitude: f64| json!({"type": "Point", "coordinates": [longitude, 0]});
    let values =
        json!({"west": at(175.0), "east": at(-175.0), "far": at(0.0), "over": at(180.0000000001), "off": at(180.1)});
    let cases = [
        ("S_WITHIN(west, BBOX(170, -5, -170, 5))", True),
        ("S_WITHIN(east, BBOX(170, -5, -170, 5))", True),
        ("S_INTERSECTS(far, BBOX(170, -5, -170, 5))", False),
        ("S_INTERSECTS(over, BBOX(170, -5, -170, 5))", True),
        ("S_EQUALS(over, POINT(179.9999999999 0))", True),
        ("S_INTERSECTS(off, BBOX(170, -5, -170, 5))", Null),
    ];
    check(&values, &cases);
}

fn collected(depth: usize) -> Json {
    let point = json!({"type": "Point", "coordinates": [1, 1]});
    (0..depth).fold(point, |inner, _| json!({"type": "GeometryCollection", "geometries": [inner]}))
}

#[test]
fn what_is_not_a_geometry_is_null() {
    let values = [
        json!(null),
        json!("POINT(1 1)"),
        json!([1, 1]),
        json!({"type": "Feature", "geometry": collected(0)}),
        json!({"type": "Circle", "coordinates": []}),
        json!({"type": "Point", "coordinates": [1]}),
        json!({"type": "Point", "coordinates": [1, "NaN"]}),
        json!({"type": "Point", "coordinates": [1e308, 1]}),
        json!({"type": "LineString", "coordinates": [[1, 1]]}),
        json!({"type": "Polygon", "coordinates": [[]]}),
        json!({"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 1]]]}),
        json!({"type": "GeometryCollection", "geometries": [collected(0), 1]}),
        collected(17),
    ];
    for value in values {
        check(&json!({"x": value}), &FUNCTIONS.map(|function| (format!("S_{function}(x, {SQUARE})"), Null)));
    }
    check(&json!({"x": collected(16)}), &[(format!("S_WITHIN(x, {SQUARE})"), True)]);
}

/// Corners on the unit circle, each joined to the one `stride` further on.
fn star(corners: usize, stride: usize) -> Vec<(f64, f64)> {
    (0..=corners).map(|index| ((index * stride % corners) as f64 * TAU / corners as f64).sin_cos()).collect()
}

#[test]
fn work_is_bounded() {
    let polygon = |ring| json!({"type": "Polygon", "coordinates": [ring]});
    let values = json!({"huge": polygon(star(100_001, 1)), "tangled": polygon(star(2_001, 1_000))});
    let cases = [
        ("S_INTERSECTS(huge, POINT(0.5 0.5))", True),
        ("S_WITHIN(huge, BBOX(0, 0, 2, 2))", False),
        ("S_WITHIN(huge, BBOX(-2, -2, 2, 2))", Null),
        ("S_INTERSECTS(tangled, BBOX(-2, -2, 2, 2))", True),
        ("S_WITHIN(tangled, BBOX(-2, -2, 2, 2))", Null),
    ];
    check(&values, &cases);
    let corners: Vec<_> = star(501, 250).iter().map(|(x, y)| format!("{x:.4} {y:.4}")).collect();
    let literal = format!("POLYGON(({})) IS NULL", corners.join(","));
    check(&json!({}), &[(literal, Refused(1, "the geometry is too intricate"))]);
}
