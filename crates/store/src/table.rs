//! A keyspace whose values are sealed on the way in and opened on the way out, if there is a key.

use std::{ops::RangeBounds, sync::Arc};

use fjall::{Guard, Keyspace, OwnedWriteBatch, Slice};
use waypost_vault::{KeyError, Vault};

use crate::StoreError;

pub struct Table {
    pub keyspace: Keyspace,
    /// `None` for a table that holds only the store's own numbers.
    pub vault: Option<Arc<Vault>>,
}

pub struct Entry<'a> {
    table: &'a Table,
    guard: Guard,
}

impl Table {
    pub fn insert(&self, batch: &mut OwnedWriteBatch, key: impl Into<Slice>, value: &[u8]) {
        let key: Slice = key.into();
        let sealed = self.vault.as_ref().and_then(|vault| vault.seal(&key, value));
        batch.insert(&self.keyspace, key, sealed.as_deref().unwrap_or(value));
    }

    pub fn get(&self, key: impl AsRef<[u8]>) -> Result<Option<Slice>, StoreError> {
        self.keyspace.get(&key)?.map(|stored| self.open(key.as_ref(), stored)).transpose()
    }

    pub fn contains_key(&self, key: impl AsRef<[u8]>) -> Result<bool, StoreError> {
        Ok(self.keyspace.contains_key(key)?)
    }

    pub fn range<R: RangeBounds<Vec<u8>>>(&self, keys: R) -> impl DoubleEndedIterator<Item = Entry<'_>> + use<'_, R> {
        self.keyspace.range(keys).map(|guard| self.entry(guard))
    }

    pub fn prefix<P: AsRef<[u8]>>(&self, prefix: P) -> impl DoubleEndedIterator<Item = Entry<'_>> + use<'_, P> {
        self.keyspace.prefix(prefix).map(|guard| self.entry(guard))
    }

    pub fn entry(&self, guard: Guard) -> Entry<'_> {
        Entry { table: self, guard }
    }

    pub fn open(&self, key: &[u8], stored: Slice) -> Result<Slice, StoreError> {
        match self.vault.as_ref().map_or(Ok(None), |vault| vault.open(key, &stored)) {
            Ok(opened) => Ok(opened.map_or(stored, Slice::from)),
            Err(error @ KeyError::Forged) => Err(StoreError::damaged(format_args!("the value at {key:02x?}"), error)),
            Err(error) => Err(error.into()),
        }
    }
}

impl Entry<'_> {
    pub fn key(self) -> Result<Slice, StoreError> {
        Ok(self.guard.key()?)
    }

    /// The key, and the size of the value as it is stored.
    pub fn key_and_size(self) -> Result<(Slice, usize), StoreError> {
        Ok(self.guard.into_inner().map(|(key, stored)| (key, stored.len()))?)
    }

    pub fn into_inner(self) -> Result<(Slice, Slice), StoreError> {
        let (key, stored) = self.guard.into_inner()?;
        let value = self.table.open(&key, stored)?;
        Ok((key, value))
    }
}
