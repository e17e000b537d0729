//! The backup file: a run of records, compressed, checked, and sealed if there is a key. Internal to Waypost.
//!
//! `docs/internals/backup-format.md` describes the format.

mod frames;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

use std::{collections::BTreeMap, io};

pub use frames::FILLER;
use minicbor::{Decode, Encode, bytes::ByteVec};
pub use reader::{Reader, check};
use waypost_vault::KeyError;
pub use writer::Writer;

/// Private parsers, opened to `tools/fuzz`.
#[cfg(feature = "fuzzing")]
pub mod fuzzing {
    pub use crate::frames::{Chain, KINDS};
}

/// The version of the file's format. The pieces inside it have the store's own format.
const VERSION: u32 = 1;
/// How a backup starts.
pub const MAGIC: &str = "waypost backup ";
/// The name that a backup's seal is bound to, so that no attachment can pass for a backup.
const SEAL_NAME: &str = "backup";

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum Record {
    /// The first record of every backup.
    #[n(0)]
    Start {
        #[n(0)]
        store_format: u32,
        /// The keys and tokens that the server made for itself, by the name of their file.
        #[n(1)]
        secrets: BTreeMap<String, String>,
    },
    /// An attachment's file, whose `Chunk` records follow. If they stop short, the server could not read the file.
    #[n(1)]
    File {
        #[n(0)]
        space: u64,
        /// The file's path inside the space's folder.
        #[n(1)]
        name: String,
        #[n(2)]
        bytes: u64,
    },
    #[n(2)]
    Chunk(#[n(0)] ByteVec),
    /// One piece of the store's export of a space.
    #[n(3)]
    Piece {
        #[n(0)]
        space: u64,
        #[n(1)]
        bytes: ByteVec,
    },
}

/// The totals at the end of a backup. They are not sealed, so whoever fetches a backup can read them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
pub struct Summary {
    #[n(0)]
    pub spaces: u64,
    #[n(1)]
    pub attachments: u64,
    /// How many of the attachments the server could not read.
    #[n(2)]
    pub lost_attachments: u64,
    #[n(3)]
    pub is_encrypted: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("it is not a Waypost backup")]
    NotABackup,
    #[error("it has format {0}, and this release reads format {VERSION}; use a newer release")]
    NewerFormat(u32),
    #[error("it is cut short, or damaged: it ends at byte {0}, before its last part")]
    CutShort(u64),
    #[error("it is damaged: the part at byte {at} {fault}")]
    Damaged { at: u64, fault: &'static str },
    #[error("the server could not finish it: {0}")]
    Unfinished(String),
    #[error(transparent)]
    Key(#[from] KeyError),
    #[error(transparent)]
    Disk(#[from] io::Error),
}
