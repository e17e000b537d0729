//! A made-up town, with its West Depot at the origin.

use serde_json::{Value, json};
use waypost_client::Client;

use super::{ROSA, VANS};
use crate::demo::spot::{Plot, Spot, positions};

pub const NEAR_HOME: &str = "Rosa's block";
pub const TOLL_GATE: &str = "Toll Gate";

pub const ROSAS_DOOR: Spot = Spot(2000, 800);
pub const CYCLE_LANE: Plot = Plot(Spot(100, -8), Spot(3400, 8));

fn point(spot: Spot) -> Value {
    json!({"type": "Point", "coordinates": [spot.lon(), spot.lat()]})
}

fn line(spots: &[Spot]) -> Value {
    json!({"type": "LineString", "coordinates": positions(spots)})
}

pub fn river() -> Value {
    line(&[Spot(2700, -1500), Spot(2600, 0), Spot(2800, 1500)])
}

pub async fn lay_out(admin: &Client) -> anyhow::Result<()> {
    let street = |from, to| json!({"kind": "street", "geometry": line(&[from, to]), "radius_m": 15});
    let yard = Plot(Spot(3400, -100), Spot(3600, 100));
    let west_depot = json!({
        "kind": "depot", "geometry": point(Spot(0, 0)), "radius_m": 100, "exit_margin_m": 40, "settle_s": 120,
    });
    let near_home = json!({
        "geometry": point(ROSAS_DOOR), "radius_m": 400, "audience": {"users": [ROSA], "groups": [VANS]},
    });
    for (id, place) in [
        ("West Depot", west_depot),
        ("East Depot", json!({"kind": "depot", "geometry": yard.polygon()})),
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
