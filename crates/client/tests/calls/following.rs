//! Following an inbox.

use serde_json::json;
use waypost_client::{Cursor, InboxEvent};

use crate::scripted::{Scripted, answer};

#[tokio::test]
async fn a_follower_reports_an_outage_once_then_the_gap_and_ends_on_a_refusal() {
    let server = Scripted::start([
        answer(200, json!({"notifications": [{"seq": 1}], "next": 1})),
        answer(502, ""),
        answer(500, ""),
        answer(200, "<html>"),
        answer(200, json!({"notifications": [{"seq": 7}], "next": 7, "gap": true})),
        answer(401, ""),
    ])
    .await;
    let mut follower = server.client.follow("me", 0);
    assert!(matches!(follower.next().await, Ok(InboxEvent::Notification(first)) if first["seq"] == 1));
    assert!(matches!(follower.next().await, Ok(InboxEvent::Disconnected(_))));
    assert!(matches!(follower.next().await, Ok(InboxEvent::Reconnected)));
    assert_eq!(follower.cursor(), Cursor::from(1));
    assert!(matches!(follower.next().await, Ok(InboxEvent::Gap { after: 1, rewound: false })));
    assert_eq!(follower.cursor(), Cursor::from(6));
    assert!(matches!(follower.next().await, Ok(InboxEvent::Notification(next)) if next["seq"] == 7));
    assert_eq!(follower.next().await.unwrap_err().status(), Some(401));
    assert_eq!(server.asked()[5].uri, "/v1/spaces/zoo/users/me/inbox?after=7&limit=100&wait_s=25");
}

#[tokio::test]
async fn the_order_outlives_an_empty_page_and_a_repeat_but_not_a_gap() {
    let pages = [
        json!({"notifications": [{"seq": 4, "order": 40}], "next": 4}),
        json!({"notifications": [], "next": 4}),
        json!({"notifications": [{"seq": 4, "order": 40}], "next": 4}),
        json!({"notifications": [], "next": 2, "gap": true, "rewound": true}),
        json!({"notifications": [{"seq": 3, "order": 50}], "next": 3}),
    ];
    let server = Scripted::start(pages.map(|page| answer(200, page))).await;
    let mut follower = server.client.follow("me", 3);
    assert!(matches!(follower.next().await, Ok(InboxEvent::Notification(first)) if first["seq"] == 4));
    assert!(matches!(follower.next().await, Ok(InboxEvent::Gap { after: 4, rewound: true })));
    assert!(matches!(follower.next().await, Ok(InboxEvent::Notification(next)) if next["seq"] == 3));
    assert_eq!(follower.cursor(), Cursor { seq: 3, order: Some(50) });
    let cursors =
        server.asked().into_iter().map(|asked| asked.uri.replace("&limit", "?").split('?').nth(1).unwrap().to_owned());
    let fourth = "after=4&order=40";
    assert_eq!(Vec::from_iter(cursors), ["after=3", fourth, fourth, fourth, "after=2"]);
}
