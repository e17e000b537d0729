//! That no search walks a large shape or a whole index. A step is an edge, a box or a point looked at.

use std::f64::consts::TAU;

use super::STEPS;
use crate::shape::Kind;
use crate::{Point, PointIndex, Shape, ShapeIndex};

const VERTICES: u32 = 100_000;

fn at(lon: f64, lat: f64) -> Point {
    Point { lon, lat }
}

fn steps<T>(search: impl FnOnce() -> T) -> (T, usize) {
    STEPS.set(0);
    (search(), STEPS.get())
}

fn closed(mut ring: Vec<Point>) -> Vec<Point> {
    ring.push(ring[0]);
    ring
}

fn square(west: f64, south: f64, side: f64) -> Vec<Point> {
    closed(vec![at(west, south), at(west + side, south), at(west + side, south + side), at(west, south + side)])
}

/// A ragged loop about (20, 50).
fn coast(radius_deg: f64) -> Vec<Point> {
    let vertex = |index| {
        let angle = TAU * f64::from(index) / f64::from(VERTICES);
        let reach = radius_deg * (1.0 + 0.1 * (7.0 * angle).sin() + 0.01 * (900.0 * angle).sin());
        at(20.0 + reach * angle.cos(), 50.0 + reach * angle.sin())
    };
    closed((0..VERTICES).map(vertex).collect())
}

/// Shapes of 100,000 vertices, each about 2° wide about (20, 50).
fn large_shapes() -> [(&'static str, Shape); 5] {
    // A ray eastwards may cross every tooth.
    let tooth = |index| at(19.0 + 2.0 * f64::from(index) / f64::from(VERTICES), 49.5 + f64::from(index % 2));
    let comb = closed((0..VERTICES).map(tooth).chain([at(21.0, 49.0), at(19.0, 49.0)]).collect());
    // In no order, as a file may have them.
    let cell = |index| square(19.0 + f64::from(index % 141) / 71.0, 49.0 + f64::from(index / 141) / 71.0, 0.005);
    let cells = (0..VERTICES / 5).map(|index| cell(index * 7919 % (VERTICES / 5)));
    [
        ("coast", Shape::assemble(Kind::Polygon, 0.0, &[vec![coast(1.0)]])),
        ("road", Shape::assemble(Kind::LineString, 50.0, &[vec![coast(1.0)]])),
        ("comb", Shape::assemble(Kind::Polygon, 0.0, &[vec![comb]])),
        ("islands", Shape::assemble(Kind::MultiPolygon, 0.0, &Vec::from_iter(cells.clone().map(|cell| vec![cell])))),
        ("sieve", Shape::assemble(Kind::Polygon, 0.0, &[cells.fold(vec![square(18.9, 48.9, 2.2)], with)])),
    ]
}

fn with<T>(mut items: Vec<T>, item: T) -> Vec<T> {
    items.push(item);
    items
}

#[test]
fn a_large_shape_is_not_walked() {
    let grid = (0..225).map(|index| at(18.6 + f64::from(index % 15) * 0.201, 48.6 + f64::from(index / 15) * 0.201));
    let far = [at(-160.0, -40.0), at(100.0, 10.0), at(0.0, 90.0)];
    for (name, shape) in large_shapes() {
        let on_edges = shape.figure().points.iter().step_by(4999).map(|point| point.turned(1e-4));
        let mut most = [0; 5];
        for point in grid.clone().chain(far).chain(on_edges) {
            let yard = Shape::assemble(Kind::Polygon, 0.0, &[vec![square(point.lon, point.lat - 0.003, 0.003)]]);
            let counts = [
                steps(|| shape.holds(point)).1,
                steps(|| shape.is_within(point, 200.0)).1,
                steps(|| shape.distance_m(point)).1,
                steps(|| shape.meets_line(point, at(point.lon + 0.3, point.lat - 0.2))).1,
                steps(|| shape.touches(&yard)).1,
            ];
            most = std::array::from_fn(|index| most[index].max(counts[index]));
        }
        println!("{name}: at most {most:?} steps for holds, is_within, distance_m, meets_line and touches");
        assert!(most.iter().zip([100, 150, 300, 200, 150]).all(|(&most, limit)| 0 < most && most <= limit));
    }
}

#[test]
fn no_point_opens_more_than_the_cost_allows_for() {
    let diagonals =
        (0..1000).map(|index| at(19.0 + f64::from(index % 2) + f64::from(index) * 1e-4, 49.0 + f64::from(index % 2)));
    let ring: Vec<_> = coast(1.0).into_iter().step_by(100).collect();
    for shape in [
        Shape::assemble(Kind::Polygon, 0.0, &[vec![closed(diagonals.clone().collect())]]),
        Shape::assemble(Kind::LineString, 5.0, &[vec![diagonals.collect()]]),
        Shape::assemble(Kind::Polygon, 0.0, &[vec![closed(ring.clone())]]),
        Shape::assemble(Kind::LineString, 60_000.0, &[vec![ring]]),
    ] {
        let grid = (0..225).map(|index| at(18.6 + f64::from(index % 15) * 0.2, 48.6 + f64::from(index / 15) * 0.2));
        let most = grid.map(|point| steps(|| shape.is_within(point, 20.0)).1).max();
        // Looking at an edge or a box is charged 5 steps or more.
        assert!(most.is_some_and(|most| 0 < most && 5 * most as u64 <= shape.cost()), "{most:?} for {shape:?}");
    }
}

#[test]
fn two_large_shapes_are_not_compared_edge_by_edge() {
    let outer = Shape::assemble(Kind::LineString, 50.0, &[vec![coast(1.0)]]);
    let inner = Shape::assemble(Kind::Polygon, 0.0, &[vec![coast(0.9)]]);
    let (touches, count) = steps(|| outer.touches(&inner));
    assert!(!touches && count < 3000, "{count}");
}

#[test]
fn a_parallel_seen_from_the_pole_is_not_halved_for_ever() {
    for (tilt_deg, lat) in [0.0, 1e-7, 1e-5, 1e-3].into_iter().flat_map(|tilt| [(tilt, 90.0), (tilt, 90.0 - tilt)]) {
        let line = Shape::assemble(Kind::LineString, 0.0, &[vec![vec![at(-180.0, 45.0), at(180.0, 45.0 + tilt_deg)]]]);
        let count = steps(|| line.distance_m(at(10.0, lat))).1;
        assert!(count < 2000, "{count} for {tilt_deg} from {lat}");
    }
}

#[test]
fn a_fix_looks_at_few_of_many_shapes() {
    let mut index = ShapeIndex::default();
    let spot = |key| at(f64::from(key % 70) * 0.01, f64::from(key / 70) * 0.01);
    (0..4900).for_each(|key| index.insert(key, Shape::circle(spot(key), 300.0)));
    for key in (0..4900).step_by(97) {
        let point = spot(key);
        for (found, count) in [
            steps(|| index.holding(point)),
            steps(|| index.within(point, 100.0)),
            steps(|| index.meeting_line(point.turned(-0.004), point.turned(0.004))),
        ] {
            assert!(found == [key] && count < 100, "{found:?} in {count}");
        }
    }
}

#[test]
fn a_pile_of_shapes_is_not_walked_to_change_it_or_to_find_that_it_is_too_deep() {
    for spread_deg in [0.0, 1e-7] {
        let (mut index, point) = (ShapeIndex::default(), at(20.0, 10.0));
        let shape = |key: u32| Shape::circle(point.turned(f64::from(key) * spread_deg), 1000.0);
        (0..20_000).for_each(|key| index.insert(key, shape(key)));
        for (found, count) in [
            steps(|| index.holding_at_most(point, 8)),
            steps(|| index.within_at_most(point, 100.0, 8)),
            steps(|| index.meeting_line_at_most(point, point.turned(0.1), 8)),
        ] {
            assert!(found.is_none() && count < 100, "{count}");
        }
        let (found, count) = steps(|| index.holding_at_most(at(20.0, 10.0091), 8));
        assert!(found == Some(Vec::new()) && count < 600, "{count}");
        let count = steps(|| (10_000..10_100).for_each(|key| index.insert(key, shape(key + 1)))).1;
        assert!((100..100 * 200).contains(&count), "{count}");
    }
}

#[test]
fn the_sea_between_far_parts_is_in_no_box() {
    let parts = [(-180.0, -17.0), (179.0, -17.0), (2.0, 46.0), (-53.0, 4.0)];
    let parts = parts.map(|(west, south)| vec![square(west, south, 1.0)]);
    let shape = Shape::assemble(Kind::MultiPolygon, 0.0, &parts);
    assert!(shape.figure().cover().all(|bounds| bounds.width() < 1.1 && bounds.height() < 1.1));
}

#[test]
fn a_shape_looks_at_few_of_many_points() {
    let mut index = PointIndex::default();
    let spot = |key| at(f64::from(key % 200) * 0.05, 40.0 + f64::from(key / 200) * 0.05);
    (0..40_000).for_each(|key| index.set(key, Some(spot(key))));
    let corners = [vec![square(-0.01, 39.99, 0.02)], vec![square(9.94, 49.94, 0.02)]];
    for (shape, expected, limit) in [
        (Shape::circle(spot(777), 100.0), 1, 140),
        (Shape::assemble(Kind::Polygon, 0.0, &[vec![square(-60.0, -40.0, 70.0)]]), 0, 50),
        (Shape::assemble(Kind::MultiPolygon, 0.0, &corners), 2, 300),
        // Its box holds every point. Each one near the line takes several steps, since so long an edge is halved.
        (Shape::assemble(Kind::LineString, 10.0, &[vec![vec![spot(0), spot(39_999)]]]), 200, 12_000),
    ] {
        let (found, count) = steps(|| index.within(&shape, 0.0));
        assert!(found.len() == expected && count <= limit, "{} in {count} for {shape:?}", found.len());
    }
}
