//! Cases whose answers can be worked out on paper.

use serde_json::json;
use waypost_geo::{EARTH_RADIUS_M, Shape};

use crate::{at, corridor, geometry, polygon, ring};

const DEGREE_M: f64 = EARTH_RADIUS_M * std::f64::consts::PI / 180.0;

#[track_caller]
fn holds(shape: &Shape, inside: &[(f64, f64)], outside: &[(f64, f64)]) {
    for (points, expected) in [(inside, true), (outside, false)] {
        points.iter().for_each(|&(lon, lat)| assert_eq!(shape.holds(at(lon, lat)), expected, "{lon}, {lat}"));
    }
}

#[track_caller]
fn is_degrees_from(shape: &Shape, (lon, lat): (f64, f64), degrees: f64) {
    let metres = shape.distance_m(at(lon, lat));
    assert!((metres - degrees * DEGREE_M).abs() < 0.001, "{}", metres / DEGREE_M);
}

#[test]
fn a_hole_is_outside_but_its_rim_is_inside() {
    let frame = polygon(json!([ring(0.0, 0.0, 4.0, 4.0), ring(1.0, 1.0, 3.0, 3.0)]));
    holds(&frame, &[(0.5, 2.0), (4.0, 4.0), (1.0, 2.0), (3.0, 3.0)], &[(2.0, 2.0), (4.000_000_001, 2.0)]);
    is_degrees_from(&frame, (2.0, 1.25), 0.25);
    assert!(!frame.touches(&polygon(json!([ring(1.5, 1.5, 2.5, 2.5)]))));
    assert!(frame.touches(&polygon(json!([ring(1.5, 1.5, 2.5, 3.0)]))));
    assert!(frame.touches(&polygon(json!([ring(-1.0, -1.0, 5.0, 5.0)]))));
}

#[test]
fn a_ring_that_crosses_itself_is_even_odd_but_polygons_add_up() {
    let star = polygon(json!([[[0, 10], [6, -8], [-10, 3], [10, 3], [-6, -8], [0, 10]]]));
    holds(&star, &[(0.0, 6.0), (0.0, 3.0)], &[(0.0, 0.0)]);
    let overlapping = geometry("MultiPolygon", json!([[ring(0.0, 0.0, 2.0, 2.0)], [ring(1.0, 1.0, 3.0, 3.0)]]));
    holds(&Shape::from_geojson(&overlapping, None).unwrap(), &[(1.5, 1.5)], &[(0.5, 2.5)]);
}

#[test]
fn the_antimeridian_has_two_names() {
    let east = polygon(json!([ring(179.0, -1.0, 180.0, 1.0)]));
    holds(&east, &[(180.0, 0.0), (-180.0, 1.0)], &[(-179.999, 0.0)]);
    is_degrees_from(&east, (-179.5, 0.0), 0.5);
    assert!(east.touches(&polygon(json!([ring(-180.0, 0.5, -179.0, 0.6)]))));
    assert!(east.meets_line(at(170.0, 0.0), at(-170.0, 0.0)) && east.meets_line(at(-170.0, 0.0), at(170.0, 0.0)));
    assert!(!polygon(json!([ring(0.0, -1.0, 1.0, 1.0)])).meets_line(at(170.0, 0.0), at(-170.0, 0.0)));
    assert_eq!(at(180.0, 5.0).metres_to(at(-180.0, 5.0)), 0.0);
}

#[test]
fn a_circle_or_a_distance_goes_over_the_pole() {
    holds(&Shape::circle(at(0.0, 89.9), 30_000.0), &[(180.0, 89.9), (77.0, 90.0)], &[(180.0, 89.8)]);
    is_degrees_from(&polygon(json!([[[0, 89], [-1, 80], [1, 80], [0, 89]]])), (180.0, 89.0), 2.0);
    is_degrees_from(&corridor(json!([[0, 80], [0, 89]]), DEGREE_M), (180.0, 88.0), 2.0);
}

#[test]
fn an_edge_may_run_right_round() {
    let cap = polygon(json!([ring(-180.0, -90.0, 180.0, -80.0)]));
    holds(&cap, &[(10.0, -89.0), (0.0, -90.0), (180.0, -80.0)], &[(10.0, -79.9)]);
    is_degrees_from(&cap, (33.3, -70.0), 10.0);
    is_degrees_from(&corridor(json!([[-180, 60], [180, 60]]), 0.0), (0.0, 90.0), 30.0);
}

#[test]
fn a_long_edge_follows_its_parallel_and_not_the_great_circle() {
    let border = corridor(json!([[-120, 49], [-60, 49]]), 10.0);
    holds(&border, &[(-90.0, 49.0), (-77.7, 49.000_08)], &[(-90.0, 53.0), (-77.7, 49.000_1)]);
}

#[test]
fn a_circle_holds_its_rim() {
    let (centre, rim) = (at(20.0, 10.0), at(20.0008, 10.0008));
    assert!(Shape::circle(centre, rim.metres_to(centre)).holds(rim));
    assert!(!Shape::circle(centre, rim.metres_to(centre) - 1e-6).holds(rim));
    assert!(Shape::circle(centre, 0.0).holds(centre) && Shape::circle(centre, 3e7).holds(at(-160.0, -10.0)));
}

#[test]
fn a_corridor_of_no_width_holds_its_line() {
    holds(&corridor(json!([[0, 0], [3, 1]]), 0.0), &[(1.5, 0.5), (3.0, 1.0)], &[(1.5, 0.500_000_001)]);
    holds(&corridor(json!([[180, 0], [180, 7]]), 0.0), &[(180.0, 1.1), (-180.0, 1.1)], &[(180.0, 7.1)]);
}

#[test]
fn the_least_distance_is_to_the_box() {
    let triangle = polygon(json!([[[0, 0], [2, 0], [0, 2], [0, 0]]]));
    assert_eq!(triangle.least_distance_m(at(2.0, 2.0)), 0.0);
    assert!((triangle.least_distance_m(at(2.0, 5.0)) - 3.0 * DEGREE_M).abs() < 0.001);
}

#[test]
fn shapes_differ_by_type_radius_and_how_rings_are_grouped() {
    let (outer, inner) = (ring(0.0, 0.0, 4.0, 4.0), ring(1.0, 1.0, 3.0, 3.0));
    let multi = |polygons| Shape::from_geojson(&geometry("MultiPolygon", polygons), None).unwrap();
    assert_ne!(multi(json!([[outer, inner]])), multi(json!([[outer], [inner]])));
    assert_ne!(multi(json!([[outer]])), polygon(json!([outer])));
    assert_ne!(corridor(outer.clone(), 1.0), corridor(outer, 2.0));
}
