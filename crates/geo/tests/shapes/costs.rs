//! That a limit on cost can tell ordinary shapes from those that slow every fix.

use std::f64::consts::TAU;

use serde_json::{Value, json};
use waypost_geo::Shape;

use crate::{at, corridor, geometry, polygon, ring};

/// A loop about 3 km in radius. `raggedness` is the share of that by which it wanders.
fn outline(vertices: u32, raggedness: f64) -> Value {
    let vertex = |index: u32| {
        let angle = TAU * f64::from(index % vertices) / f64::from(vertices);
        let reach = 0.03 * (1.0 + raggedness * ((7.0 * angle).sin() + 0.2 * (61.0 * angle).sin()));
        json!([20.0 + reach * angle.cos(), 10.0 + reach * angle.sin()])
    };
    (0..=vertices).map(vertex).collect()
}

fn hatched(teeth: u32) -> Shape {
    let tooth = |index: u32| [[20.0 + f64::from(index) * 1e-7, 10.0], [20.03 + f64::from(index) * 1e-7, 10.03]];
    polygon(json!([(0..teeth).flat_map(tooth).chain([[20.0, 10.0]]).collect::<Vec<_>>()]))
}

#[test]
fn ordinary_shapes_cost_far_less_than_a_hatching() {
    assert!(Shape::circle(at(20.0, 10.0), 5_000.0).cost() < 100);
    for shape in [
        polygon(json!([ring(20.0, 10.0, 20.03, 10.03)])),
        polygon(json!([outline(30, 0.3)])),
        polygon(json!([outline(1000, 0.0)])),
        polygon(json!([outline(1000, 0.2)])),
        corridor(outline(1000, 0.2), 50.0),
    ] {
        assert!(shape.cost() < hatched(20).cost(), "{} for {shape:?}", shape.cost());
    }
    assert!(hatched(500).cost() > 20 * hatched(20).cost());
}

#[test]
fn a_corridor_that_nearly_reaches_its_own_centre_is_costly() {
    assert!(corridor(outline(1000, 0.0), 3_280.0).cost() > 20 * corridor(outline(1000, 0.0), 50.0).cost());
}

#[test]
fn each_part_in_the_index_counts() {
    let islands = |count: u32| {
        let island = |index| json!([ring(f64::from(index), 0.0, f64::from(index) + 0.001, 0.001)]);
        Shape::from_geojson(&geometry("MultiPolygon", (0..count).map(island).collect()), None).unwrap().cost()
    };
    assert!(islands(32) > 2 * islands(1));
}
