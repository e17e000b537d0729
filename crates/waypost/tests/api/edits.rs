//! PATCH, ETags and preconditions.

use std::thread;

use serde_json::{Value, json};

use crate::{
    support::{Api, REACHING, Receiver, Socket},
    venue::Venue,
};

fn etag(api: &Api, method: &str, path: &str, body: Value) -> String {
    let answer = api.try_call(method, path, &body).unwrap();
    answer.header("etag").unwrap_or_else(|| panic!("{method} {path} gave {answer:?}")).to_owned()
}

#[test]
fn every_record_keeps_what_a_patch_leaves_out_and_refuses_a_stale_etag() {
    let (venue, receiver) = (Venue::open_with(&REACHING), Receiver::start());
    let group = venue.ann.call("POST", "/groups", json!({}));
    let (admin, point) = (&venue.admin, json!({"type": "Point", "coordinates": [2.123_456_789, 48.1]}));
    let (schedule, time) = (json!({"windows": [{"days": ["fri"], "from": "09:00"}]}), "2099-01-01T00:00:00.123456Z");
    let group_path = format!("/groups/{}", group["id"].as_str().unwrap());
    let records = [
        (
            "",
            json!({"topic_rules": [{"topic": "art/#", "open": true}], "member_rate_per_s": 0}),
            json!({"guests": true}),
        ),
        ("/jwt", json!({"issuer": "i", "audience": "a", "secret": "s".repeat(32)}), json!({"audience": "b"})),
        ("/users/van", json!({"groups": ["vans"], "attrs": {"a": [null]}, "role": "staff"}), json!({"name": "Van"})),
        ("/users/ann/context", json!({"mood": "calm"}), json!({"budget": 5})),
        ("/users/ann/shares/s", json!({"users": ["bob"]}), json!({"users": ["cat"]})),
        (
            "/users/ann/channels/c",
            receiver.webhook("/c", json!({"batch": 5, "schedule": schedule})),
            json!({"default": true}),
        ),
        (
            "/users/ann/subscriptions/s",
            json!({"type": "presence", "at": {"places": ["hall"]}, "max_per": {"count": 1, "window_s": 9}, "channels": ["c"]}),
            json!({"dwell_s": 5}),
        ),
        ("/subscriptions/s", json!({"for": {"group": "g"}, "from": {"kind": "k"}}), json!({"topic": "news"})),
        (
            "/places/yard",
            json!({"parent": "hall", "geometry": point, "radius_m": 5, "expires_at": time}),
            json!({"name": "Y"}),
        ),
        ("/users/ann/addresses/a", json!({"place": "hall"}), json!({"name": "Home"})),
        ("/entities/artists/Mae", json!({"attrs": {"born": 1}}), json!({"attrs": {"born": 2}})),
        (
            "/publications/p",
            json!({"topics": ["news"], "priority": "high", "area": {"geometry": point, "radius_m": 5}, "audience": {"users": []},
                "when": "me.a = 1", "schedule": schedule, "repeat": "once", "track": false, "comments": true}),
            json!({"expires_at": time}),
        ),
        (&group_path, json!({"name": "Us"}), json!({"name": "We"})),
    ];
    for (path, record, patch) in records {
        let first = etag(admin, "PUT", path, record.clone());
        let mut expected = admin.get(path);
        assert_eq!(etag(admin, "GET", path, Value::Null), first, "{path}");

        let guarded = admin.with_header("If-Match", &format!("\"other\", {first}"));
        let second = etag(&guarded, "PATCH", path, patch.clone());
        expected.as_object_mut().unwrap().extend(patch.as_object().unwrap().clone());
        for (method, body) in [("PATCH", patch), ("PUT", record.clone()), ("DELETE", Value::Null)] {
            assert_eq!(guarded.refusal(method, path, body), "412 precondition_failed", "{method} {path}");
        }
        assert_eq!(admin.with_header("If-None-Match", "*").refusal("PUT", path, record), "412 precondition_failed");
        assert_eq!((admin.get(path), etag(admin, "GET", path, Value::Null)), (expected, second), "{path}");
    }
}

#[test]
fn a_patch_or_a_precondition_that_can_not_apply_is_refused() {
    let venue = Venue::open_with(&["--max-body-bytes", "2000"]);
    let (admin, any) = (&venue.admin, venue.admin.with_header("If-Match", "*"));
    assert_eq!(admin.refusal("PATCH", "/places/attic", json!({})), "404 not_found");
    assert_eq!(any.refusal("PUT", "/places/attic", json!({})), "412 precondition_failed");
    any.below("/v1/spaces/zoo").try_call("PUT", "", &json!({})).filter(|answer| answer.status >= 400).unwrap();
    assert_eq!(admin.below("").list("/v1/spaces").len(), 1);
    admin.with_header("If-None-Match", "*").call("PUT", "/places/attic", json!({}));
    assert_eq!(admin.with_header("If-Match", "bare").refusal("PUT", "/places/hall", json!({})), "400 invalid_field");
    assert_eq!(admin.refusal("PATCH", "/places/hall", json!({"audiance": null})), "400 unknown_field /audiance");
    assert_eq!(admin.refusal("PATCH", "/places/hall", json!([])), "400 invalid_json");
    admin.call("PATCH", "/users/ann", json!({"attrs": {"a": "x".repeat(1200)}}));
    assert_eq!(admin.refusal("PATCH", "/users/ann", json!({"attrs": {"b": "x".repeat(1200)}})), "413 too_large");
}

#[test]
fn racing_patches_all_count_and_one_of_those_with_the_same_etag_wins() {
    let venue = Venue::open();
    let services = Vec::from_iter((0..8).map(|number| venue.user(&format!("s{number}"), json!({"role": "service"}))));
    let race = |call: &(dyn Fn(usize, &Api) -> u16 + Sync)| {
        let mut statuses = thread::scope(|scope| {
            let racers = Vec::from_iter(services.iter().enumerate().map(|(n, api)| scope.spawn(move || call(n, api))));
            Vec::from_iter(racers.into_iter().map(|racer| racer.join().unwrap()))
        });
        statuses.sort_unstable();
        statuses
    };
    let patch =
        |api: &Api, key: String| api.try_call("PATCH", "/users/ann", &json!({"attrs": {key: 1}})).unwrap().status;
    assert_eq!(race(&|n, api| (0..5).map(|round| patch(api, format!("{n}-{round}"))).max().unwrap()), [200; 8]);
    assert_eq!(venue.admin.get("/users/ann")["attrs"].as_object().unwrap().len(), 40);

    let tag = etag(&venue.admin, "GET", "/users/ann", Value::Null);
    let statuses = race(&|n, api| patch(&api.with_header("If-Match", &tag), n.to_string()));
    assert_eq!(statuses, [200, 412, 412, 412, 412, 412, 412, 412]);
}

#[test]
fn an_audience_and_a_share_are_replaced_whole() {
    let Venue { admin, ann, server: _server, .. } = Venue::open();
    let (wide, narrow) = (json!({"users": ["ann"], "groups": ["class"]}), json!({"users": ["ann"]}));
    admin.call("PUT", "/publications/p", json!({"topics": ["t"], "audience": wide}));
    admin.call("PUT", "/places/p", json!({"audience": wide}));
    for path in ["/publications/p", "/places/p"] {
        assert_eq!(admin.call("PATCH", path, json!({"audience": narrow}))["audience"], narrow);
    }
    ann.call("PUT", "/users/me/shares/s", json!({"public": true, "groups": ["class"]}));
    let share = ann.call("PATCH", "/users/me/shares/s", json!({"users": ["bob"]}));
    assert_eq!([&share["public"], &share["groups"], &share["users"]], [&json!(false), &Value::Null, &json!(["bob"])]);
}

#[test]
fn hidden_places_survive_a_patch_and_no_etag_tells_of_what_is_hidden() {
    let venue = Venue::open();
    let (admin, ann, bob) = (&venue.admin, &venue.ann, venue.user("bob", json!({})));
    admin.call("PUT", "/places/vault", json!({}));
    let note = ann.call("POST", "/publications", json!({"topics": ["t"], "places": ["hall", "vault"]}));
    let path = format!("/publications/{}", note["id"].as_str().unwrap());
    ann.call("PUT", "/users/me/subscriptions/s", json!({"type": "presence", "at": {"places": ["vault"]}}));
    admin.call("PATCH", "/places/vault", json!({"audience": {"users": []}}));

    assert_eq!(ann.call("PATCH", &path, json!({"title": "Hi"}))["places"], json!(["hall"]));
    assert_eq!(admin.get(&path)["places"], json!(["hall", "vault"]));
    ann.call("PATCH", "/users/me/subscriptions/s", json!({"on": ["exit"]}));
    assert_eq!(ann.refusal("PATCH", &path, json!({"places": ["hall", "vault"]})), "400 unknown_place /places/1");

    let before = etag(&bob, "GET", &path, Value::Null);
    admin.call("PATCH", &path, json!({"places": ["hall"], "audience": {"users": ["bob"]}, "when": "me.a = 1"}));
    assert_eq!(etag(&bob, "GET", &path, Value::Null), before);
    assert_eq!(bob.refusal("PATCH", &path, json!({})), "403 forbidden");
    let blind = bob.with_header("If-None-Match", "*");
    assert_eq!(
        ["vault", "nowhere"].map(|id| blind.refusal("PUT", &format!("/places/{id}"), json!({}))),
        ["403 forbidden"; 2]
    );
}

#[test]
fn a_channel_keeps_its_secrets_but_never_sends_them_to_another_server() {
    let (venue, receiver) = (Venue::open_with(&REACHING), Receiver::start());
    let (ann, path) = (&venue.ann, "/users/me/channels/c");
    let token = "tk_secret";
    ann.call("PUT", path, json!({"type": "ntfy", "url": receiver.url, "topic": "unguessable", "token": token}));
    assert!(!ann.call("PATCH", path, json!({"default": true})).to_string().contains(token));
    let elsewhere = format!("{}/elsewhere", receiver.url);
    assert_eq!(ann.refusal("PATCH", path, json!({"url": elsewhere})), "400 invalid_field /topic");

    ann.call("POST", &format!("{path}/test"), json!({}));
    let sent = receiver.tries("/").remove(0);
    assert_eq!(
        (&sent.body["topic"], &sent.headers["authorization"]),
        (&json!("unguessable"), &format!("Bearer {token}"))
    );
}

#[test]
fn a_socket_patches_in_the_order_of_its_frames() {
    let venue = Venue::open();
    let mut socket = Socket::open(&venue.server, Some(&venue.anns_token)).unwrap();
    let subscribe =
        |patch: bool, body: Value| json!({"op": "subscribe", "subscription": "s", "patch": patch, "body": body});
    socket.send([
        subscribe(false, json!({"type": "content", "topic": "a"})),
        subscribe(true, json!({"repeat": "once"})),
        subscribe(false, json!({"type": "content", "topic": "b"})),
    ]);
    let [first, patched, last] = [(); 3].map(|()| socket.next());
    assert_eq!([&patched["body"]["topic"], &patched["body"]["repeat"]], ["a", "once"]);
    let unsubscribe = |reply: &Value| json!({"op": "unsubscribe", "subscription": "s", "if_match": reply["etag"]});
    assert_eq!([&first, &last].map(|reply| socket.call(unsubscribe(reply))["status"].clone()), [412, 204]);
}
