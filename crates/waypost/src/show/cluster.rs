//! A cluster's status, as two tables.

use serde_json::{Value, json};
use waypost_client::types::{ClusterStatus, SpaceStatus};

use super::{Column, counted, print_table};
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

pub fn print_cluster(status: &ClusterStatus) -> anyhow::Result<()> {
    print_table(NODES, &status.nodes)?;
    say("")?;
    print_table(SPACES, &Vec::from_iter(status.spaces.iter().map(space_row)))?;
    say("")?;
    say(format!("The load needs {}.", counted(status.nodes_needed, "node")))?;
    if !status.in_touch {
        say(format!("{} cannot reach NATS, or NATS has no quorum or no room.", status.node))?;
    }
    if status.replicas < 3 {
        say("With fewer than 3 replicas, the loss of one NATS server stops the cluster.")?;
    }
    for node in status.nodes.iter().filter(|node| node.clock_skew_s.abs() >= NOTABLE_SKEW_S) {
        say(format!("The clock of {} is {:?} s from that of {}.", node.name, node.clock_skew_s, status.node))?;
    }
    for node in status.nodes.iter().filter(|node| node.clock_wrong) {
        say(format!("{} owns no space until its clock agrees with the cluster's.", node.name))?;
    }
    if status.nats_clock_lag_s.abs() >= NOTABLE_SKEW_S {
        say(format!("The nodes' clocks are {:?} s from that of NATS.", status.nats_clock_lag_s))?;
    }
    Ok(())
}

fn space_row(space: &SpaceStatus) -> Value {
    let followers = Vec::from_iter(space.followers.iter().map(|each| format!("{} ({})", each.node, each.lag)));
    let owner = space.owner.as_deref().unwrap_or("none");
    json!({"id": space.id, "owner": owner, "load": space.commands_per_s, "followers": followers, "error": space.error})
}
