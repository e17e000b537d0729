use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{Point, Shape};

/// Each key with its shape's distance: nearest first, then by key. Only shapes that might come next are measured.
pub fn nearest_first<K: Ord + Copy>(point: Point, shapes: Vec<(K, &Shape)>) -> impl Iterator<Item = (f64, K)> {
    // The bits of a distance order as it does. Adding zero turns -0 into 0.
    let entry =
        |metres: f64, is_exact: bool, key: K, index: usize| Reverse(((metres + 0.0).to_bits(), is_exact, key, index));
    let bounds =
        shapes.iter().enumerate().map(|(index, (key, shape))| entry(shape.least_distance_m(point), false, *key, index));
    let mut queue: BinaryHeap<_> = bounds.collect();
    std::iter::from_fn(move || {
        loop {
            match queue.pop()?.0 {
                (bits, true, key, _) => return Some((f64::from_bits(bits), key)),
                (_, false, key, index) => queue.push(entry(shapes[index].1.distance_m(point), true, key, index)),
            }
        }
    })
}
