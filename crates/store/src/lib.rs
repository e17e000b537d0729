//! The data folder: commit, checkpoint and recovery. Internal to Waypost.
//!
//! A commit writes each space's changes as one packed record and syncs once. They are also folded into memory, where
//! readers find them. A checkpoint moves that fold into pages and inbox chunks, and trims the records that it covers.
//! `docs/reference/storage.md` describes the format.

mod checkpoint;
mod checksums;
mod chunks;
mod codec;
mod commit;
mod database;
mod error;
mod failures;
mod filed;
mod folder;
mod inbox;
mod journals;
mod keys;
mod layout;
mod lookup;
mod open;
mod pieces;
mod purge;
mod receipts;
mod recent;
mod runway;
mod snapshot;
mod sweep;
mod table;
mod trial;
mod vectors;
mod verify;
mod view;
mod visit_counts;

use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::{Mutex, MutexGuard, RwLock};
use waypost_model::SpaceKey;

pub use commit::Batch;
pub use error::StoreError;
pub use inbox::{InboxPage, InboxQuery};
pub use keys::KeyState;
pub use receipts::DeliveryCounts;
pub use verify::Verified;
pub use view::View;

use crate::{commit::Writer, database::Database, folder::Folder, keys::Keys, recent::Recent};

/// Private parsers, opened to `tools/fuzz`.
#[cfg(feature = "fuzzing")]
pub mod fuzzing {
    pub use crate::codec::{decode_page, encode_page};
}

/// The version of the data format that this release writes.
pub const FORMAT: u32 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// How much is committed between two checkpoints.
    pub checkpoint_bytes: usize,
    /// What was erased leaves the files at the first sweep that comes this long after the last purge.
    pub purge_interval_s: f64,
    pub audit_retention_s: f64,
    /// It will not be opened again, so nothing is synced.
    pub is_cache: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            checkpoint_bytes: 8 << 20,
            purge_interval_s: 86_400.0,
            audit_retention_s: f64::INFINITY,
            is_cache: false,
        }
    }
}

/// It starts no thread of its own. The caller runs [`Store::checkpoint`] and [`Store::sweep`] beside its commits.
pub struct Store {
    options: Options,
    database: Database,
    keys: Keys,
    recent: RwLock<HashMap<SpaceKey, Arc<RwLock<Recent>>>>,
    writer: Mutex<Writer>,
    /// Held for the whole of a checkpoint, and taken before `writer`. It is true once one has failed.
    checkpoint_failed: Mutex<bool>,
    /// Dropped from the inboxes since their tables were last rewritten. Held throughout a sweep, a resealing or a view.
    expired_bytes: Mutex<u64>,
    /// Last, so that the folder stays locked until the database has closed.
    folder: Folder,
}

impl Store {
    fn recent(&self, space: SpaceKey) -> Arc<RwLock<Recent>> {
        self.recent.read().get(&space).cloned().unwrap_or_default()
    }

    fn hold_checkpoints(&self) -> Result<MutexGuard<'_, bool>, StoreError> {
        Some(self.checkpoint_failed.lock()).filter(|failed| !**failed).ok_or(StoreError::Poisoned)
    }

    /// A number that tells this folder from others. It is `fresh`, which must not be 0, the first time.
    pub fn identity(&self, fresh: u64) -> Result<u64, StoreError> {
        if self.database.read_number(layout::IDENTITY)? == 0 {
            let mut pieces = pieces::Pieces::new(&self.database);
            pieces.insert(&self.database.meta, layout::IDENTITY.into(), &fresh.to_be_bytes())?;
            pieces.write()?;
        }
        self.database.read_number(layout::IDENTITY)
    }

    pub fn disk_bytes(&self) -> Result<u64, StoreError> {
        Ok(self.database.inner.disk_space()?)
    }
}
