//! The rules: who is told what, and when. Internal to Waypost.
//!
//! A [`Space`] applies one [`Request`] at a time. It does no I/O and reads no clock: the caller passes the time, takes
//! the [`Outcome`] to store it, and calls [`Space::advance`] at [`Space::next_deadline`]. Reads that need no position
//! go to a [`Catalog`], an immutable snapshot that any thread may hold.

mod catalog;
mod command;
mod fair_share;
mod quotas;
mod restore;
mod rules;
mod space;
mod state;

pub use catalog::{
    Account, Attachment, ById, Catalog, KeyMap, LastPosition, Mirror, Narrowing, Placed, Publication, Query,
    QueryAnswer, Situation, Summary, User, Viewer,
};
pub use command::{
    Analysis, Basis, Beacon, Caller, Channel, ChannelAction, Command, Destination, Fate, FromDevice, FromDisk,
    GroupAction, Heard, Location, Lookup, Progress, RecordId, Reply, Report, Request, StoredComment, Suggestion,
    Target,
};
pub use fair_share::{Allowances, FairShare};
pub use quotas::Quotas;
pub use restore::RestoreError;
pub use rules::{Check, Explanation, Match, Reason, SHORTEST_STEP_BACK_S, Verdict};
pub use space::{Outcome, Space};
pub use state::is_impossible_date;
