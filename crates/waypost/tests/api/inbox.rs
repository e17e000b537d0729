use serde_json::{Value, json};

use crate::venue::{Venue, first_items};

#[test]
fn a_cursor_pages_through_it() {
    let venue = Venue::open();
    ["a", "b", "c"].into_iter().for_each(|id| venue.broadcast(id));
    venue.ann.call("POST", "/users/me/inbox/read", json!({"seq": 2}));
    let page = venue.ann.get("/users/me/inbox?after=1&limit=1");
    assert_eq!(first_items(&page["notifications"]), ["b"]);
    assert_eq!(
        [&page["next"], &page["last_seq"], &page["read_seq"], &page["gap"]],
        [&json!(2), &json!(3), &json!(2), &Value::Null]
    );
    assert_eq!(venue.ann.get("/users/me/inbox?after=3")["next"], 3);
}

#[test]
fn what_has_expired_is_a_gap() {
    let venue = Venue::open();
    venue.broadcast("old");
    venue.expire_inboxes();
    venue.broadcast("new");
    let page = venue.ann.get("/users/me/inbox");
    assert_eq!(
        (first_items(&page["notifications"]), &page["gap"], &page["next"]),
        (vec!["new"], &json!(true), &json!(2))
    );
    assert_eq!(venue.ann.get("/users/me/inbox?after=1")["gap"], Value::Null);
}

#[test]
fn items_show_the_publication_as_it_is_now() {
    let venue = Venue::open();
    ["edited", "narrowed", "reused"].into_iter().for_each(|id| venue.broadcast(id));
    venue.ann.inbox("me");
    venue.admin.call("PUT", "/publications/edited", json!({"topics": ["news"], "title": "New"}));
    venue.admin.call("PUT", "/publications/narrowed", json!({"topics": ["news"], "audience": {"users": []}}));
    venue.admin.call("DELETE", "/publications/reused", Value::Null);
    venue.broadcast("reused");
    let items: Vec<Value> = venue.ann.inbox("me").iter().map(|each| each["items"][0].clone()).collect();
    assert_eq!(items[0]["title"], "New");
    assert_eq!(items[1..3], [json!({"id": "narrowed", "withdrawn": true}), json!({"id": "reused", "withdrawn": true})]);
    assert_eq!(items[3]["topics"], json!(["news"]));
}

#[test]
fn a_report_is_answered_with_what_it_caused_or_with_all_past_a_seq() {
    let venue = Venue::open();
    venue.broadcast("earlier");
    venue.admin.call("PUT", "/publications/here", json!({"topics": ["t"], "places": ["hall"]}));
    let arrived = venue.ann.call("POST", "/users/me/location", json!({"place": "hall"}));
    assert_eq!((first_items(&arrived["notifications"]), &arrived["last_seq"]), (vec!["here"], &json!(2)));
    let again = venue.ann.call("POST", "/users/me/location", json!({"place": "hall", "after": 0}));
    assert_eq!(first_items(&again["notifications"]), ["earlier", "here"]);
}

#[test]
fn a_long_poll_ends_with_news_a_revocation_or_its_time() {
    let venue = Venue::open();
    assert_eq!(venue.ann.get("/users/me/inbox?wait_s=0.01")["notifications"], json!([]));

    let waiting = venue.ann.send("GET", "/users/me/inbox?wait_s=300", b"").unwrap();
    venue.wait_for_streams(1);
    venue.broadcast("p");
    assert_eq!(first_items(&waiting.answer().unwrap().body["notifications"]), ["p"]);

    let waiting = venue.ann.send("GET", "/users/me/inbox?after=1&wait_s=300", b"").unwrap();
    venue.wait_for_streams(1);
    venue.revoke_anns_token();
    assert_eq!(waiting.answer().unwrap().status, 401);
}

#[test]
fn the_servers_clock_starts_a_publication_with_no_call_to_prompt_it() {
    let venue = Venue::open();
    let soon = jiff::Timestamp::now() + jiff::SignedDuration::from_millis(300);
    venue.admin.call("PUT", "/publications/p", json!({"topics": ["t"], "starts_at": soon.to_string()}));
    let page = venue.ann.get("/users/me/inbox?wait_s=100");
    assert!(page["notifications"][0]["order"].as_i64().unwrap() >= soon.as_microsecond(), "{page}");
}
