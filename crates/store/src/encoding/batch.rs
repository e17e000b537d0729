//! The unit that is committed, and that a cluster replicates.

use waypost_model::{Change, SpaceKey};

use super::changes::{ChangeEncoder, decode_changes};
use crate::StoreError;

const USUAL_BODY_BYTES: usize = 32;

/// Some changes of one space, with their packed bytes.
#[derive(Debug)]
pub struct Batch {
    pub(crate) space: SpaceKey,
    pub(crate) changes: Vec<Change>,
    bytes: Vec<u8>,
    /// About what a checkpoint will write for it.
    pub(crate) unpacked_bytes: usize,
}

impl Batch {
    /// It is quickest on the thread that made the changes, which has them in its cache.
    pub fn pack(space: SpaceKey, changes: Vec<Change>) -> Result<Self, StoreError> {
        let mut encoder = ChangeEncoder::new(changes.len());
        changes.iter().try_for_each(|change| encoder.change(change))?;
        let (unpacked_bytes, bytes) = (encoder.unpacked_bytes(), encoder.into_bytes());
        Ok(Self { space, changes, bytes, unpacked_bytes })
    }

    /// Reads the [bytes](Self::bytes) of another batch, which may have been another store's.
    pub fn unpack(space: SpaceKey, bytes: Vec<u8>) -> Result<Self, StoreError> {
        let changes = decode_changes(&bytes).map_err(|error| StoreError::damaged("a batch", error))?;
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
