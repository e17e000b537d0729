//! The same questions answered slowly: whole numbers for sides, sampling for distances, and every edge every time.

use serde_json::{Value, json};
use waypost_geo::{EARTH_RADIUS_M, Point, Shape};

/// Every random coordinate is a multiple of this, so that `side` is exact.
pub const QUANTUM_DEG: f64 = 1.0 / (1_u64 << 44) as f64;

const TURNS_DEG: [f64; 3] = [0.0, -360.0, 360.0];

#[derive(Debug)]
pub struct Model {
    /// A point or a line is one polygon of one path.
    pub polygons: Vec<Vec<Vec<Point>>>,
    pub radius_m: Option<f64>,
}

impl Model {
    pub fn line(from: Point, to: Point) -> Self {
        let span = |to: &Point| (to.lon - from.lon).abs();
        let to = TURNS_DEG.map(|turn| turned(to, turn)).into_iter().min_by(|a, b| span(a).total_cmp(&span(b))).unwrap();
        Self { polygons: vec![vec![vec![from, to]]], radius_m: Some(0.0) }
    }

    pub fn geojson(&self) -> Value {
        let path = |path: &Vec<Point>| path.iter().map(|point| json!([point.lon, point.lat])).collect::<Value>();
        let polygons: Value = self.polygons.iter().map(|rings| rings.iter().map(path).collect::<Value>()).collect();
        let (kind, coordinates) = match self.radius_m {
            Some(_) if self.polygons[0][0].len() == 1 => ("Point", &polygons[0][0][0]),
            Some(_) => ("LineString", &polygons[0][0]),
            None if self.polygons.len() == 1 => ("Polygon", &polygons[0]),
            None => ("MultiPolygon", &polygons),
        };
        crate::geometry(kind, coordinates.clone())
    }

    pub fn shape(&self) -> Shape {
        Shape::from_geojson(&self.geojson(), self.radius_m).unwrap()
    }

    pub fn vertices(&self) -> impl Iterator<Item = Point> {
        self.polygons.iter().flatten().flatten().copied()
    }

    pub fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        let paths = self.polygons.iter().flatten();
        paths.flat_map(|path| (0..path.len().max(2) - 1).map(|i| (path[i], path[(i + 1).min(path.len() - 1)])))
    }

    pub fn encloses(&self, point: Point) -> bool {
        let in_polygon = |rings: &Vec<Vec<Point>>, point| {
            in_ring(&rings[0], point) != Some(false) && rings[1..].iter().all(|hole| in_ring(hole, point) != Some(true))
        };
        self.radius_m.is_none()
            && self.polygons.iter().any(|rings| TURNS_DEG.iter().any(|&turn| in_polygon(rings, turned(point, turn))))
    }

    /// The distance outside the shape, which is negative inside.
    pub fn outside_m(&self, point: Point) -> f64 {
        if self.encloses(point) {
            return f64::NEG_INFINITY;
        }
        self.edges().map(|edge| to_edge_m(point, edge)).fold(f64::INFINITY, f64::min) - self.radius_m.unwrap_or(0.0)
    }

    /// The gap between two shapes, which is negative if they touch.
    pub fn gap_m(&self, other: &Model) -> f64 {
        if self.edges().any(|mine| other.edges().any(|theirs| meet(mine, theirs)))
            || self.vertices().any(|vertex| other.encloses(vertex))
            || other.vertices().any(|vertex| self.encloses(vertex))
        {
            return f64::NEG_INFINITY;
        }
        if self.radius_m.unwrap_or(0.0) + other.radius_m.unwrap_or(0.0) == 0.0 {
            return f64::INFINITY;
        }
        let from = |one: &Model, to: &Model| {
            one.vertices().map(|vertex| to.outside_m(vertex)).fold(f64::INFINITY, f64::min)
                - one.radius_m.unwrap_or(0.0)
        };
        from(self, other).min(from(other, self))
    }
}

fn turned(point: Point, turn: f64) -> Point {
    Point { lon: point.lon + turn, ..point }
}

fn side(a: Point, b: Point, point: Point) -> i128 {
    let [ax, ay, bx, by, x, y] = [a.lon, a.lat, b.lon, b.lat, point.lon, point.lat].map(|d| (d / QUANTUM_DEG) as i64);
    (i128::from(bx - ax) * i128::from(y - ay) - i128::from(by - ay) * i128::from(x - ax)).signum()
}

fn on_edge(a: Point, b: Point, point: Point) -> bool {
    let between = |a: f64, b: f64, value: f64| a.min(b) <= value && value <= a.max(b);
    between(a.lon, b.lon, point.lon) && between(a.lat, b.lat, point.lat) && side(a, b, point) == 0
}

/// Casts a ray northwards. None on the ring.
fn in_ring(ring: &[Point], point: Point) -> Option<bool> {
    let mut inside = false;
    for ends in ring.windows(2) {
        let (west, east) = if ends[0].lon < ends[1].lon { (ends[0], ends[1]) } else { (ends[1], ends[0]) };
        if on_edge(west, east, point) {
            return None;
        }
        inside ^= west.lon <= point.lon && point.lon < east.lon && side(west, east, point) < 0;
    }
    Some(inside)
}

fn meet((a, b): (Point, Point), (c, d): (Point, Point)) -> bool {
    TURNS_DEG.into_iter().any(|turn| {
        let (c, d) = (turned(c, turn), turned(d, turn));
        let crosses = side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
        crosses || on_edge(a, b, c) || on_edge(a, b, d) || on_edge(c, d, a) || on_edge(c, d, b)
    })
}

/// Vincenty's form, which unlike the haversine is precise at every distance.
pub fn metres(a: Point, b: Point) -> f64 {
    let ((sin_a, cos_a), (sin_b, cos_b)) = (a.lat.to_radians().sin_cos(), b.lat.to_radians().sin_cos());
    let (sin_across, cos_across) = (b.lon - a.lon).to_radians().sin_cos();
    let sine = (cos_b * sin_across).hypot(cos_a * sin_b - sin_a * cos_b * cos_across);
    EARTH_RADIUS_M * sine.atan2(sin_a * sin_b + cos_a * cos_b * cos_across)
}

/// Samples the edge, and narrows in on each sample that is nearer than its neighbours.
fn to_edge_m(point: Point, (a, b): (Point, Point)) -> f64 {
    let along = |t: f64| metres(point, Point { lon: a.lon + t * (b.lon - a.lon), lat: a.lat + t * (b.lat - a.lat) });
    let steps = 2 + ((a.lon - b.lon).abs() + (a.lat - b.lat).abs()) as usize / 3;
    let samples: Vec<f64> = (0..=steps).map(|step| along(step as f64 / steps as f64)).collect();
    let mut least = f64::INFINITY;
    for (step, &sample) in samples.iter().enumerate() {
        let (before, after) = (step.saturating_sub(1), (step + 1).min(steps));
        if sample <= samples[before] && sample <= samples[after] {
            let (mut low, mut high) = (before as f64 / steps as f64, after as f64 / steps as f64);
            for _ in 0..42 {
                let (left, right) = (low + 0.45 * (high - low), low + 0.55 * (high - low));
                (low, high) = if along(left) < along(right) { (low, right) } else { (left, high) };
            }
            least = least.min(sample).min(along(low));
        }
    }
    least
}
