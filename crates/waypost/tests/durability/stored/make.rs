//! Makes the stored folder of the format that this release writes:
//!
//! ```text
//! cargo test -p waypost --test durability -- --ignored make_the_stored_folder
//! ```
//!
//! Beside `data` it writes `told.json`: the tokens, and what the server answered before it was killed, and a `backup`.

use std::fs;

use serde_json::{Map, Value, json};
use tempfile::TempDir;

use super::{CHECKPOINTED, IN_LOG, longitude, stored_folder};
use crate::{
    files,
    support::{Api, Server, wait_until},
};

/// So that nothing in the folder expires.
const CENTURY_S: u64 = 100 * 365 * 86_400;

#[test]
#[ignore = "it writes to the source tree, once for each format"]
fn make_the_stored_folder() {
    let mut sweeping = Server::start_with(&["--sweep-interval-s", "0.05"], &[]);
    let format = fs::read_to_string(sweeping.data().join("format")).unwrap();
    let target = stored_folder(format.trim_start_matches("waypost format ").trim());
    assert!(!target.exists(), "{} must stay as its release wrote it", target.display());

    let mut tokens = Map::new();
    tokens.insert(CHECKPOINTED.into(), write_every_kind(&sweeping, CHECKPOINTED));
    // A purge moves everything to tables.
    Api::admin(&sweeping).call("PUT", "/users/leaver", json!({}));
    Api::admin(&sweeping).call("DELETE", "/users/leaver", Value::Null);
    wait_until("the purge is done", || sweeping.log().contains("erased data has left the files"));
    assert!(sweeping.terminate().success());

    // This server is gone before its first sweep, so its commits stay in the log.
    let folder = TempDir::new().unwrap();
    files::copy(&sweeping.data(), &folder.path().join("data"));
    let mut server = Server::start_in(folder, &[], &[]);
    tokens.insert(IN_LOG.into(), write_every_kind(&server, IN_LOG));
    let paths = [CHECKPOINTED, IN_LOG].into_iter().flat_map(paths_to_read).chain([String::new()]);
    let answers: Map<_, _> = paths.map(|path| (path.clone(), Api::admin(&server).get(&path))).collect();
    // A start cuts off the zeros that were written ahead in the log.
    server.restart();
    server.kill();

    files::copy(&server.data(), &target.join("data"));
    server.restart();
    server.run(&["backup", target.join("backup").to_str().unwrap()]).success();
    fs::write(target.join("told.json"), format!("{:#}\n", json!({"tokens": tokens, "answers": answers}))).unwrap();
}

/// Causes every kind of row and of notification, under ids that end in `part`. Gives Ann's token.
fn write_every_kind(server: &Server, part: &str) -> Value {
    let api = Api::admin(server);
    let put = |path: String, body| api.call("PUT", &path, body);
    let names = ["ann", "bob", "class", "floor", "hall", "Monet"];
    let [ann, bob, class, floor, hall, monet] = names.map(|name| format!("{name}-{part}"));

    let topic_rules = json!([{"topic": "staff/#", "groups": [class]}]);
    put(
        String::new(),
        json!({"inbox_retention_s": CENTURY_S, "presence_ttl_s": CENTURY_S, "visit_retention_s": CENTURY_S,
            "topic_rules": topic_rules}),
    );
    put(format!("/places/{floor}"), json!({"audience": {"groups": [class]}}));
    put(format!("/places/{hall}"), json!({"name": "Hall", "kind": "gallery", "parent": floor, "aliases": [part]}));
    put(format!("/entities/artists/{monet}"), json!({"attrs": {"born": 1840}}));
    put(format!("/users/{ann}"), json!({"name": "Ann", "groups": [class], "attrs": {"age": 9}}));
    put(format!("/users/{bob}"), json!({"groups": [class], "timezone": "Europe/Berlin"}));
    let token = api.call("POST", &format!("/users/{ann}/tokens"), json!({}))["token"].take();
    let as_ann = Api::new(server, token.as_str().unwrap());

    let attrs = json!({"artists": [monet], "year": 1906});
    let audience = json!({"groups": [class], "where": "me.age < 18"});
    let work = json!({"topics": ["art"], "title": "Nymphéas", "attrs": attrs, "places": [hall], "audience": audience});
    put(format!("/publications/work-{part}"), work);
    put(format!("/publications/gone-{part}"), json!({"topics": ["art"], "places": [hall]}));
    for (id, select) in [
        ("items", json!({"as": "items"})),
        ("count", json!({"as": "count"})),
        ("values", json!({"as": "values", "of": "artists", "top": 1})),
    ] {
        put(format!("/users/{ann}/subscriptions/{id}"), json!({"type": "content", "topic": "art", "select": select}));
    }
    as_ann.with_idempotency_key(part).call("POST", "/users/me/location", json!({"alias": part}));
    as_ann.call("POST", "/users/me/inbox/read", json!({"seq": 2}));
    api.call("DELETE", &format!("/publications/gone-{part}"), Value::Null);

    // Bob gains sight of a visit that is under way.
    let (at, who) = (json!({"places": [hall]}), json!({"group": class}));
    put(format!("/users/{bob}/subscriptions/doors"), json!({"type": "presence", "at": at, "who": who}));
    put(format!("/users/{bob}/subscriptions/crowd"), json!({"type": "occupancy", "at": at, "at_least": 1}));
    put(format!("/users/{ann}/shares/class"), json!({"groups": [class], "only_in": [floor]}));

    let comments = format!("/publications/work-{part}/comments");
    as_ann.call("POST", &comments, json!({"text": "So blue"}));
    api.call("POST", &comments, json!({"text": "Isn't it"}));
    write_a_drive(&api, part);
    token
}

/// A van dwells in a depot, and is left settling out of it. Its owner has had an alert once, and used up a cap.
fn write_a_drive(api: &Api, part: &str) {
    let put = |path: &str, body| api.call("PUT", &path.replace('*', part), body);
    let report = |user: &str, body| api.call("POST", &format!("/users/{user}-{part}/location"), body);
    let (van, owner, depot) = (format!("van-{part}"), format!("owner-{part}"), format!("depot-{part}"));
    let (lon, who) = (longitude(part), json!({"users": [van]}));
    let square =
        json!([[[lon - 0.01, 9.99], [lon + 0.01, 9.99], [lon + 0.01, 10.01], [lon - 0.01, 10.01], [lon - 0.01, 9.99]]]);
    let shape = json!({"type": "Polygon", "coordinates": square});
    put("/places/depot-*", json!({"geometry": shape, "exclusive": true, "exit_margin_m": 5, "settle_s": CENTURY_S}));
    put("/users/van-*", json!({}));
    put("/users/owner-*", json!({"role": "service"}));
    let doors = json!({"type": "presence", "who": who, "on": ["dwell", "exit"], "dwell_s": 60});
    put("/users/owner-*/subscriptions/doors", doors);
    put("/users/owner-*/subscriptions/close", json!({"type": "proximity", "who": who, "within_m": 5000}));
    let (always, cap) = (json!({"windows": [{}]}), json!({"count": 2, "window_s": CENTURY_S}));
    put(
        "/subscriptions/alerts-*",
        json!({"topic": "alerts", "for": {"users": [owner]}, "schedule": always, "max_per": cap}),
    );

    let area = json!({"geometry": {"type": "Point", "coordinates": [lon, 10]}, "radius_m": 500});
    let flood = |title| json!({"topics": ["alerts"], "title": title, "area": area, "repeat": "once", "when": "context.on_duty = TRUE"});
    put("/publications/flood-*", flood("Rising"));
    report("owner", json!({"lat": 10, "lon": lon, "context": {"on_duty": true}}));
    put("/publications/flood-*?notify=true", flood("Falling"));
    for id in ["sent", "dropped"] {
        put(&format!("/publications/{id}-*"), json!({"topics": ["alerts"], "audience": {"users": [owner]}}));
    }
    report("van", json!({"place": depot, "lat": 10, "lon": lon, "at": "2026-01-01T00:00:00Z"}));
    report("van", json!({"lat": 10, "lon": lon, "at": "2026-01-01T00:02:00Z"}));
    report("van", json!({"lat": 10.02, "lon": lon, "accuracy_m": 9, "at": "2026-01-01T00:03:00Z"}));
}

fn paths_to_read(part: &str) -> Vec<String> {
    let paths = [
        "/places/floor-*",
        "/places/hall-*",
        "/places/hall-*/occupants",
        "/entities/artists/Monet-*",
        "/users/ann-*",
        "/users/ann-*/shares",
        "/users/ann-*/subscriptions",
        "/users/ann-*/location",
        "/users/ann-*/inbox",
        "/users/bob-*",
        "/users/bob-*/subscriptions",
        "/users/bob-*/inbox",
        "/publications/work-*",
        "/publications/work-*/comments",
        "/publications/work-*/report",
        "/places/depot-*",
        "/publications/flood-*",
        "/subscriptions/alerts-*",
        "/users/van-*/location",
        "/users/owner-*/context",
        "/users/owner-*/subscriptions",
        "/users/owner-*/inbox",
    ];
    paths.map(|path| path.replace('*', part)).into()
}
