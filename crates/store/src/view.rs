//! Every space as of one commit, for a backup.

use std::sync::Arc;

use fjall::{Readable, Snapshot};
use parking_lot::MutexGuard;
use waypost_model::{AttachmentRow, Row, RowKey, SpaceKey, SpaceRow};

use crate::{Store, StoreError, codec, layout};

/// Commits and checkpoints go on while it lasts. Sweeps wait, since a purge could not end before it.
pub struct View<'a> {
    store: &'a Store,
    snapshot: Snapshot,
    _no_sweep: MutexGuard<'a, u64>,
}

impl Store {
    pub fn view(&self) -> Result<View<'_>, StoreError> {
        let no_sweep = self.expired_bytes.lock();
        let ((), snapshot) = self.checkpoint_between(|| (), || self.database.inner.snapshot())?;
        Ok(View { store: self, snapshot, _no_sweep: no_sweep })
    }
}

impl View<'_> {
    /// Those that are not deleted.
    pub fn spaces(&self) -> Result<Vec<(SpaceKey, Arc<SpaceRow>)>, StoreError> {
        let mut spaces = Vec::new();
        // Only a sweep removes a space, so the store still lists all that the snapshot has.
        for space in layout::numbers_after(&self.store.database.rows, &[]) {
            let space = SpaceKey(space?);
            self.each_row(layout::page_key(space, RowKey::Space), |row| match row {
                Row::Space(row) if !row.deleted => spaces.push((space, row)),
                _ => {}
            })?;
        }
        Ok(spaces)
    }

    pub fn attachments(&self, space: SpaceKey) -> Result<Vec<Arc<AttachmentRow>>, StoreError> {
        let mut attachments = Vec::new();
        self.each_row(layout::key(&[space.0, layout::ATTACHMENTS]), |row| {
            attachments.extend(if let Row::Attachment(row) = row { Some(row) } else { None });
        })?;
        Ok(attachments)
    }

    /// As [`Store::export`].
    pub fn export(&self, space: SpaceKey, emit: impl FnMut(&[u8]) -> std::io::Result<()>) -> Result<(), StoreError> {
        self.store.export_from(&self.snapshot, space, emit)
    }

    fn each_row(&self, prefix: Vec<u8>, mut each: impl FnMut(Row)) -> Result<(), StoreError> {
        let rows = &self.store.database.rows;
        for guard in self.snapshot.prefix(&rows.keyspace, prefix) {
            let (key, page) = rows.entry(guard).into_inner()?;
            codec::decode_page(&key, &page)?.into_iter().for_each(&mut each);
        }
        Ok(())
    }
}
