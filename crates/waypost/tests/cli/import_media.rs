//! `import collection` with pictures, audio, transcripts and translations.

use std::fs;
use std::sync::{Arc, Mutex};

use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Redirect};
use serde_json::{Value, json};

use crate::import::import;
use crate::support::{Api, Server, photos};

const WORKS: &str = "id,title,title_fr,room,room_fr,Inv. No.\nw1,Low Tide,Marée basse,Sea Room,Salle de la mer,62.19\n\
                     w2,Urn,,Sea Room,,7/1\n";
const MEDIA: &[&str] = &["--media", "media", "--json"];

fn sound(words: &str) -> Vec<u8> {
    [b"ID3\x04\0\0\0\0\0\0", words.as_bytes()].concat()
}

/// Upright with 1, and on its side with 6.
fn picture(orientation: u16) -> Vec<u8> {
    photos::jpeg_with_gps(orientation)
}

fn write(server: &Server, name: &str, bytes: impl AsRef<[u8]>) {
    let path = server.folder().join("media").join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn tally(added: u32, replaced: u32, unchanged: u32, failed: u32) -> Value {
    json!({"added": added, "replaced": replaced, "unchanged": unchanged, "failed": failed})
}

/// What a list of attachments holds: "picture", or a sound's words, or a transcript.
fn contents(admin: &Api, list: &Value) -> Vec<String> {
    let content = |id: &Value| {
        let (_, bytes) = admin.download(&format!("/attachments/{}", id.as_str().unwrap()));
        String::from_utf8(bytes.strip_prefix(&*sound("")).unwrap_or(&bytes).to_vec()).unwrap_or("picture".to_owned())
    };
    list.as_array().unwrap().iter().map(content).collect()
}

#[test]
fn files_are_attached_once_and_a_changed_one_replaces_the_old_in_every_language() {
    let server = Server::start();
    let admin = Api::admin(&server);
    write(&server, "Paintings/W1.JPG", picture(1));
    write(&server, "62_19.mp3", sound("English"));
    write(&server, "w1.txt", Vec::from_iter("\u{feff}Ebb\r\n".encode_utf16().flat_map(u16::to_le_bytes)));
    write(&server, "w1_fr.mp3", sound("French"));
    write(&server, "w1_fr.txt", b"La mar\xe9e, tr\xe8s t\xf4t, d\xe9j\xe0 \xe0 c\xf4t\xe9 du ch\xe2teau");
    write(&server, "7-1_de.mp3", sound("German"));
    let french = "La marée, très tôt, déjà à côté du château";

    let dry = import(&server, WORKS, &["--media", "media", "--dry-run"]).success();
    assert!(dry.contains("w1  audio@fr       w1_fr.mp3") && dry.contains("no picture for 1 work"), "{dry}");
    assert!(admin.list("/publications").is_empty());

    let outcome = import(&server, WORKS, MEDIA);
    assert!(outcome.stderr.contains("saving 6 media files"), "{outcome:#?}");
    assert_eq!(outcome.json()["media"]["changes"], tally(6, 0, 0, 0));
    let first = admin.get("/publications/w1");
    assert_eq!(contents(&admin, &first["attachments"]), ["picture", "English", "Ebb\n"]);
    assert_eq!(contents(&admin, &first["translations"]["fr"]["attachments"]), ["picture", "French", french]);
    assert_eq!(first["keywords"], json!(["Low", "Tide", "art"]));

    assert_eq!(import(&server, WORKS, MEDIA).json()["media"]["changes"], tally(0, 0, 6, 0));
    assert_eq!(import(&server, WORKS, &["--json"]).json()["changes"]["works"]["unchanged"], 2);
    assert_eq!(admin.get("/publications/w1"), first);

    write(&server, "Paintings/W1.JPG", picture(6));
    write(&server, "62_19.mp3", sound("Revised"));
    write(&server, "w2.jpg", picture(1));
    fs::remove_file(server.folder().join("media/w1.txt")).unwrap();
    assert_eq!(import(&server, WORKS, MEDIA).json()["media"]["changes"], tally(1, 2, 3, 0));
    let (work, urn) = (admin.get("/publications/w1"), admin.get("/publications/w2"));
    assert_eq!(contents(&admin, &work["attachments"]), ["picture", "Revised", "Ebb\n"]);
    assert_eq!(contents(&admin, &work["translations"]["fr"]["attachments"]), ["picture", "French", french]);
    assert_ne!(work["attachments"][0], first["attachments"][0]);
    assert_eq!(work["translations"]["fr"]["attachments"][0], work["attachments"][0]);
    assert_eq!(contents(&admin, &urn["translations"]["de"]["attachments"]), ["picture", "German"]);

    admin.call("DELETE", &format!("/attachments/{}", work["attachments"][1].as_str().unwrap()), Value::Null);
    assert_eq!(import(&server, WORKS, MEDIA).json()["media"]["changes"], tally(1, 0, 5, 0));
    assert_eq!(contents(&admin, &admin.get("/publications/w1")["attachments"]), ["picture", "Revised", "Ebb\n"]);
}

#[test]
fn what_staff_added_by_hand_survives() {
    let server = Server::start();
    let admin = Api::admin(&server);
    import(&server, WORKS, &["--language", "en"]).success();
    let staff = Api::new(&server, &admin.enrol("sam", json!({"role": "staff"})));
    let (own, spanish) = (staff.upload(&picture(6)), staff.upload(&sound("Spanish")));
    let translations = json!({"fr": {"title": "Urne"}, "es": {"title": "Urna", "attachments": [own, spanish]}});
    staff.call("PATCH", "/publications/w2", json!({"attachments": [own], "translations": translations}));
    staff.call("PATCH", "/places/Sea%20Room", json!({"translations": {"es": {"name": "Sala del mar"}}}));

    write(&server, "w2.jpg", picture(1));
    write(&server, "w2_en.mp3", sound("English"));
    import(&server, WORKS, MEDIA).success();
    let urn = admin.get("/publications/w2");
    assert_eq!(contents(&admin, &urn["attachments"]), ["picture", "picture", "English"]);
    assert_eq!(urn["attachments"][0], own);
    let files = json!([own, spanish, urn["attachments"][1]]);
    assert_eq!(urn["translations"], json!({"fr": {"title": "Urne"}, "es": {"title": "Urna", "attachments": files}}));
    let (tide, room) = (admin.get("/publications/w1"), admin.get("/places/Sea%20Room"));
    assert_eq!(
        json!([tide["language"], tide["translations"], tide["attrs"]["accession_number"], room["translations"]]),
        json!(["en", {"fr": {"title": "Marée basse"}}, "62.19", {"es": {"name": "Sala del mar"}, "fr": {"name": "Salle de la mer"}}])
    );
}

#[test]
fn naming_the_language_later_moves_its_files_to_the_original() {
    let server = Server::start();
    let admin = Api::admin(&server);
    write(&server, "w2.jpg", picture(1));
    write(&server, "w2_en.mp3", sound("English"));
    import(&server, WORKS, MEDIA).success();
    let again = import(&server, WORKS, &[MEDIA, &["--language", "English"]].concat());
    assert_eq!(again.json()["media"]["changes"], tally(0, 0, 2, 0));
    let urn = admin.get("/publications/w2");
    assert_eq!(
        (contents(&admin, &urn["attachments"]), &urn["translations"]),
        (vec!["picture".into(), "English".into()], &Value::Null)
    );
}

#[test]
fn a_bad_file_is_a_warning_and_costs_nothing_else() {
    let server = Server::start_with(&["--max-attachment-bytes", "20000"], &[]);
    let admin = Api::admin(&server);
    server.run(&["publish", "notices", "--id", "w3", "--title", "Closed on Monday"]).success();
    write(&server, "w1.jpg", picture(1));
    import(&server, WORKS, MEDIA).success();
    let before = admin.get("/publications/w1");

    write(&server, "w1.jpg", &picture(1)[..400]);
    write(&server, "w1.mp3", sound(&"long".repeat(5001)));
    write(&server, "w2.jpg", "<html>Sign in</html>");
    write(&server, "w2.txt", "");
    write(&server, "w2.mp3", sound("Urn"));
    write(&server, "w3.jpg", picture(1));
    write(&server, "w4.jpg", picture(1));
    let outcome = import(&server, &format!("{WORKS}w3,Jug,,Sea Room,,\n"), &["--media", "media"]);
    assert!(outcome.stdout.contains("1 added, 0 replaced, 0 unchanged, 4 failed"), "{outcome:#?}");
    for warning in [
        "`w1.jpg` is not used: ",
        "`w1.mp3` is not used: over the limit of 20000 bytes",
        "`w2.jpg` is not used: it holds no picture, but text/plain",
        "`w2.txt` is not used: it is empty",
        "`w4.jpg` is not used: no work has that id",
    ] {
        assert!(outcome.stderr.contains(warning), "no {warning:?} in {outcome:#?}");
    }
    assert_eq!(admin.get("/publications/w1"), before);
    assert_eq!(contents(&admin, &admin.get("/publications/w2")["attachments"]), ["Urn"]);
    assert_eq!(admin.get("/publications/w3")["attachments"], Value::Null);
    assert!(import(&server, WORKS, &["--media", "absent"]).failure(1).contains("cannot read the folder absent"));
}

#[tokio::test(flavor = "multi_thread")]
async fn urls_are_fetched_once_and_a_folders_file_comes_first() {
    let asked = Arc::new(Mutex::new(Vec::new()));
    let log = asked.clone();
    let website = axum::Router::new().fallback(move |uri: Uri, headers: axum::http::HeaderMap| async move {
        assert!(!headers.contains_key("authorization"));
        log.lock().unwrap().push(uri.path().to_owned());
        match uri.path() {
            "/moved" => Redirect::permanent("/1.jpg").into_response(),
            "/1.jpg" | "/2.jpg" => picture(1).into_response(),
            "/1.mp3" => sound("Fetched").into_response(),
            "/page" => "<html>Sign in</html>".into_response(),
            "/huge" => vec![0_u8; (100 << 20) + 1].into_response(),
            _ => StatusCode::NOT_FOUND.into_response(),
        }
    });
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let site = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async { axum::serve(listener, website).await });
    let take_asked = || {
        let mut paths = std::mem::take(&mut *asked.lock().unwrap());
        paths.sort();
        paths.join(" ")
    };

    let server = Server::start();
    let admin = Api::admin(&server);
    let file = format!(
        "id,room,image_url,audio_url\n1,A,{site}/moved,{site}/1.mp3\n2,A,{site}/2.jpg,{site}/gone\n\
         3,A,{site}/page,{site}/huge\n4,Not on View,{site}/stored,\n"
    );
    import(&server, &file, &[]).success();
    assert!(import(&server, &file, &["--fetch-media", "--dry-run"]).success().contains(&format!("{site}/1.mp3")));
    assert_eq!(take_asked(), "");

    write(&server, "2.jpg", picture(6));
    let summary = import(&server, &file, &[MEDIA, &["--fetch-media"]].concat()).json();
    assert_eq!(summary["media"]["changes"], tally(3, 0, 0, 3));
    for warning in [
        "/gone` is not used: the website answered 404",
        "/huge` is not used: it is larger than 100 MiB",
        "/page` is not used: it holds no picture",
    ] {
        assert!(summary["warnings"].to_string().contains(warning), "no {warning:?} in {summary}");
    }
    assert_eq!(take_asked(), "/1.jpg /1.mp3 /gone /huge /moved /page");
    assert_eq!(contents(&admin, &admin.get("/publications/1")["attachments"]), ["picture", "Fetched"]);

    let file = file.replace("/huge", "/gone").replace("/moved", "/1.jpg");
    assert_eq!(import(&server, &file, &["--fetch-media", "--json"]).json()["media"]["changes"], tally(0, 1, 1, 3));
    assert_eq!(take_asked(), "/1.jpg /gone /gone /page");
}
