//! The fjall database and its keyspaces.

use std::{path::Path, sync::Arc, thread, time::Duration};

use fjall::{
    AbstractTree, CompressionType, Keyspace, KeyspaceCreateOptions, OwnedWriteBatch, PersistMode, compaction::Leveled,
};
use parking_lot::Mutex;
use waypost_vault::Vault;

use crate::{StoreError, layout, runway::Runway, table::Table};

const MIB: u64 = 1 << 20;
/// A compaction keeps in memory all that it has read for the table that it is writing.
const TABLE_BYTES: u64 = 16 * MIB;
/// At four, fjall makes writers wait, and for ever if its worker has failed.
const MAX_FLUSHES_WAITING: usize = 2;
const FLUSH_POLL: Duration = Duration::from_millis(2);
/// About what a key adds to the journal, with its framing.
pub const KEY_JOURNAL_BYTES: usize = 80;
pub const KEYSPACES: [&str; 5] = ["commits", "rows", "threads", "inboxes", "meta"];

pub struct Database {
    /// Packed batches that no checkpoint covers yet.
    pub commits: Table,
    /// All that a space loads.
    pub rows: Table,
    /// Comments, receipts and failed sends.
    pub threads: Table,
    pub inboxes: Table,
    pub meta: Table,
    pub inner: fjall::Database,
    durability: PersistMode,
    /// Held for every write.
    writing: Mutex<Writing>,
}

struct Writing {
    /// The number of the last stamped write.
    stamp: u64,
    runway: Runway,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Create,
    /// With no background work, so that no table file is written.
    Inspect,
    Serve,
    /// As `Serve`, but with no syncs.
    Cache,
}

impl Database {
    pub fn open(path: &Path, mode: Mode, vault: &Arc<Vault>) -> Result<Self, StoreError> {
        Self::new(Self::recover(path, mode)?, path, mode, vault)
    }

    pub fn recover(path: &Path, mode: Mode) -> fjall::Result<fjall::Database> {
        fjall::Database::builder(path)
            .worker_threads_unchecked(usize::from(matches!(mode, Mode::Serve | Mode::Cache)))
            .cache_size(8 * MIB)
            .max_journaling_size(64 * MIB)
            .journal_compression(CompressionType::None)
            .open()
    }

    pub fn new(inner: fjall::Database, path: &Path, mode: Mode, vault: &Arc<Vault>) -> Result<Self, StoreError> {
        if let Some(name) = KEYSPACES.iter().find(|name| mode != Mode::Create && !inner.keyspace_exists(name)) {
            return Err(StoreError::Damaged(format!("the keyspace `{name}` is missing")));
        }
        // Left to itself, fjall asks its worker for a flush at every write to a full memtable. While the worker is
        // busy those requests fill its queue, and it then blocks on sending to itself. So `flush` decides instead.
        let options = || {
            let leveled = Arc::new(Leveled::default().with_table_target_size(TABLE_BYTES));
            KeyspaceCreateOptions::default().max_memtable_size(u64::MAX).compaction_strategy(leveled)
        };
        let [commits, rows, threads, inboxes, meta] = KEYSPACES.map(|name| {
            let vault = (name != "meta").then(|| vault.clone());
            inner.keyspace(name, options).map(|keyspace| Table { keyspace, vault })
        });
        let (commits, rows, threads, inboxes, meta) = (commits?, rows?, threads?, inboxes?, meta?);
        let writing = Mutex::new(Writing { stamp: 0, runway: Runway::new(path) });
        let durability = if mode == Mode::Cache { PersistMode::Buffer } else { PersistMode::SyncData };
        let database = Self { commits, rows, threads, inboxes, meta, inner, durability, writing };
        if mode == Mode::Create {
            database.write_first_stamps()?;
        }
        database.writing.lock().stamp = database.read_stamp()?;
        Ok(database)
    }

    pub fn keyspaces(&self) -> [&Keyspace; 5] {
        [&self.commits, &self.rows, &self.threads, &self.inboxes, &self.meta].map(|table| &table.keyspace)
    }

    /// Every write is synced, so a power cut can tear only the last one.
    pub fn synced_batch(&self) -> OwnedWriteBatch {
        self.inner.batch().durability(Some(self.durability))
    }

    /// Zero if it was never written.
    pub fn read_number(&self, key: &str) -> Result<u64, StoreError> {
        let Some(bytes) = self.meta.get(key)? else { return Ok(0) };
        (*bytes).try_into().map(u64::from_be_bytes).map_err(|error| StoreError::damaged(key, error))
    }

    /// `bytes` is about what it adds to the journal.
    pub fn write_commit(&self, batch: OwnedWriteBatch, bytes: usize) -> Result<(), StoreError> {
        let mut writing = self.writing.lock();
        writing.runway.prepare(bytes);
        Ok(batch.commit()?)
    }

    /// For every write but a commit, which has a number of its own. In each keyspace it replaces the last stamp with
    /// the next, so a keyspace that has missed a write, or had two out of order, is left with the wrong stamps.
    ///
    /// It also keeps a keyspace's newest write from being a deletion. Once that was compacted away, fjall would take
    /// the keyspace for one that is not flushed, and keep its journals.
    pub fn write_stamped(&self, mut batch: OwnedWriteBatch, bytes: usize) -> Result<(), StoreError> {
        let Writing { stamp, runway } = &mut *self.writing.lock();
        runway.spend(bytes);
        for keyspace in self.keyspaces() {
            batch.remove(keyspace, layout::stamp_key(*stamp));
            batch.insert(keyspace, layout::stamp_key(*stamp + 1), []);
        }
        batch.commit()?;
        *stamp += 1;
        Ok(())
    }

    /// Stamp 0 is never removed, so that the loss of the earliest writes shows too.
    fn write_first_stamps(&self) -> Result<(), StoreError> {
        let mut batch = self.synced_batch();
        for keyspace in self.keyspaces() {
            batch.insert(keyspace, layout::stamp_key(0), []);
            batch.insert(keyspace, layout::stamp_key(1), []);
        }
        Ok(batch.commit()?)
    }

    fn read_stamp(&self) -> Result<u64, StoreError> {
        let mut agreed = None;
        for keyspace in self.keyspaces() {
            let stamps = keyspace.range(layout::stamp_key(0)..).take(3).map(|entry| layout::stamp(&entry.key()?));
            match stamps.collect::<Result<Vec<_>, _>>()?[..] {
                [0, stamp] if *agreed.get_or_insert(stamp) == stamp => {}
                _ => return Err(StoreError::Damaged("a journal is missing, cut short or out of order".into())),
            }
        }
        Ok(agreed.unwrap_or_default())
    }

    /// Flushes if these keyspaces hold that much in memory.
    pub fn flush_past(&self, limit_bytes: u64, keyspaces: &[&Keyspace]) -> Result<(), StoreError> {
        let bytes: u64 = keyspaces.iter().map(|keyspace| keyspace.tree.active_memtable().size()).sum();
        if bytes >= limit_bytes { self.flush() } else { Ok(()) }
    }

    /// Starts moving every keyspace from memory to tables. A journal can go only once all of them have moved.
    pub fn flush(&self) -> Result<(), StoreError> {
        self.wait_for_flushes(MAX_FLUSHES_WAITING - 1)?;
        for keyspace in self.keyspaces() {
            keyspace.rotate_memtable()?;
        }
        Ok(())
    }

    /// Until no keyspace has more than `left` to go. Unlike fjall's own wait, it ends if a flush fails.
    pub fn wait_for_flushes(&self, left: usize) -> Result<(), StoreError> {
        while self.keyspaces().iter().any(|keyspace| keyspace.sealed_memtable_count() > left) {
            self.inner.persist(PersistMode::Buffer)?;
            thread::sleep(FLUSH_POLL);
        }
        Ok(())
    }
}
