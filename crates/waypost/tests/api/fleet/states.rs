use serde_json::{Value, json};

use super::{column, depot, go, minute};
use crate::support::wait_until;

#[test]
fn a_notification_includes_what_was_asked_for_while_its_reader_may_see_it() {
    let venue = depot();
    let (bob, include) = (venue.user("bob", json!({})), json!(["fix", "context", "place"]));
    let state =
        json!({"type": "state", "holds": "user.context.battery < 20", "include": include, "who": {"users": ["ann"]}});
    bob.call("PUT", "/users/me/subscriptions/low", state);
    bob.call(
        "PUT",
        "/users/me/subscriptions/w",
        json!({"type": "presence", "include": include, "filter": "place.kind = 'depot'"}),
    );
    venue.ann.call("PUT", "/users/me/shares/s", json!({"users": ["bob"], "context": true}));
    go(&venue.ann, 0.0, json!({"at": minute(0), "context": {"battery": 7}}));

    let (inbox, fix) = (bob.inbox("me"), json!({"at": minute(0), "lat": 10.0, "lon": 20.0}));
    let place = json!({"id": "depot", "name": "=Depot", "kind": "depot", "attrs": {}});
    assert_eq!(column(&inbox, "event"), json!(["enter", "began"]));
    assert_eq!(
        (column(&inbox, "fix"), column(&inbox, "context")),
        (json!([fix, fix]), json!([{"battery": 7}, {"battery": 7}]))
    );
    assert_eq!((&inbox[0]["place_details"], &inbox[1]["places"]), (&place, &json!([place])));
    assert_eq!(bob.list("/users/me/states"), [json!({"subscription": "low", "user": "ann", "since": minute(0)})]);

    venue.ann.call("PUT", "/users/me/shares/s", json!({"users": ["bob"]}));
    assert_eq!(column(&bob.inbox("me"), "context"), json!([null, null, null]));
    venue.admin.call("DELETE", "/users/ann", Value::Null);
    assert_eq!(column(&bob.inbox("me"), "fix"), json!([null, null, null, null]));
}

#[test]
fn silence_is_announced_by_a_timer_but_not_just_after_a_start() {
    let mut venue = depot();
    let subscribe = |venue: &crate::venue::Venue, id: &str, holds: &str| {
        venue.ann.call("PUT", &format!("/users/me/subscriptions/{id}"), json!({"type": "state", "holds": holds}));
    };
    go(&venue.ann, 0.0, json!({}));
    subscribe(&venue, "before", "user.silent_s > 0.05");
    wait_until("she is called silent", || venue.ann.inbox("me").len() == 1);
    venue.restart();
    subscribe(&venue, "after", "user.silent_s > 0.05");
    assert_eq!(column(&venue.ann.list("/users/me/states"), "subscription"), json!(["before"]));
}

#[test]
fn a_filter_that_could_never_work_is_refused() {
    let venue = depot();
    for holds in [
        "speed_mps > 25",
        "user.speed_mps > 25",
        "place.kind = 'depot'",
        "user.still_s / 60 > 15",
        "user.silent_s = 60",
    ] {
        let refusal = venue.ann.refusal("PUT", "/users/me/subscriptions/s", json!({"type": "state", "holds": holds}));
        assert_eq!(refusal, "400 invalid_filter /holds", "{holds}");
    }
}
