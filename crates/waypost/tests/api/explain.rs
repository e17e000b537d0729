//! `POST /explain`, and the count of what `max_per` dropped.

use serde_json::{Value, json};

use crate::{support::Api, venue::Venue};

fn explain(api: &Api, user: &str, publication: &str) -> Value {
    api.call("POST", "/explain", json!({"user": user, "publication": publication}))
}

#[test]
fn it_names_the_part_of_a_filter_that_fails_with_its_values() {
    let venue = Venue::open();
    let cheap = json!({"type": "content", "filter": "size = 'M' AND price <= context.budget"});
    venue.ann.call("PUT", "/users/me/subscriptions/cheap", cheap);
    venue.admin.call(
        "PUT",
        "/publications/coat",
        json!({"topics": ["t"], "places": ["hall"], "attrs": {"size": "M", "price": 90}}),
    );
    let before = explain(&venue.ann, "me", "coat");
    assert_eq!((&before["received"], &before["subscriptions"][0]["reason"]), (&json!(false), &json!("not_in_place")));

    venue.ann.call("POST", "/users/me/location", json!({"place": "hall", "context": {"budget": 20}}));
    let detail = "the subscription's filter does not hold: it needs price <= context.budget, and price is 90, and context.budget is 20";
    let subscriptions = json!([
        {"id": "all", "matches": true, "reason": "already_delivered", "detail": "it was already delivered", "place": "hall"},
        {"id": "cheap", "matches": false, "reason": "filter", "detail": detail, "place": "hall",
         "part": "price <= context.budget", "values": {"price": 90, "context.budget": 20}},
    ]);
    assert_eq!(
        explain(&venue.admin, "ann", "coat"),
        json!({"received": true, "reached": false, "read": false, "channels": [], "subscriptions": subscriptions})
    );
}

#[test]
fn it_shows_a_caller_nothing_that_is_hidden_from_them() {
    let venue = Venue::open();
    venue.admin.call("PUT", "/publications/secret", json!({"topics": ["t"], "audience": {"where": "me.level > 2"}}));
    venue.admin.call("PUT", "/publications/offer", json!({"topics": ["t"], "when": "context.code = 'swordfish'"}));
    let ask = |api: &Api, user, publication| {
        api.refusal("POST", "/explain", json!({"user": user, "publication": publication}))
    };
    assert_eq!(ask(&venue.ann, "me", "secret"), "404 not_found");
    assert_eq!(ask(&venue.user("sam", json!({"role": "staff"})), "ann", "offer"), "403 forbidden");
    assert_eq!(explain(&venue.admin, "ann", "secret")["subscriptions"][0]["part"], "me.level > 2");

    let own = explain(&venue.ann, "me", "offer");
    assert_eq!(own["subscriptions"][0]["reason"], "when");
    assert!(!format!("{own}{}", venue.ann.get("/publications/offer")).contains("swordfish"));

    venue.admin.call("PUT", "/subscriptions/quiet", json!({"when": "me.places = 'safehouse'"}));
    venue.broadcast("news");
    let own = explain(&venue.ann, "me", "news");
    assert!(
        own["subscriptions"][0]["reason"] == "subscription_when" && !own.to_string().contains("safehouse"),
        "{own}"
    );
    assert_eq!(explain(&venue.admin, "ann", "news")["subscriptions"][0]["part"], "me.places = 'safehouse'");
}

#[test]
fn what_a_cap_drops_is_counted_and_explained_after_a_restart() {
    let mut venue = Venue::open();
    venue.ann.call(
        "PUT",
        "/users/me/subscriptions/all",
        json!({"type": "content", "max_per": {"count": 1, "window_s": 1e6}}),
    );
    ["a", "b"].into_iter().for_each(|id| venue.broadcast(id));
    venue.restart();
    venue.broadcast("c");
    assert_eq!(venue.ann.get("/users/me/subscriptions/all")["dropped"], 2);
    assert_eq!(venue.ann.list("/users/me/subscriptions")[0]["dropped"], 2);
    let reasons = ["a", "b", "c"].map(|id| explain(&venue.ann, "me", id)["subscriptions"][0]["reason"].take());
    assert_eq!(reasons, ["matched_once", "capped", "capped"]);
}

#[test]
fn a_shared_caps_drops_are_counted_for_services_alone() {
    let venue = Venue::open();
    let staff = venue.user("sam", json!({"role": "staff"}));
    staff.call("PUT", "/subscriptions/s", json!({"max_per": {"count": 1, "window_s": 1e6}}));
    ["a", "b", "c"].into_iter().for_each(|id| venue.broadcast(id));
    assert_eq!(
        [&venue.admin, &staff].map(|api| api.get("/subscriptions/s")["dropped"].take()),
        [json!(4), Value::Null]
    );
}
