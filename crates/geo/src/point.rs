//! A position on the globe.

use crate::ShapeError;
use crate::sphere::EARTH_RADIUS_M;

/// Exports from other projections often overshoot the limits by a rounding error.
const ROUNDING_DEG: f64 = 1e-9;

/// Degrees of WGS 84.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub lon: f64,
    pub lat: f64,
}

impl Point {
    /// Checks the ranges. A longitude within 1e-9° of ±180 becomes ±180.
    pub fn new(lon: f64, lat: f64) -> Result<Point, ShapeError> {
        let fits = |degrees: f64, limit: f64| degrees.abs() <= limit + ROUNDING_DEG;
        if fits(lon, 180.0) && fits(lat, 90.0) {
            let lon = if lon.abs() >= 180.0 - ROUNDING_DEG { 180_f64.copysign(lon) } else { lon };
            return Ok(Point { lon, lat: lat.clamp(-90.0, 90.0) });
        }
        // `{:?}` writes 1e300 with an exponent, where `{}` writes 301 digits.
        let cause = if fits(lon, 180.0) {
            format!("latitude {lat:?} is not between -90 and 90")
        } else {
            format!("longitude {lon:?} is not between -180 and 180")
        };
        let hint = if fits(lat, 180.0) && fits(lon, 90.0) {
            "; latitude and longitude look swapped"
        } else if lon.abs() > 1000.0 && lat.abs() > 1000.0 {
            "; these look like projected coordinates, so convert them to WGS 84 degrees"
        } else {
            ""
        };
        Err(ShapeError::new("", cause + hint))
    }

    /// The great-circle distance.
    pub fn metres_to(self, other: Point) -> f64 {
        let haversine = |radians: f64| (radians / 2.0).sin().powi(2);
        let (lat, other_lat) = (self.lat.to_radians(), other.lat.to_radians());
        let across = other.beside(self.lon).lon.to_radians() - self.lon.to_radians();
        let sum = haversine(other_lat - lat) + lat.cos() * other_lat.cos() * haversine(across);
        2.0 * EARTH_RADIUS_M * sum.sqrt().min(1.0).asin()
    }

    /// Whether the great-circle distance is at most `metres`. Most pairs need no trigonometry.
    #[inline]
    pub fn is_within(self, other: Point, metres: f64) -> bool {
        let limit_deg = (metres / EARTH_RADIUS_M).to_degrees();
        let (north_deg, east_deg) = ((self.lat - other.lat).abs(), (self.lon - other.lon).abs());
        north_deg + east_deg <= limit_deg || (north_deg <= limit_deg && self.metres_to(other) <= metres)
    }

    /// The same position with a longitude within 180° of `lon`, and so perhaps beyond ±180.
    pub(crate) fn beside(self, lon: f64) -> Point {
        let east = self.lon - lon;
        if east.abs() > 180.0 { self.turned(-(360_f64.copysign(east))) } else { self }
    }

    /// The point itself and, if it is on the antimeridian, the same point with the opposite longitude.
    pub(crate) fn names(self) -> impl Iterator<Item = Point> {
        std::iter::once(self).chain((self.lon.abs() == 180.0).then_some(Point { lon: -self.lon, ..self }))
    }

    pub(crate) fn turned(self, east_deg: f64) -> Point {
        Point { lon: self.lon + east_deg, lat: self.lat }
    }

    pub(crate) fn coord(self) -> geo::Coord {
        geo::Coord { x: self.lon, y: self.lat }
    }
}
