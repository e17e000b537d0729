//! Boxes in longitude and latitude, and the lower bounds on distance that they give.

use crate::Point;
use crate::sphere::{EARTH_RADIUS_M, Vector, least_chord_of_angle, least_cosine, most_chord_of};

/// `west` is never east of `east`. A box that crosses the antimeridian runs on beyond ±180.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub west: f64,
    pub south: f64,
    pub east: f64,
    pub north: f64,
}

impl Bounds {
    pub fn at(point: Point) -> Self {
        Self { west: point.lon, south: point.lat, east: point.lon, north: point.lat }
    }

    /// `points` must not be empty.
    pub fn around(points: &[Point]) -> Self {
        points[1..].iter().fold(Self::at(points[0]), |bounds, &point| bounds.union(Self::at(point)))
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            west: self.west.min(other.west),
            south: self.south.min(other.south),
            east: self.east.max(other.east),
            north: self.north.max(other.north),
        }
    }

    pub fn width(self) -> f64 {
        self.east - self.west
    }

    pub fn height(self) -> f64 {
        self.north - self.south
    }

    pub fn centre(self) -> Point {
        Point { lon: (self.west + self.east) / 2.0, lat: (self.south + self.north) / 2.0 }
    }

    pub fn corners(self) -> [Point; 4] {
        [(self.west, self.south), (self.east, self.south), (self.east, self.north), (self.west, self.north)]
            .map(|(lon, lat)| Point { lon, lat })
    }

    pub fn turned(self, east_deg: f64) -> Self {
        Self { west: self.west + east_deg, east: self.east + east_deg, ..self }
    }

    /// Whether the box holds the point on a flat map, where -180 is not 180.
    pub fn contains(self, point: Point) -> bool {
        self.west <= point.lon && point.lon <= self.east && self.south <= point.lat && point.lat <= self.north
    }

    /// Whether the boxes overlap on a flat map, where -180 is not 180.
    pub fn overlaps(self, other: Self) -> bool {
        self.west <= other.east && other.west <= self.east && self.south <= other.north && other.south <= self.north
    }

    /// How far from the equator the box goes.
    fn highest_lat(self) -> f64 {
        self.south.abs().max(self.north.abs())
    }

    /// A box that holds everything within `metres` of this one.
    pub fn grown(self, metres: f64) -> Self {
        // The extra tenth of a millimetre absorbs rounding, here and in the exact tests that follow.
        let margin = (metres.max(0.0) / EARTH_RADIUS_M).to_degrees() + 1e-9;
        let tall = Self { south: (self.south - margin).max(-90.0), north: (self.north + margin).min(90.0), ..self };
        // A path that short stays within those latitudes, and a degree of longitude is shortest at the highest.
        let across = margin / least_cosine(tall.highest_lat());
        if self.width() + 2.0 * across < 360.0 {
            Self { west: self.west - across, east: self.east + across, ..tall }
        } else {
            Self { west: -180.0, east: 180.0, ..tall }
        }
    }

    /// The one or two boxes within ±180 that cover this one. One that ends on the antimeridian is on both its sides.
    pub fn pieces(self) -> impl Iterator<Item = Self> {
        let cut = |bounds: Self| Self { west: bounds.west.max(-180.0), east: bounds.east.min(180.0), ..bounds };
        let beyond = match (self.west <= -180.0, self.east >= 180.0) {
            (true, false) => Some(cut(self.turned(360.0))),
            (false, true) => Some(cut(self.turned(-360.0))),
            _ => None,
        };
        std::iter::once(cut(self)).chain(beyond)
    }

    /// The degrees of longitude between two boxes, the shorter way round.
    fn lon_gap(self, other: Self) -> f64 {
        let direct = (self.west - other.east).max(other.west - self.east);
        let round_the_back = 360.0 - (self.east - other.west).max(other.east - self.west);
        direct.min(round_the_back).max(0.0)
    }

    fn lat_gap(self, other: Self) -> f64 {
        (self.south - other.north).max(other.south - self.north).max(0.0)
    }

    /// Whether every chord between the boxes is surely longer than `chord`. Uses no trigonometry.
    pub fn is_beyond_chord(self, other: Self, chord: f64) -> bool {
        let along = least_chord_of_angle(self.lat_gap(other).to_radians());
        if along > chord {
            return true;
        }
        let across = least_chord_of_angle(self.lon_gap(other).to_radians());
        let squeeze = least_cosine(self.highest_lat()) * least_cosine(other.highest_lat());
        along * along + squeeze * across * across > chord * chord
    }

    /// Whether the boxes are surely more than `metres` apart. Uses no trigonometry.
    pub fn is_beyond(self, other: Self, metres: f64) -> bool {
        self.is_beyond_chord(other, most_chord_of(metres))
    }

    /// The chord from a point to the nearest part of the box.
    pub fn chord_to(self, point: Point) -> f64 {
        let lon_gap = self.lon_gap(Self::at(point));
        if lon_gap == 0.0 {
            return 2.0 * (self.lat_gap(Self::at(point)).to_radians() / 2.0).sin();
        }
        // The nearest part is on the nearer side: where a great circle meets that meridian squarely, or at a corner.
        let from = Vector::of(Point { lon: 0.0, lat: point.lat });
        let chord_at = |lat: f64| (Vector::of(Point { lon: lon_gap, lat }) - from).length();
        let (sin_lat, cos_lat) = point.lat.to_radians().sin_cos();
        let foot = sin_lat.atan2(cos_lat * lon_gap.to_radians().cos()).to_degrees();
        if self.south <= foot && foot <= self.north {
            chord_at(foot)
        } else {
            chord_at(self.south).min(chord_at(self.north))
        }
    }
}
