//! What a fleet uses: states, history, searches, links and devices.

mod devices;
mod history;
mod links;
mod search;
mod states;

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::{
    support::Api,
    venue::{Venue, circle, north},
};

/// Ann is a van, and the depot reaches 50 m around the origin.
fn depot_with(flags: &[&str], settings: Value) -> Venue {
    let venue = Venue::open_with(flags);
    venue.admin.call("PATCH", "", settings);
    venue.admin.call("PUT", "/places/depot", merged(circle(0.0, 50.0), json!({"kind": "depot", "name": "=Depot"})));
    venue
}

fn depot() -> Venue {
    depot_with(&[], json!({}))
}

fn merged(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

/// Reports a fix this many metres north, and returns its status.
fn go(van: &Api, north_m: f64, more: Value) -> Value {
    van.call("POST", "/users/me/location", merged(north(north_m), more))["status"].clone()
}

/// The time so many minutes after noon UTC, two days ago.
fn minute(minutes: i64) -> String {
    static NOON: std::sync::LazyLock<Timestamp> = std::sync::LazyLock::new(|| {
        Timestamp::from_second((Timestamp::now().as_second() / 86_400 - 2) * 86_400 + 43_200).unwrap()
    });
    (*NOON + SignedDuration::from_mins(minutes)).to_string()
}

fn column(items: &[Value], field: &str) -> Value {
    items.iter().map(|item| item[field].clone()).collect()
}
