//! Nothing of a user's can be read in an encrypted folder, whatever became of a rotation.

use std::{
    fs::{self, OpenOptions},
    io::Write,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    refusals::refusal,
    support::{Api, Server, files, photos, run, wait_until, waypost},
};

const TITLE: &str = "A title that must stay private";
const LAT: f64 = 48.858_370_123;
const FILES: usize = 12;

/// What was stored, to look for in the folder and to read back.
struct Stored {
    attachments: Vec<(String, Vec<u8>)>,
    inbox: Vec<Value>,
}

impl Stored {
    fn on(server: &Server) -> Self {
        let admin = Api::admin(server);
        let ann = Api::new(server, &admin.enrol("ann", json!({})));
        ann.call("PUT", "/users/me/subscriptions/all", json!({"type": "content"}));
        ann.call("POST", "/users/me/location", json!({"lat": LAT, "lon": 2.0}));
        let ids = Vec::from_iter((0..FILES).map(|_| ann.upload(&photos::jpeg_with_gps(1))));
        ann.call("POST", "/publications", json!({"topics": ["photos"], "title": TITLE, "attachments": ids}));
        admin.call("PUT", "/publications/news", json!({"topics": ["news"], "title": TITLE}));
        let paths = ids.iter().flat_map(|id| ["full", "thumb"].map(|size| format!("/attachments/{id}?size={size}")));
        Self {
            attachments: paths.map(|path| (path.clone(), ann.download(&path).1)).collect(),
            inbox: admin.inbox("ann"),
        }
    }

    /// Whether the title, the coordinate and the photo are there to see.
    fn readable_in(&self, server: &Server) -> [bool; 3] {
        let photo = &self.attachments[0].1;
        let holds = |bytes: &[u8]| files::any_holds(&server.data(), bytes);
        let has_coordinate = holds(&LAT.to_be_bytes()) || holds(&LAT.to_le_bytes()) || holds(b"48.85837");
        [holds(TITLE.as_bytes()), has_coordinate, holds(&photo[photo.len() - 40..])]
    }

    fn check_is_whole(&self, server: &Server) {
        let admin = Api::admin(server);
        assert_eq!(admin.inbox("ann"), self.inbox);
        assert_eq!(admin.get("/publications/news")["title"], TITLE);
        assert_eq!(admin.get("/users/ann/location")["lat"], LAT);
        assert!(self.attachments.iter().all(|(path, bytes)| admin.download(path).1 == *bytes));
    }
}

fn add_key(file: &Path) -> String {
    run(waypost().args(["keys", "add", "--json"]).arg(file)).json()["id"].as_str().unwrap().to_owned()
}

fn encrypted_server() -> (Server, PathBuf, String) {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("key");
    let id = add_key(&file);
    (Server::start_in(folder, &["--key-file", file.to_str().unwrap()], &[]), file, id)
}

fn keys(server: &Server) -> Value {
    Api::admin(server).below("/v1").get("/keys")
}

#[test]
fn nothing_is_readable_before_or_after_a_rotation_that_a_kill_cut_short() {
    let (mut server, file, old) = encrypted_server();
    let stored = Stored::on(&server);
    assert_eq!(stored.readable_in(&server), [false; 3]);
    let old_file = fs::read_to_string(&file).unwrap();

    // A pass waits for the uploads that began under the old key, so this one keeps it from ending.
    let mut unfinished = std::net::TcpStream::connect(server.address()).unwrap();
    let head =
        "POST /v1/spaces/default/attachments HTTP/1.1\r\nHost: a\r\nContent-Length: 99999\r\nExpect: 100-continue";
    write!(unfinished, "{head}\r\nAuthorization: Bearer {}\r\n\r\n", crate::support::ADMIN_TOKEN).unwrap();
    unfinished.peek(&mut [0]).unwrap();
    let new = add_key(&file);
    assert_eq!(Api::admin(&server).below("/v1").call("POST", "/keys/rotate", json!({}))["rotating"], true);
    Api::admin(&server).call(
        "PUT",
        "/publications/meanwhile",
        json!({"topics": ["a"], "title": TITLE, "audience": {"users": []}}),
    );
    server.kill();
    assert_eq!(stored.readable_in(&server), [false; 3]);

    let new_alone = fs::read_to_string(&file).unwrap().replace(old_file.lines().last().unwrap(), "");
    let too_early = server.folder().join("too-early");
    fs::write(&too_early, &new_alone).unwrap();
    assert!(refusal(&server.data(), &[("WAYPOST_KEY_FILE", too_early.to_str().unwrap())]).contains(&old));

    // A start takes the rotation up, so this kill falls among the files.
    let before = files::read(&server.data().join("attachments"));
    server.restart();
    wait_until("a file is rewritten", || {
        before
            .iter()
            .any(|(name, bytes)| fs::read(server.data().join("attachments").join(name)).is_ok_and(|now| now != *bytes))
    });
    server.kill();
    assert_eq!(stored.readable_in(&server), [false; 3]);

    server.restart();
    stored.check_is_whole(&server);
    let said = server.run(&["keys", "rotate"]).success();
    assert_eq!(said, format!("everything is encrypted with key {new}\nkey {old} can go, once no backup needs it\n"));
    fs::write(&file, new_alone).unwrap();
    server.restart();
    stored.check_is_whole(&server);
    assert_eq!(Api::admin(&server).get("/publications/meanwhile")["title"], TITLE);
    server.kill();
    assert_eq!(stored.readable_in(&server), [false; 3]);
}

#[test]
fn a_plain_folder_is_encrypted_once_it_is_given_a_key() {
    let mut server = Server::start();
    let stored = Stored::on(&server);
    assert_eq!(stored.readable_in(&server), [true; 3]);
    assert!(server.run(&["keys", "rotate"]).failure(1).contains("--key-file"));

    let file = server.folder().join("key");
    add_key(&file);
    server.add_flags(&["--key-file", file.to_str().unwrap()]);
    server.restart();
    server.run(&["keys", "rotate"]).success();
    assert_eq!(keys(&server)["has_plain"], false);
    server.kill();
    assert_eq!(stored.readable_in(&server), [false; 3]);
    server.restart();
    stored.check_is_whole(&server);
}

#[test]
fn a_wrong_or_missing_key_is_refused_and_a_changed_file_is_not_served() {
    let (mut server, file, id) = encrypted_server();
    let stored = Stored::on(&server);
    let (right, wrong) = (fs::read(&file).unwrap(), server.folder().join("wrong"));
    add_key(&wrong);
    fs::copy(&wrong, &file).unwrap();
    assert!(server.run(&["keys", "rotate"]).failure(1).contains(&id));
    assert_eq!(keys(&server)["current"], id);
    server.kill();
    for environment in [&[("WAYPOST_KEY_FILE", wrong.to_str().unwrap())][..], &[]] {
        let said = refusal(&server.data(), environment);
        assert!(said.contains(&id), "{said}");
    }
    fs::write(&file, right).unwrap();
    server.restart();
    stored.check_is_whole(&server);

    let folder = server.data().join("attachments");
    for name in files::names(&folder) {
        OpenOptions::new().write(true).open(folder.join(name)).unwrap().write_all(&stored.attachments[0].1).unwrap();
    }
    assert_eq!(Api::admin(&server).status_of(&stored.attachments[0].0) / 100, 5);
}

#[test]
fn a_missing_file_keeps_the_old_key_in_use_until_it_is_back() {
    let (server, file, _) = encrypted_server();
    let stored = Stored::on(&server);
    let (folder, away) = (server.data().join("attachments"), server.folder().join("away"));
    let missing = folder.join(files::names(&folder).into_iter().next().unwrap());
    fs::rename(&missing, &away).unwrap();
    add_key(&file);
    assert!(server.run(&["keys", "rotate"]).failure(1).contains("the attachment `"));
    assert_eq!(keys(&server)["unused"], json!([]));
    fs::rename(&away, &missing).unwrap();
    server.run(&["keys", "rotate"]).success();
    stored.check_is_whole(&server);
}
