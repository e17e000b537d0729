//! How much one member may keep.

use serde_json::{Value, json};

use super::{
    MEMORY_BYTES,
    capped::{Capped, assert_refused, assert_taken, list_of, send},
};
use crate::support::{Api, Receiver, Server, Socket};

#[test]
fn a_member_keeps_as_many_records_as_their_quota_however_often_they_try() {
    let (capped, receiver) = (Capped::start(MEMORY_BYTES), Receiver::start());
    for (method, path, body, limit, what) in [
        ("POST", "/places", json!({}), 100, "places"),
        ("PUT", "/users/me/shares", json!({}), 100, "shares"),
        ("POST", "/users/me/tokens", json!({}), 100, "tokens"),
        ("PUT", "/users/me/channels", receiver.webhook("/hook", json!({})), 10, "channels"),
        ("POST", "/groups", json!({}), 50, "groups"),
    ] {
        for number in capped.ann.list(path).len()..2 * limit {
            let call = if method == "PUT" { format!("PUT {path}/{number}") } else { format!("POST {path}") };
            match send(&capped.ann, &call, body.to_string()) {
                answer if number < limit => assert_taken(&answer),
                answer => assert_refused(&answer.body, 429, &format!("{limit} {what}")),
            }
        }
        assert_eq!(capped.ann.list(path).len(), limit);
    }
    capped.assert_goes_on();
}

#[test]
fn calls_that_are_under_way_together_get_no_further() {
    let capped = Capped::start(MEMORY_BYTES);
    let publish = |_| json!({"op": "publish", "body": {"topics": ["t"]}});
    let subscribe =
        |number: usize| json!({"op": "subscribe", "subscription": number.to_string(), "body": {"type": "content"}});
    let quotas = [(publish as fn(usize) -> Value, 1000, "live publications"), (subscribe, 200, "subscriptions")];
    for (frame, limit, what) in quotas {
        let replies = capped.pipeline((0..2 * limit).map(frame));
        assert!(replies[..limit].iter().all(|reply| reply["status"] == 201), "{what}");
        replies[limit..].iter().for_each(|reply| assert_refused(&reply["error"], 429, &format!("{limit} {what}")));
    }
    capped.assert_goes_on();
}

#[test]
fn a_member_holds_16_streams() {
    let capped = Capped::start(MEMORY_BYTES);
    let open = || Socket::open(&capped.server, Some(&capped.anns_token));
    let mut sockets = Vec::from_iter((0..16).map(|_| open().unwrap()));
    for _ in 0..100 {
        assert_eq!(open().err(), Some(429));
        assert_refused(&send(&capped.ann, "GET /users/me/stream", "").body, 429, "16 ");
    }
    assert!(sockets.iter_mut().all(|socket| socket.call(json!({"op": "query"}))["status"] == 200));
    capped.assert_goes_on();
}

#[test]
fn a_members_records_take_16_mebibytes_however_small_their_json() {
    let mut capped = Capped::start(MEMORY_BYTES);
    let (limit, tiny_objects) = ("16777216 bytes of memory", list_of(r#"{"":0}"#, 300));
    let place = format!(r#"{{"attrs":{{"a":[{tiny_objects}]}}}}"#);
    let note = place.replacen('{', r#"{"topics":["t"],"#, 1);
    let answers = Vec::from_iter((0..80).map(|_| send(&capped.ann, "POST /publications", &note)));
    let kept = answers.iter().take_while(|answer| answer.status == 201).count();
    assert!((60..75).contains(&kept), "{kept}");
    answers[kept..].iter().for_each(|answer| assert_refused(&answer.body, 429, limit));
    assert_taken(&send(&capped.admin, "POST /publications", &note));
    capped.assert_goes_on();

    capped.server.restart();
    let ann = Api::new(&capped.server, &capped.anns_token);
    assert_refused(&send(&ann, "POST /places", &place).body, 429, limit);
    let path = |index: usize| format!("/publications/{}", answers[index].body["id"].as_str().unwrap());
    assert_taken(&send(&ann, &format!("PUT {}", path(0)), note.replace(":0", ":1")));
    assert_taken(&send(&ann, &format!("PUT {}", path(0)), r#"{"topics":["t"]}"#));
    let made = ann.call("POST", "/places", serde_json::from_str(&place).unwrap());
    assert_refused(&send(&ann, "POST /publications", &note).body, 429, limit);
    for path in [path(1), format!("/places/{}", made["id"].as_str().unwrap())] {
        ann.call("DELETE", &path, Value::Null);
        assert_taken(&send(&ann, "POST /publications", &note));
    }
}

#[test]
fn a_publications_copy_of_its_authors_shares_counts_as_memory() {
    let server = Server::start_with(&["--member-record-bytes", "32000"], &[]);
    let ann = Api::new(&server, &Api::admin(&server).enrol("ann", json!({})));
    let groups = Vec::from_iter((0..70).map(|number| format!("g{number}")));
    ann.call("PUT", "/users/me/shares/many", json!({"groups": groups}));
    assert_taken(&send(&ann, "POST /publications", r#"{"topics":["t"]}"#));
    assert_refused(&send(&ann, "POST /publications", r#"{"topics":["t"]}"#).body, 429, "32000 bytes of memory");
}
