//! Goes through the points in order of distance. It starts at the leaf of the origin, and widens from there.

use std::{cmp::Reverse, collections::BinaryHeap, hash::Hash};

use super::{FULL_LEAF, PointIndex};
use crate::{
    EARTH_RADIUS_M, Point,
    square::{GRID_BITS, Square},
};

/// Lower bounds are shrunk by this factor, so that no rounding puts one above a true distance.
const SAFETY: f64 = 1.0 - 1e-9;

/// What is yet to be looked at. Of parts at one distance, points come last and in order of key.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Part<K> {
    Inside(Square),
    /// All that is not in this square, which holds the origin.
    Outside(Square),
    /// A point whose distance has only been bounded.
    Unmeasured(K),
    Point(K),
}

/// Gives lower bounds on the distance from a point. They take no trigonometry but that of the point's latitude.
struct Origin {
    point: Point,
    cos_lat: f64,
}

impl Origin {
    /// For a place that is at least this far in latitude and in longitude, and at most `furthest_deg` in latitude.
    fn least_m(&self, north_deg: f64, east_deg: f64, furthest_deg: f64) -> f64 {
        // These bound the haversine formula: a sine from below by its series, and a cosine by its greatest slope.
        let half_sine = |degrees: f64| degrees.to_radians() / 2.0 * (1.0 - degrees.to_radians().powi(2) / 24.0);
        let least_cos = (self.cos_lat - furthest_deg.to_radians()).max(0.0);
        let sum = half_sine(north_deg).powi(2) + self.cos_lat * least_cos * half_sine(east_deg).powi(2);
        2.0 * EARTH_RADIUS_M * sum.sqrt() * SAFETY
    }

    fn east_deg(&self, lon: f64) -> f64 {
        let apart = (lon - self.point.lon).abs();
        apart.min(360.0 - apart).max(0.0)
    }

    fn to_point(&self, point: Point) -> f64 {
        let north_deg = (point.lat - self.point.lat).abs();
        self.least_m(north_deg, self.east_deg(point.lon), north_deg)
    }

    fn to_inside(&self, square: Square) -> f64 {
        let (bounds, Point { lon, lat }) = (square.bounds(), self.point);
        let is_between = (bounds.west..=bounds.east).contains(&lon);
        let east_deg = if is_between { 0.0 } else { self.east_deg(bounds.west).min(self.east_deg(bounds.east)) };
        let north_deg = (bounds.south - lat).max(lat - bounds.north).max(0.0);
        self.least_m(north_deg, east_deg, (bounds.north - lat).max(lat - bounds.south))
    }

    fn to_outside(&self, square: Square) -> f64 {
        const HAIR_DEG: f64 = 1e-11;
        let (bounds, Point { lon, lat }) = (square.bounds(), self.point);
        let north_deg = ((bounds.north - lat).min(lat - bounds.south) - HAIR_DEG).max(0.0);
        let east_deg = ((bounds.east - lon).min(lon - bounds.west) - HAIR_DEG).max(0.0);
        self.least_m(north_deg, 0.0, 0.0).min(self.least_m(0.0, east_deg, north_deg))
    }
}

impl<K: Copy + Eq + Hash + Ord> PointIndex<K> {
    /// Each key with its distance in metres: nearest first, then by key.
    pub fn nearest_first(&self, point: Point) -> impl Iterator<Item = (f64, K)> {
        let (origin, start) =
            (Origin { point, cos_lat: point.lat.to_radians().cos() }, self.room_for(Square::cell_at(point)));
        // The bits of a distance order as it does.
        let entry = |metres: f64, part| Reverse((metres.to_bits(), part));
        let (mut queue, mut points) = (BinaryHeap::with_capacity(128), Vec::with_capacity(FULL_LEAF));
        queue.extend([entry(0.0, Part::Inside(start)), entry(origin.to_outside(start), Part::Outside(start))]);
        std::iter::from_fn(move || {
            loop {
                let inside = |square| entry(origin.to_inside(square), Part::Inside(square));
                match queue.pop()?.0 {
                    (bits, Part::Point(key)) => return Some((f64::from_bits(bits), key)),
                    (_, Part::Unmeasured(key)) => {
                        queue.push(entry(point.metres_to(self.points[&key].point), Part::Point(key)))
                    }
                    (_, Part::Outside(square)) if square.level == GRID_BITS => {}
                    (_, Part::Outside(square)) => {
                        let parent = square.widened(square.level + 1);
                        queue.extend(parent.quarters().into_iter().filter(|each| *each != square).map(inside));
                        queue.push(entry(origin.to_outside(parent), Part::Outside(parent)));
                    }
                    // No leaf is larger than a square that the search comes to, since it starts from a leaf's own.
                    (_, Part::Inside(square)) => {
                        let mut leaves = self.leaves.range(square.cells()).map(|(_, leaf)| leaf);
                        match (leaves.next(), leaves.next()) {
                            (Some(leaf), None) => {
                                // In a loop that does nothing else, the lookups wait for memory side by side.
                                points.extend(leaf.keys.iter().map(|key| (*key, self.points[key].point)));
                                let bound = |(key, point)| entry(origin.to_point(point), Part::Unmeasured(key));
                                queue.extend(points.drain(..).map(bound));
                            }
                            (Some(_), Some(_)) => queue.extend(square.quarters().map(inside)),
                            (None, _) => {}
                        }
                    }
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;
    use crate::BoundingBox;

    #[test]
    fn agrees_with_measuring_every_point_also_at_the_poles_and_the_antimeridian() {
        let mut random = StdRng::seed_from_u64(18);
        for (lon, lat, spread) in
            [(4.9, 52.4, 0.01), (180.0, -17.0, 0.3), (0.0, 89.9, 200.0), (0.0, 0.0, 1e-5), (9.0, 9.0, 90.0)]
        {
            let mut near = || {
                let [east, north] = [(); 2].map(|()| random.random_range(-spread..spread));
                let lat: f64 = lat + if lat > 89.0 { north / 1000.0 } else { north };
                Point { lon: (lon + east + 180.0_f64).rem_euclid(360.0) - 180.0, lat: lat.clamp(-90.0, 90.0) }
            };
            let (mut index, mut points) = (PointIndex::default(), vec![near(); 400]);
            for key in (0..400).chain(0..300) {
                points[key] = near();
                index.set(key, Some(points[key]));
            }
            for _ in 0..20 {
                let (origin, corner) = (near(), near());
                let mut expected = Vec::from_iter(points.iter().map(|point| origin.metres_to(*point)).zip(0..));
                expected.sort_by(|one, other| one.0.total_cmp(&other.0));
                assert_eq!(Vec::from_iter(index.nearest_first(origin)), expected);

                let area =
                    BoundingBox::new([origin.lon, origin.lat.min(corner.lat), corner.lon, origin.lat.max(corner.lat)]);
                let area = area.expect("a box");
                let mut found = index.in_box(area);
                found.sort_unstable();
                assert_eq!(found, Vec::from_iter((0..400).filter(|key| area.contains(points[*key]))));
            }
        }
    }
}
