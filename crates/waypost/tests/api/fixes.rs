//! Fixes and context on the wire, and timers in the real binary.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::{
    support::{Api, Server, wait_until},
    venue::{Venue, circle, north},
};

fn with(mut object: Value, field: &str, value: impl Into<Value>) -> Value {
    object[field] = value.into();
    object
}

fn ago(seconds: i64) -> String {
    (Timestamp::now() - SignedDuration::from_secs(seconds)).to_string()
}

fn events(venue: &Venue) -> Vec<String> {
    let word = |each: &Value| each["event"].as_str().unwrap_or("content").to_owned();
    venue.admin.inbox("ann").iter().map(word).collect()
}

#[test]
fn a_fix_is_applied_stale_or_vague_and_comes_back_as_the_location() {
    let venue = Venue::open();
    venue.admin.call("PUT", "/places/depot", circle(0.0, 100.0));
    let report = |body| venue.ann.call("POST", "/users/me/location", body);
    let at = "2026-01-02T03:04:05Z";
    let applied = report(json!({"lat": 10.0001, "lon": 20.0, "accuracy_m": 8, "level": 2, "at": at}));
    assert_eq!((&applied["status"], &applied["places"]), (&json!("applied"), &json!(["depot"])));
    assert_eq!(report(with(north(900.0), "accuracy_m", 501))["status"], "vague");
    assert_eq!(report(with(north(900.0), "at", "2026-01-01T00:00:00Z"))["status"], "stale");
    let location = json!({"places": ["depot"], "lat": 10.0001, "lon": 20.0, "accuracy_m": 8, "level": 2, "at": at});
    assert_eq!(venue.ann.get("/users/me/location"), location);
    report(north(900.0));
    assert_eq!(venue.ann.get("/users/me/location")["places"], json!([]));
}

#[test]
fn a_context_is_merged_by_reports_replaced_by_put_and_read_by_queries() {
    let mut venue = Venue::open();
    venue.admin.call("PUT", "/publications/cap", json!({"topics": ["t"], "attrs": {"price": 10}}));
    venue.ann.call("PUT", "/users/me/context", json!({"budget": 20, "mood": "calm"}));
    venue.ann.call("POST", "/users/me/location", with(north(0.0), "context", json!({"speed_mps": 3, "mood": null})));
    venue.restart();
    let (ann, affordable) = (&venue.ann, json!({"filter": "price <= context.budget", "select": {"as": "count"}}));
    assert_eq!(ann.get("/users/me/context"), json!({"budget": 20, "speed_mps": 3}));
    assert_eq!(ann.call("POST", "/query", affordable.clone())["count"], 1);
    ann.call("POST", "/users/me/location", north(5.0));
    assert_eq!(ann.get("/users/me/context"), json!({"budget": 20}));
    assert_eq!(venue.user("sam", json!({"role": "staff"})).status_of("/users/ann/context"), 403);
    ann.call("DELETE", "/users/me/context", Value::Null);
    assert_eq!(ann.call("POST", "/query", affordable)["count"], 0);
}

#[test]
fn dwell_cross_and_proximity_have_their_fields() {
    let venue = Venue::open();
    let bob = venue.user("bob", json!({}));
    bob.call("PUT", "/users/me/shares/ann", json!({"users": ["ann"]}));
    venue.admin.call("PUT", "/places/gate", circle(1000.0, 50.0));
    venue.ann.call(
        "PUT",
        "/users/me/subscriptions/w",
        json!({"type": "presence", "on": ["dwell", "cross"], "dwell_s": 600}),
    );
    venue.ann.call("PUT", "/users/me/subscriptions/p", json!({"type": "proximity", "within_m": 100}));
    venue.ann.call("POST", "/users/me/location", north(0.0));
    for (metres, minute) in [(42.5, "00"), (2000.0, "01"), (1000.0, "02"), (1000.0, "30")] {
        bob.call("POST", "/users/me/location", with(north(metres), "at", format!("2026-01-02T03:{minute}:00Z")));
    }
    let mut told = venue.admin.inbox("ann");
    for notification in &mut told {
        notification
            .as_object_mut()
            .unwrap()
            .retain(|field, _| !["seq", "order", "at", "subscription"].contains(&&**field));
    }
    let passing = |event, minute| json!({"type": "presence", "event": event, "user": "bob", "place": "gate", "occurred_at": format!("2026-01-02T03:{minute}:00Z")});
    let proximity =
        |event, metres: Value| json!({"type": "proximity", "event": event, "user": "bob", "distance_m": metres});
    let expected =
        [proximity("near", 42.5.into()), passing("cross", "01"), proximity("far", 2000.into()), passing("dwell", "12")];
    assert_eq!(told, expected);
}

/// Whether each falls before the kill or after it, it must come once and in its turn.
#[test]
fn timers_that_fall_due_around_a_restart_fire_once_and_in_order() {
    let mut venue = Venue::open();
    venue.admin.call("PUT", "/places/depot", with(circle(0.0, 100.0), "settle_s", 0.2));
    venue.admin.call("PUT", "/users/ann", json!({"presence_ttl_s": 0.6}));
    let watch = json!({"type": "presence", "on": ["enter", "dwell", "exit"], "dwell_s": 0.2});
    venue.ann.call("PUT", "/users/me/subscriptions/w", watch);
    venue.ann.call("POST", "/users/me/location", with(north(0.0), "at", ago(60)));
    let all_due = Timestamp::now() + SignedDuration::from_millis(600);
    venue.server.kill();
    wait_until("they are all due", || Timestamp::now() > all_due);
    for _ in 0..2 {
        venue.restart();
        // A command is applied only after the timers that are due.
        assert_eq!(venue.ann.status_of("/users/me/location"), 404);
        assert_eq!(events(&venue), ["enter", "dwell", "exit"]);
    }
}

#[test]
fn a_time_zone_needs_no_zone_files() {
    let server = Server::start_with(&[], &[("TZDIR", "/nonexistent"), ("TZ", "")]);
    let api = Api::admin(&server);
    // Kiritimati is a day ahead of Honolulu, at the same hour. Three days leave room for a midnight during the test.
    let today = Timestamp::now().in_tz("Pacific/Honolulu").unwrap().weekday();
    let days = |ahead: [i8; 3]| ahead.map(|ahead| format!("{:?}", today.wrapping_add(ahead))[..3].to_lowercase());
    for (id, zone, days) in
        [("open", "Pacific/Kiritimati", days([1, 2, 3])), ("shut", "Pacific/Honolulu", days([2, 3, 4]))]
    {
        let schedule = json!({"timezone": zone, "windows": [{"days": days}]});
        api.call("PUT", &format!("/publications/{id}"), json!({"topics": ["t"], "schedule": schedule}));
    }
    let live = api.call("POST", "/query", json!({}));
    assert_eq!((&live["total"], &live["items"][0]["id"]), (&json!(1), &json!("open")));
}
