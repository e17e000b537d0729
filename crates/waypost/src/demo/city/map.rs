//! A made-up town, with its West Depot at the origin.

use jiff::Timestamp;
use serde_json::{Value, json};
use waypost_client::Client;

use super::{ROSA, VANS};
use crate::demo::geometry::{Point, Rectangle, positions};

pub const NEAR_HOME: &str = "Rosa's block";
pub const TOLL_GATE: &str = "Toll Gate";

pub const PIAS_FATHER: Point = Point(2750, 600);
pub const ROSAS_DOOR: Point = Point(2000, 800);
pub const OMARS_DOOR: Point = Point(2500, -300);
pub const PIAS_DOOR: Point = Point(700, 900);
pub const BOATYARD: Point = Point(2900, -900);
pub const CYCLE_LANE: Rectangle = Rectangle(Point(100, -8), Point(3400, 8));

fn line(points: &[Point]) -> Value {
    json!({"type": "LineString", "coordinates": positions(points)})
}

/// A CAP message that warns of a flood within about 300 m of the river.
pub fn flood_warning(sent: Timestamp, expires: Timestamp) -> String {
    let west_bank = [Point(2400, -1500), Point(2300, 0), Point(2500, 1500)];
    let east_bank = west_bank.iter().rev().map(|Point(east, north)| Point(east + 600, *north));
    let ring = west_bank.into_iter().chain(east_bank).chain([west_bank[0]]);
    let polygon = Vec::from_iter(ring.map(|corner| format!("{},{}", corner.lat(), corner.lon()))).join(" ");
    let time = |time: Timestamp| time.strftime("%Y-%m-%dT%H:%M:%S-00:00").to_string();
    include_str!("flood.xml")
        .replace("{sent}", &time(sent))
        .replace("{expires}", &time(expires))
        .replace("{polygon}", &polygon)
}

pub async fn lay_out(admin: &Client) -> anyhow::Result<()> {
    let street = |from, to| json!({"kind": "street", "geometry": line(&[from, to]), "radius_m": 15});
    let yard = Rectangle(Point(3400, -100), Point(3600, 100));
    let west_depot = json!({
        "kind": "depot", "geometry": Point(0, 0).geometry(), "radius_m": 100, "exit_margin_m": 40, "settle_s": 120,
    });
    let near_home = json!({
        "geometry": ROSAS_DOOR.geometry(), "radius_m": 400, "audience": {"users": [ROSA], "groups": [VANS]},
    });
    for (id, place) in [
        ("West Depot", west_depot),
        ("East Depot", json!({"kind": "depot", "geometry": yard.polygon()})),
        ("Mill Street", street(Point(100, 0), Point(3400, 0))),
        ("Orchard Lane", street(Point(2000, -1000), Point(2000, 1000))),
        ("Hill Road", street(Point(700, 0), Point(700, 1000))),
        (TOLL_GATE, json!({"geometry": Point(1000, 0).geometry(), "radius_m": 20})),
        (NEAR_HOME, near_home),
    ] {
        admin.put(&["places", id], &place).await?;
    }
    Ok(())
}
