//! Topics and feeds.

use serde_json::{Value, json};

use crate::venue::{Venue, ids};

fn album() -> Venue {
    let venue = Venue::open();
    for (id, fields) in [
        ("tabby", json!({"topics": ["photos/cats"], "attrs": {"stars": 5}})),
        ("collie", json!({"topics": ["photos/dogs"], "attrs": {"stars": 1}})),
        ("both", json!({"topics": ["photos/cats", "photos/dogs"], "places": ["hall"], "attrs": {"stars": 4}})),
        ("private", json!({"topics": ["photos/cats", "surprise"], "audience": {"users": ["bob"]}})),
        ("early", json!({"topics": ["photos/cats", "later"], "starts_at": "2999-01-01T00:00:00Z"})),
        ("pug", json!({"topics": ["photos/dogs", "Über"], "attrs": {"stars": 3}})),
    ] {
        venue.admin.call("PUT", &format!("/publications/{id}"), fields);
    }
    venue
}

#[test]
fn topics_are_counted_over_what_the_caller_may_read() {
    let venue = album();
    let counts = |page: Value| {
        Vec::from_iter(
            page["items"]
                .as_array()
                .unwrap()
                .iter()
                .map(|each| format!("{} {}", each["topic"].as_str().unwrap(), each["count"])),
        )
    };
    assert_eq!(counts(venue.ann.get("/topics")), ["photos/cats 2", "photos/dogs 3", "Über 1"]);
    assert_eq!(counts(venue.user("bob", json!({})).get("/topics?q=S&topic=%2B")), ["surprise 1"]);
    assert_eq!(counts(venue.ann.get("/topics?q=%C3%BCb")), ["Über 1"]);
    let cursor = venue.ann.get("/topics?limit=1")["cursor"].clone();
    assert_eq!(
        counts(venue.ann.get(&format!("/topics?limit=1&cursor={}", cursor.as_str().unwrap()))),
        ["photos/dogs 3"]
    );
}

#[test]
fn a_feed_pages_newest_first_through_what_came_before_the_subscriptions_too() {
    let venue = album();
    let eve = venue.user("eve", json!({}));
    assert_eq!(eve.list("/users/me/feed"), [Value::Null; 0]);
    eve.call("PUT", "/users/me/subscriptions/cats", json!({"type": "content", "topic": "photos/cats"}));
    eve.call(
        "PUT",
        "/users/me/subscriptions/good",
        json!({"type": "content", "topic": "photos/#", "filter": "stars >= 3"}),
    );
    let first = eve.get("/users/me/feed?limit=2");
    assert_eq!(ids(first["items"].as_array().unwrap()), ["pug", "both"]);
    venue.admin.call("PUT", "/publications/kitten", json!({"topics": ["photos/cats"]}));
    let second = eve.get(&format!("/users/me/feed?limit=2&cursor={}", first["cursor"].as_str().unwrap()));
    assert_eq!((ids(second["items"].as_array().unwrap()), &second["cursor"]), (vec!["tabby"], &Value::Null));
    assert_eq!(ids(&venue.admin.list("/users/eve/feed")), ["kitten", "pug", "both", "tabby"]);
    assert_eq!(venue.ann.status_of("/users/eve/feed"), 403);
}
