//! Each method of `Shape` against the brute force.

use std::cell::Cell;

use waypost_geo::Shape;

use crate::brute::{Model, metres};
use crate::random::each_scene;

/// What `docs/reference/shapes.md` promises: a millimetre, but less precision close to the antipode.
fn tolerance_m(distance_m: f64) -> f64 {
    if distance_m < 19_000_000.0 { 0.001 } else { 100.0 }
}

/// Checks answers against gaps, and that both answers came up often.
#[derive(Default)]
struct Tally([Cell<usize>; 2]);

impl Tally {
    #[track_caller]
    fn check(&self, answer: bool, gap_m: f64, case: impl std::fmt::Debug) {
        if gap_m.abs() > 0.001 {
            assert_eq!(answer, gap_m < 0.0, "a gap of {gap_m} m: {case:?}");
            self.0[usize::from(answer)].update(|count| count + 1);
        }
    }

    fn finish(self) {
        let [no, yes] = self.0.map(Cell::into_inner);
        assert!(no * 10 > yes && yes * 10 > no, "{yes} yes and {no} no");
    }
}

#[test]
fn polygons_hold_exactly_what_they_enclose() {
    let tally = Tally::default();
    each_scene(400, |scene| {
        let model = scene.model(120);
        let shape = model.shape();
        for _ in 0..if model.radius_m.is_none() { 40 } else { 0 } {
            let point = scene.probe(&model);
            tally.check(shape.holds(point), if model.encloses(point) { -1.0 } else { 1.0 }, (scene.seed, point));
        }
    });
    tally.finish();
}

#[test]
fn distances_agree() {
    let tally = Tally::default();
    each_scene(300, |scene| {
        let model = scene.model(50);
        let shape = model.shape();
        for _ in 0..10 {
            let point = scene.probe(&model);
            let (case, outside_m, found_m) = ((scene.seed, point), model.outside_m(point), shape.distance_m(point));
            let tolerance_m = tolerance_m(outside_m + model.radius_m.unwrap_or(0.0));
            assert!((found_m - outside_m.max(0.0)).abs() <= tolerance_m, "{found_m} is not {outside_m}: {case:?}");
            assert!(shape.least_distance_m(point) <= found_m, "{case:?}");
            assert!(shape.is_within(point, found_m + tolerance_m), "{case:?}");
            assert!(found_m <= tolerance_m || !shape.is_within(point, found_m - tolerance_m), "{case:?}");
            for slack_m in [0.0, scene.metres()] {
                tally.check(shape.is_within(point, slack_m), outside_m - slack_m, case);
            }
            let other = scene.point();
            let apart_m = metres(point, other);
            assert!((point.metres_to(other) - apart_m).abs() <= self::tolerance_m(apart_m), "{case:?}");
        }
    });
    tally.finish();
}

#[test]
fn touching_agrees() {
    let tally = Tally::default();
    each_scene(400, |scene| {
        let (one, other) = (scene.model(40), scene.model(8));
        let gap_m = one.gap_m(&other);
        tally.check(one.shape().touches(&other.shape()), gap_m, scene.seed);
        tally.check(other.shape().touches(&one.shape()), gap_m, scene.seed);
        assert!(one.shape().touches(&one.shape()), "{}", scene.seed);
    });
    tally.finish();
}

#[test]
fn meeting_a_line_agrees() {
    let tally = Tally::default();
    each_scene(300, |scene| {
        let model = scene.model(50);
        let shape = model.shape();
        for _ in 0..10 {
            let (from, to) = (scene.probe(&model), scene.probe(&model));
            tally.check(shape.meets_line(from, to), model.gap_m(&Model::line(from, to)), (scene.seed, from, to));
        }
    });
    tally.finish();
}

#[test]
fn geojson_and_bytes_come_back_unchanged() {
    each_scene(200, |scene| {
        let model = scene.model(60);
        let shape = model.shape();
        assert_eq!((shape.to_geojson(), shape.radius_m()), (model.geojson(), model.radius_m));
        assert_eq!(shape.vertex_count(), model.vertices().count());
        let stored = Shape::from_bytes(&shape.to_bytes()).unwrap();
        assert_eq!((&stored, stored.to_geojson()), (&shape, model.geojson()));
        assert_ne!(shape, scene.model(60).shape());
    });
}
