// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClusterStatus {
    /// The name of the node that answered.
    pub node: String,
    /// Whether NATS accepts this node's writes.
    pub in_touch: bool,
    /// How many NATS servers hold each new stream.
    pub replicas: u64,
    /// The format version of the data in NATS. A node of a newer release owns no space until the last older node has
    /// stopped.
    pub format: u64,
    /// How far the nodes' clocks are ahead of the clock of NATS.
    pub nats_clock_lag_s: f64,
    /// How many nodes the current load needs, with no spare.
    pub nodes_needed: u64,
    /// The nodes, sorted by name.
    pub nodes: Vec<NodeStatus>,
    /// The spaces, sorted by id.
    pub spaces: Vec<SpaceStatus>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FollowerStatus {
    pub node: String,
    /// How many records the follower was behind at its last report. That report may be half a second older than the
    /// owner's.
    pub lag: u64,
}

/// The state of the encryption keys. Each key is named by its id.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Keys {
    /// The keys that some data is encrypted with. The key file must contain all of them.
    pub in_use: Vec<String>,
    /// The keys in the key file that no data is encrypted with. You can remove them.
    pub unused: Vec<String>,
    /// Some data may not be encrypted.
    pub has_plain: bool,
    pub rotating: bool,
    /// The key that encrypts new data. Absent if the server has no key file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<String>,
    /// Why the rotation is stalled. The server keeps trying.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Moves {
    /// The moves, in the order in which they are made.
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
    /// How many spaces the node owns.
    pub spaces: u64,
    /// The commands per second in the spaces that the node owns.
    pub commands_per_s: f64,
    /// Open sockets, event streams and long polls.
    pub streams: u64,
    /// How far the node's clock is ahead of the clock of the node that answered.
    pub clock_skew_s: f64,
    /// The node's clock is more than 30 s from the cluster's, so the node owns no space.
    pub clock_wrong: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RebalanceFields {
    /// Only return the moves, and do not make them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dry_run: Option<bool>,
}

impl RebalanceFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only return the moves, and do not make them.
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
    /// The number that identifies the space in NATS and in the log.
    pub number: u64,
    pub commands_per_s: f64,
    /// The number of the last record in the space's journal.
    pub seq: u64,
    pub followers: Vec<FollowerStatus>,
    /// Why the space is stopped, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
}
