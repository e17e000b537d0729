//! Standing alerts: who gets them, how urgently, the record of that, and CAP.

pub mod cap;
mod cap_parts;
mod evidence;
mod priority;
mod random;
mod sources;
mod standing;

use serde_json::{Value, json};

use crate::{
    support::{Api, REACHING},
    venue::{Venue, circle, north},
};

/// A venue in which everyone is subscribed to alerts.
fn county() -> Venue {
    let venue = Venue::open_with(&REACHING);
    venue.admin.call("PUT", "/subscriptions/alerts", json!({"topic": "alerts/#"}));
    venue
}

fn merged(mut fields: Value, more: Value) -> Value {
    fields.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    fields
}

/// Saves the alert `fire`, which covers 1 km unless `more` says otherwise, and tells those who had it.
fn warn(api: &Api, title: &str, more: Value) {
    let fields = json!({"topics": ["alerts/fire"], "title": title, "area": circle(0.0, 1000.0)});
    api.call("PUT", "/publications/fire?notify=true", merged(fields, more));
}

fn go(api: &Api, north_m: f64) {
    api.call("POST", "/users/me/location", north(north_m));
}

/// Each notification's event, title and address, as in `changed Go south`.
fn in_words(notifications: &[Value]) -> Vec<String> {
    let words = |each: &Value| {
        let parts = [&each["event"], &each["items"][0]["title"], &each["address"]];
        Vec::from_iter(parts.into_iter().filter_map(Value::as_str)).join(" ")
    };
    notifications.iter().map(words).collect()
}

fn told(venue: &Venue, user: &str) -> Vec<String> {
    in_words(&venue.admin.inbox(user))
}
