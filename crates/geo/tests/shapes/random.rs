//! Shapes and points that crowd at the poles, the antimeridian and each other's vertices and edges.

use std::f64::consts::TAU;

use rand::prelude::*;
use waypost_geo::Point;

use crate::brute::{Model, QUANTUM_DEG};

/// Runs a check on a scene for each seed.
pub fn each_scene(default_seeds: u64, check: impl Fn(&mut Scene)) {
    let seeds = std::env::var("TEST_SEEDS").map_or(default_seeds, |text| text.parse().expect("TEST_SEEDS is a count"));
    (0..seeds).for_each(|seed| check(&mut Scene::new(seed)));
}

/// A patch of the globe, from metres to half the world wide.
pub struct Scene {
    pub seed: u64,
    pub random: StdRng,
    centre: Point,
    half_width: f64,
    half_height: f64,
    /// Coordinates are multiples of this. A coarse one makes vertices coincide and edges overlap.
    grain: f64,
}

impl Scene {
    fn new(seed: u64) -> Self {
        let mut random = StdRng::seed_from_u64(seed);
        let (any_lon, any_lat) = (random.random_range(-180.0..180.0), random.random_range(-90.0..90.0));
        let lon = *[180.0, -180.0, 0.0, any_lon].choose(&mut random).unwrap();
        let lat: f64 = *[90.0, -90.0, 0.0, 80.0, any_lat, any_lat].choose(&mut random).unwrap();
        let half_height = 2_f64.powi(random.random_range(-14..=6));
        let half_width = if lat.abs() == 90.0 && random.random() { 256.0 } else { half_height };
        let grain = if random.random() { half_height / 4.0 } else { QUANTUM_DEG };
        Self { seed, random, centre: Point { lon, lat }, half_width, half_height, grain }
    }

    pub fn metres(&mut self) -> f64 {
        self.half_height * 111_000.0 * self.random.random_range(0.0..1.2_f64).powi(4)
    }

    pub fn point(&mut self) -> Point {
        let lon = self.centre.lon + self.half_width * self.random.random_range(-1.5..1.5);
        let lat = self.centre.lat + self.half_height * self.random.random_range(-1.5..1.5);
        let lon = if lon.abs() > 180.0 { (lon + 180.0).rem_euclid(360.0) - 180.0 } else { lon };
        snapped(lon, lat, self.grain)
    }

    /// A point of the scene, or one on or next to the shape, or one anywhere.
    pub fn probe(&mut self, model: &Model) -> Point {
        let (a, b) = model.edges().choose(&mut self.random).unwrap();
        let share = f64::from(self.random.random_range(0..=4)) / 4.0;
        let (lon, lat) = (a.lon + share * (b.lon - a.lon), a.lat + share * (b.lat - a.lat));
        let nudge = QUANTUM_DEG * f64::from(self.random.random_range(-1..=1));
        let (lon, lat) = match self.random.random_range(0..12) {
            0 => (lon, lat),
            1 => (lon + nudge, lat + nudge),
            2 => (self.point().lon, a.lat),
            3 => (if self.random.random() { 180.0 } else { -180.0 }, lat),
            4 => (self.random.random_range(-180.0..180.0), self.random.random_range(-100.0..100.0)),
            5 => (self.random.random_range(-180.0..180.0), self.point().lat),
            _ => return self.point(),
        };
        snapped(lon, lat, QUANTUM_DEG)
    }

    /// Paths have up to `most_vertices`.
    pub fn model(&mut self, most_vertices: usize) -> Model {
        let radius_m = Some(self.metres() / 2.0 + 0.01);
        match self.random.random_range(0..5) {
            0 => Model { polygons: vec![vec![vec![self.point()]]], radius_m },
            1 => Model { polygons: vec![vec![self.path(2, most_vertices)]], radius_m },
            kind => {
                let count = if kind == 2 { self.random.random_range(2..6) } else { 1 };
                Model { polygons: (0..count).map(|_| self.polygon(most_vertices)).collect(), radius_m: None }
            }
        }
    }

    /// Holes may overlap each other and stray outside.
    fn polygon(&mut self, most_vertices: usize) -> Vec<Vec<Point>> {
        let count = *[1, 1, 1, 2, 4].choose(&mut self.random).unwrap();
        let mut rings: Vec<_> = (0..count).map(|_| self.path(3, most_vertices)).collect();
        if self.random.random_ratio(1, 10) {
            let (lat, other_lat) = (self.point().lat, self.point().lat);
            let pole = 90_f64.copysign(lat);
            let cap = [(-180.0, lat), (180.0, other_lat), (180.0, pole), (-180.0, pole)];
            rings[0] = cap.map(|(lon, lat)| Point { lon, lat }).into();
        }
        rings.iter_mut().for_each(|ring| ring.push(ring[0]));
        rings
    }

    /// A star or a scribble, cut off at the antimeridian and the poles.
    fn path(&mut self, least: usize, most: usize) -> Vec<Point> {
        let most = if self.random.random() { most } else { 5 };
        let count = self.random.random_range(least..=most);
        let (centre, size, is_star) = (self.point(), self.random.random_range(0.1..1.2), self.random.random());
        let vertex = |index| {
            let turn = if is_star { index as f64 / count as f64 } else { self.random.random() };
            let reach = size * self.random.random_range(0.4..1.0);
            let lon = centre.lon + reach * self.half_width.min(64.0) * (turn * TAU).cos();
            snapped(lon, centre.lat + reach * self.half_height * (turn * TAU).sin(), self.grain)
        };
        (0..count).map(vertex).collect()
    }
}

fn snapped(lon: f64, lat: f64, grain: f64) -> Point {
    let snap = |degrees: f64, limit: f64| ((degrees / grain).round() * grain).clamp(-limit, limit);
    crate::at(snap(lon, 180.0), snap(lat, 90.0))
}
