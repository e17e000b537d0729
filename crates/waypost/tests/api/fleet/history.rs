use serde_json::{Value, json};

use super::{column, depot, depot_with, go, merged, minute};
use crate::{
    support::{Api, Server},
    venue::{Venue, circle, north},
};

/// Ten minutes at the depot, a drive of 2 km, six minutes at a customer, and 1 km more.
fn a_morning() -> Venue {
    let settings = json!({"track_retention_s": 604_800, "timezone": "Asia/Tokyo"});
    let venue = depot_with(&["--sweep-interval-s", "0.05"], settings);
    for (at, north_m) in [(0, 0.0), (5, 20.0), (10, 10.0), (14, 2010.0), (20, 2010.0), (12, 1000.0), (25, 3010.0)] {
        go(&venue.ann, north_m, json!({"at": minute(at), "context": {"speed_mps": at}}));
    }
    go(&venue.ann, 9000.0, json!({"at": minute(26), "accuracy_m": 900}));
    venue
}

fn text(api: &Api, path: &str) -> String {
    String::from_utf8(api.download(path).1).unwrap()
}

fn check_morning(admin: &Api) {
    let track = admin.list("/users/ann/track?limit=2");
    assert_eq!(column(&track, "speed_mps"), json!([0, 5, 10, 12, 14, 20, 25]));
    assert_eq!(track[0], json!({"at": minute(0), "lat": 10.0, "lon": 20.0, "speed_mps": 0}));
    let stops = admin.list("/users/ann/stops?limit=1");
    assert_eq!(column(&stops, "duration_s"), json!([600, 360]));
    assert_eq!(column(&stops, "places"), json!([["depot"], []]));
    assert!((stops[0]["lat"].as_f64().unwrap() - north(10.0)["lat"].as_f64().unwrap()).abs() < 1e-6);
    let trips = admin.list("/users/ann/trips?limit=1");
    assert_eq!(column(&trips, "from"), json!([minute(10), minute(20)]));
    assert_eq!(Vec::from_iter(trips.iter().map(|trip| trip["distance_m"].as_f64().unwrap().round())), [2000.0, 1000.0]);
    let visit = json!({
        "user": "ann", "place": "depot", "name": "=Depot", "kind": "depot", "from": minute(0), "to": minute(14), "duration_s": 840,
    });
    assert_eq!(admin.list("/visits?kind=depot&min_duration_s=840"), [visit]);
    assert!(admin.list("/visits?min_duration_s=841").is_empty());
}

#[test]
fn a_morning_reads_the_same_after_a_sweep_a_kill_and_a_restore() {
    let mut venue = a_morning();
    check_morning(&venue.admin);
    venue.outlast_a_sweep();
    venue.restart();
    check_morning(&venue.admin);
    check_morning(&Api::admin(&Server::restored(&venue.server.back_up(), &[])));
    let then = venue.admin.get(&format!("/users/ann/location?at={}", minute(7)));
    assert_eq!((&then["at"], &then["places"]), (&json!(minute(5)), &json!(["depot"])));
    assert_eq!(venue.admin.status_of(&format!("/users/ann/location?at={}", minute(-1))), 404);
    assert_eq!(venue.admin.list("/users/ann/stops?min_duration_s=400").len(), 1);
    assert_eq!(column(&venue.admin.list("/users/ann/stops?radius_m=5000"), "duration_s"), json!([1500]));
}

#[test]
fn files_hold_the_whole_range_and_no_formula() {
    let venue = a_morning();
    let (admin, day) = (&venue.admin, &minute(0)[..10]);
    let range = format!("from={}&to={}", minute(5), minute(12));
    assert_eq!(text(admin, &format!("/users/ann/track?format=gpx&{range}")).matches("<trkpt lat=\"10.00").count(), 3);
    let features: Value = serde_json::from_str(&text(admin, "/users/ann/track?format=geojson")).unwrap();
    assert_eq!(features["features"][0]["geometry"]["coordinates"], json!([20.0, 10.0]));
    assert_eq!(features["features"].as_array().unwrap().len(), 7);
    assert_eq!(text(admin, &format!("/users/ann/track?format=csv&from={day}&to={day}")).lines().count(), 8);
    assert_eq!(
        text(admin, &format!("/visits?format=csv&{range}")),
        format!(
            "\u{feff}user,place,name,kind,from,to,duration_s,ongoing,lost\n\
             ann,depot,'=Depot,depot,{day}T21:05:00+09:00,{day}T21:12:00+09:00,420,,\n"
        )
    );
    assert_eq!(text(admin, "/users/ann/stops?format=csv").lines().count(), 3);
    assert!(text(admin, "/users/ann/trips?format=csv").contains(",depot,"));
    assert_eq!(admin.refusal("GET", "/users/ann/track?format=gpx&limit=5", Value::Null), "400 invalid_field /limit");
    let exported = String::from_utf8(venue.ann.download("/users/me/export").1).unwrap();
    assert_eq!([r#""past_fix""#, r#""past_visit""#].map(|kind| exported.matches(kind).count()), [7, 1]);
}

#[test]
fn a_visit_goes_on_and_outlasts_its_place() {
    let venue = depot_with(&[], json!({"track_retention_s": 604_800}));
    go(&venue.ann, 0.0, json!({"at": minute(0)}));
    assert_eq!(column(&venue.ann.list("/visits"), "ongoing"), json!([true]));
    venue.admin.call("DELETE", "/places/depot", Value::Null);
    let visits = venue.ann.list("/visits?place=depot");
    assert_eq!((column(&visits, "from"), column(&visits, "ongoing")), (json!([minute(0)]), json!([null])));
}

#[test]
fn none_is_kept_unless_it_is_turned_on_nor_once_it_has_expired() {
    let venue = depot();
    go(&venue.ann, 0.0, json!({"at": minute(0)}));
    for path in ["/users/ann/track", "/visits"] {
        assert_eq!(venue.admin.refusal("GET", path, Value::Null), "400 not_configured");
    }
    venue.admin.call("PATCH", "/users/ann", json!({"track_retention_s": 604_800}));
    go(&venue.ann, 0.0, json!({"at": minute(1)}));
    go(&venue.ann, 500.0, json!({}));
    assert_eq!(venue.ann.list("/users/me/track").len(), 2);
    venue.admin.call("PATCH", "/users/ann", json!({"track_retention_s": 3600}));
    assert_eq!(venue.ann.list("/users/me/track").len(), 1);
}

#[test]
fn a_share_grants_only_what_came_after_the_reader_got_it() {
    let venue = a_morning();
    let (bob, cat) = (venue.user("bob", json!({"groups": ["kin"]})), venue.user("cat", json!({"role": "staff"})));
    let share = |fields| venue.ann.call("PUT", "/users/me/shares/s", fields);
    let drive = |north_m| go(&venue.ann, north_m, json!({"context": {"speed_mps": 9}}));
    share(json!({"groups": ["kin"], "context": true}));
    drive(0.0);
    assert_eq!(bob.status_of("/users/ann/track"), 404);
    assert_eq!(bob.status_of(&format!("/users/ann/location?at={}", minute(7))), 404);
    assert!(bob.list("/visits").is_empty());

    share(json!({"groups": ["kin"], "history": true}));
    drive(10.0);
    assert_eq!(column(&bob.list("/users/ann/track"), "speed_mps"), json!([null]));
    let [own, shown] = [&venue.ann, &bob].map(|reader| reader.list("/visits").pop().unwrap());
    let start = |visit: &Value| visit["from"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap();
    assert!(start(&shown) > start(&own));

    venue.admin.call("PATCH", "/users/cat", json!({"groups": ["kin"]}));
    drive(20.0);
    assert_eq!([&bob, &cat].map(|reader| reader.list("/users/ann/track").len()), [2, 1]);
    share(json!({"public": true, "history": true}));
    assert!(bob.list("/users/ann/track").is_empty());
    let narrow = json!({"public": true, "history": true, "only_in": ["depot"]});
    assert_eq!(venue.ann.refusal("PUT", "/users/me/shares/s", narrow), "400 invalid_field /history");
}

#[test]
fn context_that_is_granted_later_shows_no_earlier_speed() {
    let venue = depot_with(&[], json!({"track_retention_s": 604_800}));
    let bob = venue.user("bob", json!({}));
    for context in [false, true] {
        venue.ann.call("PUT", "/users/me/shares/s", json!({"users": ["bob"], "history": true, "context": context}));
        go(&venue.ann, 0.0, json!({"context": {"speed_mps": 9}}));
    }
    assert_eq!(column(&bob.list("/users/ann/track"), "speed_mps"), json!([null, 9]));
}

#[test]
fn a_late_report_neither_rewrites_a_fix_nor_adds_a_spike() {
    let venue = depot_with(&[], json!({"track_retention_s": 604_800}));
    let reports = [(0, 0.0), (1, 900_000.0), (2, 300.0), (1, 900_000.0), (0, 3000.0)];
    let statuses = reports.map(|(at, north_m)| go(&venue.ann, north_m, json!({"at": minute(at), "accuracy_m": 5})));
    assert_eq!(statuses, ["applied", "held", "applied", "stale", "stale"]);
    assert_eq!(venue.ann.list("/users/me/trips")[0]["distance_m"].as_f64().unwrap().round(), 300.0);
    let from = minute(1).replace('Z', "+00:00");
    assert_eq!(column(&venue.ann.list(&format!("/users/me/track?from={from}")), "at"), json!([minute(2)]));
}

#[test]
fn a_put_that_leaves_out_the_retention_keeps_it() {
    let venue = depot_with(&[], json!({"track_retention_s": 3600}));
    venue.admin.call("PATCH", "/users/ann", json!({"track_retention_s": 0}));
    for (path, kept) in [("", 3600), ("/users/ann", 0)] {
        assert_eq!(venue.admin.call("PUT", path, json!({}))["track_retention_s"], kept);
        assert!(venue.admin.call("PATCH", path, json!({"track_retention_s": null}))["track_retention_s"].is_null());
    }
}

#[test]
fn a_timesheet_keeps_a_deleted_stop_and_gains_no_depot_that_the_driver_drew() {
    let venue = depot_with(&[], json!({"track_retention_s": 604_800}));
    venue.admin.call("PUT", "/places/stop", merged(circle(500.0, 50.0), json!({"audience": {"users": ["ann"]}})));
    venue.ann.call("POST", "/places", merged(circle(900.0, 50.0), json!({"kind": "depot"})));
    for (at, north_m) in [(0, 500.0), (5, 900.0), (10, 2000.0)] {
        go(&venue.ann, north_m, json!({"at": minute(at)}));
    }
    venue.admin.call("DELETE", "/places/stop", Value::Null);
    assert_eq!(venue.ann.list("/visits?place=stop").len(), 1);
    assert_eq!([venue.admin.list("/visits").len(), venue.admin.list("/visits?kind=depot").len()], [2, 0]);
}

#[test]
fn a_visit_that_ends_because_its_place_is_moved_keeps_the_old_name() {
    let venue = depot_with(&[], json!({"track_retention_s": 604_800}));
    go(&venue.ann, 0.0, json!({}));
    venue.admin.call("PUT", "/places/depot", merged(circle(9000.0, 50.0), json!({"name": "Elsewhere"})));
    assert_eq!(column(&venue.admin.list("/visits"), "name"), json!(["=Depot"]));
}
