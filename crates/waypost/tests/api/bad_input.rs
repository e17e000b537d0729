use std::{
    io::{BufReader, Write},
    net::TcpStream,
};

use serde_json::{Value, json};

use crate::{
    support::Sent,
    venue::{Venue, circle},
};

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
fn a_wrong_shape_schedule_or_scope_is_named() {
    let Venue { admin, server: _server, .. } = Venue::open();
    let (place, note, watch) = ("/places/p", "/publications/p", "/users/ann/subscriptions/s");
    let point = json!({"type": "Point", "coordinates": [20, 10]});
    let swapped = json!({"type": "LineString", "coordinates": [[35, 10], [35, 139]]});
    let window = |window: Value| json!({"type": "content", "schedule": {"windows": [window]}});
    for (path, body, refusal) in [
        (place, json!({"geometry": point}), "invalid_shape /radius_m"),
        (place, json!({"radius_m": 5}), "invalid_field /radius_m"),
        (place, json!({"geometry": swapped, "radius_m": 5}), "invalid_shape /geometry/coordinates/1"),
        (place, json!({"settle_s": -1}), "invalid_field /settle_s"),
        (note, json!({"topics": ["t"], "area": {"geometry": point}}), "invalid_shape /area/radius_m"),
        (note, json!({"topics": ["t"], "places": ["hall"], "area": circle(0.0, 5.0)}), "invalid_field /area"),
        (note, json!({"topics": ["t"], "when": "visit.nr = 1"}), "invalid_filter /when"),
        (note, json!({"topics": ["t"], "audience": {"where": "context.a = 1"}}), "invalid_filter /audience/where"),
        (note, json!({"topics": ["t"], "repeat": "twice"}), "invalid_field /repeat"),
        (note, json!({"topics": ["t"], "repeat": {"after_s": -1}}), "invalid_field /repeat"),
        (note, json!({"topics": ["t"], "schedule": {"windows": []}}), "invalid_field /schedule/windows"),
        (watch, json!({}), "invalid_field /type"),
        (watch, window(json!({"from": "24:00"})), "invalid_field /schedule/windows/0/from"),
        (watch, window(json!({"to": "9:30"})), "invalid_field /schedule/windows/0/to"),
        (watch, window(json!({"days": ["friday"]})), "invalid_field /schedule/windows/0/days/0"),
        (watch, json!({"type": "content", "max_per": {"count": 0, "window_s": 1}}), "invalid_field /max_per/count"),
        (watch, json!({"type": "content", "from": {}}), "invalid_field /from"),
        (watch, json!({"type": "content", "from": {"places": ["attic"]}}), "unknown_place /from/places/0"),
        (watch, json!({"type": "content", "from": {"kind": "k"}, "within_m": 1}), "invalid_field /within_m"),
        (watch, json!({"type": "content", "from": {"kind": "k"}, "select": {"as": "count"}}), "invalid_field /select"),
        (watch, json!({"type": "content", "within_m": 50_001}), "over_limit /within_m"),
        (watch, json!({"type": "content", "for": {"group": "g"}}), "unknown_field /for"),
        (watch, json!({"type": "presence", "on": ["dwell"]}), "invalid_field /dwell_s"),
        (watch, json!({"type": "proximity"}), "invalid_field /within_m"),
        ("/subscriptions/s", json!({"type": "presence"}), "invalid_field /type"),
    ] {
        assert_eq!(admin.refusal("PUT", path, body.clone()), format!("400 {refusal}"), "{body}");
        assert_eq!(admin.status_of(path), 404, "{body}");
    }
}

#[test]
fn a_wrong_report_is_named_and_moves_no_one() {
    let Venue { ann, server: _server, .. } = Venue::open();
    for (body, refusal) in [
        (json!({}), "invalid_field /place"),
        (json!({"lat": 10}), "invalid_field /lon"),
        (json!({"lat": 139, "lon": 35}), "invalid_field /lat"),
        (json!({"lat": 10, "lon": 181}), "invalid_field /lon"),
        (json!({"lat": 0, "lon": 0}), "invalid_field /lat"),
        (json!({"lat": 10, "lon": 20, "gone": true}), "invalid_field /place"),
        (json!({"lat": 10, "lon": 20, "accuracy_m": -1}), "invalid_field /accuracy_m"),
        (json!({"place": "hall", "level": 1}), "unknown_field /level"),
        (json!({"place": "hall", "context": {"a": "x".repeat(16 << 10)}}), "over_limit /context"),
    ] {
        assert_eq!(ann.refusal("POST", "/users/me/location", body), format!("400 {refusal}"));
    }
    assert_eq!(ann.status_of("/users/me/location"), 404);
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
        ("POST", "/places/hall", "405 method_not_allowed"),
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
    let far = 1e308;
    venue.admin.call("PUT", "", json!({"max_accuracy_m": far, "member_rate_per_s": 0}));
    let service = venue.user("hub", json!({"role": "service"}));
    let mut place = circle(0.0, far);
    (place["exit_margin_m"], place["settle_s"], place["level"]) = (far.into(), far.into(), (-far).into());
    service.call("PUT", "/places/all", place);
    service.call(
        "PUT",
        "/publications/all",
        json!({"topics": ["t"], "area": circle(0.0, far), "repeat": {"after_s": far}}),
    );
    for (id, subscription) in [
        ("a", json!({"type": "content", "within_m": far, "max_per": {"count": 1, "window_s": far}})),
        ("b", json!({"type": "proximity", "within_m": far})),
        ("c", json!({"type": "presence", "on": ["dwell", "cross"], "dwell_s": far})),
    ] {
        service.call("PUT", &format!("/users/me/subscriptions/{id}"), subscription);
    }
    for (user, lat) in [("ann", 90), ("hub", -90), ("ann", -90)] {
        let fix = json!({"lat": lat, "lon": 180, "accuracy_m": far, "level": -far});
        service.call("POST", &format!("/users/{user}/location"), fix);
    }
    service.call("PUT", "/places/dot", circle(0.0, 0.0));
    venue.ann.call("POST", "/users/me/inbox/read", json!({"seq": most}));
    assert_eq!(venue.ann.get(&format!("/users/me/inbox?after={most}"))["notifications"], json!([]));
    assert_eq!(venue.ann.get("/users/me/inbox?wait_s=1e300")["read_seq"], 2);
    assert_eq!(venue.metric("waypost_panics_total"), 0.0);
}

#[test]
fn a_refusal_that_comes_before_the_body_says_that_the_connection_ends() {
    let venue = Venue::open();
    for call in ["PUT /v1/spaces/default/users/bob", "POST /nothing", "PATCH /healthz"] {
        let mut stream = TcpStream::connect(venue.server.address()).unwrap();
        write!(stream, "{call} HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n\r\n").unwrap();
        assert_eq!(Sent(BufReader::new(stream)).head().unwrap().header("connection"), Some("close"), "{call}");
    }
}
