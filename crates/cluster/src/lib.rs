//! Runs a server as one node of a cluster on NATS JetStream. Internal to Waypost.
//!
//! The rest of the server sees a [`Cluster`] only as a [`Deployment`](waypost_runtime::Deployment). `node` implements
//! that trait on what [`nats`] stores. `docs/internals/cluster-design.md` has the reasons.

mod folder;
pub mod nats;
mod node;
mod storage;
mod transfer;

pub use folder::{NodeFolder, check_folder, prepare_folder};
pub use nats::ClusterSettings;
pub use node::Cluster;
pub use transfer::{move_in, move_out};

/// Private parsers, opened to `tools/fuzz`.
#[cfg(feature = "fuzzing")]
pub mod fuzzing {
    pub use crate::nats::journal::{calls::CallPacket, record::JournalRecord};
}
