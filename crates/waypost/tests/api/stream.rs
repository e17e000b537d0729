//! Server-sent events.

use serde_json::{Value, json};

use crate::{
    support::{Api, Sent},
    venue::Venue,
};

pub fn open(api: &Api, path: &str) -> Sent {
    let mut stream = api.send("GET", path, b"").unwrap();
    let head = stream.head().unwrap();
    assert_eq!(
        (head.header("content-type"), head.header("x-accel-buffering")),
        (Some("text/event-stream"), Some("no"))
    );
    stream
}

pub fn event(stream: &mut Sent) -> Option<String> {
    std::iter::from_fn(|| stream.block()).find(|block| block != ":")
}

/// The next event's id, and the id of its item.
fn next(stream: &mut Sent) -> String {
    let event = event(stream).unwrap();
    let (id, data) = event.strip_prefix("id: ").unwrap().split_once("\ndata: ").unwrap();
    let data: Value = serde_json::from_str(data).unwrap();
    assert_eq!(data["seq"].to_string(), id);
    format!("{id} {}", data["items"][0]["id"].as_str().unwrap())
}

#[test]
fn it_resumes_from_the_last_event_and_goes_on_live() {
    let venue = Venue::open();
    ["a", "b"].into_iter().for_each(|id| venue.broadcast(id));
    assert_eq!(next(&mut open(&venue.ann, "/users/me/stream?after=1")), "2 b");

    let mut stream = open(&venue.ann.with_header("Last-Event-ID", "1"), "/users/me/stream?after=0");
    venue.admin.call("PUT", "/publications/c", json!({"topics": ["t"], "text": "\n\nid: 9\ndata: forged\r\n"}));
    assert_eq!([next(&mut stream), next(&mut stream)], ["2 b", "3 c"]);
}

#[test]
fn an_idle_stream_gets_heartbeats() {
    let venue = Venue::open_with(&["--heartbeat-s", "0.01"]);
    let mut stream = open(&venue.ann, "/users/me/stream");
    assert_eq!([(); 3].map(|()| stream.block().unwrap()), [":", ":", ":"]);
}

#[test]
fn a_gap_is_an_event_of_its_own() {
    let venue = Venue::open();
    venue.broadcast("old");
    venue.expire_inboxes();
    venue.broadcast("new");
    let mut stream = open(&venue.ann, "/users/me/stream");
    assert_eq!(event(&mut stream).unwrap(), "event: gap\nid: 1\ndata: {\"gap\":true,\"next\":1}");
    assert_eq!(next(&mut stream), "2 new");
}

#[test]
fn it_ends_with_its_token_its_user_its_space_or_its_role() {
    let venue = Venue::open();
    let (admin, service) = (&venue.admin, venue.user("service", json!({"role": "service"})));

    let mut stream = open(&venue.ann, "/users/me/stream");
    venue.revoke_anns_token();
    assert_eq!(event(&mut stream), None);

    let mut stream = open(&service, "/users/ann/stream");
    admin.call("PUT", "/users/service", json!({"role": "member"}));
    venue.broadcast("not-for-a-member");
    assert_eq!(event(&mut stream), None);

    let mut stream = open(admin, "/users/ann/stream?after=1");
    admin.call("DELETE", "/users/ann", Value::Null);
    assert_eq!(event(&mut stream), None);

    let mut stream = open(&service, "/users/me/stream");
    admin.call("DELETE", "", Value::Null);
    assert_eq!(event(&mut stream), None);
}

#[test]
fn a_reader_who_stops_reading_holds_up_no_one_and_misses_nothing() {
    let venue = Venue::open();
    let mut stalled = open(&venue.ann, "/users/me/stream");
    let mut reading = open(&venue.ann, "/users/me/stream");
    // Far more than the kernel buffers for a connection.
    let (text, count) = ("x".repeat(1 << 20), 24);
    for seq in 1..=count {
        venue.admin.call("PUT", &format!("/publications/p{seq}"), json!({"topics": ["t"], "text": text}));
        assert_eq!(next(&mut reading), format!("{seq} p{seq}"));
    }
    // Had the last one been queued for the stalled reader, it would still show.
    venue.admin.call("DELETE", &format!("/publications/p{count}"), Value::Null);
    (1..count).for_each(|seq| assert_eq!(next(&mut stalled), format!("{seq} p{seq}")));
    assert!(event(&mut stalled).unwrap().contains("\"withdrawn\":true"));
}
