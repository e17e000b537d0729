//! A made-up town, with its West Depot at the origin.

use serde_json::{Value, json};
use waypost_client::Client;

use super::{ROSA, VANS};
use crate::demo::geometry::{Point, Rectangle, positions};

pub const NEAR_HOME: &str = "Rosa's block";
pub const TOLL_GATE: &str = "Toll Gate";

pub const ROSAS_DOOR: Point = Point(2000, 800);
pub const CYCLE_LANE: Rectangle = Rectangle(Point(100, -8), Point(3400, 8));

fn point(position: Point) -> Value {
    json!({"type": "Point", "coordinates": [position.lon(), position.lat()]})
}

fn line(points: &[Point]) -> Value {
    json!({"type": "LineString", "coordinates": positions(points)})
}

pub fn river() -> Value {
    line(&[Point(2700, -1500), Point(2600, 0), Point(2800, 1500)])
}

pub async fn lay_out(admin: &Client) -> anyhow::Result<()> {
    let street = |from, to| json!({"kind": "street", "geometry": line(&[from, to]), "radius_m": 15});
    let yard = Rectangle(Point(3400, -100), Point(3600, 100));
    let west_depot = json!({
        "kind": "depot", "geometry": point(Point(0, 0)), "radius_m": 100, "exit_margin_m": 40, "settle_s": 120,
    });
    let near_home = json!({
        "geometry": point(ROSAS_DOOR), "radius_m": 400, "audience": {"users": [ROSA], "groups": [VANS]},
    });
    for (id, place) in [
        ("West Depot", west_depot),
        ("East Depot", json!({"kind": "depot", "geometry": yard.polygon()})),
        ("Mill Street", street(Point(100, 0), Point(3400, 0))),
        ("Orchard Lane", street(Point(2000, -1000), Point(2000, 1000))),
        ("Hill Road", street(Point(700, 0), Point(700, 1000))),
        (TOLL_GATE, json!({"geometry": point(Point(1000, 0)), "radius_m": 20})),
        (NEAR_HOME, near_home),
    ] {
        admin.put(&["places", id], &place).await?;
    }
    Ok(())
}
