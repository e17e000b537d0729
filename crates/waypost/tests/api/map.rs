//! The nearest places, and everyone in sight: as a list and as a live map.

use serde_json::{Value, json};

use crate::{
    stream::{event, open},
    support::{Api, Sent},
    venue::{Venue, circle, north},
};

fn field(items: &[Value], name: &str) -> Value {
    items.iter().map(|item| item[name].clone()).collect()
}

/// One item to a page.
fn paged(api: &Api, path: &str) -> Vec<Value> {
    let (mut items, mut cursor) = (Vec::new(), String::new());
    loop {
        let page = api.get(&format!("{path}&limit=1{cursor}"));
        items.extend_from_slice(page["items"].as_array().unwrap());
        let Some(next) = page["cursor"].as_str() else { return items };
        cursor = format!("&cursor={next}");
    }
}

#[test]
fn places_come_nearest_first_as_far_as_the_caller_knows_them() {
    let venue = Venue::open();
    for (id, north_m, radius_m, kind) in [
        ("far", 9000.0, 10.0, "cafe"),
        ("b", 0.0, 5.0, "cafe"),
        ("a", 90.0, 100.0, "park"),
        ("near", 300.0, 50.0, "cafe"),
    ] {
        let mut place = circle(north_m, radius_m);
        place["kind"] = kind.into();
        venue.admin.call("PUT", &format!("/places/{id}"), place);
    }
    let home = venue.user("bob", json!({})).call("POST", "/places", circle(100.0, 10.0));
    assert_eq!(home["owner"], "bob");

    let found = paged(&venue.ann, "/places?lat=10&lon=20");
    assert_eq!(
        (field(&found, "id"), field(&found, "distance_m")),
        (json!(["a", "b", "near", "far"]), json!([0, 0, 250, 8990]))
    );
    assert_eq!(field(&paged(&venue.ann, "/places?lat=10.1&lon=20&kind=cafe"), "id"), json!(["far", "near", "b"]));
    assert_eq!(paged(&venue.admin, "/places?lat=10&lon=20")[2]["id"], home["id"]);
    for (query, refusal) in
        [("lat=10", "/lon"), ("lat=91&lon=0", "/lat"), ("lat=NaN&lon=0", "/lat"), ("lat=1&lon=inf", "/lon")]
    {
        assert_eq!(
            venue.ann.refusal("GET", &format!("/places?{query}"), Value::Null),
            format!("400 invalid_field {refusal}")
        );
    }
}

#[test]
fn the_list_has_those_who_are_somewhere_and_in_sight() {
    let mut venue = Venue::open();
    for (user, groups, share) in [
        ("bob", json!(["vans"]), json!({"public": true})),
        ("cat", json!([]), json!({"users": ["ann"]})),
        ("dan", json!(["vans"]), json!({"users": ["bob"]})),
        ("eve", json!(["vans"]), json!({"public": true, "only_in": ["hall"]})),
    ] {
        let api = venue.user(user, json!({"groups": groups}));
        api.call("PUT", "/users/me/shares/s", share);
        api.call("POST", "/users/me/location", north(0.0));
    }
    venue.restart();
    assert_eq!(field(&venue.ann.list("/locations"), "user"), json!(["bob", "cat"]));
    let vans = paged(&venue.admin, "/locations?group=vans");
    assert_eq!(
        (field(&vans, "user"), &vans[0]["lat"], &vans[0]["places"]),
        (json!(["bob", "dan", "eve"]), &json!(10.0), &json!([]))
    );
    assert_eq!(field(&paged(&venue.ann, "/locations?group=vans"), "user"), json!(["bob"]));
}

fn next(stream: &mut Sent) -> String {
    let data: Value = serde_json::from_str(event(stream).unwrap().strip_prefix("data: ").unwrap()).unwrap();
    let place = if data["gone"] == true { "gone".to_owned() } else { data["places"].to_string() };
    format!("{} {place}", data["user"].as_str().unwrap())
}

#[test]
fn the_live_map_follows_moves_and_sight_and_nothing_hidden() {
    let venue = Venue::open();
    let [bob, cat] = ["bob", "cat"].map(|user| venue.user(user, json!({})));
    let go = |api: &Api, report| api.call("POST", "/users/me/location", report);
    bob.call("PUT", "/users/me/shares/s", json!({"public": true}));
    go(&bob, json!({"place": "hall"}));
    let mut stream = open(&venue.ann.with_header("Accept", "text/event-stream"), "/locations");
    assert_eq!(next(&mut stream), r#"bob ["hall"]"#);

    go(&cat, json!({"place": "hall"}));
    go(&bob, north(0.0));
    assert_eq!(next(&mut stream), "bob []");

    bob.call("DELETE", "/users/me/shares/s", Value::Null);
    go(&bob, json!({"place": "hall"}));
    assert_eq!(next(&mut stream), "bob gone");

    cat.call("PUT", "/users/me/shares/s", json!({"users": ["ann"]}));
    assert_eq!(next(&mut stream), r#"cat ["hall"]"#);
    cat.call("DELETE", "/users/me", Value::Null);
    assert_eq!(next(&mut stream), "cat gone");

    assert_eq!(venue.admin.inbox("ann"), [] as [Value; 0]);
    venue.revoke_anns_token();
    assert_eq!(event(&mut stream), None);
}
