//! The data folder: commit, checkpoint and recovery. Internal to Waypost. Start at [`Store`].
//!
//! A commit appends each space's changes to the log and syncs once. It also applies them to a memtable, where readers
//! find them. A checkpoint moves the memtables into the tables, and removes the part of the log that it covers.
//! `docs/internals/storage-format.md` describes the files and the reasons for them.
//!
//! Each folder imports only from those below it:
//!
//! | folder | holds |
//! |---|---|
//! | `reads`, `backup` | the methods of [`Store`] that read, export and import |
//! | `store` | [`Store`] itself: opening, commits, checkpoints, sweeps and key rotation |
//! | `records` | the memtables, and the kinds of record that are more than a row in a page |
//! | `log`, `tables` | the commit log's files, and the sorted tables |
//! | `encoding`, `folder` | keys and values as bytes; the lock and the small files |

mod backup;
mod encoding;
mod error;
mod folder;
mod format;
mod log;
mod reads;
mod records;
mod store;
mod tables;

pub use backup::{Import, View};
pub use encoding::batch::Batch;
pub use error::StoreError;
pub use folder::keys::KeyState;
pub use format::FORMAT;
pub use reads::{InboxPage, InboxQuery};
pub use records::history::HistoryEntry;
pub use store::{Options, Store, Verified};

/// Private parsers, opened to `tools/fuzz`.
#[cfg(feature = "fuzzing")]
pub mod fuzzing {
    pub use crate::encoding::page::{decode_page, encode_page};
}
