use serde_json::{Value, json};

use crate::venue::Venue;

#[test]
fn a_wrong_field_is_named_and_nothing_is_saved() {
    let Venue { admin, server: _server, .. } = Venue::open();
    let (note, watch) = ("/publications/p", "/users/ann/subscriptions/s");
    for (path, body, refusal) in [
        (note, json!({}), "400 invalid_field /topics"),
        (note, json!({"topics": []}), "400 invalid_field /topics"),
        (note, json!({"topics": ["t", ""]}), "400 invalid_field /topics/1"),
        (note, json!({"topics": ["a/#"]}), "400 invalid_field /topics/0"),
        (note, json!({"topics": ["t"], "audiance": {}}), "400 unknown_field /audiance"),
        (note, json!({"topics": ["t"], "audience": {"a/b~": []}}), "400 unknown_field /audience/a~1b~0"),
        (note, json!({"topics": ["t"], "audience": ["ann"]}), "400 invalid_field /audience"),
        (note, json!({"topics": ["t"], "audience": [null, null, null]}), "400 invalid_field /audience"),
        (
            note,
            json!({"topics": ["t"], "audience": {"where": "'x' IN (me.places)"}}),
            "400 invalid_filter /audience/where",
        ),
        (note, json!({"topics": ["t"], "places": []}), "400 invalid_field /places"),
        (note, json!({"topics": ["t"], "places": ["hall", "attic"]}), "400 unknown_place /places/1"),
        (note, json!({"topics": ["t"], "attrs": [1]}), "400 invalid_field /attrs"),
        (note, json!({"topics": ["t"], "expires_at": "2100-01-01T00:00:00"}), "400 invalid_field /expires_at"),
        (
            note,
            json!({"topics": ["t"], "starts_at": "2100-01-01T00:00:00Z", "expires_at": "2100-01-01T00:00:00Z"}),
            "400 invalid_field /expires_at",
        ),
        (watch, json!({"type": "contents"}), "400 invalid_field /type"),
        (watch, json!({"type": "content", "topic": []}), "400 invalid_field /topic"),
        (watch, json!({"type": "content", "topic": ["a", "a/#/b"]}), "400 invalid_field /topic/1"),
        (watch, json!({"type": "content", "filter": "year >"}), "400 invalid_filter /filter"),
        (watch, json!({"type": "content", "who": {"group": "g"}}), "400 unknown_field /who"),
        (watch, json!({"type": "content", "select": {"as": "values"}}), "400 invalid_field /select/of"),
        (watch, json!({"type": "content", "select": {"as": "count", "top": 1}}), "400 invalid_field /select/top"),
        (
            watch,
            json!({"type": "content", "select": {"as": "count", "of": "source.id"}}),
            "400 invalid_field /select/of",
        ),
        (
            watch,
            json!({"type": "content", "select": {"as": "values", "of": "a", "among": [[]]}}),
            "400 invalid_field /select/among",
        ),
        (watch, json!({"type": "presence", "on": ["reached"]}), "400 invalid_field /on/0"),
        (watch, json!({"type": "presence", "at": {}}), "400 invalid_field /at"),
        (watch, json!({"type": "presence", "who": {"users": [], "group": "g"}}), "400 invalid_field /who"),
        (watch, json!({"type": "occupancy", "at_least": 0}), "400 invalid_field /at_least"),
        ("/users/ann/subscriptions/@s", json!({"type": "content"}), "400 invalid_field"),
        ("/users/ann/shares/s", json!({"only_in": []}), "400 invalid_field /only_in"),
        ("/users/bob", json!({"timezone": "Mars/Olympus"}), "400 invalid_field /timezone"),
        ("/users/bob", json!({"presence_ttl_s": -1}), "400 invalid_field /presence_ttl_s"),
        ("/places/p", json!({"parent": "attic"}), "400 unknown_place /parent"),
    ] {
        assert_eq!(admin.refusal("PUT", path, body.clone()), refusal, "{body}");
        assert_eq!(admin.status_of(path), 404, "{body}");
    }
}

#[test]
fn what_this_release_cannot_do_is_refused_and_not_ignored() {
    let Venue { admin, server: _server, .. } = Venue::open();
    let (note, watch, report) = ("/publications/p", "/users/ann/subscriptions/s", "/users/ann/location");
    for (method, path, body, refusal) in [
        ("PUT", "", json!({"guests": true}), "400 invalid_field /guests"),
        ("PUT", "/places/p", json!({"geometry": {}}), "400 unknown_field /geometry"),
        ("PUT", note, json!({"topics": ["t"], "when": "a = 1"}), "400 unknown_field /when"),
        ("PUT", "/publications/p?notify=true", json!({"topics": ["t"]}), "400 unknown_field /notify"),
        ("PUT", watch, json!({"type": "content", "channels": []}), "400 unknown_field /channels"),
        ("PUT", watch, json!({"type": "content", "filter": "context.budget > 1"}), "400 invalid_filter /filter"),
        ("PUT", watch, json!({"type": "presence", "on": ["dwell"]}), "400 invalid_field /on/0"),
        ("POST", report, json!({"place": "hall", "lat": 1}), "400 unknown_field /lat"),
    ] {
        assert_eq!(admin.refusal(method, path, body.clone()), refusal, "{body}");
    }
}

#[test]
fn a_filter_error_gives_its_position() {
    let Venue { admin, server: _server, .. } = Venue::open();
    let detail = |path, body| admin.try_call("POST", path, &body).unwrap().body["detail"].as_str().unwrap().to_owned();
    assert!(detail("/query", json!({"filter": "year > > 3"})).ends_with("at position 8"));
    let policy = json!({"topics": ["t"], "audience": {"where": "me.a = 1 OR me.places = 'hall'"}});
    assert!(detail("/publications", policy).ends_with("at position 13"));
}

#[test]
fn a_body_that_is_no_json_object_is_refused() {
    let Venue { admin, server: _server, .. } = Venue::open();
    let deep = format!("{{\"attrs\": {{\"a\": {}{}}}}}", "[".repeat(63), "]".repeat(63));
    for (body, refusal) in [
        (b"{".as_slice(), "400 invalid_json"),
        (b"{} {}", "400 invalid_json"),
        (b"[]", "400 invalid_json"),
        (b"null", "400 invalid_json"),
        (b"{\"name\": \"\xff\"}", "400 invalid_json"),
        (br#"{"name": "\ud800"}"#, "400 invalid_json"),
        (br#"{"attrs": {"n": 1e999}}"#, "400 invalid_json"),
        (br#"{"name": "a", "name": "b"}"#, "400 invalid_field /name"),
        (deep.as_bytes(), "400 over_limit"),
    ] {
        let answer = admin.send("PUT", "/places/p", body).unwrap().answer().unwrap();
        assert_eq!(answer.refusal(), refusal, "{}", body.escape_ascii());
        assert_eq!(answer.header("content-type"), Some("application/problem+json"));
    }
}

#[test]
fn a_wrong_path_or_parameter_gets_a_problem_too() {
    let Venue { admin, server: _server, .. } = Venue::open();
    for (method, path, refusal) in [
        ("GET", "/nothing", "404 not_found"),
        ("PATCH", "/places/hall", "405 method_not_allowed"),
        ("GET", "/places/%FF", "400 invalid_field"),
        ("GET", &format!("/places/{}", "x".repeat(257)), "400 invalid_field"),
        ("GET", "/users/me", "400 invalid_field"),
        ("GET", "/places?limit=0", "400 invalid_field /limit"),
        ("GET", "/places?cursor=x", "400 invalid_field /cursor"),
        ("GET", "/users/ann/inbox?afer=1", "400 unknown_field /afer"),
        ("GET", "/users/ann/inbox?after=-1", "400 invalid_field /after"),
        ("GET", "/users/ann/inbox?wait_s=NaN", "400 invalid_field /wait_s"),
        ("GET", "/users/ann/inbox?limit=1001", "400 invalid_field /limit"),
        ("GET", "/socket", "400 invalid_field"),
    ] {
        assert_eq!(admin.refusal(method, path, Value::Null), refusal, "{path}");
    }
}

#[test]
fn the_largest_numbers_break_nothing() {
    let venue = Venue::open();
    let most = u64::MAX;
    venue.admin.call(
        "PUT",
        "",
        json!({"presence_ttl_s": 1e308, "inbox_retention_s": 1e308, "member_rate_per_s": 1e308}),
    );
    venue.broadcast("p");
    venue.ann.call("POST", "/users/me/location", json!({"place": "hall", "after": most, "at": "0000-01-01T00:00:00Z"}));
    venue.ann.call("POST", "/users/me/inbox/read", json!({"seq": most}));
    assert_eq!(venue.ann.get(&format!("/users/me/inbox?after={most}"))["notifications"], json!([]));
    assert_eq!(venue.ann.get("/users/me/inbox?wait_s=1e300")["read_seq"], 1);
    assert_eq!(venue.metric("waypost_panics_total"), 0.0);
}
