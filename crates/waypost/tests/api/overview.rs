//! What the console reads of a whole space.

use serde_json::{Value, json};

use crate::{
    support::{REACHING, Receiver, wait_until},
    venue::Venue,
};

#[test]
fn activity_counts_one_spaces_moves_and_notifications() {
    let venue = Venue::open();
    let other = venue.admin.below("/v1/spaces/other");
    other.call("PUT", "", json!({}));
    venue.broadcast("news");
    venue.ann.call("POST", "/users/me/location", json!({"place": "hall"}));
    venue.ann.call("POST", "/users/me/location", json!({"lat": 1, "lon": 2}));
    let sum = |activity: &Value, name: &str| -> f64 {
        activity["items"].as_array().unwrap().iter().filter_map(|step| step[name].as_f64()).sum()
    };
    let (activity, others) = (venue.admin.get("/activity"), other.get("/activity"));
    assert_eq!([sum(&activity, "moves"), sum(&activity, "notifications"), sum(&others, "moves")], [2.0, 1.0, 0.0]);
    assert!(sum(&activity, "p99_ms") >= sum(&activity, "p50_ms") && sum(&activity, "p50_ms") > 0.0);
}

#[test]
fn counts_and_failures_are_for_services_and_the_site_for_staff() {
    let venue = Venue::open_with(&["--public-url", "https://example.org"]);
    let staff = venue.user("sam", json!({"role": "staff"}));
    assert_eq!(["/activity", "/failures", "/site"].map(|path| venue.ann.status_of(path)), [403; 3]);
    assert_eq!(["/activity", "/failures"].map(|path| staff.status_of(path)), [403; 2]);
    assert_eq!(staff.get("/site"), json!({"public_url": "https://example.org"}));
}

#[test]
fn a_channel_is_listed_until_what_it_gave_up_is_sent() {
    let (venue, receiver) =
        (Venue::open_with(&[&REACHING[..], &["--send-give-up-s", "0"]].concat()), Receiver::start());
    receiver.answer(|received| if received.path == "/sound" { 200 } else { 400 });
    for id in ["b", "a", "sound"] {
        let hook = receiver.webhook(&format!("/{id}"), json!({"default": true}));
        venue.ann.call("PUT", &format!("/users/me/channels/{id}"), hook);
    }
    venue.broadcast("news");
    let given_up = || {
        let show =
            |each: &Value| format!("{} {} {}", each["user"], each["channel"]["id"], each["given_up"]).replace('"', "");
        Vec::from_iter(venue.admin.list("/failures").iter().map(show))
    };
    wait_until("both have given up", || given_up() == ["ann a 1", "ann b 1"]);
    let cursor = venue.admin.get("/failures?limit=1")["cursor"].as_str().unwrap().to_owned();
    assert_eq!(venue.admin.get(&format!("/failures?cursor={cursor}"))["items"][0]["channel"]["id"], "b");

    receiver.answer(|_| 200);
    venue.admin.call("POST", "/users/ann/channels/a/resend", json!({}));
    wait_until("it is off the list", || given_up() == ["ann b 1"]);
}
