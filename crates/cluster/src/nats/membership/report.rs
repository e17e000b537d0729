//! What each node tells the others, several times a second.

use std::fmt;

use minicbor::{Decode, Encode};
use xxhash_rust::xxh3::xxh3_64;

use crate::nats::SpaceNumber;

/// Identifies one run of one node's process. The default value means no node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct NodeId(#[n(0)] pub(crate) u64);

impl NodeId {
    /// A new id. Half of it is a hash of the name, so that a node recognises its own earlier runs.
    pub fn new(name: &str) -> Self {
        Self(xxh3_64(name.as_bytes()) << 32 | u64::from(rand::random_range(1..=u32::MAX)))
    }

    pub(crate) fn has_same_name_as(self, other: Self) -> bool {
        self.0 >> 32 == other.0 >> 32
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum NodeState {
    #[default]
    #[n(0)]
    Serving,
    /// The node gives its spaces away, and takes one only if no other node can.
    #[n(1)]
    Draining,
    /// The node gives its spaces away, and takes none.
    #[n(2)]
    Stopping,
    /// The node has stopped, and this is its last report.
    #[n(3)]
    Gone,
}

#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct NodeReport {
    #[n(0)]
    pub node: NodeId,
    #[n(1)]
    pub name: String,
    #[n(2)]
    pub version: String,
    #[n(3)]
    pub may_own: bool,
    #[n(4)]
    pub state: NodeState,
    /// The version of the directory that the node has read.
    #[n(5)]
    pub directory: u64,
    /// The number of key switches that the node has followed. It no longer writes with a key from before them.
    #[n(6)]
    pub key_switches: u64,
    #[n(7)]
    pub rotation_error: Option<String>,
    /// Open sockets, event streams and long polls.
    #[n(8)]
    pub streams: u64,
    /// The node's system clock, in microseconds since 1970.
    #[n(9)]
    pub clock_us: i64,
    #[n(10)]
    pub spaces: Vec<CopyReport>,
    /// The node's uptime. A call that is forwarded to the node repeats this, which tells the node how old the call is.
    #[n(11)]
    pub uptime_ms: u64,
    /// The node should be given no space: it may not own any for now, or has just failed to load one or to read the
    /// directory.
    #[n(12)]
    pub is_unhealthy: bool,
    /// The newest format that the node reads. `None` from a release of format 1.
    #[n(13)]
    pub format: Option<u32>,
    /// `None` until the node has compared its clock with the others'.
    #[n(14)]
    pub is_clock_right: Option<bool>,
    #[n(15)]
    pub is_nats_full: Option<bool>,
}

impl NodeReport {
    pub fn has_wrong_clock(&self) -> bool {
        self.is_clock_right == Some(false)
    }
}

/// A node's copy of a space.
#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct CopyReport {
    #[n(0)]
    pub number: SpaceNumber,
    /// The last record that the node has applied.
    #[n(1)]
    pub seq: u64,
    #[n(2)]
    pub epoch: u64,
    /// `None` unless the node owns the space.
    #[n(3)]
    pub owner_stats: Option<OwnerStats>,
    /// Why the journal cannot be read, if it is broken.
    #[n(4)]
    pub broken: Option<String>,
}

/// What an owner reports about its space, for balancing and key rotation.
#[derive(Clone, Copy, Debug, Default, Encode, Decode)]
pub struct OwnerStats {
    #[n(0)]
    pub commands_per_s: f64,
    #[n(1)]
    pub held_s: u64,
    /// The previous owner.
    #[n(2)]
    pub came_from: NodeId,
    /// None of the space's data is under a key from before this key switch.
    #[n(3)]
    pub sealed_after: u64,
    /// The number of the space's users, places and publications. The pause at a change of owner grows with it.
    #[n(4)]
    pub records: u64,
}
