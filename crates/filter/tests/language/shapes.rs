//! Seeded random geometry. On a small grid, most of it crosses, repeats or overlaps itself.

use geo::{Geometry, LineString, Point, Polygon, Relate, Validation};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value as Json, json};
use waypost_filter::{Filter, Limits};

use crate::check::{check, holds};
use crate::spatial::FUNCTIONS;

const WHOLE: &[f64] = &[0.0, 1.0, 2.0, 3.0, 4.0];
const INEXACT: &[f64] = &[0.1, 0.2, 0.3, 0.4, 0.7];
const EXTREME: &[f64] = &[-90.0, -0.0, 5e-324, 1e-29, 1e-12, 1.0, 1.0000000000000002, 90.0];

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("TEST_SEEDS").map_or(300, |count| count.parse().unwrap())
}

fn positions(random: &mut StdRng, grid: &[f64], least: usize) -> Vec<[f64; 2]> {
    (0..random.random_range(least..least + 3)).map(|_| [(); 2].map(|()| *grid.choose(random).unwrap())).collect()
}

fn ring(random: &mut StdRng, grid: &[f64]) -> Vec<[f64; 2]> {
    let mut ring = positions(random, grid, 3);
    ring.push(ring[0]);
    ring
}

fn some<T>(random: &mut StdRng, item: impl Fn(&mut StdRng) -> T) -> Vec<T> {
    (0..random.random_range(1..3)).map(|_| item(random)).collect()
}

fn any_geometry(random: &mut StdRng, grid: &[f64]) -> Json {
    let (name, coordinates) = match random.random_range(0..6) {
        0 => ("MultiPoint", json!(positions(random, grid, 0))),
        1 => ("MultiLineString", json!(some(random, |random| positions(random, grid, 2)))),
        2 => {
            return json!({"type": "GeometryCollection", "geometries": some(random, |random| any_geometry(random, grid))});
        }
        _ => ("MultiPolygon", json!(some(random, |random| some(random, |random| ring(random, grid))))),
    };
    json!({"type": name, "coordinates": coordinates})
}

fn truth(function: &str, arguments: &str, values: &Json) -> Option<bool> {
    let holds = |prefix| {
        holds(&Filter::parse(&format!("{prefix}S_{function}({arguments})"), Limits::default()).unwrap(), values)
    };
    if holds("") { Some(true) } else { holds("NOT ").then_some(false) }
}

#[test]
fn any_two_shapes_have_answers_that_agree_with_each_other() {
    let (mut answered, mut asked) = (0, 0);
    for seed in seeds() {
        let random = &mut StdRng::seed_from_u64(seed);
        let grid = [WHOLE, INEXACT, EXTREME].choose(random).unwrap();
        let values = json!({"a": any_geometry(random, grid), "b": any_geometry(random, grid)});
        let answers = FUNCTIONS.map(|function| truth(function, "a, b", &values));
        let [intersects, disjoint, within, contains, equals, touches, crosses, overlaps] = answers;
        let context = format!("seed {seed}: {answers:?} for {values}");
        assert_eq!(intersects, Some(!disjoint.expect(&context)), "{context}");
        assert_eq!(intersects, truth("INTERSECTS", "b, a", &values), "{context}");
        let count_true = |answers: &[Option<bool>]| answers.iter().filter(|answer| **answer == Some(true)).count();
        assert!(count_true(&[disjoint, within.max(contains), touches, crosses, overlaps]) <= 1, "{context}");
        assert!(equals != Some(true) || count_true(&[within, contains]) == 2, "{context}");
        answered += answers.iter().flatten().count();
        asked += answers.len();
    }
    assert!(answered * 10 > asked * 9, "{answered} of {asked} are not NULL");
}

fn valid_geometry(random: &mut StdRng) -> (Json, Geometry) {
    loop {
        let (line, outline) = (positions(random, WHOLE, 2), ring(random, WHOLE));
        let (name, coordinates, geometry): (_, _, Geometry) = match random.random_range(0..4) {
            0 => ("Point", json!(line[0]), Point::from(line[0]).into()),
            1 => ("LineString", json!(line), LineString::from(line).into()),
            _ => ("Polygon", json!([outline]), Polygon::new(outline.into(), Vec::new()).into()),
        };
        if geometry.is_valid() {
            return (json!({"type": name, "coordinates": coordinates}), geometry);
        }
    }
}

#[test]
fn the_short_cuts_agree_with_the_whole_matrix_on_valid_shapes() {
    for seed in seeds() {
        let random = &mut StdRng::seed_from_u64(seed);
        let ((a, left), (b, right)) = (valid_geometry(random), valid_geometry(random));
        let matrix = left.relate(&right);
        let cases = [
            ("S_INTERSECTS(a, b)", matrix.is_intersects()),
            ("S_WITHIN(a, b)", matrix.is_within()),
            ("S_CONTAINS(a, b)", matrix.is_contains()),
            ("S_EQUALS(a, b)", matrix.is_equal_topo()),
            ("S_TOUCHES(a, b)", matrix.is_touches()),
            ("S_CROSSES(a, b)", matrix.is_crosses()),
            ("S_OVERLAPS(a, b)", matrix.is_overlaps()),
        ];
        check(&json!({"a": a, "b": b}), &cases.map(|(filter, truth)| (filter, truth.into())));
    }
}

#[test]
fn mending_keeps_what_is_inside() {
    let mut inside = 0;
    for seed in seeds() {
        let random = &mut StdRng::seed_from_u64(seed);
        let polygons = some(random, |random| some(random, |random| ring(random, INEXACT)));
        // Such a point is on no edge, so it is within whatever it meets.
        let point = [(); 2].map(|()| random.random_range(0.1..0.5));
        let values = json!({"a": {"type": "Point", "coordinates": point}, "b": {"type": "MultiPolygon", "coordinates": polygons}});
        let meets = truth("INTERSECTS", "a, b", &values);
        assert_eq!(truth("WITHIN", "a, b", &values), meets, "seed {seed}: {values}");
        inside += u64::from(meets == Some(true));
    }
    assert!(inside > seeds().end / 10, "{inside} inside");
}
