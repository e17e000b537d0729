//! What NATS holds: snapshots, trimming, and damage.

use serde_json::{Value, json};

use crate::{
    nodes::{Nodes, admit_ann, broadcast, once_available},
    support::{Api, files, wait_until},
};

const FLAGS: [&str; 4] = ["--snapshot-bytes", "20000", "--node-timeout-s", "2"];

/// Something of each kind that is on disk alone.
pub fn fill(admin: &Api) -> String {
    admit_ann(admin);
    let file = admin.upload(b"a leaflet on ceramics");
    admin.call(
        "PUT",
        "/publications/vase",
        json!({"topics": ["art"], "title": "Celadon", "places": ["hall"], "attachments": [file]}),
    );
    for report in [json!({"place": "hall"}), json!({"gone": true}), json!({"place": "hall"})] {
        admin.call("POST", "/users/ann/location", report);
    }
    admin.call("POST", "/publications/vase/comments", json!({"text": "Lovely"}));
    file
}

pub fn everything(admin: &Api, file: &str) -> Vec<Value> {
    let paths = [
        "/users/ann/inbox?limit=1000",
        "/users/ann/location",
        "/users/ann/tokens",
        "/publications/vase/comments",
        "/publications/vase/report",
        "/channels",
    ];
    paths
        .map(|path| admin.get(path))
        .into_iter()
        .chain([admin.download(&format!("/attachments/{file}")).1.into()])
        .collect()
}

fn outlast_two_snapshots(nodes: &Nodes, node: usize) {
    let taken = || nodes.metric(node, "waypost_cluster_snapshots_total");
    // One may be under way.
    let before = taken();
    wait_until("there are two more snapshots", || nodes.admin(node).status_of("") == 200 && taken() >= before + 3.0);
}

fn snapshot_subjects(nodes: &Nodes) -> Vec<String> {
    let filter = json!({"subjects_filter": "$O.waypost-snapshots.C.>"}).to_string();
    let info = nodes.ask_nats("$JS.API.STREAM.INFO.OBJ_waypost-snapshots", &filter);
    info["state"]["subjects"].as_object().unwrap().keys().cloned().collect()
}

fn purge(nodes: &Nodes, subject: &str) {
    nodes.ask_nats("$JS.API.STREAM.PURGE.OBJ_waypost-snapshots", &json!({"filter": subject}).to_string());
}

#[test]
fn an_empty_node_rebuilds_from_a_snapshot_or_the_one_before_and_else_says_why_not() {
    let mut nodes = Nodes::start(1, &FLAGS);
    let file = fill(&nodes.admin(0));
    outlast_two_snapshots(&nodes, 0);
    broadcast(&nodes.admin(0), "past the snapshots");
    let (expected, journal) = (everything(&nodes.admin(0), &file), nodes.journal_name(0, "default"));
    assert!(nodes.stream(&journal)["first_seq"].as_u64() > Some(10));
    nodes.all[0].kill();

    // Three, if the kill came before one was named or after one was replaced.
    let subjects = snapshot_subjects(&nodes);
    assert!((2..=3).contains(&subjects.len()), "{subjects:?}");
    let last_seq = |subject: &&String| {
        nodes.ask_nats("$JS.API.STREAM.MSG.GET.OBJ_waypost-snapshots", &json!({"last_by_subj": subject}).to_string())["message"]["seq"].as_u64()
    };
    purge(&nodes, subjects.iter().max_by_key(last_seq).unwrap());
    let heir = nodes.add(&[]);
    once_available(&nodes.admin(heir), "GET", "", Value::Null);
    assert_eq!(everything(&nodes.admin(heir), &file), expected);
    nodes.admin(heir).call(
        "PUT",
        "/users/ann/subscriptions/second",
        json!({"type": "content", "when": "visit.count = 2"}),
    );
    assert_eq!(nodes.admin(heir).inbox("ann").last().unwrap()["subscription"], "second");

    nodes.all[heir].kill();
    snapshot_subjects(&nodes).iter().for_each(|subject| purge(&nodes, subject));
    nodes.all[heir].restart();
    let refusal = nodes.admin(heir).try_call("GET", "", &Value::Null).unwrap();
    assert!(refusal.body["detail"].as_str().unwrap().starts_with("the space is stopped: the object"), "{refusal:?}");
}

#[test]
fn a_record_that_no_owner_wrote_stops_the_space_and_no_other() {
    let nodes = Nodes::start(2, &[]);
    let (admin, shop) = (nodes.admin(0), nodes.admin(1).below("/v1/spaces/shop"));
    shop.call("PUT", "", json!({}));
    let number = nodes.space(1, "shop")["number"].clone();
    shop.get("");
    let seq = nodes.ask_nats(&format!("waypost.journal.{number}"), "a stranger's")["seq"].clone();
    for node in 0..2 {
        wait_until("the node says where it breaks", || {
            let answer = nodes.admin(node).below("/v1/spaces/shop").try_call("GET", "", &Value::Null).unwrap();
            answer.body["detail"]
                .as_str()
                .is_some_and(|detail| detail.contains(&format!("its journal breaks at record {seq}")))
        });
    }
    wait_until("the status shows it", || {
        nodes.space(0, "shop")["error"].is_string() && nodes.space(1, "shop")["error"].is_string()
    });
    assert_eq!(admin.below("").list("/v1/spaces").len(), 1);
    shop.call("DELETE", "", Value::Null);
    assert_eq!(shop.try_call("PUT", "", &json!({})).unwrap().status, 201);
}

#[test]
fn a_deleted_user_is_in_no_later_snapshot() {
    let mut nodes = Nodes::start(1, &FLAGS);
    let admin = nodes.admin(0);
    fill(&admin);
    let leaver = Api::new(&nodes.all[0], &admin.enrol("leaver", json!({"name": "Quentin Leaver"})));
    leaver.call("POST", "/publications/vase/comments", json!({"text": "What Quentin said"}));
    outlast_two_snapshots(&nodes, 0);
    admin.call("DELETE", "/users/leaver", Value::Null);
    outlast_two_snapshots(&nodes, 0);
    nodes.all[0].restart();
    assert_eq!(nodes.admin(0).list("/publications/vase/comments").len(), 1);
    assert!(files::any_holds(&nodes.all[0].data(), "Lovely") && !files::any_holds(&nodes.all[0].data(), "Quentin"));
}
