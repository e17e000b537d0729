//! Arithmetic on the unit sphere. A *chord* is the straight distance through it, and grows with the distance over it.

use std::f64::consts::{FRAC_PI_2, PI};
use std::ops::Sub;

use crate::Point;

/// The mean radius of the Earth.
pub const EARTH_RADIUS_M: f64 = 6_371_008.8;

/// The most that rounding adds to or takes from a distance, in Earth radii: under a tenth of a micrometre.
pub(crate) const ROUNDING: f64 = 1e-14;

pub(crate) fn chord_of(metres: f64) -> f64 {
    2.0 * ((metres / EARTH_RADIUS_M).min(PI) / 2.0).sin()
}

pub(crate) fn metres_of(chord: f64) -> f64 {
    2.0 * EARTH_RADIUS_M * (chord / 2.0).min(1.0).asin()
}

/// No less than the chord of `metres`, with no trigonometry.
pub(crate) fn most_chord_of(metres: f64) -> f64 {
    metres / EARTH_RADIUS_M + ROUNDING
}

/// No more than the chord of an angle of zero or more radians, with no trigonometry.
pub(crate) fn least_chord_of_angle(radians: f64) -> f64 {
    2.0 * least_sine(radians.min(PI) / 2.0)
}

/// No more than the cosine of a latitude, and never negative.
pub(crate) fn least_cosine(lat: f64) -> f64 {
    least_sine((FRAC_PI_2 - lat.abs().to_radians()).max(0.0))
}

/// No less than the cosine of a latitude.
pub(crate) fn most_cosine(lat: f64) -> f64 {
    let angle = FRAC_PI_2 - lat.abs().to_radians();
    let square = angle * angle;
    angle * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0)))
}

/// The Taylor series, cut after a negative term. Up to a right angle it is short by less than 0.02%.
fn least_sine(radians: f64) -> f64 {
    let square = radians * radians;
    radians * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0 - square * (1.0 / 5040.0))))
}

/// A position in space, from the centre of the sphere.
#[derive(Clone, Copy)]
pub(crate) struct Vector([f64; 3]);

impl Vector {
    pub fn of(point: Point) -> Self {
        let lon = if point.lon == 180.0 { -180.0 } else { point.lon };
        let (sin_lon, cos_lon) = lon.to_radians().sin_cos();
        let (sin_lat, cos_lat) = point.lat.to_radians().sin_cos();
        Self([cos_lat * cos_lon, cos_lat * sin_lon, sin_lat])
    }

    pub fn dot(self, other: Self) -> f64 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn times(self, factor: f64) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]])
    }
}
