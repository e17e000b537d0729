//! A cluster that a release of format 1 wrote. `format-1/data` is its NATS server's store, and `told.json` its answers.

use std::{
    fs,
    io::Write,
    net::TcpStream,
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use serde_json::{Value, json};

use crate::{
    nodes::{Nodes, Raise, once_available},
    support::{Api, Server, files, includes, run, videos, wait_until, waypost},
};

/// A report of format 1, in CBOR: the node 7, named `old`, of version 0.1.0, which may own spaces and holds none.
const OLD_REPORT: &[u8] = b"\x8d\x07\x63old\x650.1.0\xf5\0\0\0\xf6\0\0\x80\0\xf4";

fn stored_cluster() -> (Nodes, Value) {
    let (stored, mut nodes) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cluster/format-1"),
        Nodes::start(0, &["--node-timeout-s", "2"]),
    );
    let nats = &mut nodes.nats.servers[0];
    nats.kill();
    fs::remove_dir_all(nats.folder().join("data")).unwrap();
    files::copy(&stored.join("data"), &nats.folder().join("data"));
    nats.restart().unwrap();
    (nodes, serde_json::from_slice(&fs::read(stored.join("told.json")).unwrap()).unwrap())
}

#[test]
fn a_cluster_of_format_1_answers_as_it_did_and_gets_format_2() {
    let (mut nodes, told) = stored_cluster();
    let mut single = Server::start();
    single.kill();
    let import = run(waypost().args(["cluster", "import", "--nats", &nodes.nats.urls(), "--data"]).arg(single.data()));
    assert!(import.failure(1).contains("the cluster has an older format"));

    nodes.add(&[]);
    once_available(&nodes.admin(0), "GET", "", Value::Null);
    for (path, then) in told.as_object().unwrap() {
        let now = nodes.admin(0).get(path);
        assert!(includes(&now, then), "{path} gave\n{then}\nand now gives\n{now}");
    }
    assert_eq!(nodes.status(0)["format"], 2);
}

#[test]
fn a_members_file_of_format_1_shows_others_no_location_and_is_whole_for_her() {
    let (mut nodes, told) = stored_cluster();
    nodes.add(&[]);
    once_available(&nodes.admin(0), "GET", "", Value::Null);
    let [ann, bob] = ["ann", "bob"].map(|user| Api::new(&nodes.all[0], &nodes.admin(0).enrol(user, json!({}))));
    let ids = told
        .as_object()
        .unwrap()
        .values()
        .find_map(|answer| answer["attachments"].as_array().filter(|ids| !ids.is_empty()))
        .unwrap();
    let [video, pdf, text] = [0, 1, 2].map(|place| format!("/attachments/{}", ids[place].as_str().unwrap()));
    let has_location = |bytes: &[u8]| memchr::memmem::find(bytes, videos::WHERE).is_some();
    let (hers, his) = (ann.download(&video).1, bob.download(&video).1);
    assert_eq!((has_location(&hers), has_location(&his), his.len()), (true, false, hers.len()));
    assert_eq!(bob.with_header("Range", "bytes=20-99").download(&video).1, his[20..100]);
    assert_eq!([&ann, &bob].map(|reader| reader.download(&pdf).0.status), [200, 403]);
    assert_eq!(bob.download(&text).1, b"the minutes");
}

#[test]
fn a_node_writes_to_no_journal_while_an_older_release_runs() {
    let ((mut nodes, _), has_stopped) = (stored_cluster(), AtomicBool::new(false));
    let mut link = TcpStream::connect(("127.0.0.1", nodes.nats.servers[0].port)).unwrap();
    link.write_all(b"CONNECT {\"verbose\":false}\r\n").unwrap();
    let report = [format!("PUB waypost.reports {}\r\n", OLD_REPORT.len()).as_bytes(), OLD_REPORT, b"\r\n"].concat();
    thread::scope(|scope| {
        let _stops = Raise(&has_stopped);
        scope.spawn(|| {
            while !has_stopped.load(Ordering::SeqCst) {
                link.write_all(&report).unwrap();
                thread::sleep(Duration::from_millis(50));
            }
        });
        nodes.add(&[]);
        let refusal = nodes.admin(0).below("").try_call("PUT", "/v1/spaces/shop", &json!({})).unwrap();
        assert!(refusal.body["detail"].as_str().unwrap().contains("every node runs the new release"), "{refusal:?}");
        assert_eq!(nodes.admin(0).status_of(""), 503);
        assert_eq!((&nodes.status(0)["format"], nodes.metric(0, "waypost_cluster_epochs_total")), (&json!(1), 0.0));
    });
    wait_until("the format is raised", || nodes.status(0)["format"] == 2);
    once_available(&nodes.admin(0), "PUT", "/places/shop", json!({}));
}
