//! What the nodes share on NATS JetStream: journals, snapshots, the directory, and who is alive. This folder knows
//! nothing of the rules or the store.
//!
//! Safety rests on one thing: an append to a space's [`Journal`] names the record that it must follow. The
//! [`Membership`] only decides which node tries to append.

mod connection;
mod directory;
mod error;
mod fenced_stream;
pub(crate) mod journal;
mod membership;
mod objects;
mod settings;

pub use connection::{CALL_TIMEOUT, Nats};
pub use directory::{ClusterKeys, Directory, DirectoryListing, FORMAT};
pub use error::ClusterError;
pub use journal::{
    CallAssembler, CallOutbox, CallSubscription, Journal, JournalEntry, JournalPosition, SnapshotRef, Snapshots, Tail,
    TailRecord, TailRecordKind,
};
pub use membership::{
    CLOCK_TOLERANCE, Clocks, ClusterView, CopyReport, Membership, NodeId, NodeReport, NodeState, OwnerStats, balance,
};
pub use objects::Objects;
pub use settings::{ClusterSettings, NodeRole};

/// Names a space in NATS. It is random, so a new space with an old id shares nothing with the old one.
pub type SpaceNumber = u64;
