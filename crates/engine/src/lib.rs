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
    Account, Attachment, ById, Caller, Catalog, KeyMap, LastPosition, Location, Mirror, Narrowing, Placed, Publication,
    Query, QueryAnswer, ReaderState, RecordId, Summary, User, Viewer,
};
pub use catalog::{Comments, Receiver, Recipient};
pub use command::{
    Analysis, Basis, Beacon, Channel, ChannelAction, Check, Command, Destination, Explanation, FromDevice, FromDisk,
    GroupAction, Lookup, Progress, Reason, Reply, Report, Request, ScanTime, SendStatus, StoredComment, Suggestion,
    Target, Verdict,
};
pub use command::{
    ChannelReply, DroppedCounts, GroupReply, NewToken, ReportResults, Saved, TypedCommand, TypedReply, commands,
};
pub use fair_share::{Allowances, FairShare};
pub use quotas::Quotas;
pub use restore::RestoreError;
pub use rules::{Match, SHORTEST_STEP_BACK_S};
pub use space::{Outcome, Space};
pub use state::is_impossible_date;
