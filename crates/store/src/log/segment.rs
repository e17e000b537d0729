//! The file of the log that commits are appended to.

use std::{fs::File, os::unix::fs::FileExt, path::Path, sync::Arc};

use waypost_model::SpaceKey;
use waypost_vault::Vault;

use super::{Durability, record};
use crate::StoreError;

/// Zeros are written ahead in steps that double from the first size to the second.
const PREALLOCATION_BYTES: (u64, u64) = (64 << 10, 1 << 20);
/// A larger record gains less from preallocation than its zeros cost.
const SMALL_RECORD_BYTES: usize = 64 << 10;

pub struct Segment {
    number: u64,
    file: File,
    vault: Arc<Vault>,
    durability: Durability,
    /// Where the next record goes.
    end: u64,
    /// Where the zeros after `end` stop.
    preallocated_end: u64,
}

impl Segment {
    pub(super) fn create(
        path: &Path,
        number: u64,
        vault: Arc<Vault>,
        durability: Durability,
    ) -> Result<Self, StoreError> {
        let file = File::create_new(path).map_err(StoreError::at(path))?;
        Ok(Self { number, file, vault, durability, end: 0, preallocated_end: 0 })
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// Writes one record and syncs it, so a power cut can tear only the last one. Append no more after an error.
    pub fn append<'a>(
        &mut self,
        commit: u64,
        batches: impl Iterator<Item = (SpaceKey, &'a [u8])> + Clone,
    ) -> Result<(), StoreError> {
        let record = record::encode(commit, batches, &self.vault)?;
        self.file.write_all_at(&record, self.end).map_err(StoreError::Disk)?;
        self.end += record.len() as u64;
        if self.durability == Durability::Unsynced {
            return Ok(());
        }
        if self.end > self.preallocated_end && record.len() <= SMALL_RECORD_BYTES {
            self.preallocate();
        }
        self.file.sync_data().map_err(StoreError::Disk)
    }

    /// A sync that extends a file must also write the file's block map, which more than doubles its time. So zeros are
    /// written ahead in one go, and many commits then overwrite them. `fallocate` would leave the map to change.
    fn preallocate(&mut self) {
        let bytes = self.end.clamp(PREALLOCATION_BYTES.0, PREALLOCATION_BYTES.1);
        // Without room for the zeros, commits are only slower until one of them meets the full disk.
        _ = self.file.write_all_at(&vec![0; bytes as usize], self.end);
        self.preallocated_end = self.end + bytes;
    }
}
