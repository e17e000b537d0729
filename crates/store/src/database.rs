//! The fjall database and its keyspaces.

use std::path::Path;

use fjall::{CompressionType, Keyspace, KeyspaceCreateOptions, OwnedWriteBatch, PersistMode, Slice};

use crate::StoreError;

const MIB: u64 = 1 << 20;
/// Background work is written in pieces of this size, so that a commit never waits long for the journal.
const PIECE_BYTES: usize = 512 << 10;
const KEYSPACES: [&str; 5] = ["commits", "rows", "threads", "inboxes", "meta"];

pub struct Database {
    /// Packed batches that no checkpoint covers yet.
    pub commits: Keyspace,
    /// All that a space loads.
    pub rows: Keyspace,
    /// Comments and receipts.
    pub threads: Keyspace,
    pub inboxes: Keyspace,
    pub meta: Keyspace,
    pub inner: fjall::Database,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Create,
    /// With no background work, so that no table file is written.
    Inspect,
    Serve,
}

impl Database {
    pub fn open(path: &Path, mode: Mode) -> fjall::Result<Self> {
        let inner = fjall::Database::builder(path)
            .worker_threads_unchecked(usize::from(mode != Mode::Inspect))
            .cache_size(16 * MIB)
            .max_journaling_size(64 * MIB)
            .journal_compression(CompressionType::None)
            .open()?;
        if mode != Mode::Create && !KEYSPACES.iter().all(|name| inner.keyspace_exists(name)) {
            return Err(fjall::Error::Unrecoverable);
        }
        let options = || KeyspaceCreateOptions::default().max_memtable_size(8 * MIB);
        let [commits, rows, threads, inboxes, meta] = KEYSPACES.map(|name| inner.keyspace(name, options));
        Ok(Self { commits: commits?, rows: rows?, threads: threads?, inboxes: inboxes?, meta: meta?, inner })
    }

    pub fn keyspaces(&self) -> [&Keyspace; 5] {
        [&self.commits, &self.rows, &self.threads, &self.inboxes, &self.meta]
    }

    /// Every write is synced, so a power cut can tear only the last one.
    pub fn synced_batch(&self) -> OwnedWriteBatch {
        self.inner.batch().durability(Some(PersistMode::SyncData))
    }

    /// Zero if it was never written.
    pub fn read_number(&self, key: &str) -> Result<u64, StoreError> {
        let Some(bytes) = self.meta.get(key)? else { return Ok(0) };
        (*bytes).try_into().map(u64::from_be_bytes).map_err(|error| StoreError::damaged(key, error))
    }

    pub fn pieces(&self) -> Pieces<'_> {
        Pieces { database: self, batch: self.synced_batch(), bytes: 0 }
    }
}

/// Writes that need not land together. They land in order.
pub struct Pieces<'a> {
    database: &'a Database,
    batch: OwnedWriteBatch,
    bytes: usize,
}

impl Pieces<'_> {
    pub fn insert(&mut self, keyspace: &Keyspace, key: Vec<u8>, value: &[u8]) -> Result<(), StoreError> {
        self.bytes += key.len() + value.len();
        self.batch.insert(keyspace, key, value);
        self.write_if_full()
    }

    pub fn remove(&mut self, keyspace: &Keyspace, key: impl Into<Slice>) -> Result<(), StoreError> {
        let key = key.into();
        self.bytes += key.len();
        self.batch.remove(keyspace, key);
        self.write_if_full()
    }

    pub fn remove_prefix(&mut self, keyspace: &Keyspace, prefix: &[u8]) -> Result<(), StoreError> {
        keyspace.prefix(prefix).try_for_each(|entry| self.remove(keyspace, entry.key()?))
    }

    pub fn write(&mut self) -> Result<(), StoreError> {
        self.bytes = 0;
        Ok(std::mem::replace(&mut self.batch, self.database.synced_batch()).commit()?)
    }

    fn write_if_full(&mut self) -> Result<(), StoreError> {
        if self.bytes >= PIECE_BYTES { self.write() } else { Ok(()) }
    }
}
