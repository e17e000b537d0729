//! A stored folder that is encrypted, and holds the rows of channels, attachments and groups.
//!
//! Its key and its secrets were made for it, and open nothing else.

use std::fs;

use serde_json::{Map, Value, json};
use tempfile::TempDir;

use super::{includes, stored_folder};
use crate::support::{Api, REACHING, Receiver, Server, files, photos, run, wait_until, waypost};

const CENTURY_S: u64 = 100 * 365 * 86_400;

#[test]
#[ignore = "it writes to the source tree, once for each format"]
fn make_the_encrypted_folder() {
    let target = stored_folder("1-encrypted");
    fs::create_dir(&target).expect("it must stay as its release wrote it");
    let key_file = target.join("test-key").to_str().unwrap().to_owned();
    run(waypost().args(["keys", "add", &key_file])).success();
    let mut server = Server::start_with(&[&REACHING[..], &["--key-file", &key_file]].concat(), &[]);
    let (api, receiver) = (Api::admin(&server), Receiver::start());
    let templates = json!({"item": {"title": "Neu: {title}"}});
    let settings =
        json!({"guests": true, "guest_idle_s": CENTURY_S, "inbox_retention_s": CENTURY_S, "templates": templates});
    api.call("PUT", "", settings);
    api.call("PUT", "/jwt", json!({"issuer": "app", "audience": "waypost", "secret": "s".repeat(32)}));
    let guest = Api::anonymous(&server).call("POST", "/guests", json!({"name": "Gus"}));
    let gus = Api::new(&server, guest["token"].as_str().unwrap());
    let group = gus.call("POST", "/groups", json!({"name": "Cousins"}))["id"].take();

    gus.call("PUT", "/users/me/channels/hook", receiver.webhook("/hook", json!({})));
    gus.call("PUT", "/users/me/subscriptions/all", json!({"type": "content", "channels": ["hook"]}));
    let photo = gus.upload(&photos::jpeg_with_gps(6));
    let post = json!({"topics": ["photos"], "attachments": [photo], "audience": {"groups": [group]}});
    let post = gus.call("POST", "/publications", post)["id"].take();
    wait_until("it is sent", || gus.get("/users/me/channels/hook")["sent"] == 1);
    let report = format!("/publications/{}/report", post.as_str().unwrap());
    let paths =
        ["", "/groups", "/users/me/channels", "/users/me/subscriptions", "/users/me/inbox", "/users/me/feed", &report];
    let answers = Map::from_iter(paths.map(|path| (path.to_owned(), gus.get(path))));
    // A start cuts off the zeros that were written ahead in the log.
    server.restart();
    server.kill();

    files::copy(&server.data(), &target.join("data"));
    fs::remove_file(target.join("data/vapid-key")).unwrap();
    let told = json!({"token": guest["token"], "photo": photo, "answers": answers});
    fs::write(target.join("told.json"), format!("{told:#}\n")).unwrap();
}

#[test]
fn format_1_encrypted_answers_as_it_did() {
    let (stored, folder) = (stored_folder("1-encrypted"), TempDir::new().unwrap());
    files::copy(&stored.join("data"), &folder.path().join("data"));
    let told: Value = serde_json::from_slice(&fs::read(stored.join("told.json")).unwrap()).unwrap();
    let server = Server::start_in(folder, &["--key-file", stored.join("test-key").to_str().unwrap()], &[]);
    let gus = Api::new(&server, told["token"].as_str().unwrap());
    for (path, then) in told["answers"].as_object().unwrap() {
        let mut now = gus.get(path);
        // The space never set it, so it follows the default.
        if let Some(rate) = now.get_mut("guests_per_minute") {
            assert_eq!(std::mem::replace(rate, 60.into()), 300);
        }
        assert!(includes(&now, then), "{path} gave\n{then}\nand now gives\n{now}");
    }
    assert_eq!(Api::admin(&server).get("/jwt")["issuer"], "app");
    for size in ["full", "thumb"] {
        let (_, bytes) = gus.download(&format!("/attachments/{}?size={size}", told["photo"].as_str().unwrap()));
        assert_eq!(image::load_from_memory(&bytes).unwrap().to_rgb8().dimensions(), (48, 64));
    }
}
