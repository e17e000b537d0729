//! A folder that an earlier build wrote still opens, and says the same.
//!
//! It holds every kind of row twice: once checkpointed into tables, and once in commits that only the log has.

mod backup;
mod encrypted;
mod make;
#[cfg(target_os = "linux")]
mod upgrade;

use std::{
    fs,
    path::{Path, PathBuf},
};

use jiff::Timestamp;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    files,
    support::{Api, Server, includes},
};

const CHECKPOINTED: &str = "old";
const IN_LOG: &str = "new";

fn stored_folder(format: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/durability/stored/format-{format}"))
}

/// Keeps the two parts' shapes apart.
fn longitude(part: &str) -> f64 {
    if part == CHECKPOINTED { 20.0 } else { 30.0 }
}

/// A server on a copy of the folder, and its `told.json`.
fn open(format: &str) -> (Server, Value) {
    let (stored, folder) = (stored_folder(format), TempDir::new().unwrap());
    files::copy(&stored.join("data"), &folder.path().join("data"));
    let told = serde_json::from_slice(&fs::read(stored.join("told.json")).unwrap()).unwrap();
    (Server::start_in(folder, &[], &[]), told)
}

#[test]
fn format_1_answers_and_goes_on_as_it_did() {
    check("1");
}

#[test]
fn format_2_answers_and_goes_on_as_it_did() {
    check("2");
}

#[test]
fn format_3_answers_and_goes_on_as_it_did() {
    check("3");
}

fn check(format: &str) {
    answers_as_it_did(format);
    goes_on_where_it_stopped(format);
    remembers_fixes_and_history(format);
}

fn answers_as_it_did(format: &str) {
    let (mut server, told) = open(format);
    check_answers(&server, &told);
    server.restart();
    check_answers(&server, &told);
}

fn check_answers(server: &Server, told: &Value) {
    let api = Api::admin(server);
    for (path, then) in told["answers"].as_object().unwrap() {
        let now = api.get(path);
        assert!(includes(&now, then), "{path} gave\n{then}\nand now gives\n{now}");
    }
    assert_eq!(api.status_of("/users/leaver"), 404);
}

/// The rows that no GET shows are seen in what the rules do next.
fn goes_on_where_it_stopped(format: &str) {
    let (server, told) = open(format);
    let api = Api::admin(&server);
    for part in [CHECKPOINTED, IN_LOG] {
        let (ann, bob) = (format!("ann-{part}"), format!("bob-{part}"));
        let as_ann = Api::new(&server, told["tokens"][part].as_str().unwrap());
        let before = api.inbox(&ann).len();

        // She has had the work during this stay, so a wider subscription does not repeat it. She has commented on it.
        as_ann.call("PUT", "/users/me/subscriptions/items", json!({"type": "content"}));
        api.call("POST", &format!("/publications/work-{part}/comments"), json!({"text": "Still here"}));
        let news = Value::from(&api.inbox(&ann)[before..]);
        assert!(includes(&news, &json!([{"seq": before + 1, "type": "comment", "text": "Still here"}])), "{news}");

        as_ann.call("POST", "/users/me/location", json!({"place": format!("hall-{part}")}));
        let last_report = as_ann.get("/users/me/location");
        as_ann.call("POST", "/users/me/location", json!({"gone": true}));
        let seen = api.inbox(&bob);
        let events: Vec<_> = seen.iter().map(|notification| notification["event"].as_str().unwrap()).collect();
        assert_eq!(events, ["enter", "reached", "exit", "dropped"]);

        // The visit's length counts from when Bob gained sight of it.
        let time = |time: &Value| time.as_str().unwrap().parse::<Timestamp>().unwrap();
        let seen_for_s = time(&last_report["at"]).duration_since(time(&seen[0]["occurred_at"])).as_secs_f64();
        assert!((seen[2]["duration_s"].as_f64().unwrap() - seen_for_s).abs() < 1e-5, "{seen:?}");
    }
}

fn remembers_fixes_and_history(format: &str) {
    let (server, _) = open(format);
    let api = Api::admin(&server);
    for part in [CHECKPOINTED, IN_LOG] {
        let call = |method, path: &str, body| api.call(method, &path.replace('*', part), body);
        let (owner, lon) = (format!("owner-{part}"), longitude(part));
        let reason = |id: &str| {
            let question = json!({"user": owner, "publication": format!("{id}-{part}")});
            call("POST", "/explain", question)["subscriptions"][0]["reason"].take()
        };
        assert_eq!([reason("flood"), reason("dropped")], ["already_delivered", "capped"]);
        let before = api.inbox(&owner).len();

        // The van was near. The alert has come once, and the cap is used up.
        for lat in [11, 10] {
            call("POST", "/users/owner-*/location", json!({"lat": lat, "lon": lon}));
        }
        call("PUT", "/publications/late-*", json!({"topics": ["alerts"], "audience": {"users": [owner]}}));
        assert_eq!([reason("flood"), reason("late")], ["repeat", "capped"]);

        // Its dwell has fired, and its exit was settling.
        let mut depot = call("GET", "/places/depot-*", Value::Null);
        depot.as_object_mut().unwrap().retain(|field, _| field == "geometry");
        call("PUT", "/places/depot-*", depot);
        let news = Value::from(&api.inbox(&owner)[before..]);
        assert!(includes(&news, &json!([{"event": "far"}, {"event": "near"}, {"event": "exit"}])), "{news}");

        // This is its second visit.
        call("PUT", "/users/van-*/subscriptions/again", json!({"type": "content", "filter": "visit.count = 2"}));
        call("PUT", "/publications/welcome-*", json!({"topics": ["t"], "places": [format!("depot-{part}")]}));
        let answer = call("POST", "/users/van-*/location", json!({"lat": 10, "lon": lon}));
        assert_eq!(answer["notifications"][0]["total"], 1);
    }
}
