//! The limits on one call.

use std::io::Write;

use serde_json::json;

use super::{
    MEMORY_BYTES,
    capped::{Capped, MIB, assert_refused, assert_taken, flat_jpeg, list_of, polygon, send},
};
use crate::support::{ADMIN_TOKEN, Api, Socket};

/// The body for the first size must be taken, and those for the others refused.
#[track_caller]
fn try_sizes(api: &Api, call: &str, sizes: [usize; 3], refusal: (u16, &str), body: impl Fn(usize) -> String) {
    assert_taken(&send(api, call, body(sizes[0])));
    for size in &sizes[1..] {
        assert_refused(&send(api, call, body(*size)).body, refusal.0, refusal.1);
    }
}

fn padded(json: &str, bytes: usize) -> String {
    json.to_owned() + &" ".repeat(bytes - json.len())
}

#[test]
fn a_body_may_have_as_many_bytes_as_its_limit() {
    let capped = Capped::start(MEMORY_BYTES);
    for (call, limit, body) in [
        ("PUT /publications/p", 2 * MIB, Some(r#"{"topics":["t"]}"#)),
        ("PUT /places/p", 16 * MIB, Some("{}")),
        ("POST /attachments", 25 * MIB, None),
        ("POST /imports/collection", 64 * MIB, None),
    ] {
        let named = format!("{limit} bytes");
        for declared in [limit + 1, 1 << 50] {
            assert_refused(&capped.declare(call, declared).body, 413, &named);
        }
        if let Some(body) = body {
            assert_taken(&send(&capped.admin, call, padded(body, limit)));
            let endless = format!("Transfer-Encoding: chunked\r\n\r\nFFFFFFFFFF\r\n{}", padded(body, limit + 1));
            assert_refused(&capped.begin(ADMIN_TOKEN, call, endless.as_bytes()).body, 413, &named);
        }
    }
    let mut socket = Socket::open(&capped.server, Some(&capped.anns_token)).unwrap();
    socket.0.send(padded(r#"{"op":"query"}"#, 2 * MIB).into()).unwrap();
    assert_eq!(socket.next()["status"], 200);
    for declared in [2 * MIB as u64 + 1, 1 << 50] {
        let mut socket = Socket::open(&capped.server, Some(&capped.anns_token)).unwrap();
        let masked_text_frame = [&[0x81, 0xFF][..], &declared.to_be_bytes(), &[0; 4]].concat();
        socket.0.get_mut().write_all(&masked_text_frame).unwrap();
        assert_eq!(socket.next(), json!({"closed": 1009}));
    }
    capped.assert_goes_on();
}

#[test]
fn a_frames_id_is_not_unfolded_for_a_stranger() {
    let capped = Capped::start(96 * MIB);
    let mut socket = Socket::open(&capped.server, None).unwrap();
    socket.0.send(format!(r#"{{"op":"auth","id":[{}]}}"#, list_of(r#"{"":0}"#, 290_000)).into()).unwrap();
    assert_refused(&socket.next()["error"], 400, "`id` must be a number");
    capped.assert_goes_on();
}

#[test]
fn an_image_with_too_many_pixels_is_refused_before_it_is_decoded() {
    let capped = Capped::start(MEMORY_BYTES);
    assert_eq!(send(&capped.ann, "POST /attachments", flat_jpeg(64, 48, &[])).body["width"], 64);
    for (width, height) in [(10_001, 10_000), (30_000, 30_000)] {
        for (caller, limit) in [(&capped.admin, "100000000 pixels"), (&capped.ann, "52000000 pixels")] {
            assert_refused(&send(caller, "POST /attachments", flat_jpeg(width, height, &[])).body, 400, limit);
        }
    }
    capped.assert_goes_on();
}

#[test]
fn json_nests_64_deep_and_its_lists_have_their_limits() {
    let capped = Capped::start(MEMORY_BYTES);
    let (admin, note) = (&capped.admin, "PUT /publications/p");
    try_sizes(admin, note, [64, 65, 1_000_000], (400, "64 levels"), |depth| {
        format!(r#"{{"topics":["t"],"attrs":{{"a":{}{}}}}}"#, "[".repeat(depth - 2), "]".repeat(depth - 2))
    });
    try_sizes(admin, note, [256, 257, 50_000], (400, "256 topics"), |count| {
        json!({"topics": Vec::from_iter((0..count).map(|index| index.to_string()))}).to_string()
    });
    try_sizes(admin, note, [64, 65, 50_000], (400, "64 windows"), |count| {
        format!(r#"{{"topics":["t"],"schedule":{{"windows":[{}]}}}}"#, list_of("{}", count))
    });
    try_sizes(admin, "POST /locations", [10_000, 10_001, 600_000], (413, "10000 reports"), |count| {
        let report = if count > 10_001 { "{}" } else { r#"{"user":"ann","lat":1,"lon":2}"# };
        format!(r#"{{"reports":[{}]}}"#, list_of(report, count))
    });
    try_sizes(
        &capped.ann,
        "PUT /users/me/context",
        [16 << 10, (16 << 10) + 1, MIB / 4],
        (400, "16384 bytes"),
        |bytes| json!({"a": "x".repeat(bytes - r#"{"a":""}"#.len())}).to_string(),
    );
    capped.assert_goes_on();
}

#[test]
fn the_longest_and_deepest_filters_match_and_outlast_a_restart() {
    let mut capped = Capped::start(MEMORY_BYTES);
    // The longest take more memory than a member may give one record.
    capped.admin.call("PUT", "/users/ann", json!({"role": "staff"}));
    let (ann, longest) = (&capped.ann, 16 << 10);
    let call = |id: &str| format!("PUT /users/me/subscriptions/{id}");
    let subscription = |filter: String| json!({"type": "content", "filter": filter}).to_string();
    try_sizes(ann, &call("deep"), [64, 65, 8000], (400, "64"), |depth| {
        subscription(format!("{}a=1{}", "(".repeat(depth), ")".repeat(depth)))
    });
    let chains = [("or", " OR a=2"), ("and", " AND a=1"), ("sum", "+0"), ("product", "*1")];
    for (id, link) in chains {
        try_sizes(ann, &call(id), [longest, longest + 1, MIB], (400, "16384 bytes"), |bytes| {
            subscription(padded(&format!("a=1{}", link.repeat((bytes - 3) / link.len())), bytes))
        });
    }
    capped.assert_goes_on();
    for round in 1..=2 {
        let admin = Api::admin(&capped.server);
        admin.call("POST", "/publications", json!({"topics": ["t"], "attrs": {"a": 1}}));
        assert_eq!(admin.inbox("ann").len(), round * (chains.len() + 1));
        capped.server.restart();
    }
}

#[test]
fn a_members_shapes_reach_and_json_are_bounded() {
    let capped = Capped::start(MEMORY_BYTES);
    let ann = &capped.ann;
    try_sizes(ann, "POST /places", [1000, 1001, 5000], (400, "1000 vertices"), polygon);
    assert_refused(&send(ann, "POST /places", polygon(20_000)).body, 413, "262144 bytes");
    for kind in ["content", "proximity"] {
        try_sizes(
            ann,
            "PUT /users/me/subscriptions/s",
            [50_000, 50_001, usize::MAX],
            (400, "50000 metres"),
            |metres| json!({"type": kind, "within_m": metres}).to_string(),
        );
    }
    // Tiny objects take a hundred times their size once read.
    let place = |objects: usize| format!(r#"{{"attrs":{{"a":[{}]}}}}"#, list_of(r#"{"":0}"#, objects));
    try_sizes(ann, "POST /places", [300, 400, 11_999], (400, "262144 bytes of memory"), place);
    assert_refused(&send(ann, "POST /places", place(12_000)).body, 400, "24000 values");
    assert_taken(&send(&capped.admin, "POST /places", place(12_000)));
    assert_taken(&send(ann, "POST /places", json!({"name": "[{,".repeat(24_000)}).to_string()));
    let note = json!({"op": "publish", "body": {"topics": ["t"], "attrs": {"a": vec![0; 24_000]}}});
    assert_refused(&capped.pipeline([note].into_iter())[0]["error"], 400, "24000 values");
    capped.assert_goes_on();
}
