//! Fixes and shapes in metres east and north of a point on the equator, where a degree is as long either way.

use serde_json::json;
use waypost_geo::{EARTH_RADIUS_M, Point, Shape};
use waypost_model::{Area, Fix};

use super::words::Words;

const ORIGIN_LON: f64 = 10.0;
const DEGREE_M: f64 = EARTH_RADIUS_M * std::f64::consts::PI / 180.0;

fn degrees(east_m: f64, north_m: f64) -> [f64; 2] {
    [ORIGIN_LON + east_m / DEGREE_M, north_m / DEGREE_M]
}

pub fn metres(point: Point) -> [i64; 2] {
    [point.lon - ORIGIN_LON, point.lat].map(|degrees| (degrees * DEGREE_M).round() as i64)
}

fn numbers<const COUNT: usize>(text: &str) -> [f64; COUNT] {
    text.split(',').map(|number| number.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
}

impl Words {
    /// `at` is `EAST,NORTH`, or `null-island`.
    pub fn fix(&mut self, at: &str) -> Fix {
        let [lon, lat] = if at == "null-island" {
            [0.0, 0.0]
        } else {
            let [east_m, north_m] = numbers(at);
            degrees(east_m, north_m)
        };
        Fix { lon, lat, accuracy_m: self.number("accuracy"), level: self.number("level") }
    }

    /// `box=WEST,SOUTH,EAST,NORTH`, `disc=EAST,NORTH,RADIUS` or `path=EAST,NORTH,EAST,NORTH,RADIUS`.
    pub fn shape(&mut self) -> Option<Area> {
        let (geometry, radius_m) = if let Some([west, south, east, north]) = self.text("box").as_deref().map(numbers) {
            let corners = [(west, south), (east, south), (east, north), (west, north), (west, south)];
            (json!({"type": "Polygon", "coordinates": [corners.map(|(east, north)| degrees(east, north))]}), None)
        } else if let Some([east, north, radius_m]) = self.text("disc").as_deref().map(numbers) {
            (json!({"type": "Point", "coordinates": degrees(east, north)}), Some(radius_m))
        } else {
            let [east, north, end_east, end_north, radius_m] = numbers(&self.text("path")?);
            let ends = [degrees(east, north), degrees(end_east, end_north)];
            (json!({"type": "LineString", "coordinates": ends}), Some(radius_m))
        };
        Some(Area(Shape::from_geojson(&geometry, radius_m).unwrap()))
    }
}
