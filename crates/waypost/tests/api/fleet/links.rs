use serde_json::{Value, json};

use super::{depot_with, go, minute};
use crate::{
    support::Api,
    venue::{circle, north},
};

#[test]
fn a_link_shows_one_van_and_its_distance_until_it_is_revoked() {
    let mut venue = depot_with(&[], json!({"track_retention_s": 604_800}));
    let bob = venue.user("bob", json!({}));
    go(&bob, 0.0, json!({}));
    let (fields, maker) =
        (json!({"name": "Order 7", "destination": {"place": "depot"}}), venue.admin.with_idempotency_key("k"));
    let made = maker.call("POST", "/users/ann/links", fields.clone());
    assert_eq!(maker.call("POST", "/users/ann/links", fields), made);
    let token = made["token"].as_str().unwrap();
    assert!(made["url"].as_str().unwrap().ends_with(&format!("/track#space=default&token={token}")));
    go(&venue.ann, 30.0, json!({}));
    venue.restart();

    let customer = Api::new(&venue.server, token);
    let shown = customer.get("/link");
    assert_eq!(
        (&shown["name"], &shown["distance_m"], &shown["location"]["places"]),
        (&json!("Order 7"), &json!(30), &json!([]))
    );
    assert_eq!(customer.get("/users/ann/location"), shown["location"]);
    let past = format!("/users/ann/location?at={}", minute(0));
    for path in ["/users/bob/location", &past, "/users/ann/track", "/users/ann", "/users/ann/inbox", "/locations", ""] {
        assert_eq!(customer.status_of(path), 403, "{path}");
    }
    assert_eq!(customer.refusal("POST", "/users/ann/location", north(0.0)), "403 forbidden");

    let id = made["id"].as_str().unwrap();
    assert_eq!((venue.ann.list("/users/me/links").len(), venue.ann.list("/users/me/shares").len()), (1, 0));
    assert_eq!(
        venue.ann.refusal("PUT", &format!("/users/me/shares/{id}"), json!({"public": true})),
        "400 invalid_field"
    );
    venue.ann.call("DELETE", &format!("/users/me/links/{id}"), Value::Null);
    assert_eq!([customer.status_of("/link"), customer.status_of("/users/ann/location")], [401, 401]);
}

#[test]
fn only_in_holds_as_it_does_for_a_share_and_an_erasure_ends_the_link() {
    let venue = depot_with(&[], json!({}));
    let made = venue.admin.call("POST", "/users/ann/links", json!({"only_in": ["depot"]}));
    let customer = Api::new(&venue.server, made["token"].as_str().unwrap());
    go(&venue.ann, 0.0, json!({}));
    assert_eq!(customer.get("/link")["location"]["places"], json!(["depot"]));
    venue.user("sam", json!({"role": "staff"})).call("PUT", "/places/depot", circle(0.0, 5000.0));
    go(&venue.ann, 900.0, json!({}));
    assert_eq!(
        (customer.get("/link")["location"].clone(), customer.status_of("/users/ann/location")),
        (Value::Null, 404)
    );
    venue.admin.call("DELETE", "/users/ann", Value::Null);
    assert_eq!(customer.status_of("/link"), 401);
}

#[test]
fn a_link_lasts_a_day_by_default() {
    let venue = depot_with(&[], json!({}));
    let made = venue.admin.call("POST", "/users/ann/links", json!({}));
    let status = |server: &_| Api::new(server, made["token"].as_str().unwrap()).status_of("/link");
    let server = venue.server.hours_later(23);
    assert_eq!(status(&server), 200);
    assert_eq!(status(&server.hours_later(25)), 401);
}

#[test]
fn a_user_does_not_see_where_a_services_link_leads() {
    let venue = super::depot();
    venue.admin.call("POST", "/users/ann/links", json!({"destination": {"place": "depot"}, "only_in": ["depot"]}));
    let shown = |reader: &Api| {
        let link = reader.list("/users/ann/links").pop().unwrap();
        ["expires_at", "destination", "only_in"].map(|field| !link[field].is_null())
    };
    assert_eq!([shown(&venue.admin), shown(&venue.ann)], [[true; 3], [true, false, false]]);
}

#[test]
fn a_restore_brings_back_no_link() {
    let venue = super::depot();
    let token = venue.admin.call("POST", "/users/ann/links", json!({}))["token"].clone();
    let restored = crate::support::Server::restored(&venue.server.back_up(), &[]);
    let statuses =
        [&venue.server, &restored].map(|server| Api::new(server, token.as_str().unwrap()).status_of("/link"));
    assert_eq!(statuses, [200, 401]);
}
