//! Writes one space as pieces.

use std::io;

use waypost_model::{ChannelKey, PublicationKey, Row, RowKey, SpaceKey, UserKey, VisitCountRow};

use crate::{
    Store, StoreError,
    encoding::{
        layout::{self, Table},
        page::encode_page,
    },
    records::history,
    records::visit_counts::{self, Counts},
    tables::{Entry, Snapshot},
};

const PIECE_BYTES: usize = 512 << 10;

struct Export<'a, F> {
    stored: &'a Snapshot,
    space: SpaceKey,
    piece: Vec<u8>,
    emit: F,
}

impl Store {
    /// Gives `emit` the pieces, while commits go on. `mark` runs between the last commit that they cover and the next.
    /// What belonged to deleted users and publications is left out, even if no sweep has removed it yet.
    pub fn export<T>(
        &self,
        space: SpaceKey,
        mark: impl FnOnce() -> T,
        emit: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<T, StoreError> {
        let (mark, stored) = self.checkpoint_and_snapshot(mark)?;
        export(&stored, space, emit).map(|()| mark)
    }
}

pub fn export(stored: &Snapshot, space: SpaceKey, emit: impl FnMut(&[u8]) -> io::Result<()>) -> Result<(), StoreError> {
    Export { stored, space, piece: Vec::new(), emit }.run()
}

impl<F: FnMut(&[u8]) -> io::Result<()>> Export<'_, F> {
    fn run(mut self) -> Result<(), StoreError> {
        let (stored, prefix, mut sent_last) = (self.stored, layout::key(&[self.space.0]), Vec::new());
        let last_keys = [RowKey::Space, RowKey::Clock].map(|row| layout::page_key(self.space, row));
        for entry in stored.prefix(Table::Rows, &prefix) {
            let entry = entry?;
            if last_keys.iter().any(|key| key == entry.key()) {
                sent_last.push(entry);
            } else if layout::numbers(entry.key())? != [self.space.0, layout::VISIT_COUNTS] {
                self.push(Table::Rows, entry.key(), &entry.value()?)?;
            }
        }
        self.push_visit_counts()?;
        for table in [Table::Threads, Table::Inboxes] {
            for entry in stored.prefix(table, &prefix) {
                let entry = entry?;
                if let (Table::Threads, [_, layout::TRACK_RUNS | layout::VISIT_RUNS]) =
                    (table, layout::numbers(entry.key())?)
                {
                    let run = history::filter_run(&entry, |user| stored.contains_row(self.space, RowKey::User(user)))?;
                    self.push(table, entry.key(), &run)?;
                } else if !self.is_orphan(table, &entry)? {
                    self.push(table, entry.key(), &entry.value()?)?;
                }
            }
        }
        // The space's settings and its clock go last, since a sweep takes a space that has both for whole.
        sent_last.iter().try_for_each(|entry| self.push(Table::Rows, entry.key(), &entry.value()?))?;
        (self.emit)(&self.piece).map_err(StoreError::Disk)
    }

    /// Runs are keyed by this store's commit numbers, which mean nothing in another. So each page's runs are merged
    /// into one, under commit 0.
    fn push_visit_counts(&mut self) -> Result<(), StoreError> {
        let (stored, space) = (self.stored, self.space.0);
        for page in stored.numbers_after(Table::Rows, &[space, layout::VISIT_COUNTS]) {
            let (page, mut counts) = (page?, Counts::new());
            for run in stored.prefix(Table::Rows, &layout::key(&[space, layout::VISIT_COUNTS, page])) {
                counts.extend(run?.page::<VisitCountRow>()?);
            }
            let merged = encode_page(visit_counts::current(counts))?;
            self.push(Table::Rows, &layout::key(&[space, layout::VISIT_COUNTS, page, 0]), &merged)?;
        }
        Ok(())
    }

    /// Whether an entry belongs to a user, a channel or a publication that was deleted.
    fn is_orphan(&self, table: Table, entry: &Entry<'_>) -> Result<bool, StoreError> {
        let lacks = |row| self.stored.contains_row(self.space, row).map(|exists| !exists);
        match (table, layout::numbers(entry.key())?) {
            (Table::Inboxes, [_, layout::BODIES, _]) => Ok(false),
            (Table::Inboxes, [_, user, _]) => lacks(RowKey::User(UserKey(user))),
            (_, [_, layout::BUNDLES | layout::AUDIT | layout::TOTALS, _]) => Ok(false),
            (_, [_, layout::TRACKS | layout::VISITS | layout::READ_TIMES, user]) => lacks(RowKey::User(UserKey(user))),
            (_, [_, layout::FAILURES, channel]) => lacks(RowKey::Channel(ChannelKey(channel))),
            (_, [_, publication, _]) if lacks(RowKey::Publication(PublicationKey(publication)))? => Ok(true),
            (_, [_, _, layout::COMMENTS]) => match entry.page()?.first() {
                Some(Row::Comment(comment)) => comment.writer.map_or(Ok(false), |writer| lacks(RowKey::User(writer))),
                _ => Ok(false),
            },
            _ => Ok(false),
        }
    }

    fn push(&mut self, table: Table, key: &[u8], value: &[u8]) -> Result<(), StoreError> {
        let key_in_space = &key[size_of::<u64>()..];
        minicbor::Encoder::new(&mut self.piece).array(3)?.u8(table as u8)?.bytes(key_in_space)?.bytes(value)?;
        if self.piece.len() >= PIECE_BYTES {
            (self.emit)(&std::mem::take(&mut self.piece)).map_err(StoreError::Disk)?;
        }
        Ok(())
    }
}
