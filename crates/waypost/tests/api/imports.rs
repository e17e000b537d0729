//! Plans for the console's imports. The readers and the planning are tested through the command line.

use std::fs;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use crate::{
    support::{Answer, Api},
    venue::{Venue, ids},
};

const WORKS: &str = "id,title,artist,dated,Saal\n1,Poppies,Mae,1931,East\n,Nameless,,,East\n2,Urn,,400 BCE,West\n";

fn plan(api: &Api, path: &str, file: &[u8]) -> Answer {
    api.send("POST", &format!("/imports/{path}"), file).unwrap().answer().unwrap()
}

fn carry_out(api: &Api, plan: &Value) {
    for call in plan["stages"].as_array().unwrap().iter().flat_map(|stage| stage.as_array().unwrap()) {
        let path =
            String::from_iter(call["path"].as_array().unwrap().iter().flat_map(|part| ["/", part.as_str().unwrap()]));
        api.call(call["method"].as_str().unwrap(), &path, call["body"].clone());
    }
}

#[test]
fn a_plan_changes_nothing_and_its_calls_do_what_the_command_does() {
    let venue = Venue::open();
    let staff = venue.user("sam", json!({"role": "staff"}));
    let planned = plan(&staff, "collection?room_from=Saal", WORKS.as_bytes()).body;
    assert_eq!(planned["changes"]["works"], json!({"created": 2, "updated": 0, "unchanged": 0}));
    assert_eq!([&planned["failed"][0]["row"], &planned["sample"][1]["title"]], ["line 3", "Urn"]);
    assert!(venue.admin.list("/publications").is_empty());

    carry_out(&staff, &planned);
    fs::write(venue.server.folder().join("works.csv"), WORKS).unwrap();
    let again = venue.server.command(&["import", "collection", "works.csv", "--column", "room=Saal"]).output().unwrap();
    assert!(
        String::from_utf8_lossy(&again.stdout).contains("0 created, 0 updated, 2 unchanged, 0 removed"),
        "{again:?}"
    );

    let pruned = plan(&staff, "collection?prune=true", b"id,title,artist,dated,room\n1,Poppies,Mae,1931,East\n").body;
    assert_eq!(pruned["stages"], json!([[], [], [], [{"method": "DELETE", "path": ["publications", "2"]}]]));
}

#[test]
fn a_plan_takes_each_flag_and_tells_what_it_holds_back_and_replaces() {
    let venue = Venue::open();
    let file = "Nr,title,by,Gift,room\n1,Jug,Mae,Lenz,East\n2,Urn,,,West\n3,Cup,,,Depot\n4,Pot,,,Foyer\n";
    let path = "collection?column=id%3DNr%0Aartists%3Dby&attr=donor%3DGift&on_view=East%0ARoof&off_view=Foyer";
    let planned = plan(&venue.admin, path, file.as_bytes()).body;
    assert_eq!(
        planned["held_back"],
        json!([{"room": "West", "works": 1, "private": false}, {"room": "Depot", "works": 1, "private": true}])
    );
    carry_out(&venue.admin, &planned);
    assert_eq!(ids(&venue.admin.list("/publications")), ["1"]);

    let planned = plan(&venue.admin, path, file.replace("Jug,Mae,Lenz", "Ewer,After Mae,").as_bytes()).body;
    assert_eq!(planned["stages"][2][0]["replaces"], json!({"title": "Jug", "attrs": {"donor": "Lenz"}}));
}

#[test]
fn places_are_planned_parents_first() {
    let venue = Venue::open();
    let file = b"id,parent,lat,lon\ndesk,wing,10,20\nlost,,95,20\n";
    let planned = plan(&venue.admin, "places?radius_m=5&create_parents=true", file).body;
    assert_eq!((&planned["sample"][0]["shape"], planned["failed"].as_array().unwrap().len()), (&json!("Point"), 1));
    carry_out(&venue.admin, &planned);
    assert_eq!(ids(&venue.admin.list("/places")), ["desk", "hall", "wing"]);
    assert_eq!(plan(&venue.admin, "places?radius_m=5", file).body["changes"]["places"]["unchanged"], 1);
}

#[test]
fn a_plan_of_places_takes_each_flag_and_tells_what_it_replaces() {
    let venue = Venue::open();
    let file = b"use,size,level,title,lat,lon\ndesk,7,high,Dr,10,20\n";
    let path = "places?id=a&parent=hall&level=-1&kind_from=use&radius_from=size&attr=level%0Atitle&name=";
    carry_out(&venue.admin, &plan(&venue.admin, &format!("{path}Old"), file).body);
    let place = venue.admin.get("/places/a");
    assert_eq!(
        json!(["name", "parent", "level", "kind", "radius_m", "attrs"].map(|field| &place[field])),
        json!(["Old", "hall", -1, "desk", 7, {"level": "high", "title": "Dr"}])
    );
    let planned = plan(&venue.admin, &format!("{path}New"), file).body;
    assert_eq!(planned["stages"][0][0]["replaces"], json!({"name": "Old"}));
}

#[test]
fn a_file_that_cannot_be_planned_is_refused_with_the_cause() {
    let venue = Venue::open_with(&["--max-import-bytes", "200"]);
    for (api, path, file, refusal) in [
        (&venue.ann, "collection", WORKS.as_bytes(), "403 forbidden"),
        (&venue.admin, "collection", &[b'a'; 201], "413 too_large"),
        (&venue.admin, "collection", b"", "400 unusable_file"),
        (&venue.admin, "places", b"\x89PNG\r\n\x1a\n\0\0", "400 unusable_file"),
        (&venue.admin, "collection?column=colour%3Dx", b"", "400 invalid_field /column"),
        (&venue.admin, "collection?attr=attribution%3Dx", b"", "400 invalid_field /attr"),
        (&venue.admin, "collection?encoding=morse", b"", "400 invalid_field /encoding"),
        (&venue.admin, "places?level=inf", b"", "400 invalid_field /level"),
        (&venue.admin, "places?id=a&id_from=b", b"", "400 invalid_field /id"),
        (&venue.admin, "places?radius_m=NaN", b"", "400 invalid_field /radius_m"),
    ] {
        assert_eq!(plan(api, path, file).refusal(), refusal, "{path}");
    }
    let detail = plan(&venue.admin, "collection", WORKS.as_bytes()).body["detail"].to_string();
    assert!(detail.contains("room") && detail.contains("Saal"), "{detail}");
}

#[test]
fn a_media_plan_matches_names_and_its_patch_lists_the_uploads() {
    let venue = Venue::open();
    let (staff, path) = (venue.user("sam", json!({"role": "staff"})), "/imports/media?room_from=Saal");
    carry_out(&staff, &plan(&staff, "collection?room_from=Saal", WORKS.as_bytes()).body);
    let file = |path: &str, bytes: u64| json!({"path": path, "bytes": bytes});
    let transcript = json!({"path": "1_fr.txt", "bytes": 4, "content": BASE64_STANDARD.encode(b"\xff\xfe\xe9\0")});
    let files = [transcript, file("1.jpg", 9), file("2.mp4", 1 << 30), file("2.txt", 2 << 20)];
    let folder = json!({"collection": BASE64_STANDARD.encode(WORKS), "files": files});
    let planned = staff.call("POST", path, folder.clone());
    let french =
        json!({"path": "1_fr.txt", "slot": "transcript@fr", "kind": "transcript", "language": "fr", "text": "é"});
    let files = json!([{"path": "1.jpg", "slot": "picture", "kind": "picture"}, french]);
    assert_eq!(planned["works"], json!([{"id": "1", "title": "Poppies", "files": files}]));
    assert_eq!(planned["warnings"][0], "`2.mp4` is not used: over the limit of 26214400 bytes in an attachment");
    assert_eq!(planned["warnings"][1], "`2.txt` is not used: its text was not sent, as happens if it is over 1 MiB");

    let id = staff.upload("é".as_bytes());
    let uploaded = |slot| json!({"slot": slot, "attachment": id, "media_type": "text/plain", "fingerprint": "f-4"});
    let listing = |slots: &[&'static str]| json!({"publication": "1", "files": Vec::from_iter(slots.iter().copied().map(uploaded))});
    let planned = staff.call("POST", "/imports/attachments", listing(&["transcript@fr", "picture"]));
    assert_eq!(planned["refused"], json!({"picture": "it holds no picture, but text/plain"}));
    let work = staff.call("PATCH", "/publications/1", planned["patch"].clone());
    assert_eq!(work["translations"], json!({"fr": {"attachments": [id]}}));
    assert_eq!(staff.call("POST", path, folder)["works"][0]["files"][1]["imported"], "f-4");
    assert_eq!(staff.call("POST", "/query", json!({"q": id}))["total"], 0);

    assert_eq!(staff.refusal("POST", "/imports/attachments", listing(&["poster"])), "400 invalid_field /files/0/slot");
    assert_eq!(staff.refusal("POST", path, json!({"collection": "%", "files": []})), "400 invalid_field /collection");
}
