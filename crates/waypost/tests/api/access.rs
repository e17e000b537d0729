//! Who may call what, and what an answer leaves out.

use serde_json::{Value, json};

use crate::{support::Api, venue::Venue};

#[test]
fn each_role_has_its_reach() {
    let venue = Venue::open();
    let roles = ["member", "staff", "service"].map(|role| venue.user(role, json!({"role": role})));
    for (method, path, body, statuses) in [
        ("GET", "", Value::Null, [200, 200, 200]),
        ("PUT", "", json!({"member_rate_per_s": 0}), [403, 403, 200]),
        ("DELETE", "", Value::Null, [403, 403, 403]),
        ("PUT", "/places/hall", json!({}), [403, 200, 200]),
        ("PUT", "/entities/a/b", json!({}), [403, 201, 200]),
        ("PUT", "/publications/p", json!({"topics": ["t"]}), [403, 201, 200]),
        ("GET", "/publications/p/report", Value::Null, [403, 200, 200]),
        ("GET", "/users", Value::Null, [403, 403, 200]),
        ("GET", "/users/me", Value::Null, [200, 200, 200]),
        ("GET", "/users/ann", Value::Null, [403, 403, 200]),
        ("GET", "/users/nobody", Value::Null, [403, 403, 404]),
        ("GET", "/users/ann/inbox", Value::Null, [403, 403, 200]),
        ("GET", "/users/nobody/stream", Value::Null, [403, 403, 404]),
        ("GET", "/users/ann/tokens", Value::Null, [403, 403, 200]),
        ("GET", "/users/ann/shares", Value::Null, [403, 403, 200]),
        ("GET", "/users/ann/subscriptions", Value::Null, [403, 403, 200]),
        ("GET", "/users/ann/subscriptions/all", Value::Null, [403, 403, 200]),
        ("POST", "/users/ann/tokens", json!({}), [403, 403, 201]),
        ("POST", "/users/ann/location", json!({"place": "hall"}), [403, 403, 200]),
        ("GET", "/users/ann/location", Value::Null, [404, 404, 200]),
        ("POST", "/locations", json!({"reports": []}), [403, 403, 200]),
    ] {
        let got = roles.each_ref().map(|api| api.try_call(method, path, &body).unwrap().status);
        assert_eq!(got, statuses, "{method} {path}");
    }
}

#[test]
fn a_token_opens_one_space_and_reveals_no_other() {
    let venue = Venue::open();
    venue.admin.below("/v1/spaces/other").call("PUT", "", json!({}));
    let service = venue.user("service", json!({"role": "service"}));
    for (method, path) in [("GET", ""), ("GET", "/other"), ("GET", "/missing"), ("PUT", "/other"), ("PUT", "/missing")]
    {
        assert_eq!(service.below("/v1/spaces").refusal(method, path, Value::Null), "401 unauthorized", "{path}");
    }
    let refused = Api::anonymous(&venue.server).try_call("GET", "", &Value::Null).unwrap();
    assert_eq!((refused.status, refused.header("www-authenticate")), (401, Some("Bearer")));
}

#[test]
fn a_hidden_user_looks_like_one_who_does_not_exist() {
    let venue = Venue::open();
    let bob = venue.user("bob", json!({}));
    bob.call("POST", "/users/me/location", json!({"place": "hall"}));
    let ask = |user| venue.ann.try_call("GET", &format!("/users/{user}/location"), &Value::Null).unwrap().body;
    assert_eq!(ask("bob"), ask("nobody"));
    assert_eq!(venue.ann.get("/places/hall/occupants"), json!({"count": 0, "items": []}));

    bob.call("PUT", "/users/me/shares/s", json!({"users": ["ann"]}));
    assert_eq!(ask("bob")["places"], json!(["hall"]));
    assert_eq!(venue.ann.get("/places/hall/occupants"), json!({"count": 1, "items": ["bob"]}));
}

#[test]
fn no_answer_names_an_unknown_place_an_audience_or_an_anonymous_author() {
    let venue = Venue::open();
    let staff = venue.user("curator", json!({"role": "staff"}));
    staff.call("PUT", "/places/vault", json!({"audience": {"users": []}}));
    staff.call("PUT", "/places/case", json!({"parent": "vault", "audience": {"users": ["ann", "confidant"]}}));
    let audience = json!({"users": ["ann", "confidant"]});
    let note = json!({"topics": ["t"], "places": ["vault", "case"], "audience": audience, "anonymous": true});
    staff.call("PUT", "/publications/p", note);
    // The item is rendered, and kept, for one who knows both places before Ann asks.
    assert_eq!(venue.admin.call("POST", "/query", json!({}))["items"][0]["places"], json!(["vault", "case"]));

    let ann = &venue.ann;
    let mut answers =
        vec![ann.call("POST", "/users/me/location", json!({"place": "case"})), ann.call("POST", "/query", json!({}))];
    answers.extend(
        ["/places", "/places/case", "/publications", "/publications/p", "/users/me/inbox", "/users/me/location"]
            .map(|path| ann.get(path)),
    );
    for answer in answers.iter().map(Value::to_string) {
        assert!(answer.contains("case"), "{answer}");
        assert!(!["vault", "confidant", "curator"].iter().any(|secret| answer.contains(secret)), "{answer}");
    }
}

#[test]
fn a_deleted_users_comments_and_receipts_are_gone_at_once() {
    let venue = Venue::open();
    let bob = venue.user("bob", json!({}));
    bob.call("PUT", "/users/me/subscriptions/all", json!({"type": "content"}));
    let note = venue.ann.call("POST", "/publications", json!({"topics": ["t"]}));
    let path = format!("/publications/{}", note["id"].as_str().unwrap());
    bob.call("POST", &format!("{path}/comments"), json!({"text": "mine"}));
    bob.call("POST", "/users/me/inbox/read", json!({"seq": 1}));
    let told = venue.ann.inbox("me").pop().unwrap();
    assert_eq!((&told["type"], &told["user"], &told["text"]), (&json!("comment"), &json!("bob"), &json!("mine")));
    assert_eq!(venue.ann.get(&format!("{path}/report")), json!({"notified": 2, "read": 1}));

    bob.call("DELETE", "/users/me", Value::Null);
    venue.admin.call("PUT", "/users/bob", json!({}));
    let told = venue.ann.inbox("me").pop().unwrap();
    assert_eq!((&told["withdrawn"], &told["user"], &told["text"]), (&json!(true), &Value::Null, &Value::Null));
    assert_eq!(venue.ann.get(&format!("{path}/comments"))["items"], json!([]));
    assert_eq!(venue.ann.get(&format!("{path}/report")), json!({"notified": 1, "read": 0}));
    assert_eq!((bob.status_of("/users/me"), venue.admin.inbox("bob")), (401, Vec::new()));
}
