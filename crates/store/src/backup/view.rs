//! Every space as of one commit, for a backup.

use std::{io, sync::Arc};

use parking_lot::MutexGuard;
use waypost_model::{AttachmentRow, Row, RowKey, SpaceKey, SpaceRow};

use super::export::export;
use crate::{
    Store, StoreError,
    encoding::layout::{self, Table},
    tables::Snapshot,
};

/// Commits and checkpoints go on while a view is held. Sweeps wait, since a purge could not end before it is dropped.
pub struct View<'a> {
    stored: Snapshot,
    _no_sweep: MutexGuard<'a, u64>,
}

impl Store {
    pub fn view(&self) -> Result<View<'_>, StoreError> {
        let no_sweep = self.sweeping.lock();
        let ((), stored) = self.checkpoint_and_snapshot(|| ())?;
        Ok(View { stored, _no_sweep: no_sweep })
    }
}

impl View<'_> {
    /// The spaces that are not deleted.
    pub fn spaces(&self) -> Result<Vec<(SpaceKey, Arc<SpaceRow>)>, StoreError> {
        let mut spaces = Vec::new();
        for space in self.stored.spaces() {
            let space = space?;
            match self.stored.row(space, RowKey::Space)? {
                Some(Row::Space(row)) if !row.deleted => spaces.push((space, row)),
                _ => {}
            }
        }
        Ok(spaces)
    }

    pub fn attachments(&self, space: SpaceKey) -> Result<Vec<Arc<AttachmentRow>>, StoreError> {
        let mut attachments = Vec::new();
        for entry in self.stored.prefix(Table::Rows, &layout::key(&[space.0, layout::ATTACHMENTS])) {
            let rows = entry?.page()?.into_iter();
            attachments.extend(rows.filter_map(|row| if let Row::Attachment(row) = row { Some(row) } else { None }));
        }
        Ok(attachments)
    }

    /// As [`Store::export`].
    pub fn export(&self, space: SpaceKey, emit: impl FnMut(&[u8]) -> io::Result<()>) -> Result<(), StoreError> {
        export(&self.stored, space, emit)
    }
}
