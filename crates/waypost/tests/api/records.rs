//! What a record looks like once it is saved.

use serde_json::{Value, json};

use crate::venue::Venue;

#[test]
fn every_field_comes_back_and_survives_a_restart() {
    let mut venue = Venue::open();
    let later = "2100-01-02T03:04:05.5Z";
    let line = json!({"type": "LineString", "coordinates": [[20.5, 10.25], [20.75, 10.5]]});
    let schedule =
        json!({"timezone": "Asia/Kolkata", "windows": [{"days": ["mon", "sun"], "from": "22:00", "to": "06:30"}]});
    let records = [
        (
            "/places/a%2Fb",
            json!({"name": "A", "kind": "gallery", "parent": "hall", "aliases": ["qr"], "attrs": {"floor": 2}, "audience": {"users": ["ann"], "groups": []}}),
        ),
        ("/entities/artists/Ada%20Marsh", json!({"attrs": {"born": 1851, "height_m": 1.7}})),
        (
            "/users/bob",
            json!({"name": "Bob", "role": "staff", "groups": ["g"], "attrs": {"a": [1]}, "timezone": "Europe/Berlin", "presence_ttl_s": 0.5}),
        ),
        (
            "/users/ann/shares/s",
            json!({"public": true, "groups": ["g"], "users": ["x"], "only_in": ["hall"], "expires_at": later}),
        ),
        (
            "/users/ann/subscriptions/c",
            json!({"type": "content", "topic": ["a/+", "b/#"], "filter": "n > 1", "expires_at": later,
            "select": {"as": "values", "of": "artists", "among": [true, 2, "x"], "min": 1, "max": 9, "top": 2}}),
        ),
        (
            "/users/ann/subscriptions/p",
            json!({"type": "presence", "at": {"places": ["hall"]}, "who": {"users": ["bob"]}, "on": ["exit"]}),
        ),
        (
            "/users/ann/subscriptions/o",
            json!({"type": "occupancy", "at": {"kind": "gallery"}, "who": {"group": "g"}, "at_least": 3, "on": ["reached"]}),
        ),
        (
            "/publications/p",
            json!({"topics": ["b", "a"], "title": "T", "text": "\u{0}\"\n", "attrs": {"n": 1}, "places": ["hall"], "anonymous": true, "track": false,
            "audience": {"groups": ["g"], "where": "me.age >= 18"}, "starts_at": "2001-01-01T00:00:00Z", "expires_at": later}),
        ),
        (
            "/places/yard",
            json!({"geometry": line, "radius_m": 7.5, "level": -1, "exclusive": true, "exit_margin_m": 5, "settle_s": 30, "expires_at": later}),
        ),
        (
            "/publications/q",
            json!({"topics": ["t"], "area": {"geometry": line, "radius_m": 9}, "when": "context.a = 1", "schedule": schedule, "repeat": "once"}),
        ),
        (
            "/users/ann/subscriptions/d",
            json!({"type": "presence", "on": ["dwell", "cross"], "dwell_s": 60, "when": "context.a = 1", "schedule": schedule}),
        ),
        (
            "/users/ann/subscriptions/f",
            json!({"type": "content", "from": {"geometry": line, "radius_m": 9}, "repeat": {"after_s": 5}}),
        ),
        ("/users/ann/subscriptions/n", json!({"type": "proximity", "who": {"group": "g"}, "within_m": 50})),
        (
            "/subscriptions/alerts",
            json!({"type": "content", "within_m": 100, "for": {"group": "g"}, "max_per": {"count": 2, "window_s": 60}}),
        ),
    ];
    let mut saved = Vec::new();
    for (path, record) in &records {
        let [first, again] = [(); 2].map(|()| venue.admin.try_call("PUT", path, record).unwrap());
        assert_eq!((first.status, again.status, &first.body), (201, 200, &again.body), "{path}");
        for (field, value) in record.as_object().unwrap() {
            assert_eq!(&first.body[field], value, "{path} {field}");
        }
        saved.push(first.body);
    }
    venue.restart();
    for ((path, record), mut saved) in records.iter().zip(saved).rev() {
        if record["max_per"].is_object() {
            saved["dropped"] = 0.into();
        }
        assert_eq!(venue.admin.get(path), saved);
        assert_eq!(venue.admin.try_call("DELETE", path, &Value::Null).unwrap().status, 204);
        assert_eq!(venue.admin.status_of(path), 404, "{path}");
    }
}

#[test]
fn a_space_has_its_defaults_and_shares_nothing() {
    let mut venue = Venue::open();
    let other = venue.admin.below("/v1/spaces/other");
    let made = other.try_call("PUT", "", &json!({"timezone": null})).unwrap();
    let defaults = json!({"id": "other", "timezone": "UTC", "max_accuracy_m": 500, "presence_ttl_s": 43200,
        "inbox_retention_s": 604_800, "guests": false, "public_posts": "open", "visit_retention_s": 7_776_000, "guests_per_minute": 300, "guest_idle_s": 2_592_000,
        "member_rate_per_s": 50, "topic_rules": [], "templates": {}});
    assert_eq!((made.status, made.body), (201, defaults));
    assert_eq!(other.status_of("/places/hall"), 404);

    other.call("PUT", "/places/old", json!({}));
    other.call("DELETE", "", Value::Null);
    assert_eq!(other.status_of(""), 404);
    other.call("PUT", "", json!({"presence_ttl_s": 7}));
    venue.restart();
    let other = venue.admin.below("/v1/spaces/other");
    assert_eq!((&other.get("")["presence_ttl_s"], other.status_of("/places/old")), (&json!(7), 404));
}

#[test]
fn of_many_who_create_one_space_one_does() {
    let venue = Venue::open();
    let sent: Vec<_> = (0..16).map(|_| venue.admin.below("/v1/spaces/s").send("PUT", "", b"{}").unwrap()).collect();
    let mut statuses: Vec<u16> = sent.into_iter().map(|sent| sent.answer().unwrap().status).collect();
    statuses.sort_unstable();
    assert_eq!(statuses, [[200; 15].as_slice(), &[201]].concat());
}

#[test]
fn ids_are_composed_and_times_are_shown_in_utc() {
    let Venue { admin, server: _server, .. } = Venue::open();
    admin.call("PUT", "/places/cafe%CC%81", json!({}));
    let note = json!({"topics": ["t"], "places": ["cafe\u{301}", "café"], "expires_at": "2100-01-01T02:00:00+02:00"});
    let saved = admin.call("PUT", "/publications/p", note);
    assert_eq!((&saved["places"], &saved["expires_at"]), (&json!(["café"]), &json!("2100-01-01T00:00:00Z")));
}

#[test]
fn a_summary_shows_what_is_known_of_each_value() {
    let Venue { admin, server: _server, .. } = Venue::open();
    admin.call("PUT", "/entities/of/Ine%CC%82s", json!({"attrs": {"born": 1868}}));
    admin.call("PUT", "/entities/of/1900", json!({"attrs": {"leap": false}}));
    admin.call("PUT", "/publications/p", json!({"topics": ["t"], "attrs": {"of": ["Ine\u{302}s", 1900.0, 2.5]}}));
    let values = json!([
        {"value": 2.5, "count": 1},
        {"value": 1900, "count": 1, "entity": {"leap": false}},
        {"value": "Inês", "count": 1, "entity": {"born": 1868}},
    ]);
    assert_eq!(
        admin.call("POST", "/query", json!({"select": {"as": "values", "of": "of"}})),
        json!({"values": values})
    );
}

#[test]
fn one_bad_report_spoils_no_other_in_its_batch() {
    let Venue { admin, server: _server, .. } = Venue::open();
    let reports = json!([
        {"user": "ann", "place": "hall"},
        {"user": "ann", "place": "attic"},
        {"user": "ann", "plaice": "hall"},
        {"place": "hall"},
        7,
        {"user": "nobody", "gone": true},
        {"user": "ann", "gone": true, "at": "2001-01-01T00:00:00Z"},
    ]);
    let results = admin.call("POST", "/locations", json!({"reports": reports}));
    let outcomes = results["results"].as_array().unwrap().iter();
    let outcomes: Vec<_> =
        outcomes.map(|each| each["status"].as_str().or(each["error"]["pointer"].as_str()).unwrap()).collect();
    let pointers = ["/reports/1/place", "/reports/2/plaice", "/reports/3/user", "/reports/4", "/reports/5"];
    assert_eq!(outcomes, [["applied"].as_slice(), &pointers, &["applied"]].concat());
    assert_eq!(admin.get("/users/ann/location")["places"], json!(["hall"]));
}

#[test]
fn the_last_day_of_9999_is_the_latest_time() {
    let never = json!({"topics": ["t"], "expires_at": "9999-12-31T23:59:59Z"});
    assert_eq!(Venue::open().ann.call("POST", "/publications", never)["expires_at"], "9999-12-30T22:00:00.999999Z");
}
