//! Runs a server as one node of a cluster on NATS JetStream. Internal to Waypost.
//!
//! The rest of the server sees a [`Cluster`] only as a [`Deployment`](waypost_runtime::Deployment). `node` implements
//! that trait on what [`nats`] stores. `docs/internals/cluster-design.md` has the reasons.

pub mod nats;
mod node;

pub use nats::ClusterSettings;
pub use node::{Cluster, Lodging, check_folder, move_in, move_out, prepare_folder};

/// Private parsers, opened to `tools/fuzz`.
#[cfg(feature = "fuzzing")]
pub mod fuzzing {
    pub use crate::nats::{calls::Parcel, record::Record};
}
