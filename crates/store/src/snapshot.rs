//! One space as a run of pieces, which another store can take in under a key of its own.
//!
//! A piece is a CBOR sequence of entries: a table's number, a key without its space, and the plain value.

use std::sync::Arc;

use fjall::{Readable, Slice, Snapshot};
use minicbor::bytes::ByteVec;
use waypost_model::{
    Change, ChannelKey, Id, PublicationKey, Row, RowKey, SpaceKey, SpaceRecord, SpaceRow, Time, UserKey, VisitCountRow,
};

use crate::{
    Batch, Store, StoreError, codec, layout,
    pieces::{PIECE_BYTES, Pieces},
    table::Table,
    visit_counts::{self, Counts},
};

const ROWS: u8 = 0;
const THREADS: u8 = 1;
const INBOXES: u8 = 2;

struct Export<'a, F> {
    store: &'a Store,
    space: SpaceKey,
    view: &'a Snapshot,
    piece: Vec<u8>,
    emit: F,
}

impl Store {
    /// Gives `emit` the pieces, while commits go on. `mark` runs between the last commit that they cover and the next.
    /// What belonged to deleted users and publications is left out, though no sweep may have come to it yet.
    pub fn export<T>(
        &self,
        space: SpaceKey,
        mark: impl FnOnce() -> T,
        emit: impl FnMut(&[u8]) -> std::io::Result<()>,
    ) -> Result<T, StoreError> {
        let (mark, view) = self.checkpoint_between(mark, || self.database.inner.snapshot())?;
        self.export_from(&view, space, emit).map(|()| mark)
    }

    pub(crate) fn export_from(
        &self,
        view: &Snapshot,
        space: SpaceKey,
        emit: impl FnMut(&[u8]) -> std::io::Result<()>,
    ) -> Result<(), StoreError> {
        Export { store: self, space, view, piece: Vec::new(), emit }.run()
    }

    /// The space must have nothing here yet.
    pub fn import<E: From<StoreError>>(
        &self,
        space: SpaceKey,
        source: impl Iterator<Item = Result<Vec<u8>, E>>,
    ) -> Result<(), E> {
        let mut pieces = Pieces::new(&self.database);
        for piece in source {
            for (table, key, value) in codec::decode_page::<(u8, ByteVec, ByteVec)>(&[], &piece?)? {
                let key = [&space.0.to_be_bytes()[..], &key[..]].concat();
                if table == ROWS && layout::numbers(&key)? == [space.0, layout::USERS] {
                    let recent = self.recent.write().entry(space).or_default().clone();
                    codec::decode_page::<Row>(&key, &value)?.iter().for_each(|row| recent.write().note_marks(row));
                }
                pieces.insert(self.table(table)?, key, &value)?;
            }
        }
        Ok(pieces.write()?)
    }

    /// From now on they are deleted spaces, which the next sweep removes, however much of them was there.
    pub fn discard(&self, spaces: impl IntoIterator<Item = SpaceKey>) -> Result<(), StoreError> {
        let (id, record) = (Id::from_static("discarded"), SpaceRecord::default());
        let row = Row::Space(Arc::new(SpaceRow {
            id,
            record,
            expired_before: Time::MIN,
            deleted: true,
            jwt: None,
            timeline: Default::default(),
        }));
        let batches = spaces.into_iter().map(|space| Batch::pack(space, vec![Change::Put(row.clone())]));
        self.commit(batches.collect::<Result<_, _>>()?, || ()).map(drop)
    }

    fn table(&self, number: u8) -> Result<&Table, StoreError> {
        match number {
            ROWS => Ok(&self.database.rows),
            THREADS => Ok(&self.database.threads),
            INBOXES => Ok(&self.database.inboxes),
            _ => Err(StoreError::Damaged(format!("a snapshot names the table {number}"))),
        }
    }
}

impl<'a, F: FnMut(&[u8]) -> std::io::Result<()>> Export<'a, F> {
    fn run(mut self) -> Result<(), StoreError> {
        let (space, mut heads) = (self.space.0, Vec::new());
        let head_keys = [RowKey::Space, RowKey::Clock].map(|row| layout::page_key(self.space, row));
        for entry in self.entries(ROWS, &[space])? {
            let (key, page) = entry?;
            if head_keys.iter().any(|head| *head == *key) {
                heads.push((key, page));
            } else if layout::numbers(&key)? != [space, layout::VISIT_COUNTS] {
                self.push(ROWS, &key, &page)?;
            }
        }
        self.push_visit_counts()?;
        for table in [THREADS, INBOXES] {
            for entry in self.entries(table, &[space])? {
                let (key, value) = entry?;
                if !self.is_orphan(table, &key, &value)? {
                    self.push(table, &key, &value)?;
                }
            }
        }
        // Last, since a sweep takes a space that has these two for whole.
        heads.iter().try_for_each(|(key, page)| self.push(ROWS, key, page))?;
        (self.emit)(&self.piece).map_err(StoreError::Disk)
    }

    fn entries(
        &self,
        table: u8,
        prefix: &[u64],
    ) -> Result<impl Iterator<Item = Result<(Slice, Slice), StoreError>> + use<'a, F>, StoreError> {
        let table = self.store.table(table)?;
        Ok(self.view.prefix(&table.keyspace, layout::key(prefix)).map(move |guard| table.entry(guard).into_inner()))
    }

    /// Their runs are ordered by this store's commits, so each page's become one that comes before any commit.
    fn push_visit_counts(&mut self) -> Result<(), StoreError> {
        let (mut runs, mut counts) =
            (self.entries(ROWS, &[self.space.0, layout::VISIT_COUNTS])?.peekable(), Counts::new());
        while let Some(run) = runs.next() {
            let (key, run) = run?;
            counts.extend(codec::decode_page::<VisitCountRow>(&key, &run)?);
            let page = layout::key(&layout::numbers::<3>(&key)?);
            if !matches!(runs.peek(), Some(Ok((next, _))) if next.starts_with(&page)) {
                let merged = codec::encode_page(visit_counts::standing(std::mem::take(&mut counts)))?;
                self.push(ROWS, &[page, layout::key(&[0])].concat(), &merged)?;
            }
        }
        Ok(())
    }

    fn is_orphan(&self, table: u8, key: &[u8], value: &[u8]) -> Result<bool, StoreError> {
        let lacks = |row| -> Result<bool, StoreError> {
            Ok(!self.view.contains_key(&self.store.database.rows.keyspace, layout::page_key(self.space, row))?)
        };
        match (table, layout::numbers(key)?) {
            (INBOXES, [_, layout::BODIES, _]) | (THREADS, [_, layout::BUNDLES | layout::AUDIT, _]) => Ok(false),
            (INBOXES, [_, user, _]) => lacks(RowKey::User(UserKey(user))),
            (_, [_, layout::FAILURES, channel]) => lacks(RowKey::Channel(ChannelKey(channel))),
            (_, [_, publication, _]) if lacks(RowKey::Publication(PublicationKey(publication)))? => Ok(true),
            (_, [_, _, layout::COMMENTS]) => match codec::decode_page(key, value)?.first() {
                Some(Row::Comment(comment)) => comment.writer.map_or(Ok(false), |writer| lacks(RowKey::User(writer))),
                _ => Ok(false),
            },
            _ => Ok(false),
        }
    }

    fn push(&mut self, table: u8, key: &[u8], value: &[u8]) -> Result<(), StoreError> {
        minicbor::Encoder::new(&mut self.piece).array(3)?.u8(table)?.bytes(&key[size_of::<u64>()..])?.bytes(value)?;
        if self.piece.len() >= PIECE_BYTES {
            (self.emit)(&std::mem::take(&mut self.piece)).map_err(StoreError::Disk)?;
        }
        Ok(())
    }
}
