//! `?notify=true`, whose recipients are read from the disk.

use serde_json::{Value, json};

use crate::{
    support::ADMIN_TOKEN,
    support::Socket,
    venue::{Venue, circle, north},
};

#[test]
fn those_who_got_it_are_told_wherever_they_are_now() {
    let mut venue = Venue::open_with(&["--checkpoint-bytes", "1"]);
    let [bob, cat] = ["bob", "cat"].map(|user| venue.user(user, json!({})));
    venue.admin.call("PUT", "/subscriptions/alerts", json!({"for": {"users": ["bob", "cat"]}}));
    let flood = |title| json!({"topics": ["alerts"], "title": title, "area": circle(0.0, 1000.0)});
    venue.admin.call("PUT", "/publications/flood", flood("Rising"));
    cat.call("POST", "/users/me/location", north(5000.0));
    for metres in [0.0, 5000.0] {
        bob.call("POST", "/users/me/location", north(metres));
    }
    venue.restart();
    for (path, title) in [("flood", "Quietly"), ("flood?notify=true", "Falling"), ("flood?notify=true", "Falling")] {
        venue.admin.call("PUT", &format!("/publications/{path}"), flood(title));
    }
    let changed = venue.admin.inbox("bob").pop().unwrap();
    assert_eq!(
        [&changed["seq"], &changed["type"], &changed["event"]],
        [&json!(2), &json!("update"), &json!("changed")]
    );
    assert_eq!(changed["items"][0]["title"], "Falling");

    venue.admin.call("DELETE", "/publications/flood?notify=true", Value::Null);
    let told = venue.admin.inbox("bob");
    assert_eq!(told[0]["subscription"], "@alerts");
    assert_eq!(
        [&told[2]["event"], &told[2]["publication"], &told[2]["items"]],
        [&json!("cancelled"), &json!("flood"), &Value::Null]
    );
    assert!(venue.admin.inbox("cat").is_empty());
}

#[test]
fn a_delivery_that_is_not_yet_on_disk_counts() {
    let venue = Venue::open();
    let mut socket = Socket::open(&venue.server, Some(ADMIN_TOKEN)).unwrap();
    socket.send([
        json!({"op": "publish", "publication": "p", "body": {"topics": ["t"]}}),
        json!({"op": "unpublish", "publication": "p", "notify": true}),
    ]);
    assert_eq!([socket.next()["status"].take(), socket.next()["status"].take()], [201, 204]);
    assert_eq!(venue.admin.inbox("ann")[1]["event"], "cancelled");
}
