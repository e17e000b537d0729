//! Nodes whose clocks are wrong. faketime can't reach nats-server, so NATS' clock is made wrong by moving all the others.

use std::fs;

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    nodes::{Nodes, admit_ann, broadcast, once_available, titles},
    support::{Api, fake_clock, wait_until},
};

pub const YEAR_S: i64 = 365 * 86_400;

/// A process's clock, which a test can move.
pub struct Clock {
    folder: TempDir,
    environment: Vec<(String, String)>,
}

impl Clock {
    pub fn at(ahead_s: i64) -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("clock").display().to_string();
        let own = [("FAKETIME_TIMESTAMP_FILE".into(), file), ("FAKETIME_CACHE_DURATION".into(), "1".into())];
        let clock = Self { folder, environment: [fake_clock(), own].concat() };
        clock.set(ahead_s);
        clock
    }

    pub fn set(&self, ahead_s: i64) {
        let file = self.folder.path().join("clock");
        fs::write(file.with_extension("new"), format!("{ahead_s:+}")).unwrap();
        fs::rename(file.with_extension("new"), file).unwrap();
    }

    pub fn environment(&self) -> Vec<(&str, &str)> {
        self.environment.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect()
    }
}

fn start<const N: usize>(ahead_s: i64) -> (Nodes, [Clock; N]) {
    let mut nodes = Nodes::start(0, &["--node-timeout-s", "2", "--sweep-interval-s", "0.2"]);
    let clocks = [(); N].map(|()| Clock::at(ahead_s));
    clocks.iter().for_each(|clock| _ = nodes.add_with(&[], &clock.environment()));
    (nodes, clocks)
}

/// Ann has had one notification, and another is embargoed for a day. Gives her token.
fn fill(admin: &Api) -> String {
    let token = admit_ann(admin);
    broadcast(admin, "before");
    let tomorrow = Timestamp::now() + SignedDuration::from_hours(24);
    admin.call(
        "PUT",
        "/publications/secret",
        json!({"topics": ["news"], "title": "secret", "starts_at": tomorrow.to_string()}),
    );
    token
}

/// An alert that expires in an hour still reaches her, and the embargo and her inbox have held.
fn check_unharmed(nodes: &Nodes, node: usize, token: &str) {
    let (ann, in_an_hour) = (Api::new(&nodes.all[node], token), Timestamp::now() + SignedDuration::from_hours(1));
    let alert = json!({"topics": ["news"], "title": "after", "expires_at": in_an_hour.to_string()});
    once_available(&nodes.admin(node), "PUT", "/publications/alert", alert);
    assert_eq!(titles(&nodes.admin(node).inbox("ann")), ["before", "after"]);
    assert_eq!(ann.status_of("/publications/secret"), 404);
}

fn wait_for_verdict(nodes: &Nodes, node: usize, is_wrong: bool) {
    wait_until("it has judged its clock", || {
        nodes.metric(node, "waypost_cluster_clock_wrong") == f64::from(u8::from(is_wrong))
            && nodes.status(node)["nodes"][node]["clock_wrong"] == is_wrong
    });
}

#[test]
fn an_owner_whose_clock_steps_gives_its_space_up_and_takes_part_again_once_it_is_right() {
    for ahead_s in [YEAR_S, -YEAR_S] {
        let (mut nodes, clocks) = start::<2>(0);
        let (token, (owner, other)) = (fill(&nodes.admin(0)), nodes.owner_and_other());
        clocks[owner].set(ahead_s);
        wait_until("the other owns it", || nodes.owner(other, "default") == other);
        wait_for_verdict(&nodes, owner, true);
        assert!(nodes.all[owner].log().contains("clock is far from the cluster's"));
        let status = nodes.all[owner].run(&["cluster", "status"]).success();
        assert!(status.contains(&format!("{owner} owns no space until its clock agrees")), "{status}");
        check_unharmed(&nodes, owner, &token);

        // Its copy was swept meanwhile, and is all that is left.
        clocks[owner].set(0);
        wait_for_verdict(&nodes, owner, false);
        nodes.all[other].kill();
        wait_until("it owns it again", || nodes.owner(owner, "default") == owner);
        check_unharmed(&nodes, owner, &token);
    }
}

#[test]
fn a_node_that_restarts_a_year_ahead_takes_no_space_with_others_or_alone() {
    let (mut nodes, clocks) = start::<2>(0);
    let (token, (owner, other)) = (fill(&nodes.admin(0)), nodes.owner_and_other());
    nodes.all[owner].kill();
    clocks[owner].set(YEAR_S);
    nodes.all[owner].restart();
    check_unharmed(&nodes, owner, &token);
    assert_eq!((nodes.owner(other, "default"), nodes.metric(owner, "waypost_cluster_epochs_total")), (other, 0.0));

    nodes.all[other].kill();
    nodes.all[owner].restart();
    assert_eq!(nodes.admin(owner).try_call("GET", "", &Value::Null).unwrap().status, 503);
    assert_eq!(nodes.metric(owner, "waypost_cluster_epochs_total"), 0.0);
    clocks[owner].set(0);
    check_unharmed(&nodes, owner, &token);
}

#[test]
fn a_lone_owner_whose_clock_steps_stops_until_it_is_right() {
    let (nodes, [clock]) = start::<1>(0);
    let token = fill(&nodes.admin(0));
    clock.set(YEAR_S);
    wait_until("the space has no owner", || nodes.space(0, "default")["owner"].is_null());
    clock.set(0);
    check_unharmed(&nodes, 0, &token);
}

#[test]
fn a_wrong_clock_on_nats_leaves_no_space_without_an_owner() {
    let (mut nodes, _clock) = start::<1>(YEAR_S);
    admit_ann(&nodes.admin(0));
    nodes.all[0].restart();
    once_available(&nodes.admin(0), "GET", "", Value::Null);

    // It goes wrong while two nodes run, and later one of them starts alone.
    let (mut nodes, clocks) = start::<2>(0);
    let directory = || {
        nodes.ask_nats("$JS.API.STREAM.MSG.GET.waypost-directory", r#"{"last_by_subj":"waypost.directory.listing"}"#)
    };
    let before = directory()["message"]["seq"].take();
    clocks.iter().for_each(|clock| clock.set(YEAR_S));
    wait_until("the directory has the offset", || directory()["message"]["seq"] != before);
    let status = || nodes.all[0].run(&["cluster", "status"]).success();
    wait_until("each node knows of the offset", || status().contains("from that of NATS"));
    nodes.all.iter_mut().for_each(|node| node.kill());
    nodes.all[0].restart();
    once_available(&nodes.admin(0), "GET", "", Value::Null);
}
