use serde_json::{Value, json};

use super::{T0, post};
use crate::venue::Venue;

fn feature(lat: f64, properties: Value) -> Value {
    json!({"type": "Feature", "geometry": {"type": "Point", "coordinates": [20.5, lat]}, "properties": properties})
}

#[test]
fn a_backlog_is_applied_in_order_and_once_whatever_is_wrong_in_it() {
    let venue = Venue::open();
    let circle = json!({"geometry": {"type": "Point", "coordinates": [20.5, 10]}, "radius_m": 100});
    venue.admin.call("PUT", "/places/depot", circle);
    let office = venue.user("office", json!({"role": "service"}));
    office.call("PUT", "/users/me/subscriptions/vans", json!({"type": "presence"}));

    let last = json!({"timestamp": "2020-09-13T05:28:00-0700", "horizontal_accuracy": 5, "speed": 4, "course": -1, "battery_level": 1});
    let locations = json!([
        feature(10.01, last),
        feature(0.125, json!({})),
        feature(10.0, json!({"timestamp": "2020-09-13T12:27:00Z"})),
        null,
        feature(95.0, json!({})),
        feature(9.99, json!({"timestamp": "2020-09-13T12:26:00Z"})),
    ]);
    let batch =
        json!({"locations": locations, "current": feature(50.0, json!({}))}).to_string().replace("0.125", "1e999");
    for _ in 0..2 {
        assert_eq!(post(&venue.ann, "overland", &batch).body, json!({"result": "ok"}));
    }
    let events: Vec<_> =
        venue.admin.inbox("office").iter().map(|each| json!([each["event"], each["occurred_at"]])).collect();
    assert_eq!(events, [json!(["enter", "2020-09-13T12:27:00Z"]), json!(["exit", "2020-09-13T12:28:00Z"])]);
    assert_eq!(
        (&venue.anns("location")["accuracy_m"], venue.anns("context")),
        (&json!(5), json!({"speed_mps": 4, "battery": 100}))
    );
    assert_eq!([venue.drops("overland", "malformed"), venue.drops("overland", "bad_coordinates")], [4.0, 2.0]);
}

#[test]
fn visits_trips_and_the_apps_log_are_not_fixes() {
    let venue = Venue::open();
    venue.put_aliased("hall", "ssid:Guests");
    let locations = json!([
        feature(1.5, json!({"timestamp": T0, "wifi": "Guests"})),
        feature(2.5, json!({"action": "visit"})),
        feature(3.5, json!({"type": "trip"})),
        {"type": "Feature", "properties": {"action": "will_terminate"}},
    ]);
    venue.ann.call("POST", "/phones/overland", json!({"locations": locations}));
    let location = venue.anns("location");
    assert_eq!((&location["lat"], &location["places"]), (&json!(1.5), &json!(["hall"])));
    assert!(venue.has_dropped_nothing());
}

#[test]
fn of_too_many_points_the_last_are_kept() {
    let venue = Venue::open();
    let locations: Vec<_> = (0..1002).map(|step| feature(1.0, json!({"timestamp": T0 + step}))).collect();
    venue.ann.call("POST", "/phones/overland", json!({"locations": locations}));
    assert_eq!(venue.anns("location")["at"], "2020-09-13T12:43:21Z");
    assert_eq!(venue.drops("overland", "too_large"), 2.0);
}

#[test]
fn a_batch_is_many_commands_and_waits_for_the_members_rate() {
    let venue = Venue::open();
    venue.admin.call("PUT", "", json!({"member_rate_per_s": 5}));
    let before = venue.metric("waypost_commands_total");
    let locations: Vec<_> = (0..64).rev().map(|step| feature(1.0, json!({"timestamp": T0 + step}))).collect();
    venue.ann.call("POST", "/phones/overland", json!({"locations": locations}));
    assert_eq!(venue.metric("waypost_commands_total") - before, 8.0);
    assert_eq!(venue.admin.get("/users/ann/location")["at"], "2020-09-13T12:27:43Z");
}
