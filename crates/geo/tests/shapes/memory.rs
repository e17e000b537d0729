//! What small shapes weigh, and that a search that finds nothing allocates nothing.

use allocation_counter::measure;
use serde_json::{Value, json};
use waypost_geo::{Shape, ShapeIndex};

use crate::{at, corridor, polygon};

/// Half circles and half 12-sided polygons, 0.01° apart and 0.004° in radius.
fn fence(key: u32) -> Shape {
    let (lon, lat) = (20.0 + f64::from(key % 50) * 0.01, 10.0 + f64::from(key / 50) * 0.01);
    if key.is_multiple_of(2) {
        return Shape::circle(at(lon, lat), 440.0);
    }
    let corners = (0..=12).map(|corner| f64::from(corner % 12 * 30).to_radians().sin_cos());
    polygon(json!([corners.map(|(sin, cos)| json!([lon + 0.004 * cos, lat + 0.004 * sin])).collect::<Value>()]))
}

#[test]
fn a_small_fence_takes_a_few_hundred_bytes() {
    let mut shapes = Vec::with_capacity(2000);
    let mut index = ShapeIndex::default();
    let of_shapes = measure(|| shapes.extend((0..2000).map(fence))).bytes_current / 2000;
    let of_index = measure(|| (0..).zip(&shapes).for_each(|(key, shape)| index.insert(key, shape.clone())));
    let of_index = of_index.bytes_current / 2000;
    println!("{of_shapes} bytes for a shape, and {of_index} for its place in the index");
    assert!(of_shapes <= 200 && of_index <= 400);
}

#[test]
fn a_near_miss_allocates_nothing() {
    let mut index = ShapeIndex::default();
    (0..200).for_each(|key| index.insert(key, fence(key)));
    index.insert(200, corridor((0..100).map(|step| json!([20.0 + f64::from(step) * 0.001, 10.005])).collect(), 100.0));
    let (point, other) = (at(20.0135, 10.0135), at(20.0036, 10.0036));
    let counts = measure(|| {
        for point in [point, other] {
            assert!(index.holding(point).is_empty() && index.within(point, 20.0).is_empty());
            assert!(index.meeting_line(point, at(point.lon + 0.003, point.lat)).is_empty());
        }
    });
    assert_eq!(counts.count_total, 0);
}
