use serde_json::{Value, json};

use crate::{
    support::Api,
    venue::{Venue, ids},
};

/// The field of every item, fetched two at a time.
fn in_twos(api: &Api, path: &str, field: &str) -> Vec<String> {
    let (mut found, mut cursor) = (Vec::new(), String::new());
    loop {
        let page = api.get(&format!("{path}?limit=2{cursor}"));
        let items = page["items"].as_array().unwrap();
        found.extend(items.iter().map(|item| item[field].as_str().unwrap().to_owned()));
        match page["cursor"].as_str() {
            Some(next) if items.len() == 2 => cursor = format!("&cursor={next}"),
            None if !items.is_empty() => return found,
            _ => panic!("{path} gave {page}"),
        }
    }
}

#[test]
fn every_kind_of_record_has_a_paged_list() {
    let Venue { admin, server: _server, .. } = Venue::open();
    for id in ["y", "x", "z"] {
        admin.below("/v1/spaces").call("PUT", &format!("/{id}"), json!({}));
        for path in ["/places", "/users", "/users/ann/shares", "/entities/b", "/entities/a"] {
            admin.call("PUT", &format!("{path}/{id}"), json!({}));
        }
        admin.call("PUT", &format!("/users/ann/subscriptions/{id}"), json!({"type": "presence"}));
        admin.call("PUT", &format!("/publications/{id}"), json!({"topics": ["t"]}));
        admin.call("POST", "/publications/y/comments", json!({"text": id}));
        admin.call("POST", "/users/ann/tokens", json!({}));
    }
    assert_eq!(in_twos(&admin.below(""), "/v1/spaces", "id").join(" "), "default x y z");
    for (path, field, listed) in [
        ("/places", "id", "hall x y z"),
        ("/users", "id", "ann x y z"),
        ("/users/ann/shares", "id", "x y z"),
        ("/users/ann/subscriptions", "id", "all x y z"),
        ("/publications", "id", "x y z"),
        ("/publications/y/comments", "text", "y x z"),
        ("/entities/b", "value", "x y z"),
        ("/entities", "value", "x y z x y z"),
        ("/entities", "attribute", "a a a b b b"),
    ] {
        assert_eq!(in_twos(&admin, path, field).join(" "), listed, "{path}");
    }
    assert_eq!(in_twos(&admin, "/users/ann/tokens", "id").len(), 4);
    assert!(!admin.get("/users/ann/tokens").to_string().contains("wp_"));
}

#[test]
fn a_list_holds_only_what_the_caller_knows() {
    let Venue { admin, ann, server: _server, .. } = Venue::open();
    admin.call("PUT", "/places/g1", json!({"kind": "gallery"}));
    admin.call("PUT", "/places/g2", json!({"kind": "gallery", "audience": {"users": []}}));
    admin.call("PUT", "/publications/open", json!({"topics": ["t"]}));
    admin.call("PUT", "/publications/private", json!({"topics": ["t"], "audience": {"groups": ["g"]}}));
    admin.call("PUT", "/publications/unstarted", json!({"topics": ["t"], "starts_at": "2100-01-01T00:00:00Z"}));
    assert_eq!(
        ann.get("/places?kind=gallery&limit=1"),
        json!({"items": [{"id": "g1", "kind": "gallery"}], "cursor": null})
    );
    assert_eq!(ids(&ann.list("/publications")), ["open"]);
}

#[test]
fn a_querys_cursor_outlives_its_item_and_new_ones() {
    let venue = Venue::open();
    ["a", "b", "c", "d"].into_iter().for_each(|id| venue.broadcast(id));
    let first = venue.ann.call("POST", "/query", json!({"limit": 2}));
    assert_eq!((ids(first["items"].as_array().unwrap()), &first["total"]), (vec!["d", "c"], &json!(4)));
    venue.admin.call("DELETE", "/publications/c", Value::Null);
    venue.broadcast("e");
    let second = venue.ann.call("POST", "/query", json!({"limit": 2, "cursor": first["cursor"]}));
    assert_eq!((ids(second["items"].as_array().unwrap()), &second["cursor"]), (vec!["b", "a"], &Value::Null));
}

#[test]
fn a_query_can_read_where_its_caller_is() {
    let Venue { admin, ann, server: _server, .. } = Venue::open();
    admin.call("PUT", "/publications/p", json!({"topics": ["t"], "places": ["hall"]}));
    let here = json!({"filter": "A_OVERLAPS(pub.places, me.places)", "select": {"as": "count"}});
    assert_eq!(ann.call("POST", "/query", here.clone())["count"], 0);
    ann.call("POST", "/users/me/location", json!({"place": "hall"}));
    assert_eq!(ann.call("POST", "/query", here)["count"], 1);
}

#[test]
fn a_page_of_large_records_ends_early_and_loses_none() {
    let Venue { admin, ann, server: _server, .. } = Venue::open();
    let (note, text) = (ann.call("POST", "/publications", json!({"topics": ["t"]})), "x".repeat(2_000_000));
    let comments = format!("/publications/{}/comments", note["id"].as_str().unwrap());
    (0..10).for_each(|_| _ = admin.call("POST", &comments, json!({"text": text})));
    assert_eq!(ann.get(&comments)["items"].as_array().unwrap().len(), 9);
    assert_eq!(ann.list(&comments).len(), 10);
    assert_eq!(ann.get("/users/me/inbox")["next"], 8);
    assert_eq!(ann.inbox("me").iter().filter(|each| each["text"] == *text).count(), 10);
}
