//! What each node tells the others, several times a second.

use std::fmt;

use minicbor::{Decode, Encode};
use xxhash_rust::xxh3::xxh3_64;

use super::SpaceNumber;

/// One run of one process. The default is no node's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct NodeId(#[n(0)] pub(crate) u64);

impl NodeId {
    /// Half of it comes from the name, so that a node knows the runs that it had before.
    pub fn new(name: &str) -> Self {
        Self(xxh3_64(name.as_bytes()) << 32 | u64::from(rand::random_range(1..=u32::MAX)))
    }

    pub(crate) fn is_namesake_of(self, other: Self) -> bool {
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
    /// It gives its spaces away, and takes one only if no other node can.
    #[n(1)]
    Draining,
    /// It gives its spaces away, and takes none.
    #[n(2)]
    Stopping,
    /// Its last word.
    #[n(3)]
    Gone,
}

#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct Report {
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
    /// The version that it has.
    #[n(5)]
    pub directory: u64,
    /// Of the directory's switches of key, those after which it writes with no older one.
    #[n(6)]
    pub key_switches: u64,
    #[n(7)]
    pub rotation_error: Option<String>,
    /// Open sockets, event streams and long polls.
    #[n(8)]
    pub streams: u64,
    /// What its system's clock reads, in microseconds since 1970.
    #[n(9)]
    pub clock_us: i64,
    #[n(10)]
    pub spaces: Vec<Holding>,
    /// A call that is forwarded to it repeats this, which shows it how old the call is.
    #[n(11)]
    pub uptime_ms: u64,
    /// It should be given no space: it may own none for now, or has just failed to load one or to read the directory.
    #[n(12)]
    pub is_ailing: bool,
    /// The newest format that it reads. A release of format 1 does not say.
    #[n(13)]
    pub format: Option<u32>,
    /// `None` until it has compared its clock with the others'.
    #[n(14)]
    pub is_clock_right: Option<bool>,
    #[n(15)]
    pub is_nats_full: Option<bool>,
}

impl Report {
    pub fn has_wrong_clock(&self) -> bool {
        self.is_clock_right == Some(false)
    }
}

/// A node's copy of a space.
#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct Holding {
    #[n(0)]
    pub number: SpaceNumber,
    /// The last record that it has applied.
    #[n(1)]
    pub seq: u64,
    #[n(2)]
    pub epoch: u64,
    /// There if it owns the space.
    #[n(3)]
    pub tenure: Option<Tenure>,
    /// Where the journal breaks.
    #[n(4)]
    pub broken: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, Encode, Decode)]
pub struct Tenure {
    #[n(0)]
    pub commands_per_s: f64,
    #[n(1)]
    pub held_s: u64,
    /// The owner before.
    #[n(2)]
    pub came_from: NodeId,
    /// Nothing of the space is under a key from before this switch.
    #[n(3)]
    pub sealed_after: u64,
    /// Its users, places and publications. A new owner's pause grows with them.
    #[n(4)]
    pub records: u64,
}
