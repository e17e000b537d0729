//! Moves recent commits into pages and inbox chunks, while commits go on.
//!
//! It writes in pieces, and the last one marks the commits as folded. Until then a restart replays them over whatever
//! was written, which gives the same rows.

use std::sync::Arc;

use fjall::Keyspace;
use waypost_model::{Row, RowKey, SpaceKey};

use crate::{Store, StoreError, chunks, codec, layout, pieces::Pieces, recent::Fold};

type PageChanges<'a> = Vec<(layout::Page, RowKey, Option<&'a Row>)>;

impl Store {
    /// After an error the store must be closed.
    pub fn checkpoint(&self) -> Result<(), StoreError> {
        let mut failed = self.checkpoint_failed.lock();
        if std::mem::replace(&mut *failed, true) {
            return Err(StoreError::Poisoned);
        }
        let (folded, frozen) = self.freeze();
        if !frozen.is_empty() {
            self.write_folds(folded, &frozen)?;
        }
        for (space, _) in &frozen {
            self.recent(*space).write().frozen = None;
        }
        *failed = false;
        Ok(())
    }

    fn freeze(&self) -> (u64, Vec<(SpaceKey, Arc<Fold>)>) {
        let mut writer = self.writer.lock();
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
        (writer.last_commit, frozen)
    }

    fn write_folds(&self, folded: u64, folds: &[(SpaceKey, Arc<Fold>)]) -> Result<(), StoreError> {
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
                        last_piece.insert(&database.rows, layout::page_key(*space, key), codec::encode_page([row])?);
                    }
                    (key, row) => pages.push((layout::Page::of(*space, key), key, row)),
                }
            }
            write_pages(&mut pieces, &database.rows, pages)?;

            for (key, row) in &fold.comments {
                pieces.insert(&database.threads, layout::page_key(*space, *key), &codec::encode_page([row])?)?;
            }
            fold.receipts.write(&mut pieces, &database.threads, *space)?;
            chunks::write(&mut pieces, &database.inboxes, *space, &fold.inboxes)?;
        }
        pieces.write()?;

        let trimmed = database.read_number(layout::FOLDED)?;
        for entry in database.commits.range(layout::key(&[trimmed + 1])..layout::key(&[folded + 1])) {
            last_piece.remove(&database.commits, entry.key()?);
        }
        last_piece.insert(&database.meta, layout::FOLDED, folded.to_be_bytes());
        if erases {
            last_piece.insert(&database.meta, layout::ERASED, folded.to_be_bytes());
        }
        database.write_stamped(last_piece)?;
        database.flush_if_full(&database.keyspaces())
    }
}

/// In order of key, which the database takes fastest.
fn write_pages(pieces: &mut Pieces<'_>, keyspace: &Keyspace, mut changes: PageChanges<'_>) -> Result<(), StoreError> {
    changes.sort_unstable_by_key(|(page, key, _)| (*page, *key));
    for changes in changes.chunk_by(|one, next| one.0 == next.0) {
        let (page_key, mut stored) = (changes[0].0.key(), Vec::<Row>::new());
        if layout::shares_page(changes[0].1)
            && let Some(page) = keyspace.get(&page_key)?
        {
            stored = codec::decode_page(&page_key, &page)?;
            stored.retain(|row| changes.binary_search_by_key(&row.key(), |(_, key, _)| *key).is_err());
        }
        let rows = stored.iter().chain(changes.iter().filter_map(|(_, _, row)| *row));
        match codec::encode_page(rows)? {
            page if page.is_empty() => pieces.remove(keyspace, page_key)?,
            page => pieces.insert(keyspace, page_key, &page)?,
        }
    }
    Ok(())
}
