use serde_json::{Value, json};

use super::{column, depot, go, merged, minute};
use crate::{
    support::Api,
    venue::{Venue, north},
};

/// 600 vans, in pairs that are 10 m apart along a line. Every third is free.
fn a_line_of_vans() -> Venue {
    let venue = depot();
    let calls = (0..600).map(|n| json!({"method": "PUT", "path": ["users", format!("v{n:03}")], "body": {}}));
    venue.admin.call("POST", "/batch", json!({"calls": Value::from_iter(calls)}));
    let report = |n: u32| {
        merged(
            north(f64::from(n / 2 * 10)),
            json!({"user": format!("v{n:03}"), "context": {"free": n.is_multiple_of(3)}}),
        )
    };
    venue.admin.call("POST", "/locations", json!({"reports": Value::from_iter((0..600).rev().map(report))}));
    venue
}

fn users(reader: &Api, query: &str) -> Value {
    column(reader.get(&format!("/locations?{query}"))["items"].as_array().unwrap(), "user")
}

#[test]
fn the_nearest_come_first_across_pages_and_follow_each_move() {
    let mut venue = a_line_of_vans();
    let all = Value::from_iter((0..600).map(|n| format!("v{n:03}")));
    assert_eq!(column(&venue.admin.list("/locations?lat=9&lon=20&limit=77"), "user"), all);
    venue.restart();
    let admin = &venue.admin;
    assert_eq!(
        users(admin, "lat=10&lon=20&within_m=35&filter=user.context.free%3DTRUE"),
        json!(["v000", "v003", "v006"])
    );
    assert_eq!(users(admin, "lat=10&lon=20&filter=user.id%3D'v599'"), json!(["v599"]));
    assert_eq!(users(admin, "bbox=19,10.0001,21,10.0003&limit=3"), json!(["v004", "v005", "v006"]));
    assert_eq!(users(admin, "bbox=19,10.0001,21,10.0003&limit=3&lat=11&lon=20"), json!(["v006", "v007", "v004"]));

    go(&venue.ann, -100.0, json!({"at": minute(0), "context": {"battery": 40}}));
    let first = admin.get("/locations?lat=9&lon=20&limit=1&include=context")["items"][0].clone();
    assert_eq!(
        (&first["user"], &first["context"], &first["distance_m"]),
        (&json!("ann"), &json!({"battery": 40}), &json!(111_095.08))
    );
    assert_eq!(users(admin, "lat=9&lon=20&limit=1&max_age_s=3600"), json!(["v000"]));
    admin.call("DELETE", "/users/ann", Value::Null);
    assert_eq!(users(admin, "lat=9&lon=20&limit=1"), json!(["v000"]));
}

#[test]
fn a_member_finds_only_what_is_shared_among_few_sharers_or_many() {
    let venue = a_line_of_vans();
    let share = |n: u32, fields| venue.admin.call("PUT", &format!("/users/v{n:03}/shares/s"), fields);
    share(0, json!({"public": true, "only_in": ["hall"], "context": true}));
    share(3, json!({"users": ["ann"]}));
    share(6, json!({"users": ["ann"], "context": true}));
    for more in [0..0, 300..600] {
        more.for_each(|n| drop(share(n, json!({"public": true}))));
        let found = venue.ann.get("/locations?lat=10&lon=20&within_m=500&include=context")["items"].clone();
        let found = found.as_array().unwrap();
        assert_eq!(
            (column(found, "user"), column(found, "context")),
            (json!(["v003", "v006"]), json!([null, {"free": true}]))
        );
        assert_eq!(column(found, "still_s"), json!([null, null]));
        assert_eq!(users(&venue.ann, "bbox=19,9,21,11&filter=user.context.free%3DTRUE"), json!(["v006"]));
    }
}

#[test]
fn a_wrong_parameter_is_named() {
    let venue = depot();
    for (query, refusal) in [
        ("lat=10", "invalid_field /lon"),
        ("lat=NaN&lon=20", "invalid_field /lat"),
        ("within_m=5", "invalid_field /within_m"),
        ("bbox=1,2,3", "invalid_field /bbox"),
        ("bbox=1,4,3,2", "invalid_field /bbox"),
        ("filter=free%3DTRUE", "invalid_filter /filter"),
        ("filter=place.id%3D'a'", "invalid_filter /filter"),
    ] {
        assert_eq!(venue.admin.refusal("GET", &format!("/locations?{query}"), Value::Null), format!("400 {refusal}"));
    }
}

#[test]
fn a_filter_reads_no_group_that_is_hidden_and_no_depot_that_a_member_drew() {
    let venue = super::depot();
    let bob = venue.user("bob", json!({"groups": ["kin"]}));
    venue.admin.call("PATCH", "/users/ann", json!({"groups": ["kin", "union"]}));
    venue.ann.call("PUT", "/users/me/shares/s", json!({"users": ["bob"]}));
    bob.call("POST", "/places", super::merged(crate::venue::circle(900.0, 50.0), json!({"kind": "depot"})));
    go(&venue.ann, 900.0, json!({}));
    let counts = |name: &str, value: &str| {
        [&venue.admin, &bob]
            .map(|reader| reader.list(&format!("/locations?filter=A_CONTAINS({name},('{value}'))")).len())
    };
    assert_eq!([counts("user.groups", "kin"), counts("user.groups", "union")], [[1, 1], [1, 0]]);
    assert_eq!(counts("user.place_kinds", "depot"), [0, 1]);
}
