//! A made-up town on an island that does not exist, laid out in metres.

use serde_json::{Value, json};
use waypost_client::Client;

use super::{ROSA, VANS};

const ORIGIN_LAT: f64 = 46.0;
const ORIGIN_LON: f64 = -30.0;
const METRES_PER_DEGREE: f64 = 111_195.0;

pub const NEAR_HOME: &str = "Rosa's block";
pub const TOLL_GATE: &str = "Toll Gate";

/// Metres east and north of the West Depot's centre.
#[derive(Clone, Copy)]
pub struct Spot(pub i32, pub i32);

pub const ROSAS_DOOR: Spot = Spot(2000, 800);

impl Spot {
    pub fn lat(self) -> f64 {
        rounded(ORIGIN_LAT + f64::from(self.1) / METRES_PER_DEGREE)
    }

    pub fn lon(self) -> f64 {
        rounded(ORIGIN_LON + f64::from(self.0) / (METRES_PER_DEGREE * ORIGIN_LAT.to_radians().cos()))
    }

    pub fn fix(self) -> Value {
        json!({"lat": self.lat(), "lon": self.lon(), "accuracy_m": 10})
    }
}

/// To about 10 cm, which keeps the `curl` lines short.
fn rounded(degrees: f64) -> f64 {
    (degrees * 1e6).round() / 1e6
}

fn point(spot: Spot) -> Value {
    json!({"type": "Point", "coordinates": [spot.lon(), spot.lat()]})
}

fn positions(spots: &[Spot]) -> Value {
    spots.iter().map(|spot| json!([spot.lon(), spot.lat()])).collect()
}

fn line(spots: &[Spot]) -> Value {
    json!({"type": "LineString", "coordinates": positions(spots)})
}

pub fn river() -> Value {
    line(&[Spot(2700, -1500), Spot(2600, 0), Spot(2800, 1500)])
}

pub async fn lay_out(admin: &Client) -> anyhow::Result<()> {
    let street = |from, to| json!({"kind": "street", "geometry": line(&[from, to]), "radius_m": 15});
    let yard = positions(&[Spot(3400, -100), Spot(3600, -100), Spot(3600, 100), Spot(3400, 100), Spot(3400, -100)]);
    let west_depot = json!({
        "kind": "depot", "geometry": point(Spot(0, 0)), "radius_m": 100, "exit_margin_m": 40, "settle_s": 120,
    });
    let near_home = json!({
        "geometry": point(ROSAS_DOOR), "radius_m": 400, "audience": {"users": [ROSA], "groups": [VANS]},
    });
    for (id, place) in [
        ("West Depot", west_depot),
        ("East Depot", json!({"kind": "depot", "geometry": {"type": "Polygon", "coordinates": [yard]}})),
        ("Mill Street", street(Spot(100, 0), Spot(3400, 0))),
        ("Orchard Lane", street(Spot(2000, -1000), Spot(2000, 1000))),
        ("Hill Road", street(Spot(700, 0), Spot(700, 1000))),
        (TOLL_GATE, json!({"geometry": point(Spot(1000, 0)), "radius_m": 20})),
        (NEAR_HOME, near_home),
    ] {
        admin.put(&["places", id], &place).await?;
    }
    Ok(())
}
