//! A folder goes into a cluster, and comes out again.

use std::{fs, path::Path};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    journals::{everything, fill},
    nodes::{Nodes, broadcast, once_available},
    support::{ADMIN_TOKEN, Api, Outcome, Server, backups::restore, files, run, waypost},
};

fn transfer(way: &str, data: &Path, nodes: &Nodes, flags: &[&str]) -> Outcome {
    run(waypost()
        .args(["cluster", way, "--nats", &nodes.nats.urls(), "--node-timeout-s", "2", "--data"])
        .arg(data)
        .args(flags))
}

#[test]
fn an_encrypted_folder_goes_in_and_comes_out_whole() {
    let folder = TempDir::new().unwrap();
    let key_file = folder.path().join("keys").display().to_string();
    run(waypost().args(["keys", "add", &key_file])).success();
    let (keys, mut nodes) =
        (["--key-file", &key_file], Nodes::start(0, &["--key-file", &key_file, "--node-timeout-s", "2"]));
    let mut single = Server::start_with(&keys, &[]);
    let file = fill(&Api::admin(&single));
    Api::admin(&single).below("").call("PUT", "/v1/spaces/shop", json!({}));
    let expected = everything(&Api::admin(&single), &file);
    let lost = Api::admin(&single).below("/v1/spaces/shop").upload(b"Lost");
    fs::remove_file(
        single.data().join(files::names(&single.data()).iter().find(|name| name.ends_with(&lost)).unwrap()),
    )
    .unwrap();
    assert!(transfer("import", &single.data(), &nodes, &keys).failure(1).contains("another Waypost server is using"));
    single.kill();
    let refusal = transfer("import", &single.data(), &nodes, &keys).failure(1);
    assert!(refusal.contains(&lost) && refusal.contains("--skip-lost-attachments"), "{refusal}");
    let skipping = [keys[0], keys[1], "--skip-lost-attachments"];
    assert_eq!(
        transfer("import", &single.data(), &nodes, &skipping).success(),
        "copied 2 spaces into the cluster: default, shop\n"
    );
    assert!(transfer("import", &single.data(), &nodes, &keys).failure(1).contains("has a space `default` already"));
    assert!(!files::any_holds(nodes.nats.folder(), "Celadon") && !files::any_holds(nodes.nats.folder(), "leaflet"));

    nodes.add(&[]);
    once_available(&nodes.admin(0), "GET", "", Value::Null);
    assert_eq!(everything(&nodes.admin(0), &file), expected);
    broadcast(&nodes.admin(0), "in the cluster");
    let (expected, out) = (everything(&nodes.admin(0), &file), TempDir::new().unwrap());
    assert!(transfer("export", &out.path().join("data"), &nodes, &keys).failure(1).contains("the node 0 is running"));
    assert!(nodes.all[0].terminate().success());
    assert!(transfer("export", &single.data(), &nodes, &keys).failure(1).contains("is not an empty folder"));
    assert!(transfer("export", &out.path().join("data"), &nodes, &keys).failure(1).contains(&lost));
    transfer("export", &out.path().join("data"), &nodes, &skipping).success();
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), 1);
    let again = Server::start_in(out, &keys, &[]);
    assert_eq!(everything(&Api::admin(&again), &file), expected);
    assert_eq!(Api::admin(&again).below("").list("/v1/spaces").len(), 2);
}

#[test]
fn neither_kind_of_server_takes_the_others_folder() {
    let (mut nodes, mut single) = (Nodes::start(1, &[]), Server::start());
    let urls = nodes.nats.urls();
    let serve = |data: &Path, flags: &[&str]| {
        run(waypost().args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data).args(flags)).failure(1)
    };
    let as_node = ["--nats", &urls, "--admin-token", ADMIN_TOKEN];
    assert!(serve(&nodes.all[0].data(), &as_node).contains("another Waypost server is using"));
    nodes.all[0].kill();
    single.kill();
    assert!(serve(&nodes.all[0].data(), &[]).contains("is the folder of a cluster's node"));
    assert!(serve(&single.data(), &as_node).contains("waypost cluster import"));
    assert!(serve(&nodes.all[0].data(), &as_node[..2]).contains("needs --admin-token"));
    single.restart();
    assert!(single.run(&["cluster", "status"]).failure(1).contains("this is a single server"));
}

#[test]
fn a_node_that_holds_no_space_backs_up_all_of_them_while_they_are_served() {
    let folder = TempDir::new().unwrap();
    let key_file = folder.path().join("keys").display().to_string();
    run(waypost().args(["keys", "add", &key_file])).success();
    let keys = ["--key-file", &key_file];
    let mut nodes = Nodes::start(1, &[&keys[..], &["--snapshot-bytes", "20000"]].concat());
    let file = fill(&nodes.admin(0));
    nodes.admin(0).below("").call("PUT", "/v1/spaces/shop", json!({}));
    (0..20).for_each(|number| broadcast(&nodes.admin(0), &format!("news {number}")));
    let other = nodes.add(&["--node-role", "deliver"]);
    let backup = nodes.all[other].back_up();
    let (expected, exported) = (everything(&nodes.admin(0), &file), nodes.all[other].exported("default"));
    assert!(memchr::memmem::find(&fs::read(&backup).unwrap(), b"leaflet").is_none());

    let restored = Server::restored(&backup, &keys);
    assert_eq!((everything(&Api::admin(&restored), &file), restored.exported("default")), (expected, exported));
    assert_eq!(Api::admin(&restored).below("").list("/v1/spaces").len(), 2);
    assert_eq!(Api::admin(&restored).get("/channels"), nodes.admin(0).get("/channels"));
}

#[test]
fn a_share_that_a_restore_paused_is_paused_in_the_cluster_until_it_is_saved_again() {
    let old = Nodes::start(1, &[]);
    let [ann, bob] = ["ann", "bob"].map(|user| old.admin(0).enrol(user, json!({})));
    let share = |node: &Server| Api::new(node, &ann).call("PUT", "/users/me/shares/s", json!({"users": ["bob"]}));
    share(&old.all[0]);
    old.admin(0).call("POST", "/users/ann/location", json!({"lat": 1, "lon": 2}));
    let (data, mut new) = (old.all[0].folder().join("restored"), Nodes::start(0, &[]));
    restore(&old.all[0].back_up(), &data, &[]).success();
    transfer("import", &data, &new, &[]).success();
    let [_, follower] = [new.add(&[]), new.add(&["--node-role", "deliver"])];
    once_available(&new.admin(follower), "GET", "", Value::Null);
    let seen = || Api::new(&new.all[follower], &bob).status_of("/users/ann/location");
    assert_eq!((seen(), &new.admin(follower).inbox("ann")[0]["shares"]), (404, &json!(["s"])));
    share(&new.all[follower]);
    assert_eq!(seen(), 200);
}

#[test]
fn a_folder_of_format_1_goes_in_and_is_not_changed() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/durability/stored/format-1/data");
    let (data, mut nodes) = (TempDir::new().unwrap(), Nodes::start(0, &[]));
    files::copy(&stored, data.path());
    transfer("import", data.path(), &nodes, &[]).success();
    assert!(files::read(data.path()) == files::read(&stored));
    nodes.add(&[]);
    for user in ["/users/ann-old", "/users/ann-new"] {
        once_available(&nodes.admin(0), "GET", user, Value::Null);
        assert_eq!(nodes.admin(0).get(user)["name"], "Ann");
    }
}
