//! Reads all of a folder, and changes none of it.

use std::{path::Path, sync::Arc};

use waypost_model::{PastVisit, PublicationKey, Receipt, Row, SpaceKey, TrackPoint};
use waypost_vault::{KeyRing, Vault};

use super::{Store, recovery};
use crate::{
    StoreError,
    encoding::layout::{self, Table},
    folder::{self, Folder, keys::Keys},
    records::history,
    records::inbox_chunks,
    tables::Snapshot,
};

/// What the caller needs to check the attachments too. No server can start on the folder while this is held.
pub struct Verified {
    pub identity: u64,
    pub vault: Arc<Vault>,
    _folder: Folder,
}

impl Store {
    /// Checks what [`open`](Self::open) checks, and then decodes every record that a start leaves on the disk.
    pub fn verify(
        path: &Path,
        ring: KeyRing,
        restore: impl FnMut(SpaceKey, Vec<Row>) -> Result<(), String>,
    ) -> Result<Verified, StoreError> {
        if !folder::has_data(path) {
            return Err(StoreError::Damaged("the folder `tables` is missing or empty".into()));
        }
        let (folder, keys) = (Folder::lock(path)?, Keys::check(path, ring)?);
        let recovered = recovery::recover(&folder, &keys.vault, restore)?;
        read_threads(&recovered.stored)?;
        read_inboxes(&recovered.stored)?;
        let identity = recovered.stored.number(layout::IDENTITY)?;
        drop(recovered);
        Ok(Verified { identity, vault: keys.vault, _folder: folder })
    }
}

fn read_threads(stored: &Snapshot) -> Result<(), StoreError> {
    for entry in stored.range(Table::Threads, ..) {
        let entry = entry?;
        let key = entry.key();
        match layout::numbers(key)? {
            [_, layout::TRACKS | layout::TRACK_RUNS, _] => history::verify::<TrackPoint>(&entry)?,
            [_, layout::VISITS | layout::VISIT_RUNS, _] => history::verify::<PastVisit>(&entry)?,
            [_, layout::FIRST_RESERVED..=u64::MAX, _] => drop(entry.page::<Row>()?),
            [_, layout::BUNDLES, _] if layout::numbers::<5>(key).is_err() => drop(entry.page::<PublicationKey>()?),
            [_, layout::BUNDLES, _] | [_, _, layout::RECEIPTS] => drop(entry.page::<Receipt>()?),
            [_, _, layout::LINKS] => _ = (layout::linked_bundle(key)?, entry.value()?),
            _ => drop(entry.page::<Row>()?),
        }
    }
    Ok(())
}

/// A shared body is decoded with the chunks that refer to it.
fn read_inboxes(stored: &Snapshot) -> Result<(), StoreError> {
    for entry in stored.range(Table::Inboxes, ..) {
        let entry = entry?;
        layout::last_use(entry.key())?;
        match layout::numbers(entry.key())? {
            [_, layout::BODIES] => drop(entry.value()?),
            [space, _] => inbox_chunks::read(stored, SpaceKey(space), &entry, |_| true, |_| true)?,
        }
    }
    Ok(())
}
