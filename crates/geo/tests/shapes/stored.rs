//! The stored form: its exact bytes, and damage to it.

use serde_json::json;
use waypost_geo::Shape;

use crate::{at, corridor, geometry, polygon, ring};

fn numbers(values: &[f64]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn samples() -> [(Shape, Vec<u8>); 4] {
    let triangle = json!([[1, 2], [3, 4], [5, 2], [1, 2]]);
    let stored_triangle = [vec![1, 0, 0, 0, 3, 0, 0, 0], numbers(&[1.0, 2.0, 3.0, 4.0, 5.0, 2.0])].concat();
    [
        (Shape::circle(at(1.0, 2.0), 30.0), [vec![1, 1], numbers(&[30.0, 1.0, 2.0])].concat()),
        (
            corridor(json!([[1, 2], [3, 4]]), 30.0),
            [vec![1, 2], numbers(&[30.0]), vec![2, 0, 0, 0], numbers(&[1.0, 2.0, 3.0, 4.0])].concat(),
        ),
        (polygon(json!([triangle])), [vec![1, 3], stored_triangle.clone()].concat()),
        (
            Shape::from_geojson(&geometry("MultiPolygon", json!([[triangle]])), None).unwrap(),
            [vec![1, 4, 1, 0, 0, 0], stored_triangle].concat(),
        ),
    ]
}

#[test]
fn version_1_stays_as_it_is() {
    for (shape, bytes) in samples() {
        assert_eq!(shape.to_bytes(), bytes);
        assert_eq!(Shape::from_bytes(&bytes), Ok(shape));
    }
}

#[test]
fn a_later_version_is_refused_by_number() {
    assert!(Shape::from_bytes(&[2, 1]).unwrap_err().message.contains("version 2"));
}

#[test]
fn a_stored_shape_need_not_meet_the_rules_for_a_new_one() {
    let long_edge = [vec![1, 2], numbers(&[30.0]), vec![2, 0, 0, 0], numbers(&[-170.0, 0.0, 170.0, 0.0])].concat();
    assert!(Shape::from_bytes(&long_edge).unwrap().holds(at(0.0, 0.0)));
}

#[test]
fn damage_gives_an_error_or_a_shape_that_works() {
    let frame = polygon(json!([ring(0.0, 0.0, 4.0, 4.0), ring(1.0, 1.0, 3.0, 3.0)]));
    for bytes in samples().map(|(_, bytes)| bytes).into_iter().chain([frame.to_bytes()]) {
        assert!((0..bytes.len()).all(|length| Shape::from_bytes(&bytes[..length]).is_err()));
        assert!(Shape::from_bytes(&[&bytes[..], &[0]].concat()).is_err());
        for (index, byte) in (0..bytes.len()).flat_map(|index| [0, 1, 2, 0x7f, 0xff].map(|byte| (index, byte))) {
            let mut damaged = bytes.clone();
            damaged[index] = byte;
            if let Ok(shape) = Shape::from_bytes(&damaged) {
                assert!(shape.distance_m(at(9.0, 9.0)).is_finite() && shape.touches(&shape));
                assert_eq!(shape.to_bytes(), damaged);
            }
        }
    }
}
