use std::{
    io::{BufReader, Write},
    net::TcpStream,
};

use serde_json::{Value, json};

use crate::{
    support::Socket,
    support::{ADMIN_TOKEN, Sent},
    venue::Venue,
};

#[test]
fn a_body_over_its_limit_is_refused_whether_or_not_it_says_so() {
    let venue = Venue::open_with(&["--max-body-bytes", "100", "--max-place-bytes", "200"]);
    let name = json!({"name": "x".repeat(150)});
    assert_eq!(venue.admin.refusal("PUT", "/users/bob", name.clone()), "413 too_large");
    venue.admin.call("PUT", "/places/p", name);

    // Neither body is ever finished.
    let chunked = format!("Transfer-Encoding: chunked\r\n\r\n65\r\n{}\r\n", " ".repeat(101));
    for rest in ["Content-Length: 900000000\r\n\r\n", &chunked] {
        let mut stream = TcpStream::connect(venue.server.address()).unwrap();
        let head =
            format!("PUT /v1/spaces/default/users/bob HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {ADMIN_TOKEN}");
        stream.write_all(format!("{head}\r\n{rest}").as_bytes()).unwrap();
        assert_eq!(Sent(BufReader::new(stream)).head().unwrap().status, 413);
    }
}

#[test]
fn each_limit_is_a_setting_and_its_refusal_names_it() {
    let flags = "--max-batch-reports 1 --max-topics 1 --max-filter-bytes 9 --member-subscriptions 1 \
                 --member-live-publications 1 --member-places 1 --member-shares 1 --member-tokens 1 \
                 --member-vertices 1 --member-within-m 1 --max-context-bytes 9";
    let venue = Venue::open_with(&flags.split(' ').collect::<Vec<_>>());
    let (admin, ann, note) = (&venue.admin, &venue.ann, json!({"topics": ["t"]}));
    let line = json!({"geometry": {"type": "LineString", "coordinates": [[1, 2], [3, 4]]}, "radius_m": 5});
    ann.call("POST", "/publications", note.clone());
    ann.call("POST", "/places", json!({}));
    ann.call("PUT", "/users/me/shares/first", json!({}));
    for (api, method, path, body, status, named) in [
        (admin, "POST", "/locations", json!({"reports": [{}, {}]}), 413, "1 reports"),
        (admin, "POST", "/publications", json!({"topics": ["a", "b"]}), 400, "1 topics"),
        (admin, "POST", "/query", json!({"topic": ["a", "b"]}), 400, "1 topics"),
        (admin, "POST", "/query", json!({"filter": "year > 1900"}), 400, "9 bytes"),
        (ann, "PUT", "/users/me/subscriptions/more", json!({"type": "content"}), 429, "1 subscriptions"),
        (ann, "POST", "/publications", note, 429, "1 live publications"),
        (ann, "POST", "/places", json!({}), 429, "1 places"),
        (ann, "PUT", "/users/me/shares/more", json!({}), 429, "1 shares"),
        (ann, "POST", "/users/me/tokens", json!({}), 429, "1 tokens"),
        (ann, "PUT", "/users/me/subscriptions/all", json!({"type": "content", "from": line}), 400, "1 vertices"),
        (ann, "PUT", "/users/me/subscriptions/all", json!({"type": "content", "within_m": 2}), 400, "1 metres"),
        (ann, "PUT", "/users/me/context", json!({"budget": 10}), 400, "9 bytes"),
    ] {
        let answer = api.try_call(method, path, &body).unwrap();
        assert!(answer.status == status && answer.body["detail"].as_str().unwrap().contains(named), "{answer:?}");
    }
}

#[test]
fn a_member_over_their_rate_is_refused_and_no_one_else_is() {
    let venue = Venue::open();
    let (bob, staff) = (venue.user("bob", json!({})), venue.user("curator", json!({"role": "staff"})));
    // One call, and the next in eleven days.
    venue.admin.call("PUT", "", json!({"member_rate_per_s": 0.000_001}));
    let mut socket = Socket::open(&venue.server, Some(&venue.anns_token)).unwrap();
    let refused = venue.ann.try_call("GET", "/users/me", &Value::Null).unwrap();
    assert_eq!((refused.refusal().as_str(), refused.header("retry-after")), ("429 rate_limited", Some("1")));
    assert_eq!(socket.call(json!({"op": "query"}))["status"], 429);
    assert_eq!([&bob, &staff, &staff].map(|api| api.status_of("/users/me")), [200; 3]);
}

#[test]
fn sockets_streams_and_long_polls_share_a_members_quota() {
    let venue = Venue::open_with(&["--member-streams", "2"]);
    let socket = Socket::open(&venue.server, Some(&venue.anns_token)).unwrap();
    let _stream = venue.ann.send("GET", "/users/me/stream", b"").unwrap();
    venue.wait_for_streams(2);
    for path in ["/users/me/stream", "/users/me/inbox?wait_s=1"] {
        assert_eq!(venue.ann.refusal("GET", path, Value::Null), "429 quota_exceeded");
    }
    assert_eq!(Socket::open(&venue.server, Some(&venue.anns_token)).err(), Some(429));
    assert_eq!(venue.ann.status_of("/users/me/inbox"), 200);

    drop(socket);
    venue.wait_for_streams(1);
    assert!(Socket::open(&venue.server, Some(&venue.anns_token)).is_ok());
}

#[test]
fn a_member_who_has_had_their_share_of_the_processor_can_still_hide() {
    let venue = Venue::open_with(&["--member-work-ms-per-s", "1"]);
    let (admin, ann) = (&venue.admin, &venue.ann);
    admin.call("PUT", "", json!({"member_rate_per_s": 1e9}));
    ann.call("PUT", "/users/me/shares/all", json!({"public": true}));
    let report = json!({"lat": 1, "lon": 2});
    for (path, body) in [("/query", json!({})), ("/users/me/location", report.clone())] {
        let mut answers = (0..20_000).map(|_| ann.try_call("POST", path, &body).unwrap());
        assert_eq!(answers.find(|answer| answer.status != 200).unwrap().refusal(), "429 rate_limited");
    }
    let mut shares = (0..20_000).map(|_| ann.try_call("PUT", "/users/me/shares/none", &json!({})).unwrap());
    let refused = shares.find(|answer| answer.status >= 300).unwrap();
    let wait = format!("try again in {} s", refused.header("retry-after").unwrap());
    assert!(refused.status == 429 && refused.body["detail"].as_str().unwrap().ends_with(&wait), "{refused:?}");
    let mut from_phone = (0..20_000).map(|_| ann.try_call("GET", "/phones/osmand?lat=1&lon=2", &Value::Null).unwrap());
    assert_eq!(from_phone.find(|answer| answer.status != 200).unwrap().refusal(), "503 unavailable");
    ann.call("DELETE", "/users/me/shares/all", Value::Null);
    ann.call("POST", "/users/me/location", json!({"gone": true}));
    admin.call("POST", "/users/ann/location", report.clone());
    admin.call("PUT", "", json!({"member_rate_per_s": 0}));
    ann.call("POST", "/users/me/location", report);
}
