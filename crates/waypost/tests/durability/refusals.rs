//! A folder that must not be opened gets one clear line, and is left as it was.

use std::{fs, path::Path};

use serde_json::json;

use crate::{
    files,
    support::{Api, Process, Server, waypost},
};

/// What a server on this folder says as it refuses to start.
#[track_caller]
pub fn refusal(data: &Path, environment: &[(&str, &str)]) -> String {
    let before = files::read(data);
    let mut command = waypost();
    command.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data).envs(environment.iter().copied());
    let mut process = Process::spawn(&mut command);
    assert_eq!(process.wait().code(), Some(1));
    let said = process.stderr();
    assert!(files::read(data) == before, "the folder was changed on the way to: {said}");
    assert_eq!(said.lines().count(), 1, "{said}");
    let reason = said.strip_prefix(&format!("error: cannot open {}: ", data.display()));
    reason.unwrap_or_else(|| panic!("{said}")).trim_end().to_owned()
}

fn server_with_two_users() -> Server {
    let server = Server::start();
    for user in ["first-user", "second-user"] {
        Api::admin(&server).call("PUT", &format!("/users/{user}"), json!({}));
    }
    server
}

#[test]
fn a_second_server_is_refused_and_the_first_goes_on() {
    let server = server_with_two_users();
    assert_eq!(refusal(&server.data(), &[]), "another Waypost server is using this folder");
    Api::admin(&server).call("PUT", "/users/third-user", json!({}));
}

#[test]
fn a_newer_format_and_damage_are_refused_until_the_file_is_put_back() {
    type Edit = fn(&mut Vec<u8>);
    let cases: [(&str, Edit, &str); 4] = [
        (
            "format",
            |bytes| *bytes = b"waypost format 4\n".into(),
            "the folder has format 4, and this release reads up to format 3; use a newer release",
        ),
        (
            "log/1.log",
            |bytes| {
                let at = bytes.windows(10).position(|text| text == b"first-user").unwrap();
                bytes[at] ^= 1;
            },
            "the folder is damaged: the file `log/1.log` fails its check",
        ),
        (
            "log/1.log",
            |bytes| bytes.truncate(bytes.windows(11).position(|text| text == b"second-user").unwrap()),
            "the folder is damaged: commit 3 was answered, but the log ends at commit 2",
        ),
        ("head", |bytes| bytes[0] ^= 1, "the folder is damaged: the file `head` fails its check"),
    ];
    let mut server = server_with_two_users();
    server.kill();
    for (name, edit, expected) in cases {
        let path = server.data().join(name);
        let sound = fs::read(&path).unwrap();
        let mut edited = sound.clone();
        edit(&mut edited);
        fs::write(&path, edited).unwrap();
        assert_eq!(refusal(&server.data(), &[]), expected);
        fs::write(&path, sound).unwrap();
    }
    let tables = server.data().join("tables");
    let (name, sound) = files::read(&tables).into_iter().max_by_key(|(_, bytes)| bytes.len()).unwrap();
    fs::write(tables.join(&name), &sound[..sound.len() / 2]).unwrap();
    let said = refusal(&server.data(), &[]);
    assert!(said.starts_with("the folder is damaged: a file of the tables is missing or changed"), "{said}");
    fs::write(tables.join(&name), sound).unwrap();
    server.restart();
    assert_eq!(Api::admin(&server).list("/users").len(), 2);
}
