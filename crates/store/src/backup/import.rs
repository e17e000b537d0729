//! Takes exported spaces in.

use std::sync::Arc;

use minicbor::bytes::ByteVec;
use waypost_model::{Change, Id, Row, SpaceKey, SpaceRecord, SpaceRow, Time};

use crate::{
    Batch, Store, StoreError,
    encoding::{
        layout::{self, Table},
        page::decode_page,
    },
    tables::Writes,
};

/// Takes the pieces of any number of spaces. They are all stored only once [`finish`](Self::finish) has returned.
#[must_use]
pub struct Import<'a> {
    store: &'a Store,
    writes: Writes<'a>,
}

impl Store {
    /// The spaces must have nothing in this store yet.
    pub fn begin_import(&self) -> Import<'_> {
        Import { store: self, writes: Writes::new(&self.tables) }
    }

    /// Imports one space, which must have nothing in this store yet.
    pub fn import<E: From<StoreError>>(
        &self,
        space: SpaceKey,
        pieces: impl Iterator<Item = Result<Vec<u8>, E>>,
    ) -> Result<(), E> {
        let mut import = self.begin_import();
        for piece in pieces {
            import.add(space, &piece?)?;
        }
        Ok(import.finish()?)
    }

    /// Marks spaces as deleted, even half-imported ones. The next sweep removes them.
    pub fn discard(&self, spaces: impl IntoIterator<Item = SpaceKey>) -> Result<(), StoreError> {
        let row = Row::Space(Arc::new(SpaceRow {
            id: Id::from_static("discarded"),
            record: SpaceRecord::default(),
            expired_before: Time::MIN,
            deleted: true,
            jwt: None,
            timeline: Default::default(),
        }));
        let batches = spaces.into_iter().map(|space| Batch::pack(space, vec![Change::Put(row.clone())]));
        self.commit(batches.collect::<Result<_, _>>()?, || ()).map(drop)
    }
}

impl Import<'_> {
    pub fn add(&mut self, space: SpaceKey, piece: &[u8]) -> Result<(), StoreError> {
        for (number, key, value) in decode_page::<(u8, ByteVec, ByteVec)>(&[], piece)? {
            let table = [Table::Rows, Table::Threads, Table::Inboxes].into_iter().find(|table| *table as u8 == number);
            let table = table.ok_or_else(|| StoreError::Damaged(format!("a snapshot names the table {number}")))?;
            let key = [&space.0.to_be_bytes()[..], &key[..]].concat();
            if table == Table::Rows && layout::numbers(&key)? == [space.0, layout::USERS] {
                let memtables = self.store.memtables_for_writing(space);
                decode_page::<Row>(&key, &value)?.iter().for_each(|row| memtables.write().note_marks(row));
            }
            self.writes.insert(table, &key, &value)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<(), StoreError> {
        self.writes.write()
    }
}
