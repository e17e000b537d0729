//! Publishing and querying.

use serde_json::json;

use crate::script::{Script, assert_fields};
use crate::support::Server;

#[test]
fn each_flag_of_publish_reaches_the_record() {
    let server = Server::start();
    server.given(&["place put hall"]);
    let record = server
        .typed(
            "publish a b --id p --title T --text X --place hall --attr year=1890 --attr open=false --attr code=007 \
             --to-user ann --to-group class --where 'me.age > 9' --anonymous \
             --starts 2131-05-01T10:00:00Z --expires 2131-05-02T12:00:00+02:00 --json",
        )
        .json();
    let expected = json!({
        "id": "p", "topics": ["a", "b"], "title": "T", "text": "X", "places": ["hall"], "anonymous": true,
        "attrs": {"year": 1890, "open": false, "code": "007"},
        "audience": {"users": ["ann"], "groups": ["class"], "where": "me.age > 9"},
    });
    assert_fields(&record, expected);
    assert!(record["starts_at"].as_str().unwrap().starts_with("2131-05-01T10:00:00"));
    assert!(record["expires_at"].as_str().unwrap().starts_with("2131-05-02T"));
}

#[test]
fn an_area_and_conditions_reach_the_record() {
    let line = "publish a --circle -33.5,-70.5 --radius 200 --when 'context.budget > 5' --repeat 2h \
                --schedule 'fri 22:00-06:00' --schedule sat,sun --timezone America/Santiago --json";
    let windows = json!([
        {"days": ["fri"], "from": "22:00", "to": "06:00"},
        {"days": ["sat", "sun"], "from": "00:00", "to": "24:00"},
    ]);
    let expected = json!({
        "area": {"geometry": {"type": "Point", "coordinates": [-70.5, -33.5]}, "radius_m": 200},
        "when": "context.budget > 5",
        "repeat": {"after_s": 7200},
        "schedule": {"timezone": "America/Santiago", "windows": windows},
    });
    assert_fields(&Server::start().typed(line).json(), expected);
}

#[test]
fn only_notify_tells_readers_of_a_change_or_a_deletion() {
    let server = Server::start();
    server.given(&["user put ann", "subscribe content all --user ann", "publish a --id p", "publish a --id q"]);
    server.given(&["publish a --id p --title Quiet", "unpublish p"]);
    server.given(&["publish a --id q --title Loud --notify", "unpublish q --notify"]);
    let [changed, cancelled] = &server.typed("inbox --user ann --after 2 --json").json_lines()[..] else { panic!() };
    assert_fields(changed, json!({"event": "changed", "publication": "q"}));
    assert_fields(cancelled, json!({"event": "cancelled", "publication": "q"}));
}

#[test]
fn a_query_lists_the_newest_and_says_what_it_left_out() {
    let server = Server::start();
    server.given(&["publish news --id old --title First", "publish news --id new --title Second"]);
    let outcome = server.typed("query --limit 1");
    assert_eq!(outcome.stderr, "the newest 1 of 2; --all lists the rest\n");
    assert_eq!(outcome.success(), "ID   TOPICS  TITLE\nnew  news    Second\n");
    assert_eq!(server.typed("query --all --json").json_lines().len(), 2);
    server.given(&["unpublish new"]);
    assert_eq!(server.typed("query --count").success(), "1\n");
}

#[test]
fn among_finds_a_number_and_text_that_looks_like_one() {
    let server = Server::start();
    server.given(&["place put 1890", "publish art --place 1890 --attr year=1890", "publish art --attr year=1900"]);
    for name in ["year", "pub.places"] {
        let table = server.typed(&format!("query --values {name} --among 1890")).success();
        assert_eq!(table, "COUNT  VALUE\n1      1890\n");
    }
}

#[test]
fn no_ones_text_can_drive_the_terminal() {
    let server = Server::start();
    let text = "a\u{1b}[2J\r\nb\u{9b}c";
    server.given(&["user put ann", "subscribe content all --user ann"]);
    server.run(&["publish", "notes", "--text", text]).success();
    for command in ["query", "inbox --user ann"] {
        let printed = server.typed(command).success();
        assert!(printed.contains("a�[2J  b�c"), "{printed:?}");
    }
    assert_eq!(server.typed("query --json").json()["text"], text);
}
