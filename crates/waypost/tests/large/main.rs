//! The default limits that take too long to reach in a debug build. Each test prints its time and the server's memory.
//!
//! `cargo test --release -p waypost --test large -- --nocapture --test-threads 1`

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

#[path = "../api/default_limits/capped.rs"]
mod capped;
#[path = "../support/mod.rs"]
mod support;

use std::time::Instant;

use capped::{Capped, MIB, assert_refused, assert_taken, flat_jpeg, polygon, send};
use serde_json::{Value, json};
use support::{Api, photos};

/// 0 where the system does not say.
fn processor_s(capped: &Capped) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", capped.server.process_id())).unwrap_or_default();
    let ticks: f64 = stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum();
    ticks / rustix::param::clock_ticks_per_second() as f64
}

fn measured<T>(capped: &Capped, what: &str, work: impl FnOnce() -> T) -> T {
    let (began, used_before_s) = (Instant::now(), processor_s(capped));
    let result = work();
    let (time, peak) = (began.elapsed(), capped.memory_bytes("VmHWM").unwrap_or_default());
    let used_s = processor_s(capped) - used_before_s;
    println!("{what}: {time:.2?}, {used_s:.2} s of the processor, and {} MiB at the peak", peak >> 20);
    capped.assert_goes_on();
    result
}

fn take(capped: &Capped, what: &str, api: &Api, call: &str, body: &[u8]) -> Value {
    let answer = measured(capped, what, || send(api, call, body));
    assert_taken(&answer);
    answer.body
}

#[test]
fn an_image_of_100_megapixels() {
    let turning = photos::segment(0xE1, &[b"Exif\0\0", &photos::exif_with_gps(6)[..]].concat());
    for (what, metadata, width) in [("upright", &[][..], 12_500), ("turned", &turning, 8000)] {
        let capped = Capped::start(1024 * MIB);
        let file = flat_jpeg(12_500, 8000, metadata);
        assert_eq!(take(&capped, what, &capped.admin, "POST /attachments", &file)["width"], width);
    }
}

#[test]
fn a_members_attachments_of_25_mebibytes() {
    let (capped, file) = (Capped::start(512 * MIB), vec![b'a'; 25 * MIB]);
    measured(&capped, "11 files", || {
        for bytes in [25 * MIB; 10].into_iter().chain([6 * MIB]) {
            assert_eq!(send(&capped.ann, "POST /attachments", &file[..bytes]).body["bytes"], bytes);
        }
    });
    for declared in [1, 25 * MIB] {
        let rest = format!("Content-Length: {declared}\r\n\r\n");
        let answer = capped.begin(&capped.anns_token, "POST /attachments", rest.as_bytes());
        assert_refused(&answer.body, 429, "268435456 bytes");
    }
    let endless = [b"Transfer-Encoding: chunked\r\n\r\nFFFFFFFFFF\r\n", &file[..], &[1]].concat();
    assert_refused(&capped.begin(support::ADMIN_TOKEN, "POST /attachments", &endless).body, 413, "26214400 bytes");
    capped.assert_goes_on();
}

#[test]
fn a_place_of_16_mebibytes() {
    let (capped, place) = (Capped::start(1024 * MIB), polygon(762_000));
    assert!((16 * MIB - 20_000..=16 * MIB).contains(&place.len()));
    take(&capped, "762,000 vertices", &capped.admin, "PUT /places/county", place.as_bytes());
    assert_eq!(
        capped.ann.call("POST", "/users/me/location", json!({"lat": 20, "lon": 20}))["places"],
        json!(["county"])
    );
}

#[test]
fn a_members_100_places_of_1000_vertices() {
    let capped = Capped::start(512 * MIB);
    // Side by side, since only two of them may overlap.
    let place = |number: u32| {
        let mut place: Value = serde_json::from_str(&polygon(1000)).unwrap();
        for vertex in place["geometry"]["coordinates"][0].as_array_mut().unwrap() {
            vertex[0] = json!(vertex[0].as_f64().unwrap() / 20.0 + f64::from(number));
        }
        place.to_string()
    };
    measured(&capped, "100 places", || {
        (0..100).for_each(|number| assert_taken(&send(&capped.ann, "POST /places", place(number))))
    });
    assert_refused(&send(&capped.ann, "POST /places", place(100)).body, 429, "100 places");
}

#[test]
fn an_import_of_64_mebibytes() {
    let (capped, text) = (Capped::start(2048 * MIB), "A field of poppies under a low sky. ".repeat(27));
    let row = |number: usize| format!("{number:06},Poppies,Mae,1931,East,{text}\n");
    let rows = (64 * MIB - 100) / row(0).len();
    let file = String::from_iter(
        ["id,title,artist,dated,room,description\n".to_owned()].into_iter().chain((0..rows).map(row)),
    );
    let plan = take(&capped, "a plan", &capped.admin, "POST /imports/collection", file.as_bytes());
    assert_eq!(plan["changes"]["works"]["created"], rows);
}

#[test]
fn a_members_10000_publications_and_ratings() {
    let capped = Capped::start(512 * MIB);
    let expired = json!({"op": "publish", "body": {"topics": ["t"], "expires_at": "2001-01-01T00:00:00Z"}});
    let replies = measured(&capped, "20,000 tries", || capped.pipeline(std::iter::repeat_n(expired, 20_000)));
    replies[10_000..].iter().for_each(|reply| assert_refused(&reply["error"], 429, "10000 publications"));
    let rate = |id: &str| send(&capped.ann, &format!("POST /publications/{id}/feedback"), r#"{"liked":true}"#);
    measured(&capped, "10,000 ratings", || {
        replies[..10_000].iter().for_each(|reply| assert_taken(&rate(reply["body"]["id"].as_str().unwrap())));
    });
    capped.admin.call("PUT", "/publications/more", json!({"topics": ["t"]}));
    assert_refused(&rate("more").body, 429, "10000 ratings");
}
