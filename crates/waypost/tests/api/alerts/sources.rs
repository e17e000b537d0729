//! Polling an index of CAP messages.

use serde_json::{Value, json};

use super::{cap::message, county, go, told, warn};
use crate::{
    support::{Receiver, wait_until},
    venue::Venue,
};

fn follow(venue: &Venue, url: String) {
    venue.admin.call("PUT", "/sources/weather", json!({"type": "cap", "url": url, "every_s": 1, "stale_after_s": 0}));
}

fn health(venue: &Venue) -> Value {
    venue.admin.get("/sources/weather")["health"].take()
}

/// The newest comes first.
fn index(paths: &[&str]) -> String {
    let items = String::from_iter(paths.iter().map(|path| format!("<item><link>{path}</link></item>")));
    format!("<rss><channel>{items}</channel></rss>")
}

#[test]
fn each_message_is_fetched_once_and_a_replaced_one_is_never_sent() {
    let (venue, agency) = (county(), Receiver::start());
    go(&venue.ann, 0.0);
    agency.add_headers("ETag: \"one\"\r\n");
    agency.answer(
        |request| if request.headers.get("if-none-match").is_some_and(|tag| tag == "\"one\"") { 304 } else { 200 },
    );
    agency.serve_file("/a.xml", &message("a", "Alert", "North", &[]));
    agency.serve_file("/b.xml", &message("b", "Update", "South", &["a"]));
    agency.serve_file("/bad.xml", "<html/>");
    agency.serve_file("/feed", &index(&["/bad.xml", "/b.xml", "/a.xml"]));
    follow(&venue, format!("{}/feed", agency.url));
    wait_until("it has asked again", || agency.tries("/feed").iter().any(|each| each.status == 304));
    assert_eq!(told(&venue, "ann"), ["South"]);
    assert_eq!(["/a.xml", "/b.xml", "/bad.xml"].map(|path| agency.tries(path).len()), [1, 1, 1]);
    let health = health(&venue);
    assert_eq!(
        json!([health["status"], health["entries"], health["refused"][0]["url"]]),
        json!(["ok", 3, format!("{}/bad.xml", agency.url)])
    );
}

#[test]
fn staff_are_told_when_a_source_goes_stale_and_when_it_recovers() {
    let (venue, agency) = (county(), Receiver::start());
    venue.user("sam", json!({"role": "staff"}));
    agency.serve_file("/feed", &index(&[]));
    agency.answer(|_| 500);
    follow(&venue, format!("{}/feed", agency.url));
    wait_until("it is stale", || venue.metric("waypost_stale_sources") == 1.0);
    assert!(health(&venue)["error"].as_str().unwrap().contains("500"));
    agency.answer(|_| 200);
    wait_until("it has recovered", || health(&venue)["status"] == "ok");
    assert_eq!([told(&venue, "sam"), told(&venue, "ann")], [vec!["stale", "recovered"], vec![]]);
}

#[test]
fn a_private_address_is_refused_unless_the_operator_allows_it() {
    let (venue, agency) = (Venue::open(), Receiver::start());
    assert_eq!(
        venue.admin.refusal("PUT", "/sources/weather", json!({"type": "cap", "url": agency.url})),
        "400 invalid_field /url"
    );
}

#[test]
fn one_space_can_follow_the_feed_of_another() {
    let venue = county();
    go(&venue.ann, 0.0);
    let state = venue.admin.below("/v1/spaces/state");
    state.call("PUT", "", json!({"cap_feed": {"sender": "state"}}));
    warn(&state, "North", json!({"priority": "critical"}));
    follow(&venue, format!("{}/v1/spaces/state/cap/feed", venue.server.url()));
    let wait_for = |count| wait_until("it has been relayed", || told(&venue, "ann").len() == count);
    wait_for(1);
    warn(&state, "South", json!({"priority": "critical"}));
    wait_for(2);
    state.call("POST", "/publications/fire/cancel", json!({"title": "Over"}));
    wait_for(3);
    assert_eq!(told(&venue, "ann"), ["North", "changed South", "cancelled Over"]);
    assert_eq!(venue.admin.inbox("ann")[0]["items"][0]["priority"], "critical");
}

#[test]
fn a_feed_of_other_regions_is_healthy_and_one_whose_newest_entry_is_missing_is_not() {
    let (venue, agency) = (county(), Receiver::start());
    let geocode = "<geocode><valueName>X</valueName><value>1</value></geocode>";
    agency.serve_file("/a.xml", &message("a", "Alert", "Far", &[]).replace("<circle>10,20 2</circle>", geocode));
    agency.serve_file("/feed", &index(&["/a.xml"]));
    agency.answer(|request| if request.path == "/b.xml" { 503 } else { 200 });
    follow(&venue, format!("{}/feed", agency.url));
    wait_until("it is polled", || health(&venue)["status"] != "waiting");
    assert!(health(&venue)["status"] == "ok" && health(&venue)["refused"][0].is_object());
    agency.serve_file("/feed", &index(&["/b.xml", "/a.xml"]));
    wait_until("it is stale", || health(&venue)["status"] == "stale");
}
