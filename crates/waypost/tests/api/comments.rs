//! Deleting comments, and publications that take none.

use std::thread;

use serde_json::{Value, json};

use crate::venue::Venue;

#[test]
fn a_deleted_comment_is_withdrawn_and_its_idempotency_key_does_not_bring_it_back() {
    let mut venue = Venue::open();
    let note = venue.ann.call("POST", "/publications", json!({"topics": ["t"]}));
    let thread = format!("/publications/{}/comments", note["id"].as_str().unwrap());
    let write = |venue: &Venue| {
        venue.admin.with_idempotency_key("k").try_call("POST", &thread, &json!({"text": "rude"})).unwrap()
    };
    let path = format!("{thread}/{}", write(&venue).body["id"].as_str().unwrap());
    venue.admin.call("POST", &thread, json!({"text": "kind"}));

    let mut statuses = thread::scope(|scope| {
        let delete = || venue.ann.try_call("DELETE", &path, &Value::Null).unwrap().status;
        [(); 6].map(|()| scope.spawn(delete)).map(|racer| racer.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [204, 404, 404, 404, 404, 404]);
    for _ in 0..2 {
        assert_eq!(write(&venue).refusal(), "404 not_found");
        assert_eq!(Vec::from_iter(venue.ann.list(&thread).iter().map(|each| &each["text"])), ["kind"]);
        let told = venue.ann.inbox("me").into_iter().filter(|each| each["type"] == "comment");
        let told = Vec::from_iter(told.map(|each| json!([each["text"], each["withdrawn"]])));
        assert_eq!(told, [json!([null, true]), json!(["kind", null])]);
        venue.restart();
    }
}

#[test]
fn a_writer_who_has_left_the_audience_may_still_take_a_comment_back() {
    let venue = Venue::open();
    let bob = venue.user("bob", json!({}));
    venue.broadcast("p");
    let comment = venue.ann.call("POST", "/publications/p/comments", json!({"text": "oops"}));
    let path = format!("/publications/p/comments/{}", comment["id"].as_str().unwrap());
    venue.admin.call("PATCH", "/publications/p", json!({"audience": {"users": []}}));
    assert_eq!(bob.refusal("DELETE", &path, Value::Null), "404 not_found");
    venue.ann.call("DELETE", &path, Value::Null);
    assert_eq!(venue.admin.list("/publications/p/comments"), [Value::Null; 0]);
}

#[test]
fn a_publication_that_becomes_an_alert_takes_no_more_comments() {
    let venue = Venue::open();
    venue.broadcast("p");
    assert_eq!(venue.admin.call("PATCH", "/publications/p", json!({"title": "Flood"}))["comments"], true);
    assert_eq!(venue.admin.call("PATCH", "/publications/p", json!({"topics": ["alerts/flood"]}))["comments"], false);
    assert_eq!(venue.ann.refusal("POST", "/publications/p/comments", json!({"text": "hoax"})), "403 forbidden");
}
