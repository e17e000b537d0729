//! Sources of positions on the operator's broker.

use serde_json::{Value, json};
use waypost_fixtures::mosquitto::Mosquitto;

use super::{IMEI, T0, events, fleet};
use crate::{support::wait_until, venue::Venue};

const SOURCE: &str = "/sources/vans";

fn source(topic: &str, format: &str) -> Value {
    json!({"type": "mqtt", "topic": topic, "format": format})
}

fn health(venue: &Venue) -> Value {
    venue.admin.get(SOURCE)["health"].take()
}

fn following(topic: &str, format: &str) -> (Venue, Mosquitto) {
    let broker = Mosquitto::start("");
    let venue = fleet(&["--mqtt-url", &broker.url]);
    venue.server.run(&["source", "put", "vans", "--mqtt", topic, "--format", format]).success();
    wait_until("it has subscribed", || health(&venue)["status"] == "ok");
    (venue, broker)
}

fn wait_for_messages(venue: &Venue, count: usize) {
    wait_until("the messages are counted", || health(venue)["entries"] == count);
}

/// Each position is a minute after the last. The even ones are in the depot, and the odd ones outside.
fn shuttle(numbers: std::ops::Range<u64>) -> String {
    let position = |number: u64| json!({"lat": 10.0 + 0.01 * (number % 2) as f64, "lon": 20, "at": T0 + 60 * number});
    String::from_iter(numbers.map(|number| format!("{}\n", position(number))))
}

#[test]
fn owntracks_is_read_for_the_user_that_its_topic_names() {
    let (venue, broker) = following("owntracks/{user}/{device}/#", "owntracks");
    let location = json!({"_type": "location", "lat": 10, "lon": 20, "tst": T0, "vel": 36, "batt": 7, "user": "ann"});
    broker.publish("owntracks/van/phone", &format!("{location}\n{}", json!({"_type": "lwt"})));
    broker.publish("owntracks/van/phone/waypoint", r#"{"_type": "waypoint", "lat": 11, "lon": 20}"#);
    wait_for_messages(&venue, 3);
    assert_eq!(venue.admin.get("/users/van/location")["places"], json!(["depot"]));
    assert_eq!(venue.admin.get("/users/van/context"), json!({"speed_mps": 10, "battery": 7}));
    assert_eq!(json!([venue.admin.status_of("/users/ann/location"), health(&venue)["dropped"]]), json!([404, 0]));
    assert!(venue.server.exported("default").iter().any(|line| line.to_string().contains("owntracks/{user}")));
}

#[test]
fn plain_json_names_its_sender_unless_the_topic_does() {
    let (venue, broker) = following("gps", "json");
    let tracker = json!({"device": IMEI.parse::<u64>().unwrap(), "latitude": "10", "lng": 20, "ignition": 1});
    let phone = json!({"user": "ann", "lat": 11, "lon": 20, "speed_mps": 3, "context": {"door": "open"}});
    broker.publish("gps", &format!("\u{FEFF}{}", json!([tracker, phone])));
    wait_for_messages(&venue, 1);
    assert_eq!(venue.admin.get("/users/van/context"), json!({"ignition": true}));
    assert_eq!(venue.admin.get("/users/ann/context"), json!({"door": "open", "speed_mps": 3}));

    venue.admin.call("PATCH", SOURCE, json!({"topic": "gps/{device}"}));
    wait_until("it has subscribed again", || health(&venue)["status"] == "ok");
    broker.publish(&format!("gps/{IMEI}"), r#"{"user": "ann", "lat": 10.001, "lon": 20}"#);
    wait_for_messages(&venue, 1);
    assert_eq!(
        ["van", "ann"].map(|user| venue.admin.get(&format!("/users/{user}/location"))["lat"].take()),
        [10.001, 11.0]
    );
}

#[test]
fn a_bad_message_is_counted_and_acknowledged() {
    let (venue, broker) = following("gps/{device}", "json");
    let (topic, deep, large) = (format!("gps/{IMEI}"), "[".repeat(5000), "x".repeat(300_000));
    broker.publish("gps/86123", &shuttle(0..2));
    broker.publish(&topic, &format!("not JSON\n{deep}\n{large}\n{{\"Lat\": 10}}\n{}", shuttle(0..1)));
    wait_for_messages(&venue, 6);
    let health = health(&venue);
    assert_eq!(json!([health["status"], health["dropped"], events(&venue)]), json!(["ok", 5, ["enter"]]));
    assert_eq!(health["refused"][2], json!({"topic": "gps/86123", "cause": "no device has the `external_id` `86123`"}));
    wait_until("all are acknowledged", || broker.log().matches("Received PUBACK from waypost-").count() == 6);
    assert!(venue.server.run(&["source", "refused", "vans"]).success().contains("gps/86123"));
}

#[test]
fn no_crossing_is_lost_or_repeated_when_the_server_is_killed() {
    let (mut venue, broker) = following("gps/{device}", "json");
    let topic = format!("gps/{IMEI}");
    for round in 0..3 {
        venue.server.kill();
        broker.publish(&topic, &shuttle(1000 * round..1000 * (round + 1)));
        venue.restart();
        // The next kill comes while the backlog is being applied.
        wait_until("a batch is sent", || {
            broker.log().matches("Sending PUBLISH to waypost-").count() as u64 > 1000 * round + 300
        });
    }
    wait_until("the last position is applied", || {
        venue.admin.get("/users/van/location")["at"] == "2020-09-15T14:25:40Z"
    });
    assert_eq!(events(&venue), ["enter", "exit"].repeat(1500));
}

#[test]
fn it_goes_stale_without_its_broker_and_subscribes_again_when_that_is_back() {
    let (venue, mut broker) = following("gps/{device}", "json");
    venue.admin.call("PATCH", SOURCE, json!({"stale_after_s": 0}));
    broker.kill();
    wait_until("it is stale", || health(&venue)["status"] == "stale");
    assert!(!health(&venue).to_string().contains("p@ss"));
    broker.restart();
    wait_until("it has recovered", || health(&venue)["status"] == "ok");
    broker.publish(&format!("gps/{IMEI}"), &shuttle(0..1));
    wait_for_messages(&venue, 1);
    assert_eq!(events(&venue), ["stale", "recovered", "enter"]);
}

#[test]
fn a_retained_message_is_not_taken_for_a_new_one_and_a_deleted_source_leaves_no_session() {
    let (venue, broker) = following("gps/{device}", "json");
    venue.admin.call("DELETE", SOURCE, Value::Null);
    wait_until("the session is ended", || {
        broker.log().lines().any(|line| line.contains("as waypost-") && line.contains("c1"))
    });
    let topic = format!("gps/{IMEI}");
    broker.publish(&topic, r#"{"lat": 10, "lon": 20}"#);
    venue.admin.call("PUT", SOURCE, source("gps/{device}", "json"));
    wait_until("it has subscribed", || health(&venue)["status"] == "ok");
    broker.publish(&topic, r#"{"lat": 10.01, "lon": 20}"#);
    wait_until("it has moved", || {
        venue.admin.status_of("/users/van/location") == 200 && health(&venue)["entries"] != 0
    });
    assert_eq!(json!([health(&venue)["entries"], events(&venue)]), json!([1, []]));
}

#[test]
fn only_a_service_saves_one_and_only_the_administrator_reads_outside_the_space() {
    let own = source("waypost/default/gps/{user}", "json");
    assert_eq!(Venue::open().admin.refusal("PUT", SOURCE, own.clone()), "400 not_configured /type");
    let (venue, _broker) = following("gps/{device}", "json");
    let (staff, service) = (venue.user("sam", json!({"role": "staff"})), venue.user("hub", json!({"role": "service"})));
    assert_eq!(staff.refusal("PUT", "/sources/new", own.clone()), "403 forbidden");
    assert_eq!(staff.refusal("PATCH", SOURCE, json!({"every_s": 5})), "403 forbidden");
    assert_eq!(staff.refusal("DELETE", SOURCE, Value::Null), "403 forbidden");
    service.call("PATCH", SOURCE, json!({"every_s": 5}));
    for foreign in ["#", "gps/{user}", "waypost/+/gps", "waypost/default2/gps"] {
        assert_eq!(service.refusal("PUT", SOURCE, source(foreign, "json")), "403 forbidden /topic", "{foreign}");
    }
    service.call("PUT", SOURCE, own);
    for bad in
        ["", "a/#/b", "a+", "a/{users}", "a/x{user}", "{user}/{user}", "$share/a/b", "a\0", "a ", &"a".repeat(257)]
    {
        assert_eq!(venue.admin.refusal("PUT", SOURCE, source(bad, "json")), "400 invalid_field /topic", "{bad}");
    }
    assert_eq!(venue.admin.refusal("PUT", SOURCE, source("owntracks/#", "owntracks")), "400 invalid_field /topic");
    assert_eq!(venue.admin.refusal("PUT", SOURCE, json!({"type": "mqtt", "topic": "a"})), "400 invalid_field /format");
    assert_eq!(venue.admin.refusal("PUT", SOURCE, json!({"type": "cap"})), "400 invalid_field /url");
}
