//! Background writes. They need not land together, and they land in order.

use fjall::{OwnedWriteBatch, Slice};

use crate::{StoreError, database::Database, table::Table};

/// Small enough that a commit never waits long for the journal.
pub const PIECE_BYTES: usize = 512 << 10;
/// A key takes as long to write as this many bytes of a value.
const KEY_WEIGHT_BYTES: usize = 256;
/// More than most checkpoints write, so that a flush usually waits for the end of one.
const FLUSH_BYTES: u64 = 24 << 20;

pub struct Pieces<'a> {
    database: &'a Database,
    batch: OwnedWriteBatch,
    bytes: usize,
}

impl<'a> Pieces<'a> {
    pub fn new(database: &'a Database) -> Self {
        Self { database, batch: database.synced_batch(), bytes: 0 }
    }

    pub fn insert(&mut self, table: &Table, key: Vec<u8>, value: &[u8]) -> Result<(), StoreError> {
        self.bytes += KEY_WEIGHT_BYTES + value.len();
        table.insert(&mut self.batch, key, value);
        self.write_if_full()
    }

    pub fn remove(&mut self, table: &Table, key: impl Into<Slice>) -> Result<(), StoreError> {
        self.bytes += KEY_WEIGHT_BYTES;
        self.batch.remove(&table.keyspace, key);
        self.write_if_full()
    }

    pub fn remove_prefix(&mut self, table: &Table, prefix: &[u8]) -> Result<(), StoreError> {
        table.prefix(prefix).try_for_each(|entry| self.remove(table, entry.key()?))
    }

    pub fn write(&mut self) -> Result<(), StoreError> {
        if self.batch.is_empty() {
            return Ok(());
        }
        let database = self.database;
        let batch = std::mem::replace(&mut self.batch, database.synced_batch());
        database.write_stamped(batch, std::mem::take(&mut self.bytes))?;
        // Commits don't count yet: flushed after their checkpoint has trimmed them, they never reach a table.
        database.flush_past(FLUSH_BYTES, &database.keyspaces()[1..])
    }

    fn write_if_full(&mut self) -> Result<(), StoreError> {
        if self.bytes >= PIECE_BYTES { self.write() } else { Ok(()) }
    }
}
