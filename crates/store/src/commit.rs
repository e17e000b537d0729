//! Group commit: any number of spaces' changes, one sync.

use fjall::Slice;
use waypost_model::{Change, SpaceKey};

use crate::{
    Store, StoreError,
    codec::{self, BatchEncoder},
    database::KEY_JOURNAL_BYTES,
    folder::Head,
    layout,
};

/// With this many checkpoints' worth waiting, commits stop for one. It bounds memory and the time to recover.
const MAX_BACKLOG: usize = 3;
const USUAL_BODY_BYTES: usize = 32;

/// Some changes of one space, packed.
#[derive(Debug)]
pub struct Batch {
    space: SpaceKey,
    changes: Vec<Change>,
    bytes: Vec<u8>,
    unpacked_bytes: usize,
}

impl Batch {
    /// Quickest on the thread that made the changes, which has them in its cache.
    pub fn pack(space: SpaceKey, changes: Vec<Change>) -> Result<Self, StoreError> {
        let mut encoder = BatchEncoder::new(changes.len());
        changes.iter().try_for_each(|change| encoder.change(change))?;
        let (unpacked_bytes, bytes) = (encoder.unpacked_bytes(), encoder.into_bytes());
        Ok(Self { space, changes, bytes, unpacked_bytes })
    }

    /// From the [bytes](Self::bytes) of another, which may have been another store's.
    pub fn unpack(space: SpaceKey, bytes: Vec<u8>) -> Result<Self, StoreError> {
        let changes = codec::decode_commit(&bytes).map_err(|error| StoreError::damaged("a batch", error))?;
        let notices = changes.iter().filter(|change| matches!(change, Change::Notify(_))).count();
        Ok(Self { space, unpacked_bytes: bytes.len() + notices * USUAL_BODY_BYTES, changes, bytes })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn changes(&self) -> &[Change] {
        &self.changes
    }
}

pub struct Writer {
    pub head: Head,
    pub last_commit: u64,
    /// Committed since the last checkpoint began.
    pub unfolded_bytes: usize,
    /// Of those batches. Listing them from the database would read their values too.
    pub unfolded_keys: Vec<Slice>,
}

impl Store {
    /// Stores all the batches, in order, or none. `on_durable` runs after the sync, and before any reader can see
    /// them. Returns the bytes written.
    ///
    /// After an error the batches may or may not be on disk, and the store must be closed.
    pub fn commit(&self, batches: Vec<Batch>, on_durable: impl FnOnce()) -> Result<usize, StoreError> {
        if self.writer.lock().unfolded_bytes >= self.options.checkpoint_bytes.saturating_mul(MAX_BACKLOG) {
            self.checkpoint()?;
        }
        let mut writer = self.writer.lock();
        let commit = writer.last_commit + 1;
        let (mut write, mut written_bytes) = (self.database.synced_batch(), 0);
        for (index, batch) in (0..).zip(&batches) {
            let key = writer.unfolded_keys.push_mut(layout::key(&[commit, batch.space.0, index]).into());
            self.database.commits.insert(&mut write, Slice::clone(key), &batch.bytes);
            writer.unfolded_bytes += batch.unpacked_bytes;
            written_bytes += batch.bytes.len();
        }
        if !batches.is_empty() {
            self.database.write_commit(write, written_bytes + batches.len() * KEY_JOURNAL_BYTES)?;
            writer.last_commit = commit;
            writer.head.write(commit)?;
        }
        on_durable();
        for Batch { space, changes, .. } in batches {
            let recent = self.recent.write().entry(space).or_default().clone();
            let mut recent = recent.write();
            changes.into_iter().for_each(|change| recent.apply(change));
        }
        Ok(written_bytes)
    }

    pub fn wants_checkpoint(&self) -> bool {
        self.writer.lock().unfolded_bytes >= self.options.checkpoint_bytes
    }
}
