//! Keys, passwords and TLS.

use std::{fs, path::Path, process::Command};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use tempfile::TempDir;
use waypost_loopback::NatsServers;

use crate::{
    journals::{everything, fill},
    nodes::{Nodes, broadcast, once_available},
    support::{ADMIN_TOKEN, Api, Server, run, waypost},
};

/// What NATS would give a reader. Its files may have what it has deleted, too.
fn nats_holds(nodes: &Nodes, text: &str) -> bool {
    let names = nodes.ask_nats("$JS.API.STREAM.NAMES", "")["streams"].clone();
    names.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).any(|name| {
        let state = nodes.stream(name);
        (state["first_seq"].as_u64().unwrap()..=state["last_seq"].as_u64().unwrap()).any(|seq| {
            let stored = nodes.ask_nats(&format!("$JS.API.STREAM.MSG.GET.{name}"), &json!({"seq": seq}).to_string());
            let bytes = BASE64_STANDARD.decode(stored["message"]["data"].as_str().unwrap_or_default()).unwrap();
            memchr::memmem::find(&bytes, text.as_bytes()).is_some()
        })
    })
}

#[test]
fn a_plain_cluster_is_encrypted_and_then_moved_to_a_new_key_while_it_serves() {
    let (mut nodes, folder) = (Nodes::start(2, &["--node-timeout-s", "2"]), TempDir::new().unwrap());
    let file = fill(&nodes.admin(0));
    let secrets = ["Celadon", "leaflet", "default", "PRIVATE KEY"];
    assert!(secrets.iter().all(|text| nats_holds(&nodes, text)));
    let key_files = ["0", "1"].map(|name| folder.path().join(name).display().to_string());
    let add_key = || run(waypost().args(["keys", "add", &key_files[0], "--json"])).json()["id"].clone();
    let (old, share_keys) = (add_key(), || fs::copy(&key_files[0], &key_files[1]).unwrap());
    share_keys();
    for (node, key_file) in nodes.all.iter_mut().zip(&key_files) {
        assert!(node.terminate().success());
        node.add_flags(&["--key-file", key_file]);
        node.restart();
        once_available(&Api::admin(node), "GET", &format!("/attachments/{file}"), Value::Null);
    }
    assert_eq!(nodes.all[0].run(&["keys", "rotate", "--json"]).json()["in_use"], json!([old]));
    assert!(!secrets.iter().any(|text| nats_holds(&nodes, text)));

    let new = add_key();
    assert!(
        nodes.all[0].run(&["keys", "rotate"]).failure(1).contains("the node 1: its key file begins with another key")
    );
    share_keys();
    broadcast(&nodes.admin(1), "between the keys");
    let state = nodes.all[1].run(&["keys", "rotate", "--json"]).json();
    assert_eq!((&state["in_use"], &state["unused"]), (&json!([new]), &json!([old])));
    let expected = everything(&nodes.admin(1), &file);

    nodes.all.iter_mut().for_each(Server::kill);
    let mut keyless = waypost();
    keyless.args([
        "serve",
        "--nats",
        &nodes.nats.urls(),
        "--admin-token",
        ADMIN_TOKEN,
        "--listen",
        "127.0.0.1:0",
        "--data",
    ]);
    assert!(run(keyless.arg(folder.path().join("data"))).failure(1).contains("no key file was given"));
    fs::write(&key_files[0], fs::read_to_string(&key_files[0]).unwrap().lines().next().unwrap()).unwrap();
    nodes.all[0].restart();
    once_available(&nodes.admin(0), "GET", "", Value::Null);
    assert_eq!(everything(&nodes.admin(0), &file), expected);
}

/// Makes `tls/cert.pem` and `tls/key.pem`. The certificate is its own authority, as `tls/ca.pem`.
fn make_certificate(folder: &Path) {
    fs::create_dir(folder.join("tls")).unwrap();
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=nats -out tls/cert.pem \
                   -keyout tls/key.pem -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
    run(Command::new("openssl").args(request.split_whitespace()).current_dir(folder)).success();
    fs::copy(folder.join("tls/cert.pem"), folder.join("tls/ca.pem")).unwrap();
}

#[test]
fn a_node_gives_its_password_and_certificate_and_no_error_shows_the_password() {
    let folder = TempDir::new().unwrap();
    make_certificate(folder.path());
    let [cert, key] = ["tls/cert.pem", "tls/key.pem"].map(|name| folder.path().join(name).display().to_string());
    let settings = format!(
        "tls {{ cert_file: {cert:?}, key_file: {key:?}, ca_file: {cert:?}, verify: true }}
         accounts {{ waypost {{ jetstream: enabled, users: [{{ user: waypost, password: \"p@ss,word\" }}] }} }}"
    );
    let nats = NatsServers::start(1, TempDir::new().unwrap(), &settings).unwrap();
    let url = |password: &str| format!("nats://waypost:{password}@127.0.0.1:{}", nats.servers[0].port);
    let tls = ["--nats-ca", &cert, "--nats-cert", &cert, "--nats-key", &key];
    let node =
        Server::start_with(&[&tls[..], &["--log-level", "debug", "--nats", &url("p%40ss%2Cword")]].concat(), &[]);
    once_available(&Api::admin(&node), "PUT", "/places/hall", json!({}));
    assert!(node.log().contains("fewer than 3 replicas") && !node.log().contains("ss%2Cword"));

    for (url, cause) in
        [(url("hunter2"), "authorization violation"), ("nats://a:hunter2@[".to_owned(), "URL 1 in --nats")]
    {
        let mut serve = waypost();
        serve.args(["serve", "--listen", "127.0.0.1:0", "--admin-token", ADMIN_TOKEN, "--nats", &url]).args(tls);
        let error = run(serve.current_dir(folder.path())).failure(1);
        assert!(error.contains(cause) && !error.contains("hunter2"), "{error}");
    }
}

#[test]
fn nats_accepts_the_sample_configuration() {
    let (folder, mut check) = (TempDir::new().unwrap(), Command::new("nats-server"));
    make_certificate(folder.path());
    check.args(["-t", "-c", concat!(env!("CARGO_MANIFEST_DIR"), "/../../deploy/nats.conf")]).current_dir(folder.path());
    run(check.envs([("NATS_NAME", "nats1"), ("NATS_PASSWORD", "secret")])).success();
}
