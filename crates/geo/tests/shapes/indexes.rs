//! Both indexes against a scan, under inserts, moves and removals.

use std::collections::BTreeMap;

use rand::prelude::*;
use serde_json::json;
use waypost_geo::{Point, PointIndex, Shape, ShapeIndex};

use crate::random::each_scene;
use crate::{at, polygon, ring};

fn scan<T>(all: &BTreeMap<u32, T>, matches: impl Fn(&T) -> bool) -> Vec<u32> {
    all.iter().filter(|(_, item)| matches(item)).map(|(&key, _)| key).collect()
}

fn sorted(mut keys: Vec<u32>) -> Vec<u32> {
    keys.sort_unstable();
    keys
}

#[test]
fn the_shape_index_finds_what_a_scan_does() {
    each_scene(40, |scene| {
        let (mut index, mut all) = (ShapeIndex::default(), BTreeMap::new());
        for _ in 0..60 {
            let (key, model) = (scene.random.random_range(0..30), scene.model(40));
            if scene.random.random_ratio(1, 4) {
                index.remove(key);
                all.remove(&key);
            } else {
                index.insert(key, model.shape());
                all.insert(key, model.shape());
            }
            let (point, to, slack_m) = (scene.probe(&model), scene.probe(&model), scene.metres());
            let case = (scene.seed, point, to, slack_m);
            assert_eq!(sorted(index.holding(point)), scan(&all, |shape| shape.holds(point)), "{case:?}");
            let near = scan(&all, |shape| shape.is_within(point, slack_m));
            assert_eq!(sorted(index.within(point, slack_m)), near, "{case:?}");
            let met = scan(&all, |shape| shape.meets_line(point, to));
            assert_eq!(sorted(index.meeting_line(point, to)), met, "{case:?}");
            assert_eq!((index.len(), index.get(key)), (all.len(), all.get(&key)));
        }
        all.keys().for_each(|&key| index.remove(key));
        assert!(index.is_empty() && index.within(scene.point(), f64::INFINITY).is_empty());
    });
}

#[test]
fn a_bounded_search_depends_only_on_what_the_index_holds() {
    each_scene(4, |scene| {
        // So many copies fill their cells, and which shapes overflow then depends on the order.
        let models = [(); 6].map(|()| scene.model(20));
        let copies = [1, 2, 3, 5, 200, 400].into_iter().zip(&models);
        let all: BTreeMap<u32, Shape> =
            (0..).zip(copies.flat_map(|(count, model)| vec![model.shape(); count])).collect();
        let indexes = [(); 2].map(|()| {
            let (mut index, mut keys) = (ShapeIndex::default(), Vec::from_iter(0..all.len() as u32 + 300));
            keys.shuffle(&mut scene.random);
            keys.iter().for_each(|key| index.insert(*key, all[&(key % all.len() as u32)].clone()));
            keys.iter().filter(|key| !all.contains_key(key)).for_each(|key| index.remove(*key));
            index
        });
        for model in &models {
            let (point, to, slack_m) = (scene.probe(model), scene.probe(model), scene.metres());
            let searches = |index: &ShapeIndex<u32>, max| {
                let line = index.meeting_line_at_most(point, to, max);
                [index.holding_at_most(point, max), index.within_at_most(point, slack_m, max), line]
            };
            let scans = [
                scan(&all, |shape| shape.holds(point)),
                scan(&all, |shape| shape.is_within(point, slack_m)),
                scan(&all, |shape| shape.meets_line(point, to)),
            ];
            for max in [0, 1, 5, 11, 300, all.len()] {
                let found = searches(&indexes[0], max);
                assert_eq!(found, searches(&indexes[1], max), "{:?}", (scene.seed, max));
                for (found, scanned) in found.iter().zip(&scans) {
                    let is_right =
                        found.as_ref().map_or(max < all.len(), |found| found == scanned && found.len() <= max);
                    assert!(is_right, "{:?}", (scene.seed, max));
                }
            }
            let each = [point, to].map(|point| indexes[1].holding(point));
            let each = (0..).zip(each).flat_map(|(number, keys)| keys.into_iter().map(move |key| (number, key)));
            assert_eq!(indexes[0].holding_each(&[point, to]), Vec::from_iter(each));
        }
    });
}

#[test]
fn a_bounded_search_counts_shapes_and_not_their_boxes() {
    let parts = (0..20).map(|part| json!([ring(20.0, 10.0, 21.0 + f64::from(part), 11.0)]));
    let shape = Shape::from_geojson(&crate::geometry("MultiPolygon", parts.collect()), None).unwrap();
    let (mut index, point) = (ShapeIndex::default(), at(20.5, 10.5));
    (0..3).for_each(|key| index.insert(key, shape.clone()));
    assert_eq!((index.holding_at_most(point, 3), index.holding_at_most(point, 2)), (Some(vec![0, 1, 2]), None));
}

#[test]
fn shapes_that_a_search_reaches_together_have_boxes_that_overlap() {
    each_scene(300, |scene| {
        let (models, mut index) = ([scene.model(20), scene.model(20)], ShapeIndex::default());
        let [one, other] = [0, 1].map(|key| models[key].shape());
        index.insert(0, one.clone());
        index.insert(1, other.clone());
        let are_together = index.holding_at_most(scene.probe(&models[0]), 1).is_none() || one.touches(&other);
        assert!(!are_together || one.boxes_overlap(&other), "{}", scene.seed);
    });
    let circle = |lon| Shape::circle(at(lon, 0.0), 1000.0);
    assert!(circle(179.995).boxes_overlap(&circle(-179.995)) && !circle(20.0).boxes_overlap(&circle(20.02)));
}

#[test]
fn the_point_index_finds_what_a_scan_does() {
    each_scene(60, |scene| {
        let (mut index, mut all) = (PointIndex::default(), BTreeMap::<u32, Point>::new());
        for _ in 0..8 {
            let model = scene.model(40);
            for _ in 0..100 {
                let key = scene.random.random_range(0..300);
                let point = match (scene.random.random_range(0..5), all.get(&key)) {
                    (0, _) => None,
                    (1, Some(old)) => Some(at(old.lon * 0.999_999, old.lat * 0.999_999)),
                    _ => Some(scene.probe(&model)),
                };
                index.set(key, point);
                all.remove(&key);
                all.extend(point.map(|point| (key, point)));
                assert_eq!((index.len(), index.get(key)), (all.len(), point));
            }
            let shape = model.shape();
            for slack_m in [0.0, scene.metres()] {
                let near = scan(&all, |&point| shape.is_within(point, slack_m));
                assert_eq!(sorted(index.within(&shape, slack_m)), near, "{:?}", (scene.seed, slack_m));
            }
        }
        all.keys().for_each(|&key| index.set(key, None));
        assert!(index.is_empty() && index.within(&Shape::circle(scene.point(), 1e9), 0.0).is_empty());
    });
}

#[test]
fn thousands_of_identical_shapes_come_and_go() {
    let spot = at(20.0, 10.0);
    for shape in
        [Shape::circle(spot, 0.0), Shape::circle(spot, f64::MAX), polygon(json!([ring(20.0, 10.0, 21.0, 10.0)]))]
    {
        let mut index = ShapeIndex::default();
        (0..1500).for_each(|key| index.insert(key, shape.clone()));
        (500..1500).for_each(|key| index.remove(key));
        assert_eq!(sorted(index.holding(spot)), Vec::from_iter(0..500));
    }
}

#[test]
fn a_crowd_on_one_spot_comes_and_goes() {
    let (spot, mut index) = (at(180.0, 90.0), PointIndex::default());
    (0..20_000).for_each(|key| index.set(key, Some(spot)));
    (0..19_000).for_each(|key| index.set(key, None));
    assert_eq!(sorted(index.within(&Shape::circle(at(0.0, 90.0), 1.0), 0.0)), Vec::from_iter(19_000..20_000));
}

#[test]
fn numbers_that_are_no_distance_count_as_none() {
    let (spot, mut shapes, mut points) = (at(20.0, 10.0), ShapeIndex::default(), PointIndex::default());
    points.set(1, Some(spot));
    points.set(2, Some(at(20.0, 10.000_001)));
    for metres in [f64::NAN, -5.0, f64::NEG_INFINITY] {
        let shape = Shape::circle(spot, metres);
        shapes.insert(1, shape.clone());
        assert_eq!((shapes.within(spot, metres), points.within(&shape, metres)), (vec![1], vec![1]));
    }
}
