//! Reads all of a folder, and changes none of it.

use std::{path::Path, sync::Arc};

use waypost_model::{PublicationKey, Receipt, Row, SpaceKey};
use waypost_vault::{KeyRing, Vault};

use crate::{
    Store, StoreError, chunks, codec,
    database::Database,
    folder::Folder,
    keys::Keys,
    layout,
    open::{inspect, try_copy},
};

/// What it takes to check the attachments too. No server can start on the folder while this lasts.
pub struct Verified {
    pub identity: u64,
    pub vault: Arc<Vault>,
    _folder: Folder,
}

impl Store {
    /// It checks what [`open`](Self::open) does, and then what stays on the disk while a server runs.
    pub fn verify(
        path: &Path,
        ring: KeyRing,
        mut restore: impl FnMut(SpaceKey, Vec<Row>) -> Result<(), String>,
    ) -> Result<Verified, StoreError> {
        if !path.join("db").exists() {
            return Err(StoreError::Damaged("the folder `db` is missing".into()));
        }
        let folder = Folder::lock(path)?;
        let (head, keys) = (folder.read_head()?, Keys::check(path, false, ring)?);
        let (_, identity) = try_copy(&folder, &keys, |database| {
            inspect(database, head, &mut restore)?;
            read_threads(database)?;
            read_inboxes(database)?;
            database.read_number(layout::IDENTITY)
        })?;
        Ok(Verified { identity, vault: keys.vault, _folder: folder })
    }
}

fn read_threads(database: &Database) -> Result<(), StoreError> {
    for entry in database.threads.range(..layout::stamp_key(0)) {
        let (key, page) = entry.into_inner()?;
        match layout::numbers(&key)? {
            [_, layout::FAILURES | layout::AUDIT, _] => drop(codec::decode_page::<Row>(&key, &page)?),
            [_, layout::BUNDLES, _] if layout::numbers::<5>(&key).is_err() => {
                drop(codec::decode_page::<PublicationKey>(&key, &page)?);
            }
            [_, layout::BUNDLES, _] | [_, _, layout::RECEIPTS] => drop(codec::decode_page::<Receipt>(&key, &page)?),
            [_, _, layout::LINKS] => _ = layout::linked_shelf(&key)?,
            _ => drop(codec::decode_page::<Row>(&key, &page)?),
        }
    }
    Ok(())
}

/// A shared body is read with the chunks that refer to it.
fn read_inboxes(database: &Database) -> Result<(), StoreError> {
    for entry in database.inboxes.range(..layout::stamp_key(0)) {
        let (key, chunk) = entry.into_inner()?;
        layout::last_use(&key)?;
        let [space, user] = layout::numbers(&key)?;
        if user != layout::BODIES {
            chunks::read(&database.inboxes, SpaceKey(space), (&key, &chunk), |_| true, |_| true)?;
        }
    }
    Ok(())
}
