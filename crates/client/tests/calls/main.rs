//! The client against a scripted server, for the answers that a real one seldom gives.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod scripted;

use std::time::Duration;

use scripted::{Scripted, answer, with_header};
use serde_json::json;
use waypost_client::{Error, InboxEvent, Problem};

#[tokio::test]
async fn a_put_tells_created_from_replaced() {
    let server = Scripted::start([answer(201, "{}"), answer(200, "{}")]).await;
    for created in [true, false] {
        assert_eq!(server.client.put(&["places", "a/b"], &json!({})).await.unwrap().created, created);
    }
    let asked = &server.asked()[0];
    assert_eq!(asked.uri, "/v1/spaces/zoo/places/a%2Fb");
    assert_eq!(asked.headers["authorization"], "Bearer secret");
}

#[tokio::test]
async fn a_refusal_carries_its_problem() {
    let problem = json!({"code": "unknown_place", "detail": "no such place", "pointer": "/places/0"});
    let server = Scripted::start([answer(400, problem)]).await;
    let error = server.client.get(&[]).await.unwrap_err();
    let (code, detail, pointer) = ("unknown_place".into(), "no such place".into(), Some("/places/0".into()));
    assert_eq!(error.problem(), Some(&Problem { status: 400, code, detail, pointer }));
    assert_eq!(error.to_string(), "no such place (400 unknown_place, at /places/0)");
}

#[tokio::test]
async fn an_answer_from_something_else_is_an_error() {
    let redirect = with_header(302, "location", "/login");
    let server = Scripted::start([answer(502, "<html>"), redirect, answer(200, "<html>")]).await;
    assert_eq!(server.client.get(&[]).await.unwrap_err().to_string(), "Bad Gateway (502)");
    assert_eq!(server.client.get(&[]).await.unwrap_err().status(), Some(302));
    assert!(matches!(server.client.get(&[]).await, Err(Error::BadAnswer(_))));
}

#[tokio::test]
async fn the_tries_of_one_post_share_a_key_that_the_next_post_does_not() {
    let busy = |status| with_header(status, "retry-after", "0");
    let server = Scripted::start([busy(429), busy(503), answer(201, "{}"), answer(201, "{}")]).await;
    for _ in 0..2 {
        server.client.post(&["publications"], &json!({})).await.unwrap();
    }
    let keys: Vec<_> = server.asked().iter().map(|asked| asked.headers["idempotency-key"].clone()).collect();
    assert!(keys[0] == keys[1] && keys[1] == keys[2] && keys[2] != keys[3], "{keys:?}");
}

#[tokio::test]
async fn retries_end() {
    for (retry_after, tries) in [("0", 5), ("3600", 1)] {
        let server = Scripted::start((0..9).map(|_| with_header(503, "retry-after", retry_after))).await;
        assert_eq!(server.client.get(&[]).await.unwrap_err().status(), Some(503));
        assert_eq!(server.asked().len(), tries);
    }
}

#[tokio::test]
async fn a_server_that_never_answers_times_out() {
    let client = Scripted::start([]).await.client.with_timeout(Duration::from_millis(50));
    assert!(matches!(client.get(&[]).await, Err(Error::NoAnswer { .. })));
}

#[tokio::test]
async fn lists_and_queries_are_read_to_their_last_page() {
    let pages = [json!({"items": [1, 2], "cursor": "a&b"}), json!({"items": [3], "cursor": null})];
    let server = Scripted::start(pages.iter().chain(&pages).map(|page| answer(200, page))).await;
    assert_eq!(server.client.list(&["places"]).await.unwrap(), [1, 2, 3]);
    assert_eq!(server.client.query_items(json!({"topic": "t"}).as_object().unwrap()).await.unwrap(), [1, 2, 3]);
    assert_eq!(server.asked()[1].uri, "/v1/spaces/zoo/places?limit=1000&cursor=a%26b");
    assert_eq!(server.asked()[3].body, json!({"topic": "t", "limit": 1000, "cursor": "a&b"}));
}

#[tokio::test]
async fn a_cursor_that_does_not_advance_is_an_error() {
    let server = Scripted::start((0..2).map(|_| answer(200, json!({"items": [1], "cursor": "a"})))).await;
    assert!(matches!(server.client.list(&["places"]).await, Err(Error::BadAnswer(_))));
}

#[tokio::test]
async fn a_follower_reports_an_outage_once_then_the_gap_and_ends_on_a_refusal() {
    let server = Scripted::start([
        answer(200, json!({"notifications": [{"seq": 1}], "next": 1})),
        answer(502, ""),
        answer(502, ""),
        answer(200, json!({"notifications": [{"seq": 7}], "next": 7, "gap": true})),
        answer(401, ""),
    ])
    .await;
    let mut follower = server.client.follow("me", 0);
    assert!(matches!(follower.next().await, Ok(InboxEvent::Notification(first)) if first["seq"] == 1));
    assert!(matches!(follower.next().await, Ok(InboxEvent::Disconnected(_))));
    assert!(matches!(follower.next().await, Ok(InboxEvent::Reconnected)));
    assert!(matches!(follower.next().await, Ok(InboxEvent::Gap { after: 1 })));
    assert!(matches!(follower.next().await, Ok(InboxEvent::Notification(next)) if next["seq"] == 7));
    assert_eq!(follower.next().await.unwrap_err().status(), Some(401));
    assert_eq!(server.asked()[4].uri, "/v1/spaces/zoo/users/me/inbox?after=7&limit=100&wait_s=25");
}
