//! Moves recent commits into pages and inbox chunks, while commits go on.
//!
//! It writes in pieces, and the last one marks the commits as folded. Until then a restart replays them over whatever
//! was written, which gives the same rows.

use std::{collections::BTreeMap, sync::Arc};

use fjall::Keyspace;
use waypost_model::{Notification, Row, RowKey, SpaceKey, UserKey};

use crate::{
    Store, StoreError,
    codec::{self, BatchEncoder},
    layout,
    pieces::Pieces,
    recent::Fold,
};

/// A page of an inbox costs the chunks that it touches.
const CHUNK_BYTES: usize = 32 << 10;

type PageChanges = BTreeMap<Vec<u8>, Vec<(RowKey, Option<Row>)>>;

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
            let mut pages = PageChanges::new();
            for (key, row) in fold.loaded_rows() {
                erases |= matches!((key, &row), (RowKey::User(_), None))
                    || matches!(&row, Some(Row::Space(space)) if space.deleted);
                match (key, row) {
                    // A sweep trusts these two to describe a checkpoint that is whole.
                    (RowKey::Space | RowKey::Clock, Some(row)) => {
                        last_piece.insert(&database.rows, layout::page_key(*space, key), codec::encode_page([&row])?);
                    }
                    (key, row) => pages.entry(layout::page_key(*space, key)).or_default().push((key, row)),
                }
            }
            write_pages(&mut pieces, &database.rows, pages)?;

            let mut pages = PageChanges::new();
            for (key, row) in &fold.threads {
                pages.entry(layout::page_key(*space, *key)).or_default().push((*key, Some(row.clone())));
            }
            write_pages(&mut pieces, &database.threads, pages)?;

            for (user, notifications) in &fold.inboxes {
                self.write_chunks(&mut pieces, *space, *user, notifications)?;
            }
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

    fn write_chunks(
        &self,
        pieces: &mut Pieces<'_>,
        space: SpaceKey,
        user: UserKey,
        notifications: &[Notification],
    ) -> Result<(), StoreError> {
        let mut chunk = BatchEncoder::new();
        for (index, notification) in notifications.iter().enumerate() {
            chunk.notice(user, notification)?;
            if chunk.bytes().len() >= CHUNK_BYTES || index + 1 == notifications.len() {
                pieces.insert(&self.database.inboxes, layout::chunk_key(space, user, notification), chunk.bytes())?;
                chunk = BatchEncoder::new();
            }
        }
        Ok(())
    }
}

fn write_pages(pieces: &mut Pieces<'_>, keyspace: &Keyspace, pages: PageChanges) -> Result<(), StoreError> {
    for (page_key, changes) in pages {
        let mut rows = BTreeMap::new();
        if changes.iter().any(|(key, _)| layout::shares_page(*key))
            && let Some(stored) = keyspace.get(&page_key)?
        {
            rows.extend(codec::decode_page(&page_key, &stored)?.into_iter().map(|row| (row.key(), row)));
        }
        let mut changed = false;
        for (key, row) in changes {
            match row {
                Some(Row::Receipt(_)) if rows.contains_key(&key) => continue,
                Some(row) => rows.insert(key, row),
                None => rows.remove(&key),
            };
            changed = true;
        }
        if rows.is_empty() {
            pieces.remove(keyspace, page_key)?;
        } else if changed {
            pieces.insert(keyspace, page_key, &codec::encode_page(rows.values())?)?;
        }
    }
    Ok(())
}
