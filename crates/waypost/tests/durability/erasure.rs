//! A deleted user's data leaves the files in the time that the manual states, at the default settings.

use serde_json::{Value, json};

use crate::support::{Api, Server, files, wait_until};

const MANUAL: &str = include_str!("../../../../docs/reference/storage.md");

/// All that is theirs has the word in it.
fn live_a_life(admin: &Api, server: &Server, word: &str, lat: f64) {
    let user = Api::new(server, &admin.enrol(word, json!({"name": word, "groups": [word], "attrs": {"nick": word}})));
    let (file, shape) = (user.upload(word.as_bytes()), json!({"type": "Point", "coordinates": [2, lat]}));
    user.call("PUT", "/users/me/subscriptions/all", json!({"type": "content", "filter": format!("title <> '{word}'")}));
    user.call("PUT", &format!("/users/me/addresses/{word}"), json!({"name": word, "lat": lat, "lon": 2}));
    user.call("PUT", "/users/me/shares/kin", json!({"groups": [word]}));
    user.call("POST", "/places", json!({"name": word, "geometry": shape, "radius_m": 50}));
    user.with_idempotency_key(word).call(
        "POST",
        "/users/me/location",
        json!({"lat": lat, "lon": 2, "context": {"mood": word}}),
    );
    user.with_idempotency_key("post").call(
        "POST",
        "/publications",
        json!({"topics": [word], "text": word, "attachments": [file]}),
    );
    user.call("POST", "/publications/board/comments", json!({"text": word}));
    user.call("POST", "/publications/board/feedback", json!({"liked": true}));
    user.call("POST", "/groups", json!({"name": word}));
}

#[test]
fn a_deleted_users_data_is_gone_after_a_day_and_ten_minutes_and_from_a_backup_at_once() {
    assert!(MANUAL.replace('\n', " ").contains("**24 hours and 10 minutes** by default"));
    // Only the sweeps are hurried. The day between two purges is the default.
    let mut server = Server::start_with(&["--sweep-interval-s", "0.05"], &[]);
    let (admin, lats) = (Api::admin(&server), [48.858_370_123, 51.500_729_456]);
    let purged =
        |server: &Server| wait_until("it has purged", || server.log().contains("erased data has left the files"));
    admin.call("PUT", "/publications/board", json!({"topics": ["notes"]}));
    let town = json!({"geometry": {"type": "Point", "coordinates": [2, 50]}, "radius_m": 500_000});
    admin.call("PUT", "/publications/storm", json!({"topics": ["alerts"], "title": "Storm", "area": town}));
    live_a_life(&admin, &server, "Quillfeather", lats[0]);
    live_a_life(&admin, &server, "Stonebridge", lats[1]);
    // The worst case: she is deleted just after a purge.
    admin.call("PUT", "/users/first", json!({}));
    admin.call("DELETE", "/users/first", Value::Null);
    purged(&server);
    admin.call("DELETE", "/users/Quillfeather", Value::Null);

    let traces = |server: &Server| {
        let holds = |bytes: &[u8]| files::any_holds(&server.data(), bytes);
        let has_fix = |lat: f64| holds(&lat.to_be_bytes()) || holds(&lat.to_le_bytes());
        [holds(b"Quillfeather"), has_fix(lats[0]), holds(b"Stonebridge"), has_fix(lats[1])]
    };
    let mut restored = Server::restored(&server.back_up(), &[]);
    restored.kill();
    assert_eq!(traces(&restored), [false, false, true, true]);
    server.kill();
    assert_eq!(traces(&server), [true; 4]);

    let mut server = server.hours_later(24);
    purged(&server);
    let attachments = || files::names(&server.data().join("attachments")).len();
    wait_until("her file is removed", || attachments() == 1);
    server.kill();
    assert_eq!(traces(&server), [false, false, true, true]);
}

#[test]
fn a_deleted_comment_is_gone_from_a_backup_at_once_and_from_the_files_at_the_next_purge() {
    let mut server = Server::start_with(&["--sweep-interval-s", "0.05"], &[]);
    let admin = Api::admin(&server);
    admin.call("PUT", "/publications/board", json!({"topics": ["notes"]}));
    let write =
        |text| admin.with_idempotency_key(text).call("POST", "/publications/board/comments", json!({"text": text}));
    let [rude, _] = ["Quillfeather", "Stonebridge"].map(write);
    admin.call("DELETE", &format!("/publications/board/comments/{}", rude["id"].as_str().unwrap()), Value::Null);

    let mut restored = Server::restored(&server.back_up(), &[]);
    wait_until("it has purged", || server.log().contains("erased data has left the files"));
    for server in [&mut restored, &mut server] {
        server.kill();
        assert_eq!(
            ["Quillfeather", "Stonebridge"].map(|text| files::any_holds(&server.data(), text.as_bytes())),
            [false, true]
        );
    }
}
