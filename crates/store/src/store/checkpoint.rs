//! Moves the memtables into the tables, while commits go on.
//!
//! A large checkpoint takes several writes, and the last one marks its commits as covered. Until then a restart replays
//! them over whatever was written, which gives the same rows.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use parking_lot::MutexGuard;
use waypost_model::{MergedUpdates, PastVisit, Row, RowKey, SpaceKey, TrackPoint};

use super::Store;
use crate::{
    StoreError,
    encoding::{
        layout::{self, Page, Storage, Table},
        page::encode_page,
    },
    records::history,
    records::{
        inbox_chunks,
        memtable::{Memtable, updated_position},
        visit_counts,
    },
    tables::{Snapshot, Writes},
};

type Frozen = Vec<(SpaceKey, Arc<Memtable>)>;

#[derive(Clone, Copy)]
enum Edit<'a> {
    Put(&'a Row),
    Delete,
    PositionUpdate(&'a MergedUpdates),
}

impl Store {
    /// Moves every commit so far into the tables, and removes it from memory and from the log.
    ///
    /// After an error the store must be closed.
    pub fn checkpoint(&self) -> Result<(), StoreError> {
        self.checkpoint_and_snapshot(|| ()).map(drop)
    }

    /// `mark` runs between the last commit that the checkpoint covers and the next. The snapshot is of that moment.
    pub(crate) fn checkpoint_and_snapshot<T>(&self, mark: impl FnOnce() -> T) -> Result<(T, Snapshot), StoreError> {
        let mut has_failed = self.hold_checkpoints()?;
        let mut committer = self.committer.lock();
        if committer.last_commit == committer.checkpointed {
            return Ok((mark(), self.tables.snapshot()));
        }
        *has_failed = true;
        let next_segment = committer.segment.number() + 1;
        // Commits go on while the new file's name is synced.
        let segment = MutexGuard::unlocked(&mut committer, || self.log.create_segment(next_segment))?;
        let (mark, frozen, last_commit) = (mark(), self.freeze(), committer.last_commit);
        (committer.segment, committer.checkpointed, committer.backlog_bytes) = (segment, last_commit, 0);
        committer.largest_bytes = 0;
        drop(committer);

        self.write_memtables(last_commit, &frozen)?;
        for (space, _) in &frozen {
            self.memtables(*space).write().frozen = None;
        }
        self.log.remove_segments_before(next_segment)?;
        *has_failed = false;
        Ok((mark, self.tables.snapshot()))
    }

    fn freeze(&self) -> Frozen {
        let mut frozen = Vec::new();
        for (space, memtables) in self.memtables.read().iter() {
            let mut memtables = memtables.write();
            if !memtables.active.is_empty() {
                let memtable = Arc::new(std::mem::take(&mut memtables.active));
                memtables.frozen = Some(memtable.clone());
                frozen.push((*space, memtable));
            }
        }
        frozen
    }

    fn write_memtables(&self, last_commit: u64, frozen: &Frozen) -> Result<(), StoreError> {
        let (mut writes, stored) = (Writes::new(&self.tables), self.tables.snapshot());
        let (mut written_last, mut erases) = (Vec::new(), false);
        for (space, memtable) in frozen {
            let (space, mut edits, heads) = (*space, Vec::new(), memtable.inbox_heads());
            for (key, row) in memtable.loaded_rows(&heads) {
                erases |= matches!((key, row), (RowKey::User(_), None))
                    || matches!(row, Some(Row::Space(space)) if space.deleted);
                match (key, row) {
                    // A sweep trusts these two rows to describe a checkpoint that is whole.
                    (RowKey::Space | RowKey::Clock, Some(row)) => {
                        written_last.push((layout::page_key(space, key), encode_page([row])?));
                    }
                    (key, row) => {
                        edits.push((layout::locate(key).1, key, row.map_or(Edit::Delete, Edit::Put)));
                        edits.extend(Page::in_format_1(key).map(|page| (page, key, Edit::Delete)));
                    }
                }
            }
            for (user, update) in &memtable.position_updates {
                let key = RowKey::Position(*user);
                edits.push((layout::locate(key).1, key, Edit::PositionUpdate(update)));
            }
            write_pages(&mut writes, &stored, space, edits)?;

            erases |= memtable.visit_counts.iter().any(|row| row.count == 0);
            visit_counts::write(&mut writes, space, last_commit, memtable.visit_counts.clone())?;
            for (key, row) in &memtable.on_demand {
                erases |= matches!((key, row), (RowKey::Comment(..), None));
                writes.set_page(Table::Threads, &layout::page_key(space, *key), &encode_page(row)?)?;
            }
            history::write_runs::<TrackPoint>(&mut writes, space, memtable)?;
            history::write_runs::<PastVisit>(&mut writes, space, memtable)?;
            memtable.receipts.write(&mut writes, &stored, space)?;
            inbox_chunks::write(&mut writes, space, &memtable.inboxes)?;
        }
        written_last.iter().for_each(|(key, page)| writes.insert_with_previous(Table::Rows, key, page));
        writes.set_number(layout::CHECKPOINTED, last_commit);
        if erases {
            writes.set_number(layout::ERASED, last_commit);
        }
        writes.write()
    }
}

fn write_pages(
    writes: &mut Writes<'_>,
    stored: &Snapshot,
    space: SpaceKey,
    mut edits: Vec<(Page, RowKey, Edit<'_>)>,
) -> Result<(), StoreError> {
    edits.sort_unstable_by_key(|(page, key, edit)| (*page, *key, matches!(edit, Edit::PositionUpdate(_))));
    for edits in edits.chunk_by(|one, next| one.0 == next.0) {
        let (page_key, first_row) = (edits[0].0.key(space), edits[0].1);
        let old_rows: Vec<Row> = if layout::locate(first_row).0 == Storage::OwnPage {
            debug_assert!(
                edits.len() == 1 && stored.row(space, first_row)?.is_none_or(|old| old.key() == first_row),
                "{first_row:?} shares its page, so `layout::locate` must say so",
            );
            Vec::new()
        } else {
            stored.page(Table::Rows, &page_key)?
        };
        let mut rows: BTreeMap<RowKey, Cow<'_, Row>> =
            old_rows.iter().map(|row| (row.key(), Cow::Borrowed(row))).collect();
        for (_, key, edit) in edits {
            match *edit {
                Edit::Put(row) => rows.insert(*key, Cow::Borrowed(row)),
                Edit::Delete => rows.remove(key),
                Edit::PositionUpdate(update) => {
                    rows.insert(*key, Cow::Owned(updated_position(*update, rows.get(key).map(Cow::as_ref))))
                }
            };
        }
        writes.set_page(Table::Rows, &page_key, &encode_page(rows.values().map(Cow::as_ref))?)?;
    }
    Ok(())
}
