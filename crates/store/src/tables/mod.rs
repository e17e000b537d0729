//! The tables: sorted keys and values that hold everything up to the last checkpoint.
//!
//! They are in a [fjall](https://docs.rs/fjall) database, `tables/N`, of which only the documented API is used. Read
//! through a [`Snapshot`], and write through [`Writes`]. [`Tables::rewrite`] replaces the database with `tables/N+1`.

mod database;
mod rewrite;
mod snapshot;
mod throttle;
mod writes;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use fjall::Slice;
use parking_lot::{Mutex, RwLock};
use waypost_vault::Vault;

use self::database::StoredChange;
pub use self::{
    database::Database,
    snapshot::{Entry, Snapshot, open_value},
    writes::Writes,
};
use crate::{
    StoreError,
    encoding::layout::Table,
    folder::{TABLES, files, head::Head},
};

pub struct Tables {
    data: PathBuf,
    vault: Arc<Vault>,
    head: Arc<Head>,
    database: RwLock<Arc<Database>>,
    /// Held for every write.
    writer: Mutex<Writer>,
}

struct Writer {
    /// The `N` in `tables/N`.
    generation: u64,
    last_write: u64,
    /// While a rewrite is copying: the stored keys that have changed since it began.
    changed_keys: Option<BTreeSet<Slice>>,
    has_failed: bool,
}

impl Tables {
    /// The generation that is in use: the highest. A crash during a rewrite may leave the one before it too.
    pub fn newest_generation(data: &Path) -> Result<u64, StoreError> {
        let newest = files::numbered_entries(&data.join(TABLES), "")?.pop();
        newest.ok_or_else(|| StoreError::Damaged("the folder `tables` is missing or empty".into()))
    }

    pub fn generation_path(data: &Path, generation: u64) -> PathBuf {
        data.join(TABLES).join(generation.to_string())
    }

    /// Opens the newest generation, which has been checked, and removes the older ones.
    pub fn open(data: &Path, last_write: u64, vault: Arc<Vault>, head: Arc<Head>) -> Result<Self, StoreError> {
        let generation = Self::newest_generation(data)?;
        remove_generations_before(data, generation)?;
        let database = RwLock::new(Arc::new(Database::open(&Self::generation_path(data, generation))?));
        let writer = Mutex::new(Writer { generation, last_write, changed_keys: None, has_failed: false });
        Ok(Self { data: data.to_owned(), vault, head, database, writer })
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::new(self.database.read().clone(), self.vault.clone())
    }

    pub fn disk_bytes(&self) -> u64 {
        self.database.read().disk_bytes()
    }

    /// Seals the values and stores the changes in one atomic step. They are in order of key.
    fn write(&self, changes: Vec<StoredChange>) -> Result<(), StoreError> {
        self.numbered_write(&mut self.writer.lock(), |writer| {
            if let Some(changed_keys) = &mut writer.changed_keys {
                changed_keys.extend(changes.iter().map(|(key, _)| key.clone()));
            }
            let database = self.database.read().clone();
            let sealed = changes.into_iter().map(|(key, value)| (value.map(|value| self.seal(&key, value)), key));
            database.write(writer.last_write, sealed.map(|(value, key)| Ok((key, value))))
        })
    }

    /// Runs `write` with the next number in `last_write`. Once one has failed, the files' state is unknown, and no
    /// other runs.
    fn numbered_write<T>(
        &self,
        writer: &mut Writer,
        write: impl FnOnce(&mut Writer) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        if std::mem::replace(&mut writer.has_failed, true) {
            return Err(StoreError::Poisoned);
        }
        writer.last_write += 1;
        let written = write(writer)?;
        self.head.set_last_table_write(writer.last_write)?;
        writer.has_failed = false;
        Ok(written)
    }

    fn seal(&self, stored_key: &[u8], value: Slice) -> Slice {
        Table::sealing_name(stored_key).and_then(|name| self.vault.seal(name, &value)).map_or(value, Slice::from)
    }
}

/// The removal is synced, so that a power cut can't bring erased data back.
fn remove_generations_before(data: &Path, first_kept: u64) -> Result<(), StoreError> {
    let folder = data.join(TABLES);
    for generation in files::numbered_entries(&folder, "")?.into_iter().filter(|generation| *generation < first_kept) {
        files::remove_tree(&Tables::generation_path(data, generation))?;
    }
    files::sync(&folder)
}
