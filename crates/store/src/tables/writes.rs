//! Gathers changes to the tables, and writes them in large steps.

use fjall::Slice;

use super::{Snapshot, Tables, database::StoredChange};
use crate::{StoreError, encoding::layout::Table};

/// It bounds memory, and is more than most checkpoints write.
const MAX_GATHERED_BYTES: usize = 24 << 20;
/// About what a change takes in memory, beside its value.
const CHANGE_BYTES: usize = 96;
/// What a removal counts as. It reads the old value while other writes wait, so one step must not hold too many.
const REMOVAL_BYTES: usize = 2048;

/// Changes are stored in the order given, but a crash may keep only the first part of a long run of them. Readers do
/// not see a change until it is stored. Finish with [`write`](Self::write): dropping this discards the rest.
pub struct Writes<'a> {
    tables: &'a Tables,
    /// With plain values.
    changes: Vec<StoredChange>,
    bytes: usize,
}

impl<'a> Writes<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        Self { tables, changes: Vec::new(), bytes: 0 }
    }

    pub fn insert(&mut self, table: Table, key: &[u8], value: &[u8]) -> Result<(), StoreError> {
        self.write_if_full().map(|()| self.push(table, key, Some(value)))
    }

    pub fn remove(&mut self, table: Table, key: &[u8]) -> Result<(), StoreError> {
        self.write_if_full().map(|()| self.push(table, key, None))
    }

    /// Stores a page, or removes it if it is empty.
    pub fn set_page(&mut self, table: Table, key: &[u8], page: &[u8]) -> Result<(), StoreError> {
        if page.is_empty() { self.remove(table, key) } else { self.insert(table, key, page) }
    }

    pub fn remove_prefix(&mut self, stored: &Snapshot, table: Table, prefix: &[u8]) -> Result<(), StoreError> {
        stored.prefix(table, prefix).try_for_each(|entry| self.remove(table, entry?.key()))
    }

    /// As [`insert`](Self::insert), but it is stored in the same atomic step as the change before it.
    pub fn insert_with_previous(&mut self, table: Table, key: &[u8], value: &[u8]) {
        self.push(table, key, Some(value));
    }

    /// Sets a number in [`Table::Meta`], in the same atomic step as the change before it.
    pub fn set_number(&mut self, name: &str, number: u64) {
        self.push(Table::Meta, name.as_bytes(), Some(&number.to_be_bytes()));
    }

    /// Stores what was gathered, durably.
    pub fn write(&mut self) -> Result<(), StoreError> {
        let mut changes = std::mem::take(&mut self.changes);
        self.bytes = 0;
        // The last change of each key stands.
        changes.sort_by(|(one, _), (other, _)| one[..].cmp(other));
        changes.dedup_by(|later, earlier| {
            let is_same_key = later.0 == earlier.0;
            if is_same_key {
                std::mem::swap(later, earlier);
            }
            is_same_key
        });
        if changes.is_empty() { Ok(()) } else { self.tables.write(changes) }
    }

    fn push(&mut self, table: Table, key: &[u8], value: Option<&[u8]>) {
        self.bytes += CHANGE_BYTES + value.map_or(REMOVAL_BYTES, <[u8]>::len);
        self.changes.push((table.stored_key(key).into(), value.map(Slice::from)));
    }

    fn write_if_full(&mut self) -> Result<(), StoreError> {
        if self.bytes >= MAX_GATHERED_BYTES { self.write() } else { Ok(()) }
    }
}
