//! Points on an island that does not exist, in metres.

use serde_json::{Value, json};

const ORIGIN_LAT: f64 = 46.0;
const ORIGIN_LON: f64 = -30.0;
const METRES_PER_DEGREE: f64 = 111_195.0;

/// Metres east and north of the origin.
#[derive(Clone, Copy)]
pub struct Point(pub i32, pub i32);

impl Point {
    pub fn lat(self) -> f64 {
        rounded(ORIGIN_LAT + f64::from(self.1) / METRES_PER_DEGREE)
    }

    pub fn lon(self) -> f64 {
        rounded(ORIGIN_LON + f64::from(self.0) / (METRES_PER_DEGREE * ORIGIN_LAT.to_radians().cos()))
    }

    pub fn geometry(self) -> Value {
        json!({"type": "Point", "coordinates": [self.lon(), self.lat()]})
    }

    pub fn fix(self) -> Value {
        json!({"lat": self.lat(), "lon": self.lon(), "accuracy_m": 10})
    }
}

/// To about 10 cm, which keeps the `curl` lines short.
fn rounded(degrees: f64) -> f64 {
    (degrees * 1e6).round() / 1e6
}

pub fn positions(points: &[Point]) -> Value {
    points.iter().map(|position| json!([position.lon(), position.lat()])).collect()
}

/// From its south-west corner to its north-east one.
#[derive(Clone, Copy)]
pub struct Rectangle(pub Point, pub Point);

impl Rectangle {
    pub fn polygon(self) -> Value {
        let Self(low, high) = self;
        let ring = positions(&[low, Point(high.0, low.1), high, Point(low.0, high.1), low]);
        json!({"type": "Polygon", "coordinates": [ring]})
    }
}
