//! Positions that another system passes on: Traccar, and a real Mosquitto.

mod mqtt;
mod traccar;

use serde_json::{Value, json};

use crate::venue::{Venue, circle};

const IMEI: &str = "356307042441013";
/// 2020-09-13T12:26:40Z
const T0: u64 = 1_600_000_000;

/// A van with a tracker, a depot at latitude 10 and longitude 20, and an office that watches it.
fn fleet(flags: &[&str]) -> Venue {
    let venue = Venue::open_with(flags);
    venue.admin.call("PUT", "/places/depot", circle(0.0, 100.0));
    venue.admin.call("PUT", "/users/van", json!({}));
    venue.admin.call("PUT", "/users/van/devices/tracker", json!({"external_id": IMEI, "priority": 1}));
    venue.admin.call("PUT", "/users/office", json!({"role": "service"}));
    venue.admin.call("PUT", "/users/office/subscriptions/vans", json!({"type": "presence"}));
    venue
}

fn events(venue: &Venue) -> Vec<Value> {
    venue.admin.inbox("office").into_iter().map(|mut notification| notification["event"].take()).collect()
}
