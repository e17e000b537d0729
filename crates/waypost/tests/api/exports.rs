use std::{collections::BTreeSet, io::BufRead};

use serde_json::{Value, json};

use crate::{
    support::{REACHING, Receiver, wait_until},
    venue::{Venue, circle, north},
};

const MANUAL: &str = include_str!("../../../../docs/guides/backup.md");

/// These need an hour to end, and are tested with the totals.
const OF_TOTALS: [&str; 2] = ["hour", "rest_of_day"];

fn kinds(lines: &[Value]) -> BTreeSet<&str> {
    lines.iter().map(|line| line["type"].as_str().unwrap()).collect()
}

fn records(lines: &[Value], kind: &str) -> Vec<Value> {
    lines.iter().filter(|line| line["type"] == kind).map(|line| line["record"].clone()).collect()
}

/// Ann and Bob each have one of everything, and all of his holds the word `secret`.
fn lived_in() -> Venue {
    let (venue, receiver) =
        (Venue::open_with(&[&REACHING[..], &["--send-give-up-s", "0"]].concat()), Receiver::start());
    let (admin, bob) = (&venue.admin, venue.user("bob", json!({"name": "secret"})));
    receiver.answer(|_| 500);
    admin.call("PUT", "/entities/artists/Monet", json!({"attrs": {"born": 1840}}));
    admin.call("PUT", "/subscriptions/alerts", json!({"type": "content", "topic": "alerts"}));
    let mut hidden = circle(0.0, 100.0);
    hidden["audience"] = json!({"users": ["bob"]});
    admin.call("PUT", "/places/secret-garden", hidden);
    bob.call("PUT", "/users/me/subscriptions/secret", json!({"type": "content", "topic": "news"}));
    for (user, word) in [(&venue.ann, "line one\nand \u{202e}two"), (&bob, "secret")] {
        user.call("PUT", "/users/me/channels/hook", receiver.webhook("/hook", json!({"default": true})));
        user.call("PUT", "/users/me/addresses/home", json!({"name": word, "place": "hall"}));
        user.call("PUT", "/users/me/shares/all", json!({"groups": ["friends"]}));
        user.call("POST", "/places", circle(0.0, 50.0));
        user.call("PUT", "/users/me/context", json!({"mood": word}));
        user.call("POST", "/users/me/location", north(0.0));
        user.call("POST", "/users/me/location", json!({"lat": 1, "lon": 2, "accuracy_m": 9000}));
        user.call("POST", "/groups", json!({"name": "Cousins"}));
        let file = user.upload(word.as_bytes());
        user.call(
            "POST",
            "/publications",
            json!({"topics": ["own"], "text": word, "attachments": [file], "audience": {"users": []}}),
        );
    }
    venue.broadcast("news");
    for (user, word) in [(&bob, "secret"), (&venue.ann, "Thanks")] {
        user.call("POST", "/publications/news/comments", json!({"text": word}));
        user.call("POST", "/publications/news/feedback", json!({"liked": true}));
        user.call("POST", "/publications/news/flags", json!({"reason": word}));
        user.call("PUT", "/users/me/blocks/eve", Value::Null);
        user.call("POST", "/users/me/inbox/read", json!({"seq": 1}));
    }
    admin.call("PUT", "/sources/s", json!({"type": "cap", "url": receiver.url, "every_s": 86400}));
    wait_until("the source is polled", || admin.get("/sources/s")["health"]["status"] == "failing");
    for title in ["One", "Two"] {
        admin.call(
            "PUT",
            "/publications/far",
            json!({"topics": ["alerts"], "title": title, "area": circle(9000.0, 1.0)}),
        );
    }
    admin.call("PUT", "/app", json!({"name": "Harbour"}));
    admin.call("PUT", "/tours/t", json!({"title": "Tour", "stops": [{"publication": "news"}]}));
    ["ann", "bob"].into_iter().for_each(|user| _ = admin.call("POST", "/bans", json!({"user": user})));
    for user in [&venue.ann, &bob] {
        wait_until("its sends are given up", || user.get("/users/me/channels/hook")["waiting"] == false);
    }
    venue
}

#[test]
fn a_space_has_every_line_of_the_manual_as_the_api_shows_it_from_memory_and_from_disk() {
    let venue = lived_in();
    let lines = venue.server.run(&["export", "space"]).json_lines();
    let table = MANUAL.split("| `type` |").nth(1).unwrap().split("\n\n").next().unwrap();
    let cells = table.lines().skip(2).map(|row| row.split('|').nth(1).unwrap());
    assert_eq!(
        kinds(&lines),
        cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).filter(|kind| !OF_TOTALS.contains(kind)).collect()
    );
    assert_eq!([&lines[0]["record"]["format"], &lines.last().unwrap()["type"]], [&json!(1), &json!("end")]);
    for (kind, path) in [
        ("place", "/places"),
        ("user", "/users"),
        ("entity", "/entities"),
        ("audit", "/audit"),
        ("tour", "/tours"),
        ("shared_subscription", "/subscriptions"),
    ] {
        assert_eq!(records(&lines, kind), venue.admin.list(path));
    }
    assert_eq!(records(&lines, "notification"), [venue.admin.inbox("ann"), venue.admin.inbox("bob")].concat());
    assert!(!json!(lines).to_string().contains("whsec_"));
    // A backup begins with a checkpoint.
    venue.server.back_up();
    assert_eq!(venue.server.exported("default"), lines[1..]);
}

#[test]
fn a_user_gets_all_that_is_theirs_and_nothing_else() {
    let venue = lived_in();
    let lines = venue.server.run_as(&venue.anns_token, &["export", "user", "me"]).json_lines();
    let whole = venue.server.run(&["export", "space"]).json_lines();
    assert_eq!(
        &kinds(&whole) - &kinds(&lines),
        BTreeSet::from(["app", "entity", "revision", "shared_subscription", "source", "space", "tour"])
    );
    assert!(
        lines.iter().all(|line| line["user"] == "ann" || ["group", "end"].contains(&line["type"].as_str().unwrap()))
    );
    let text = json!(lines).to_string();
    assert!(!text.contains("secret") && !text.contains("bob"), "{text}");
    assert_eq!(records(&lines, "context"), [json!({"mood": "line one\nand \u{202e}two"})]);
    assert_eq!(records(&lines, "location"), [venue.ann.get("/users/me/location")]);
    assert_eq!(records(&lines, "visits"), [json!({"place": records(&lines, "place")[0]["id"], "count": 1})]);
    assert_eq!(records(&lines, "comment")[0]["publication"], "news");
    assert!(records(&lines, "receipt").contains(&json!({"publication": "news"})));
    for arguments in [&["export", "user", "bob"][..], &["export", "space"]] {
        assert!(venue.server.run_as(&venue.anns_token, arguments).failure(1).contains("403 forbidden"));
    }
}

#[test]
fn long_inboxes_and_threads_come_whole() {
    let venue = Venue::open_with(&["--checkpoint-bytes", "20000"]);
    let post = venue.ann.call("POST", "/publications", json!({"topics": ["t"]}))["id"].take();
    let mut socket = crate::support::Socket::open(&venue.server, Some(crate::support::ADMIN_TOKEN)).unwrap();
    let texts = Vec::from_iter((0..250).map(|number| format!("{number} {}", "long ".repeat(400))));
    for batch in texts.chunks(10) {
        socket.send(batch.iter().map(|text| json!({"op": "comment", "publication": post, "body": {"text": text}})));
        batch.iter().for_each(|_| assert_eq!(socket.next()["status"], 201));
    }
    let lines = venue.server.exported("default");
    assert_eq!(Vec::from_iter(records(&lines, "comment").iter().map(|comment| comment["text"].clone())), texts);
    assert_eq!(records(&lines, "notification"), venue.admin.inbox("ann"));
}

#[test]
fn an_export_that_has_to_wait_says_so() {
    let venue = Venue::open_with(&["--member-work-ms-per-s", "1", "--heartbeat-s", "0.01"]);
    venue.admin.call("PUT", "", json!({"member_rate_per_s": 1000}));
    venue.admin.call("PUT", "/users/ann", json!({"attrs": {"notes": "long ".repeat(100_000)}}));
    let mut export = venue.ann.send("GET", "/users/me/export", b"").unwrap();
    assert_eq!(export.head().unwrap().status, 200);
    assert!(export.0.lines().any(|line| line.unwrap() == r#"{"type":"wait","record":{}}"#));
}
