//! What keeps guests from hurting others, through the real binary. The engine's tests have the rules.

use serde_json::{Value, json};

use crate::support::{Api, Server, wait_until};

fn museum(flags: &[&str]) -> (Server, Api) {
    let server = Server::start_with(flags, &[]);
    let admin = Api::admin(&server);
    admin.call("PUT", "", json!({"guests": true}));
    admin.call("PUT", "/places/room", json!({}));
    (server, admin)
}

fn guest(server: &Server) -> Api {
    Api::new(server, Api::anonymous(server).call("POST", "/guests", json!({}))["token"].as_str().unwrap())
}

#[test]
fn two_coaches_from_one_address_all_get_in() {
    let (server, admin) = museum(&[]);
    (0..200).for_each(|_| _ = guest(&server));
    assert_eq!(admin.list("/users").len(), 200);
}

#[test]
fn a_notification_lists_four_mebibytes_at_most_and_staffs_items_first() {
    let (server, admin) = museum(&[]);
    let (visitor, writer) = (guest(&server), guest(&server));
    let note = |bytes: usize| json!({"topics": ["t"], "places": ["room"], "text": "x".repeat(bytes)});
    (0..10).for_each(|_| _ = writer.call("POST", "/publications", note(16_000)));
    (0..4).for_each(|number| _ = admin.call("PUT", &format!("/publications/z{number}"), note(1_030_000)));
    visitor.call("PUT", "/users/me/subscriptions/all", json!({"type": "content"}));
    let told = visitor.call("POST", "/users/me/location", json!({"place": "room"}))["notifications"][0].take();
    let items = told["items"].as_array().unwrap();
    let works = items.iter().filter(|item| item["id"].as_str().unwrap().starts_with('z')).count();
    assert_eq!((&told["total"], items.len(), works), (&json!(14), 8, 4));
}

#[test]
fn a_full_disk_quota_refuses_members_uploads_until_one_is_deleted() {
    let (server, admin) = museum(&["--members-disk-bytes", "150000"]);
    let (first, second, file) = (guest(&server), guest(&server), vec![b'a'; 100_000]);
    let id = first.upload(&file);
    let refused = second.send("POST", "/attachments", &file).unwrap().answer().unwrap();
    assert_eq!((refused.status, &refused.body["code"]), (429, &json!("quota_exceeded")));
    admin.upload(&file);
    first.call("DELETE", &format!("/attachments/{id}"), Value::Null);
    second.upload(&file);
}

#[test]
fn a_forgotten_visit_count_leaves_the_export_and_the_files() {
    let (server, admin) = museum(&["--sweep-interval-s", "0.05"]);
    admin.call("PUT", "/users/ann", json!({}));
    admin.call("POST", "/users/ann/location", json!({"place": "room"}));
    admin.call("POST", "/users/ann/location", json!({"gone": true}));
    let has_visits = || String::from_utf8(admin.download("/export").1).unwrap().contains(r#""type":"visits""#);
    assert!(has_visits());
    admin.call("PATCH", "", json!({"visit_retention_s": 1}));
    wait_until("the count is forgotten", || !has_visits());
    wait_until("the purge is done", || server.log().contains("erased data has left the files"));
}
