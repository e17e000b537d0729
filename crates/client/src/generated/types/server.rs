// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClusterStatus {
    /// The one that answers.
    pub node: String,
    /// Whether NATS takes its writes.
    pub in_touch: bool,
    /// How many NATS servers hold each new stream.
    pub replicas: u64,
    /// Of what NATS holds. A node of a newer release owns no space until the last older node has stopped.
    pub format: u64,
    /// How far the nodes' clocks are ahead of NATS'.
    pub nats_clock_lag_s: f64,
    /// For the present load, with none to spare.
    pub nodes_needed: u64,
    /// By name.
    pub nodes: Vec<NodeStatus>,
    /// By id.
    pub spaces: Vec<SpaceStatus>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FollowerStatus {
    pub node: String,
    /// The records that it lacked at its last report, which may be half a second older than the owner's.
    pub lag: u64,
}

/// Keys go by their ids.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Keys {
    /// The key file must hold these.
    pub in_use: Vec<String>,
    /// Those in the key file that nothing is under. They can go.
    pub unused: Vec<String>,
    /// Some data may not be encrypted.
    pub has_plain: bool,
    pub rotating: bool,
    /// What is written now is under it. Absent with no key file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<String>,
    /// Why the rotation is held up. It keeps trying.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Moves {
    /// In their order.
    pub items: Vec<SpaceMove>,
}

words! {
    NodeCondition {
        Serving = "serving",
        Draining = "draining",
        Stopping = "stopping",
        Lost = "lost",
    }
}

words! {
    NodeDuty {
        All = "all",
        Deliver = "deliver",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NodeStatus {
    pub name: String,
    pub state: NodeCondition,
    pub role: NodeDuty,
    pub version: String,
    /// How many it owns.
    pub spaces: u64,
    /// Of those.
    pub commands_per_s: f64,
    /// Open sockets, event streams and long polls.
    pub streams: u64,
    /// How far its clock is ahead of the answering node's.
    pub clock_skew_s: f64,
    /// Its clock is over 30 s from the cluster's, so it owns no space.
    pub clock_wrong: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RebalanceFields {
    /// Only say what would move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dry_run: Option<bool>,
}

impl RebalanceFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only say what would move.
    pub fn with_dry_run(mut self, dry_run: bool) -> Self {
        self.dry_run = Some(dry_run);
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SpaceMove {
    pub space: String,
    pub from: String,
    pub to: String,
    pub commands_per_s: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SpaceStatus {
    pub id: String,
    /// It names the space in NATS and in the log.
    pub number: u64,
    pub commands_per_s: f64,
    /// The journal's last record.
    pub seq: u64,
    pub followers: Vec<FollowerStatus>,
    /// Why it is stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
}
