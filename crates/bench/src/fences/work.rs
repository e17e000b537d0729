//! Fences, walks, and the events that they must give. It shares no geometry with the server.

use std::collections::HashMap;
use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

const EARTH_RADIUS_M: f64 = 6_371_008.8;
const METRES_PER_DEGREE: f64 = EARTH_RADIUS_M * TAU / 360.0;
/// Near the equator, where a degree is about as wide as it is high.
pub const SOUTH_WEST: Point = Point { lon: 20.0, lat: 1.0 };
const STEP_M: f64 = 100.0;
pub const BATCH_FIXES: usize = 100;
/// A fence's radius is less than a cell's side, so only those of the nine cells around a point can hold it.
const CELL_DEG: f64 = 600.0 / METRES_PER_DEGREE;
/// Servers differ in the Earth's radius and in how round a circle is, so no fix comes closer than this to one's edge.
const CLEARANCE_M: f64 = 1.0;

#[derive(Clone, Copy)]
pub struct Point {
    pub lon: f64,
    pub lat: f64,
}

impl Point {
    /// The point moved by some metres, to seven decimals, as a receiver gives it.
    pub fn moved(self, east_m: f64, north_m: f64) -> Self {
        let shift = |degrees: f64, metres: f64| ((degrees + metres / METRES_PER_DEGREE) * 1e7).round() / 1e7;
        Self { lon: shift(self.lon, east_m), lat: shift(self.lat, north_m) }
    }

    pub fn metres_to(self, other: Self) -> f64 {
        let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
        let squeeze = self.lat.to_radians().cos() * other.lat.to_radians().cos();
        2.0 * EARTH_RADIUS_M
            * (haversine(other.lat - self.lat) + squeeze * haversine(other.lon - self.lon)).sqrt().asin()
    }

    fn cell(self) -> (i64, i64) {
        ((self.lon / CELL_DEG).floor() as i64, (self.lat / CELL_DEG).floor() as i64)
    }
}

pub enum Fence {
    Circle {
        centre: Point,
        radius_m: f64,
    },
    /// Convex, anticlockwise, and closed.
    Polygon(Vec<Point>),
}

impl Fence {
    pub fn geometry(&self) -> Value {
        match self {
            Self::Circle { centre, .. } => json!({"type": "Point", "coordinates": [centre.lon, centre.lat]}),
            Self::Polygon(ring) => {
                json!({"type": "Polygon", "coordinates": [ring.iter().map(|at| [at.lon, at.lat]).collect::<Vec<_>>()]})
            }
        }
    }

    /// `None` if the point is too close to the edge to call.
    fn holds(&self, point: Point) -> Option<bool> {
        match self {
            Self::Circle { centre, radius_m } => {
                let outside_m = centre.metres_to(point) - radius_m;
                (outside_m.abs() >= CLEARANCE_M).then_some(outside_m < 0.0)
            }
            Self::Polygon(ring) => {
                let leftness = |edge: &[Point]| {
                    let (from, to) = (edge[0], edge[1]);
                    (to.lon - from.lon) * (point.lat - from.lat) - (to.lat - from.lat) * (point.lon - from.lon)
                };
                let least = ring.windows(2).map(leftness).fold(f64::INFINITY, f64::min);
                (least.abs() > 1e-13).then_some(least > 0.0)
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event {
    pub mover: u32,
    pub fence: u32,
    pub is_enter: bool,
}

impl Event {
    /// From `enter` or `exit`, and two numbers.
    pub fn named(event: &str, mover: &str, fence: &str) -> Option<Self> {
        let is_enter = [("enter", true), ("exit", false)].into_iter().find(|(name, _)| *name == event)?.1;
        Some(Self { mover: mover.parse().ok()?, fence: fence.parse().ok()?, is_enter })
    }
}

#[derive(Default)]
pub struct Batch {
    pub fixes: Vec<(u32, Point)>,
    pub events: Vec<Event>,
}

/// Each mover keeps to one lane, whose batches go one after another, so their fixes stay in order.
pub type Lanes = Vec<Vec<Batch>>;

pub struct Work {
    pub fences: Vec<Fence>,
    by_cell: HashMap<(i64, i64), Vec<u32>>,
    /// Where each is, and the fences that hold it.
    movers: Vec<(Point, Vec<u32>)>,
    next_mover: usize,
    pub north_east: Point,
    rng: StdRng,
}

impl Work {
    pub fn new(seed: u64, fences: u32, side_m: f64, movers: u32) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let anywhere =
            |rng: &mut StdRng| SOUTH_WEST.moved(rng.random_range(0.0..side_m), rng.random_range(0.0..side_m));
        let mut by_cell: HashMap<_, Vec<u32>> = HashMap::new();
        let fence = |number: u32| {
            let (centre, radius_m) = (anywhere(&mut rng), f64::from(rng.random_range(100..=500)));
            by_cell.entry(centre.cell()).or_default().push(number);
            let corner = |corner: u32| f64::from(corner % 12) * TAU / 12.0;
            let ring = (0..=12).map(corner).map(|angle| centre.moved(radius_m * angle.cos(), radius_m * angle.sin()));
            if number.is_multiple_of(2) { Fence::Circle { centre, radius_m } } else { Fence::Polygon(ring.collect()) }
        };
        let fences = (0..fences).map(fence).collect();
        let movers = (0..movers).map(|_| (anywhere(&mut rng), Vec::new())).collect();
        Self { fences, by_cell, movers, next_mover: 0, north_east: SOUTH_WEST.moved(side_m, side_m), rng }
    }

    pub fn mover_count(&self) -> usize {
        self.movers.len()
    }

    /// Where a mover is, and the fences that hold them.
    pub fn whereabouts(&self, mover: usize) -> &(Point, Vec<u32>) {
        &self.movers[mover]
    }

    pub fn walk(&mut self, steps: u32, lanes: u32) -> Lanes {
        self.next_fixes(steps as usize * self.movers.len(), lanes)
    }

    /// The movers take a step each, going on from the one who stepped last.
    pub fn next_fixes(&mut self, fixes: usize, lanes: u32) -> Lanes {
        let mut lanes: Lanes = (0..lanes).map(|_| Vec::new()).collect();
        let count = lanes.len();
        for _ in 0..fixes {
            let mover = self.next_mover;
            self.next_mover = (mover + 1) % self.movers.len();
            let lane = &mut lanes[mover % count];
            match lane.last_mut().filter(|batch| batch.fixes.len() < BATCH_FIXES) {
                Some(batch) => self.step(mover, batch),
                None => self.step(mover, lane.push_mut(Batch::default())),
            }
        }
        lanes
    }

    /// A mover who finds nowhere to go, as among a great many edges, skips a step.
    fn step(&mut self, mover: usize, batch: &mut Batch) {
        let Some((point, holding)) = (0..100).find_map(|_| self.try_step(self.movers[mover].0)) else { return };
        let (mover, (_, held)) = (mover as u32, std::mem::replace(&mut self.movers[mover], (point, holding.clone())));
        let left =
            held.iter().filter(|fence| !holding.contains(fence)).map(|&fence| Event { mover, fence, is_enter: false });
        let entered =
            holding.iter().filter(|fence| !held.contains(fence)).map(|&fence| Event { mover, fence, is_enter: true });
        batch.events.extend(left.chain(entered));
        batch.fixes.push((mover, point));
    }

    fn try_step(&mut self, from: Point) -> Option<(Point, Vec<u32>)> {
        let angle = self.rng.random_range(0.0..TAU);
        let point = from.moved(STEP_M * angle.cos(), STEP_M * angle.sin());
        if !(SOUTH_WEST.lon..=self.north_east.lon).contains(&point.lon)
            || !(SOUTH_WEST.lat..=self.north_east.lat).contains(&point.lat)
        {
            return None;
        }
        let ((column, row), mut holding) = (point.cell(), Vec::new());
        let cells = (-1..=1).flat_map(|east| (-1..=1).map(move |north| (column + east, row + north)));
        for &fence in cells.filter_map(|cell| self.by_cell.get(&cell)).flatten() {
            holding.extend(self.fences[fence as usize].holds(point)?.then_some(fence));
        }
        Some((point, holding))
    }
}
