//! What the nodes share on NATS JetStream: journals, snapshots, the directory, and who is alive. This folder knows
//! nothing of the rules or the store.
//!
//! Safety rests on one thing: an append to a space's [`Journal`] names the record that it must follow. The [`Roster`]
//! only decides who tries.

pub mod balance;
pub(crate) mod calls;
mod census;
mod clocks;
mod connection;
mod directory;
mod error;
mod journal;
mod log;
mod objects;
pub(crate) mod record;
mod report;
mod roster;
mod settings;
mod snapshots;
mod tail;

pub use calls::{Calls, Intake, Outbox};
pub use census::Census;
pub use clocks::{CLOCK_TOLERANCE, Clocks};
pub use connection::{Nats, PATIENCE};
pub use directory::{Directory, FORMAT, KeyState, Listing};
pub use error::ClusterError;
pub use journal::Journal;
pub use objects::Objects;
pub use record::{Entry, Position, Snapshot};
pub use report::{Holding, NodeId, NodeState, Report, Tenure};
pub use roster::{Asked, Roster};
pub use settings::{ClusterSettings, NodeRole};
pub use snapshots::{Draft, Snapshots};
pub use tail::{Step, StepKind, Tail};
pub use waypost_runtime::host::Ticket;

/// Names a space in NATS. It is random, so a new space with an old id shares nothing with the old one.
pub type SpaceNumber = u64;
