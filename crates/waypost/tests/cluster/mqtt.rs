//! An MQTT source and an MQTT channel, when their space's owner is killed.

use std::collections::BTreeSet;

use serde_json::json;
use waypost_fixtures::mosquitto::Mosquitto;

use crate::{nodes::Nodes, support::wait_until};

const POSITIONS: u64 = 1200;

#[test]
fn the_new_owner_takes_over_the_session_and_no_crossing_is_lost() {
    let broker = Mosquitto::start("");
    let mut nodes = Nodes::start(2, &["--mqtt-url", &broker.url]);
    let (owner, other) = nodes.owner_and_other();
    let admin = nodes.admin(other);
    admin.call(
        "PUT",
        "/places/depot",
        json!({"geometry": {"type": "Point", "coordinates": [20, 10]}, "radius_m": 100}),
    );
    admin.call("PUT", "/users/van", json!({}));
    admin.call("PUT", "/users/office", json!({"role": "service"}));
    admin.call("PUT", "/users/office/subscriptions/vans", json!({"type": "presence"}));
    admin.call("PUT", "/users/office/channels/bus", json!({"type": "mqtt", "topic": "events", "default": true}));
    admin.call("PUT", "/sources/vans", json!({"type": "mqtt", "topic": "gps/{user}", "format": "json"}));
    wait_until("it has subscribed", || admin.get("/sources/vans")["health"]["status"] == "ok");

    let position = |n: u64| json!({"lat": 10.0 + 0.01 * (n % 2) as f64, "lon": 20, "at": 1_600_000_000 + 60 * n});
    let lines = |numbers: std::ops::Range<u64>| String::from_iter(numbers.map(|n| format!("{}\n", position(n))));
    broker.publish("gps/van", &lines(0..POSITIONS - 100));
    nodes.all[owner].kill();
    broker.publish("gps/van", &lines(POSITIONS - 100..POSITIONS));
    wait_until("the last crossing is sent", || {
        let channel = admin.try_call("GET", "/users/office/channels/bus", &json!(null));
        channel.is_some_and(|channel| channel.body["sent"] == POSITIONS)
    });
    let events = Vec::from_iter(admin.inbox("office").into_iter().map(|mut each| each["event"].take()));
    assert_eq!(events, ["enter", "exit"].repeat(POSITIONS as usize / 2));
    let log = broker.log();
    assert!(log.matches("'waypost/default/events'").count() as u64 >= POSITIONS);
    let sessions = BTreeSet::from_iter(log.split(" as waypost-").skip(1).map(|rest| rest.split(' ').next()));
    assert_eq!(sessions.len(), 1);
}
