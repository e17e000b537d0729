//! Copies what is live into a new database, and removes the old one.
//!
//! A removed or replaced value stays in fjall's files until a compaction happens to reach it. After a rewrite, no
//! file holds such a value, and every value is sealed with the newest key.

use std::{collections::BTreeSet, fs, sync::Arc, thread, time::Duration};

use fjall::Slice;

use super::{Database, Snapshot, Tables, open_value, remove_generations_before};
use crate::{
    StoreError,
    encoding::layout::Table,
    folder::{
        TABLES,
        files::{self, Scratch},
    },
};

const READER_POLL: Duration = Duration::from_millis(2);

impl Tables {
    /// Reads and writes go on meanwhile. Returns false if `should_stop` ended it, which leaves the tables as they were.
    ///
    /// Only one may run at a time. It waits for every earlier [`Snapshot`], so the caller must hold none.
    pub fn rewrite(&self, should_stop: impl Fn() -> bool) -> Result<bool, StoreError> {
        let mut writer = self.writer.lock();
        writer.changed_keys = Some(BTreeSet::new());
        let source = self.snapshot();
        drop(writer);

        let replaced = self.copy_and_switch(source, should_stop);
        self.writer.lock().changed_keys = None;
        let Some(old) = replaced? else { return Ok(false) };
        close_after_readers(old);
        let generation = self.writer.lock().generation;
        remove_generations_before(&self.data, generation).map(|()| true)
    }

    /// Returns the database that was replaced.
    fn copy_and_switch(
        &self,
        source: Snapshot,
        should_stop: impl Fn() -> bool,
    ) -> Result<Option<Arc<Database>>, StoreError> {
        let scratch = Scratch::create(&self.data)?;
        let copy_path = scratch.path().join(TABLES);
        let copy = Database::create(&copy_path, source.database.disk_bytes())?;
        let (last_write, entries) = source.database.checked_entries(&source.inner)?;
        let mut was_stopped = false;
        let entries = entries.take_while(|_| {
            was_stopped = should_stop();
            !was_stopped
        });
        copy.write(last_write, entries.map(|entry| entry.and_then(|(key, value)| self.resealed(key, Some(value)))))?;
        if was_stopped {
            return Ok(None);
        }

        // Writes wait from here on, while the copy catches up with them and takes the old database's place.
        self.numbered_write(&mut self.writer.lock(), |writer| {
            let latest = |key| {
                let value = source.database.keyspace.get(&key)?;
                self.resealed(key, value)
            };
            copy.write(writer.last_write, writer.changed_keys.take().into_iter().flatten().map(latest))?;
            drop(copy);
            files::sync_tree(&copy_path)?;
            writer.generation += 1;
            let path = Self::generation_path(&self.data, writer.generation);
            fs::rename(&copy_path, &path).map_err(StoreError::at(&path))?;
            files::sync(&self.data.join(TABLES))?;
            let new = Arc::new(Database::open(&path)?);
            Ok(Some(std::mem::replace(&mut *self.database.write(), new)))
        })
    }

    fn resealed(&self, key: Slice, stored: Option<Slice>) -> Result<(Slice, Option<Slice>), StoreError> {
        let value = match (stored, Table::sealing_name(&key)) {
            (Some(stored), Some(name)) if !self.vault.is_under_current_key(&stored) => {
                Some(self.seal(&key, open_value(&self.vault, name, stored)?))
            }
            (stored, _) => stored,
        };
        // A key that was read shares its block's memory, and the copy's index would keep every such block.
        Ok((Slice::from(&key[..]), value))
    }
}

fn close_after_readers(mut database: Arc<Database>) {
    while let Err(shared) = Arc::try_unwrap(database) {
        database = shared;
        thread::sleep(READER_POLL);
    }
}
