use serde_json::{Value, json};

use super::{gallery, put, rate};
use crate::{
    support::{Api, wait_until},
    venue::Venue,
};

fn subscribe(user: &Api, id: &str, mut fields: Value) {
    fields["type"] = "related".into();
    user.call("PUT", &format!("/users/me/subscriptions/{id}"), fields);
}

fn bowl(venue: &Venue, id: &str, mut fields: Value) {
    fields["text"] = format!("A black tea bowl with a glaze, number {id}").into();
    put(venue, id, fields);
}

/// Each of Eve's notifications, up to the one about `last`. Publications are analysed in order.
fn told_until(venue: &Venue, last: &str) -> Vec<String> {
    let told = || {
        let line = |each: &Value| format!("{} {}", each["subscription"], each["items"][0]["id"]).replace('"', "");
        Vec::from_iter(venue.admin.inbox("eve").iter().map(line))
    };
    wait_until("the last suggestion has come", || told().iter().any(|line| line.ends_with(&format!(" {last}"))));
    told()
}

#[test]
fn it_gets_what_is_new_close_readable_and_not_got_otherwise() {
    let (venue, eve) = gallery();
    rate(&eve, "tea", true);
    bowl(&venue, "earlier", json!({}));
    subscribe(&eve, "more", json!({"filter": "broken IS NULL"}));
    eve.call("PUT", "/users/me/subscriptions/shop", json!({"type": "content", "topic": "shop"}));
    bowl(&venue, "sold", json!({"topics": ["shop"]}));
    bowl(&venue, "hidden", json!({"audience": {"users": ["ann"]}}));
    bowl(&venue, "filtered", json!({"attrs": {"broken": true}}));
    bowl(&venue, "conditional", json!({"when": "context.thirsty = true"}));
    bowl(&venue, "earlier", json!({"title": "Edited"}));
    eve.call("POST", "/publications", json!({"topics": ["notes"], "text": "My own black tea bowl"}));
    put(&venue, "far", json!({"text": "The trams are late on Sundays"}));
    for (id, when) in [("plate0", "FALSE"), ("plate1", "TRUE"), ("plate2", "TRUE")] {
        let text = "Of a set with a black glaze";
        put(&venue, id, json!({"title": "Tea bowl", "text": text, "places": ["attic"], "when": when}));
    }
    bowl(&venue, "last", json!({}));
    assert_eq!(told_until(&venue, "last"), ["shop sold", "more plate1", "more last"]);

    let inbox = venue.admin.inbox("eve");
    let (notification, item) = (&inbox[1], &inbox[1]["items"][0]);
    assert_eq!(
        (&notification["type"], &item["like"], &item["places"]),
        (&json!("related"), &json!("tea"), &json!(["attic"]))
    );
    assert!(item["because"].as_array().unwrap().contains(&json!("glaze")) && item["score"].as_f64().unwrap() > 0.15);
    assert!(inbox.is_sorted_by(|one, next| one["order"].as_i64() < next["order"].as_i64()));

    put(&venue, "plate1", json!({"text": "Only its glaze is left"}));
    assert_eq!(venue.admin.inbox("eve")[1]["items"][0]["because"], json!(["glaze"]));
    put(&venue, "plate1", json!({"text": "Black glaze", "audience": {"users": []}}));
    assert_eq!(venue.admin.inbox("eve")[1]["items"], json!([{"id": "plate1", "withdrawn": true}]));
}

#[test]
fn thresholds_and_caps_hold_and_one_subscription_gets_each() {
    let (venue, eve) = gallery();
    rate(&eve, "tea", true);
    subscribe(&eve, "a-strict", json!({"threshold": 0.99}));
    subscribe(&eve, "b-capped", json!({"topic": "new", "max_per": {"count": 1, "window_s": 3600}}));
    subscribe(&eve, "c-rest", json!({}));
    for (id, topic) in [("one", "new"), ("two", "new"), ("three", "other")] {
        bowl(&venue, id, json!({"topics": [topic]}));
    }
    assert_eq!(told_until(&venue, "three"), ["b-capped one", "c-rest three"]);
    assert_eq!(eve.get("/users/me/subscriptions/b-capped")["dropped"], 1);
    assert_eq!(eve.get("/users/me/subscriptions/a-strict")["threshold"], 0.99);
}

#[test]
fn what_was_sent_is_enough_and_an_author_learns_nothing_of_it() {
    let (venue, eve) = gallery();
    subscribe(&eve, "more", json!({}));
    eve.call("PUT", "/users/me/subscriptions/shop", json!({"type": "content", "topic": "shop"}));
    bowl(&venue, "sold", json!({"topics": ["shop"]}));
    let probe = json!({"topics": ["new"], "text": "Who likes a black tea bowl?", "audience": {"users": ["eve"]}});
    let id = venue.ann.call("POST", "/publications", probe)["id"].as_str().unwrap().to_owned();
    assert_eq!(told_until(&venue, &id), ["shop sold".to_owned(), format!("more {id}")]);
    let notified = |reader: &Api| reader.get(&format!("/publications/{id}/report"))["notified"].clone();
    assert_eq!([notified(&venue.ann), notified(&venue.admin)], [0, 1]);
}

#[test]
fn kills_neither_lose_a_suggestion_nor_repeat_one() {
    let (mut venue, eve) = gallery();
    rate(&eve, "tea", true);
    // Among so many bowls, their words soon count for little.
    subscribe(&eve, "more", json!({"threshold": 0.001}));
    let mut expected = Vec::new();
    for round in 0..6 {
        for number in 0..=round * 7 {
            let id = format!("{round}x{number}");
            bowl(&venue, &id, json!({}));
            expected.push(format!("more {id}"));
        }
        venue.restart();
    }
    assert_eq!(told_until(&venue, "5x35"), expected);
}

#[test]
fn a_whole_crowd_that_rated_nothing_goes_by_what_it_was_just_sent() {
    let (venue, _) = gallery();
    let crowd = Vec::from_iter((0..40).map(|number| format!("reader{number}")));
    for id in &crowd {
        let reader = venue.user(id, json!({}));
        subscribe(&reader, "more", json!({"topic": "new"}));
        reader.call("PUT", "/users/me/subscriptions/shop", json!({"type": "content", "topic": "shop"}));
    }
    bowl(&venue, "sold", json!({"topics": ["shop"]}));
    bowl(&venue, "next", json!({}));
    for id in &crowd {
        wait_until("each has the suggestion", || venue.admin.inbox(id).len() == 2);
        assert_eq!(venue.admin.inbox(id)[1]["items"][0]["id"], "next");
    }
}
