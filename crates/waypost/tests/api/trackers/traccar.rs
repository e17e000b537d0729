//! Traccar's position forwarding, in the form that its source code gives.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::{IMEI, T0, events, fleet};
use crate::{support::wait_until, venue::Venue};

const ROUTE: &str = "/trackers/traccar";

fn message(unique_id: &str, time: &str, changes: Value) -> Value {
    let time = format!("2020-09-13T{time}.000+00:00");
    let mut position = json!({
        "id": 0, "deviceId": 7, "protocol": "teltonika", "serverTime": time, "deviceTime": time, "fixTime": time,
        "valid": true, "latitude": 10.0, "longitude": 20.0, "altitude": 31.0, "speed": 10.0, "course": 90.0,
        "address": null, "accuracy": 0.0, "network": null, "geofenceIds": null,
        "attributes": {"battery": 3.9, "batteryLevel": 80, "ignition": true, "motion": true, "totalDistance": 1.5},
    });
    position.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    json!({"position": position, "device": {"id": 7, "attributes": {}, "name": "Van", "uniqueId": unique_id}})
}

fn forward(venue: &Venue, time: &str, changes: Value) -> Value {
    venue.admin.call("POST", ROUTE, message(IMEI, time, changes))["result"].take()
}

#[test]
fn a_position_moves_the_user_whose_device_has_that_external_id() {
    let venue = fleet(&[]);
    let van = |what: &str| venue.admin.get(&format!("/users/van/{what}"));
    assert_eq!(forward(&venue, "12:00:00", json!({})), "ok");
    assert_eq!(json!([van("location")["places"], van("location")["at"]]), json!([["depot"], "2020-09-13T12:00:00Z"]));
    assert_eq!(van("context"), json!({"speed_mps": 5.144, "heading_deg": 90, "battery": 80, "ignition": true}));

    // The tracker outranks the driver's phone.
    let phone = json!({"lat": 10.01, "lon": 20, "at": "2020-09-13T12:00:30Z", "device": "phone"});
    venue.admin.call("POST", "/users/van/location", phone);
    assert_eq!(van("location")["lat"], 10.0);

    // A message with no fix repeats the last one, and does not make the next fix stale.
    let parked = json!({"deviceTime": "2020-09-13T12:05:00.000+00:00", "attributes": {"ignition": false}});
    forward(&venue, "12:00:00", parked);
    assert_eq!(van("context")["ignition"], false);
    forward(&venue, "12:06:00", json!({"valid": false, "latitude": 0.0, "longitude": 0.0}));
    assert_eq!(json!([van("location")["lat"], van("context")["ignition"]]), json!([10.0, true]));
    forward(&venue, "12:07:00", json!({"latitude": 10.01}));
    assert_eq!(events(&venue), ["enter", "exit"]);
}

#[test]
fn the_url_form_gives_the_same() {
    let venue = fleet(&[]);
    let attributes = "%7B%22batteryLevel%22%3A80%2C%22ignition%22%3Atrue%7D";
    let query = format!(
        "uniqueId={IMEI}&latitude=10.0&longitude=20.0&valid=true&fixTime={T0}000&deviceTime={T0}000&accuracy=0.0\
         &speed=10.0&course=90.0&attributes={attributes}&name=Van"
    );
    assert_eq!(venue.admin.get(&format!("{ROUTE}?{query}"))["result"], "ok");
    assert_eq!(venue.admin.get("/users/van/location")["at"], "2020-09-13T12:26:40Z");
    assert_eq!(
        venue.admin.get("/users/van/context"),
        json!({"speed_mps": 5.144, "heading_deg": 90, "battery": 80, "ignition": true})
    );
}

#[test]
fn what_can_never_be_used_is_answered_as_a_success_and_recorded() {
    let venue = fleet(&[]);
    for _ in 0..2 {
        assert_eq!(
            venue.admin.call("POST", ROUTE, message("86123", "12:00:00", json!({})))["result"],
            "unknown_device"
        );
    }
    assert_eq!(venue.metric(r#"waypost_phone_drops_total{app="traccar",cause="unknown_device"}"#), 2.0);
    wait_until("it is logged", || venue.server.log().contains("86123"));
    assert_eq!(venue.server.log().matches("86123").count(), 1);

    assert_eq!(forward(&venue, "12:00:00", json!({"latitude": 95})), "dropped");
    assert_eq!(venue.admin.get("/users/van/location/problems")["items"][0]["cause"], "bad_coordinates");
    assert_eq!(venue.admin.status_of("/users/van/location"), 404);

    // These come from a wrong setting in Traccar, which logs the status.
    assert_eq!(
        venue.admin.refusal("POST", ROUTE, json!({"position": [], "device": 1})),
        "400 invalid_field /device/uniqueId"
    );
    assert_eq!(venue.admin.status_of(&format!("{ROUTE}?id={IMEI}")), 400);
}

#[test]
fn one_trackers_fast_clock_does_not_redate_anothers_positions() {
    let venue = fleet(&[]);
    venue.admin.call("PUT", "/users/van/devices/spare", json!({"external_id": "spare"}));
    let report = |unique_id: &str, lat: f64, at: Timestamp| {
        let changes = json!({"latitude": lat, "fixTime": at.to_string(), "deviceTime": at.to_string()});
        venue.admin.call("POST", ROUTE, message(unique_id, "12:00:00", changes));
    };
    for step in 0..5 {
        report("spare", 10.0 + 0.0001 * f64::from(step), Timestamp::now() + SignedDuration::from_hours(1));
    }
    let now = Timestamp::now();
    report(IMEI, 10.0006, now);
    let location = venue.admin.get("/users/van/location");
    let at: Timestamp = location["at"].as_str().unwrap().parse().unwrap();
    assert_eq!((&location["lat"], at.as_millisecond()), (&json!(10.0006), now.as_millisecond()));
}
