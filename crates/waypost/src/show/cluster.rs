//! A cluster's status, as two tables.

use serde_json::{Value, json};

use super::{Column, counted, elements, plain, print_table};
use crate::terminal::say;

const NODES: &[Column] = &[
    ("NODE", "/name"),
    ("STATE", "/state"),
    ("ROLE", "/role"),
    ("VERSION", "/version"),
    ("SPACES", "/spaces"),
    ("COMMANDS/S", "/commands_per_s"),
    ("STREAMS", "/streams"),
];
const SPACES: &[Column] = &[
    ("SPACE", "/id"),
    ("OWNER", "/owner"),
    ("COMMANDS/S", "/load"),
    ("FOLLOWERS (LAG)", "/followers"),
    ("STOPPED", "/error"),
];
const NOTABLE_SKEW_S: f64 = 2.0;

pub fn print_cluster(status: &Value) -> anyhow::Result<()> {
    let nodes = elements(&status["nodes"]);
    print_table(NODES, nodes)?;
    say("")?;
    print_table(SPACES, &Vec::from_iter(elements(&status["spaces"]).iter().map(space_row)))?;
    say("")?;
    say(format!("The load needs {}.", counted(status["nodes_needed"].as_u64().unwrap_or(1), "node")))?;
    if status["in_touch"] == false {
        say(format!("{} cannot reach NATS, or NATS has no quorum or no room.", plain(&status["node"])))?;
    }
    if status["replicas"].as_u64().is_some_and(|replicas| replicas < 3) {
        say("With fewer than 3 replicas, the loss of one NATS server stops the cluster.")?;
    }
    for node in
        nodes.iter().filter(|node| node["clock_skew_s"].as_f64().is_some_and(|skew| skew.abs() >= NOTABLE_SKEW_S))
    {
        say(format!(
            "The clock of {} is {} s from that of {}.",
            plain(&node["name"]),
            node["clock_skew_s"],
            plain(&status["node"])
        ))?;
    }
    for node in nodes.iter().filter(|node| node["clock_wrong"] == true) {
        say(format!("{} owns no space until its clock agrees with the cluster's.", plain(&node["name"])))?;
    }
    if status["nats_clock_lag_s"].as_f64().is_some_and(|lag| lag.abs() >= NOTABLE_SKEW_S) {
        say(format!("The nodes' clocks are {} s from that of NATS.", status["nats_clock_lag_s"]))?;
    }
    Ok(())
}

fn space_row(space: &Value) -> Value {
    let followers =
        elements(&space["followers"]).iter().map(|each| format!("{} ({})", plain(&each["node"]), each["lag"]));
    let owner = space["owner"].as_str().unwrap_or("none");
    json!({"id": space["id"], "owner": owner, "load": space["commands_per_s"], "followers": Vec::from_iter(followers), "error": space["error"]})
}
