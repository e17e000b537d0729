//! A name that can never have a value is refused, and so is a channel that does not exist.

use serde_json::{Value, json};

use crate::{
    support::{REACHING, Receiver},
    venue::Venue,
};

#[test]
fn a_name_is_refused_with_the_cause_where_it_can_have_no_value() {
    let venue = Venue::open();
    let (subscription, publication) = ("/users/ann/subscriptions/s", "/publications/p");
    let watching = |kind: &str, when: &str| match kind {
        "occupancy" => json!({"type": kind, "at_least": 1, "when": when}),
        "proximity" => json!({"type": kind, "within_m": 5, "when": when}),
        _ => json!({"type": kind, "when": when}),
    };
    let cases = [
        (subscription, watching("presence", "source.id = 'van'"), Some("reads no publication")),
        (subscription, watching("presence", "speed > 25"), Some("`context.speed`")),
        (subscription, watching("occupancy", "pub.title IS NULL"), Some("reads no publication")),
        (subscription, watching("proximity", "place.kind = 'a'"), Some("in no place")),
        (subscription, watching("proximity", "visit.count = 1"), Some("in no place")),
        (subscription, watching("presence", "place.kind = 'a' AND context.on = TRUE"), None),
        (subscription, watching("proximity", "me.places = 'hall'"), None),
        (subscription, watching("content", "speed > 25 AND place.kind = 'a'"), None),
        (publication, json!({"topics": ["t"], "when": "visit.count = 2"}), Some("no `places`")),
        (publication, json!({"topics": ["t"], "when": "visit.count = 2", "places": ["hall"]}), None),
        (publication, json!({"topics": ["t"], "audience": {"where": "rank >= 3"}}), Some("`me.rank`")),
        (publication, json!({"topics": ["t"], "audience": {"where": "me.rank >= rank"}, "attrs": {"rank": 3}}), None),
        (publication, json!({"topics": ["t"], "when": "age IS NULL OR me.age >= age"}), None),
        (publication, json!({"topics": ["t"], "when": "source.id <> me.id", "anonymous": true}), Some("anonymous")),
    ];
    for (path, body, cause) in cases {
        let answer = venue.admin.try_call("PUT", path, &body).unwrap();
        let detail = answer.body["detail"].as_str().unwrap_or_default();
        let is_right = match cause {
            Some(cause) => answer.body["code"] == "invalid_filter" && detail.contains(cause),
            None => answer.status < 300,
        };
        assert!(is_right, "{body} gave {answer:?}");
    }
}

#[test]
fn a_subscription_lists_only_channels_that_exist_or_that_it_already_listed() {
    let (venue, receiver) = (Venue::open_with(&REACHING), Receiver::start());
    let (ann, path, fields) =
        (&venue.ann, "/users/me/subscriptions/s", json!({"type": "content", "channels": ["hook"]}));
    assert_eq!(ann.refusal("PUT", path, fields.clone()), "400 invalid_field /channels");
    ann.call("PUT", "/users/me/channels/hook", receiver.webhook("/hook", json!({})));
    ann.call("PUT", path, fields);
    ann.call("DELETE", "/users/me/channels/hook", Value::Null);
    assert_eq!(ann.call("PATCH", path, json!({"topic": "news"}))["channels"], json!(["hook"]));
}
