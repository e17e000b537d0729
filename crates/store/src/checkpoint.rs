//! Moves recent commits into pages and inbox chunks, while commits go on.
//!
//! It writes in pieces, and the last one marks the commits as folded. Until then a restart replays them over whatever
//! was written, which gives the same rows.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use fjall::Slice;
use waypost_model::{PositionUpdate, Row, RowKey, SpaceKey};

use crate::{
    Store, StoreError, chunks, codec,
    commit::Writer,
    database::KEY_JOURNAL_BYTES,
    layout,
    pieces::Pieces,
    recent::{Fold, updated_position},
    table::Table,
    visit_counts,
};

/// What the database holds in memory goes to tables once a checkpoint leaves it this large.
const FLUSH_BYTES: u64 = 8 << 20;

type Folds = Vec<(SpaceKey, Arc<Fold>)>;
type PageChanges<'a> = Vec<(layout::Page, RowKey, Edit<'a>)>;

#[derive(Clone, Copy)]
enum Edit<'a> {
    Put(&'a Row),
    Delete,
    PositionUpdate(&'a PositionUpdate),
}

impl Store {
    /// After an error the store must be closed.
    pub fn checkpoint(&self) -> Result<(), StoreError> {
        self.checkpoint_between(|| (), || ()).map(drop)
    }

    /// `first` runs between the last commit that it covers and the next. `last` runs before any other checkpoint.
    pub(crate) fn checkpoint_between<A, B>(
        &self,
        first: impl FnOnce() -> A,
        last: impl FnOnce() -> B,
    ) -> Result<(A, B), StoreError> {
        let mut failed = self.checkpoint_failed.lock();
        if std::mem::replace(&mut *failed, true) {
            return Err(StoreError::Poisoned);
        }
        let mut writer = self.writer.lock();
        let (first, (folded, keys, frozen)) = (first(), self.freeze(&mut writer));
        drop(writer);
        if !keys.is_empty() {
            self.write_folds(folded, keys, &frozen)?;
        }
        for (space, _) in &frozen {
            self.recent(*space).write().frozen = None;
        }
        *failed = false;
        Ok((first, last()))
    }

    fn freeze(&self, writer: &mut Writer) -> (u64, Vec<Slice>, Folds) {
        writer.unfolded_bytes = 0;
        let mut frozen = Vec::new();
        for (space, recent) in self.recent.read().iter() {
            let mut recent = recent.write();
            if !recent.filling.is_empty() {
                let fold = Arc::new(std::mem::take(&mut recent.filling));
                recent.frozen = Some(fold.clone());
                frozen.push((*space, fold));
            }
        }
        (writer.last_commit, std::mem::take(&mut writer.unfolded_keys), frozen)
    }

    fn write_folds(&self, folded: u64, keys: Vec<Slice>, folds: &[(SpaceKey, Arc<Fold>)]) -> Result<(), StoreError> {
        let database = &self.database;
        let (mut pieces, mut last_piece) = (Pieces::new(database), database.synced_batch());
        let mut erases = false;
        for (space, fold) in folds {
            let (mut pages, heads) = (PageChanges::new(), fold.inbox_heads());
            for (key, row) in fold.loaded_rows(&heads) {
                erases |= matches!((key, row), (RowKey::User(_), None))
                    || matches!(row, Some(Row::Space(space)) if space.deleted);
                match (key, row) {
                    // A sweep trusts these two to describe a checkpoint that is whole.
                    (RowKey::Space | RowKey::Clock, Some(row)) => {
                        database.rows.insert(
                            &mut last_piece,
                            layout::page_key(*space, key),
                            &codec::encode_page([row])?,
                        );
                    }
                    (key, row) => {
                        pages.push((layout::Page::of(*space, key), key, row.map_or(Edit::Delete, Edit::Put)));
                        pages.extend(layout::Page::in_format_1(*space, key).map(|page| (page, key, Edit::Delete)));
                    }
                }
            }
            erases |= fold.visit_counts.iter().any(|row| row.count == 0);
            for update in fold.position_updates.values() {
                let key = RowKey::Position(update.user);
                pages.push((layout::Page::of(*space, key), key, Edit::PositionUpdate(update)));
            }
            write_pages(&mut pieces, &database.rows, pages)?;
            visit_counts::write(&mut pieces, &database.rows, *space, folded, fold.visit_counts.clone())?;

            for (key, row) in &fold.filed {
                erases |= matches!((key, row), (RowKey::Comment(..), None));
                write_page(&mut pieces, &database.threads, layout::page_key(*space, *key), row.iter())?;
            }
            fold.receipts.write(&mut pieces, &database.threads, *space)?;
            chunks::write(&mut pieces, &database.inboxes, *space, &fold.inboxes)?;
        }
        pieces.write()?;

        let bytes = keys.len() * KEY_JOURNAL_BYTES;
        keys.into_iter().for_each(|key| last_piece.remove(&database.commits.keyspace, key));
        last_piece.insert(&database.meta.keyspace, layout::FOLDED, folded.to_be_bytes());
        if erases {
            last_piece.insert(&database.meta.keyspace, layout::ERASED, folded.to_be_bytes());
        }
        database.write_stamped(last_piece, bytes)?;
        database.flush_past(FLUSH_BYTES, &database.keyspaces())
    }
}

/// In order of key, which the database takes fastest.
fn write_pages(pieces: &mut Pieces<'_>, table: &Table, mut changes: PageChanges<'_>) -> Result<(), StoreError> {
    changes.sort_unstable_by_key(|(page, key, edit)| (*page, *key, matches!(edit, Edit::PositionUpdate(_))));
    for changes in changes.chunk_by(|one, next| one.0 == next.0) {
        let (page_key, mut stored) = (changes[0].0.key(), Vec::<Row>::new());
        if layout::shares_page(changes[0].1)
            && let Some(page) = table.get(&page_key)?
        {
            stored = codec::decode_page(&page_key, &page)?;
        }
        let mut rows: BTreeMap<RowKey, Cow<'_, Row>> =
            stored.iter().map(|row| (row.key(), Cow::Borrowed(row))).collect();
        for (_, key, edit) in changes {
            match *edit {
                Edit::Put(row) => rows.insert(*key, Cow::Borrowed(row)),
                Edit::Delete => rows.remove(key),
                Edit::PositionUpdate(update) => {
                    rows.insert(*key, Cow::Owned(updated_position(*update, rows.get(key).map(Cow::as_ref))))
                }
            };
        }
        write_page(pieces, table, page_key, rows.values().map(Cow::as_ref))?;
    }
    Ok(())
}

fn write_page<'a>(
    pieces: &mut Pieces<'_>,
    table: &Table,
    key: Vec<u8>,
    rows: impl Iterator<Item = &'a Row>,
) -> Result<(), StoreError> {
    match codec::encode_page(rows)? {
        page if page.is_empty() => pieces.remove(table, key),
        page => pieces.insert(table, key, &page),
    }
}
