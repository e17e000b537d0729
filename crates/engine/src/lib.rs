//! The rules: who is told what, and when. Internal to Waypost.
//!
//! Start at [`Space`], which applies one [`Request`] at a time. It does no I/O and reads no clock. Reads that need no
//! position go to a [`Catalog`], an immutable snapshot that any thread may hold.
//!
//! Each folder imports only from those below it in this table:
//!
//! | Folder | Holds |
//! |---|---|
//! | `space` | The way in: requests, timers, the clock and restoring |
//! | `records` | The commands that change records: users, places, publications, shares and the rest |
//! | `partition` | A set of users with their subscriptions and inboxes, and the path of a report through them |
//! | `subscriptions` | One module for each kind of subscription. They turn events into drafts of notifications |
//! | `inbox` | Turns drafts into notifications: order, caps, `seq`, channels and receipts |
//! | `budgets` | Bounds on the work that a member's subscriptions cause |
//! | `tracking` | Each user's own state: position, visits, context and devices |
//! | `rules` | What a report only reads: the catalog with its indexes, and the quotas |
//! | `transaction` | The time, timers, new keys, and the changes that are yet to be stored |
//! | `command` | Requests and replies |
//! | `catalog` | The records, and who may see what |
//! | `support` | General data structures |

mod budgets;
mod catalog;
mod command;
mod inbox;
mod partition;
mod records;
mod rules;
mod space;
mod subscriptions;
mod support;
mod tracking;
mod transaction;

pub use catalog::{
    Account, Attachment, ById, Caller, Catalog, Comments, HistoryAccess, KeyMap, LastPosition, Location, Mirror,
    Narrowing, Placed, Publication, Query, QueryAnswer, ReaderState, Receiver, Recipient, RecordId, RestoreError,
    SHORTEST_STEP_BACK_S, Sight, Summary, User, Viewer, WatchedUser,
};
pub use command::{
    AlertInForce, Analysis, BanTarget, Basis, Beacon, Channel, ChannelAction, ChannelReply, Check, Command,
    Destination, DroppedCounts, Explanation, FromDevice, FromDisk, GroupAction, GroupReply, HeldState, Lookup,
    NewToken, Poll, Progress, Reason, Reply, Report, ReportResults, Request, Saved, ScanTime, SendStatus,
    StoredComment, Suggestion, Target, TypedCommand, TypedReply, Verdict, commands,
};
pub use rules::Quotas;
pub use space::{Outcome, Space};
pub use subscriptions::Match;
pub use support::{Allowances, FairShare};
pub use tracking::{is_impossible_date, is_jump};
