//! Reading the tables as they were at one moment. Sealed values are opened on the way out.

use std::{
    ops::{Bound, RangeBounds},
    sync::Arc,
};

use fjall::{Guard, Readable, Slice};
use minicbor::Decode;
use waypost_model::{Row, RowKey, SpaceKey};
use waypost_vault::Vault;

use super::Database;
use crate::{
    StoreError,
    encoding::{
        layout::{self, Table},
        page::decode_page,
    },
};

/// A rewrite of the tables can't end while one of these is held.
pub struct Snapshot {
    pub(super) inner: fjall::Snapshot,
    pub(super) database: Arc<Database>,
    vault: Arc<Vault>,
}

/// A key and its value, which is opened only if it is asked for.
pub struct Entry<'a> {
    stored_key: Slice,
    stored_value: Slice,
    vault: &'a Vault,
}

impl Snapshot {
    pub fn new(database: Arc<Database>, vault: Arc<Vault>) -> Self {
        Self { inner: database.inner.snapshot(), database, vault }
    }

    pub fn contains(&self, table: Table, key: &[u8]) -> Result<bool, StoreError> {
        Ok(self.inner.contains_key(&self.database.keyspace, table.stored_key(key))?)
    }

    /// Whether a row exists. It is only for a row that has a page of its own in [`Table::Rows`].
    pub fn contains_row(&self, space: SpaceKey, row: RowKey) -> Result<bool, StoreError> {
        self.contains(Table::Rows, &layout::page_key(space, row))
    }

    /// The row that has a page of its own in [`Table::Rows`].
    pub fn row(&self, space: SpaceKey, row: RowKey) -> Result<Option<Row>, StoreError> {
        Ok(self.page(Table::Rows, &layout::page_key(space, row))?.pop())
    }

    /// The items of a page. A page that does not exist has none.
    pub fn page<T: for<'b> Decode<'b, ()>>(&self, table: Table, key: &[u8]) -> Result<Vec<T>, StoreError> {
        self.value(table, key)?.map_or(Ok(Vec::new()), |value| decode_page(key, &value))
    }

    pub fn value(&self, table: Table, key: &[u8]) -> Result<Option<Slice>, StoreError> {
        let stored = self.inner.get(&self.database.keyspace, table.stored_key(key))?;
        stored.map(|stored| open_value(&self.vault, key, stored)).transpose()
    }

    /// A number in [`Table::Meta`], or 0 if it was never written.
    pub fn number(&self, name: &str) -> Result<u64, StoreError> {
        let stored = self.inner.get(&self.database.keyspace, Table::Meta.stored_key(name.as_bytes()))?;
        stored.map_or(Ok(0), |bytes| layout::numbers(&bytes).map(|[number]| number))
    }

    pub fn range<R: RangeBounds<Vec<u8>>>(
        &self,
        table: Table,
        keys: R,
    ) -> impl DoubleEndedIterator<Item = Result<Entry<'_>, StoreError>> + use<'_, R> {
        let stored = |bound: Bound<&Vec<u8>>, unbounded| match bound {
            Bound::Unbounded => unbounded,
            bound => bound.map(|key| table.stored_key(key)),
        };
        let start = stored(keys.start_bound(), Bound::Included(vec![table as u8]));
        let end = stored(keys.end_bound(), Bound::Excluded(vec![table as u8 + 1]));
        self.inner.range::<Vec<u8>, _>(&self.database.keyspace, (start, end)).map(|guard| self.entry(guard))
    }

    pub fn prefix(
        &self,
        table: Table,
        prefix: &[u8],
    ) -> impl DoubleEndedIterator<Item = Result<Entry<'_>, StoreError>> + use<'_> {
        self.inner.prefix(&self.database.keyspace, table.stored_key(prefix)).map(|guard| self.entry(guard))
    }

    /// The distinct numbers that follow a prefix in a table's keys, with one seek for each.
    pub fn numbers_after<'a>(
        &'a self,
        table: Table,
        prefix: &'a [u64],
    ) -> impl Iterator<Item = Result<u64, StoreError>> + 'a {
        let mut least = Some(0);
        std::iter::from_fn(move || {
            let [start, end] = [least.take()?, u64::MAX].map(|number| layout::key(&[prefix, &[number]].concat()));
            let found = self.range(table, start..end).next()?;
            let number = found.and_then(|found| layout::numbers(&found.key()[size_of_val(prefix)..]));
            least = number.as_ref().ok().map(|[number]| number + 1);
            Some(number.map(|[number]| number))
        })
    }

    /// Every space that has rows, deleted ones too.
    pub fn spaces(&self) -> impl Iterator<Item = Result<SpaceKey, StoreError>> {
        self.numbers_after(Table::Rows, &[]).map(|number| number.map(SpaceKey))
    }

    fn entry(&self, guard: Guard) -> Result<Entry<'_>, StoreError> {
        let (stored_key, stored_value) = guard.into_inner()?;
        Ok(Entry { stored_key, stored_value, vault: &self.vault })
    }
}

impl Entry<'_> {
    pub fn key(&self) -> &[u8] {
        &self.stored_key[1..]
    }

    pub fn stored_bytes(&self) -> usize {
        self.stored_value.len()
    }

    pub fn value(&self) -> Result<Slice, StoreError> {
        open_value(self.vault, self.key(), self.stored_value.clone())
    }

    pub fn page<T: for<'b> Decode<'b, ()>>(&self) -> Result<Vec<T>, StoreError> {
        decode_page(self.key(), &self.value()?)
    }
}

/// `key` is without its table's byte.
pub fn open_value(vault: &Vault, key: &[u8], stored: Slice) -> Result<Slice, StoreError> {
    let opened = vault.open(key, &stored);
    let opened = opened.map_err(|error| StoreError::unopened(format_args!("the value at {key:02x?}"), error))?;
    Ok(opened.map_or(stored, Slice::from))
}
