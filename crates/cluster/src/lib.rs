//! What the nodes of a cluster share, on NATS JetStream. It knows nothing of the rules. Internal to Waypost.
//!
//! Safety rests on one thing: an append to a space's [`Journal`] names the record that it must follow. The [`Roster`]
//! only decides who tries. `docs/internals/cluster-design.md` has the reasons.

pub mod balance;
mod calls;
mod census;
mod clocks;
mod directory;
mod error;
mod journal;
mod log;
mod nats;
mod objects;
mod record;
mod report;
mod roster;
mod settings;
mod snapshots;
mod tail;

pub use calls::{Calls, Intake, Outbox, Ticket};
pub use census::Census;
pub use clocks::{CLOCK_TOLERANCE, Clocks, system_us};
pub use directory::{Directory, FORMAT, KeyState, Listing};
pub use error::ClusterError;
pub use journal::Journal;
pub use nats::{Nats, PATIENCE};
pub use objects::Objects;
pub use record::{Entry, Position, Snapshot};
pub use report::{Holding, NodeId, NodeState, Report, Tenure};
pub use roster::{Asked, Roster};
pub use settings::{ClusterSettings, NodeRole};
pub use snapshots::{Draft, Snapshots};
pub use tail::{Step, StepKind, Tail};

/// Private parsers, opened to `tools/fuzz`.
#[cfg(feature = "fuzzing")]
pub mod fuzzing {
    pub use crate::{calls::Parcel, record::Record};
}

/// Names a space in NATS. It is random, so a new space with an old id shares nothing with the old one.
pub type SpaceNumber = u64;
