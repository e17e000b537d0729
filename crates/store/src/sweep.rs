//! Removes what no one can read any more, and decides when a purge is due.

use foldhash::HashMap;
use waypost_model::{
    ChannelKey, ClockRow, FailureRow, LONGEST_TRUSTED_GAP_S, PublicationKey, Row, RowKey, SpaceKey, SpaceRow, Time,
    UserKey,
};

use crate::{
    Store, StoreError, codec,
    layout::{self, Shelf},
    pieces::Pieces,
    purge, visit_counts,
};

/// One space as its last whole checkpoint left it.
struct Swept<'a> {
    store: &'a Store,
    space: SpaceKey,
    clock: ClockRow,
}

impl Store {
    /// Drops expired notifications, and what belonged to deleted spaces, users and publications. When a purge is due,
    /// it then rewrites the files, and returns true.
    pub fn sweep(&self, now: Time) -> Result<bool, StoreError> {
        let mut expired_bytes = self.expired_bytes.lock();
        self.checkpoint()?;
        let database = &self.database;
        let erased = database.read_number(layout::ERASED)?;
        let purged_at = Time(database.read_number(layout::PURGED_AT)?.cast_signed());
        // A clock that was once set far ahead must not put off every later purge.
        let is_time = now < purged_at || now >= purged_at.plus_seconds(self.options.purge_interval_s);
        let purging = is_time && erased > database.read_number(layout::PURGED)?;

        let mut pieces = Pieces::new(database);
        for space in layout::numbers_after(&database.rows, &[]) {
            let space = SpaceKey(space?);
            match (self.stored_row(space, RowKey::Space)?, self.stored_row(space, RowKey::Clock)?) {
                (Some(Row::Space(settings)), _) if settings.deleted => self.remove_space(&mut pieces, space)?,
                (Some(Row::Space(settings)), Some(Row::Clock(clock))) => {
                    // The space has yet to judge a longer jump of the clock.
                    let now = now.min(clock.now.plus_seconds(LONGEST_TRUSTED_GAP_S));
                    let swept = Swept { store: self, space, clock };
                    *expired_bytes += swept.trim_inboxes(&mut pieces, &settings, now)?;
                    swept.trim_threads(&mut pieces, purging)?;
                    swept.trim_failures(&mut pieces, settings.timeline.horizon(now, FailureRow::KEPT_FOR_S))?;
                    swept.trim_audit(&mut pieces, settings.timeline.horizon(now, self.options.audit_retention_s))?;
                    visit_counts::merge(&mut pieces, &database.rows, space, purging)?;
                }
                _ => {}
            }
        }
        pieces.write()?;
        if purging {
            purge::rewrite_files(database, &self.folder.database_path())?;
            pieces.insert(&database.meta, layout::PURGED.into(), &erased.to_be_bytes())?;
            pieces.insert(&database.meta, layout::PURGED_AT.into(), &now.0.to_be_bytes())?;
            pieces.write()?;
        }
        if purging || purge::reclaim_inboxes(database, *expired_bytes)? {
            *expired_bytes = 0;
        }
        Ok(purging)
    }

    fn stored_row(&self, space: SpaceKey, row: RowKey) -> Result<Option<Row>, StoreError> {
        let key = layout::page_key(space, row);
        self.database.rows.get(&key)?.map_or(Ok(None), |page| Ok(codec::decode_page(&key, &page)?.pop()))
    }

    /// The row that says that it was deleted goes last, so a crash leaves the rest for the next sweep.
    fn remove_space(&self, pieces: &mut Pieces<'_>, space: SpaceKey) -> Result<(), StoreError> {
        let (database, prefix) = (&self.database, layout::key(&[space.0]));
        // The checkpoint that showed the deletion may not have shown the rest of its last piece yet.
        drop(self.checkpoint_failed.lock());
        self.recent.write().remove(&space);
        pieces.remove_prefix(&database.inboxes, &prefix)?;
        pieces.remove_prefix(&database.threads, &prefix)?;
        database.rows.prefix(prefix).rev().try_for_each(|entry| pieces.remove(&database.rows, entry.key()?))
    }
}

impl Swept<'_> {
    /// A key past the clock's may belong to a checkpoint that is still being written.
    fn was_deleted(&self, row: RowKey) -> Result<bool, StoreError> {
        let was_stored = match row {
            RowKey::User(user) => user.0 <= self.clock.last_user,
            RowKey::Publication(publication) => publication.0 <= self.clock.last_publication,
            RowKey::Channel(channel) => channel.0 <= self.clock.last_other,
            _ => false,
        };
        Ok(was_stored && !self.store.database.rows.contains_key(layout::page_key(self.space, row))?)
    }

    /// Returns the bytes that it dropped.
    fn trim_inboxes(&self, pieces: &mut Pieces<'_>, settings: &SpaceRow, now: Time) -> Result<u64, StoreError> {
        // What a later checkpoint wrote may be waiting for a channel whose cursor is not on disk yet.
        let horizon = settings.inbox_horizon(now).min(Time(self.clock.order.0.saturating_add(1)));
        let (inboxes, waiting, mut bytes) = (&self.store.database.inboxes, self.oldest_waiting()?, 0);
        for user in layout::numbers_after(inboxes, &[self.space.0]) {
            let user = user?;
            let horizon = waiting.get(&user).map_or(horizon, |since| horizon.min(*since));
            let erased = user != layout::BODIES && self.was_deleted(RowKey::User(UserKey(user)))?;
            for entry in inboxes.prefix(layout::key(&[self.space.0, user])) {
                let (key, size) = entry.key_and_size()?;
                if !erased && layout::last_use(&key)? >= horizon {
                    break;
                }
                bytes += size as u64;
                pieces.remove(inboxes, key)?;
            }
        }
        Ok(bytes)
    }

    /// The `order` of the oldest notification that a channel has yet to send: for each inbox, and for the shared bodies.
    fn oldest_waiting(&self) -> Result<HashMap<u64, Time>, StoreError> {
        let mut oldest = HashMap::default();
        for entry in self.store.database.rows.prefix(layout::key(&[self.space.0, layout::CURSORS])) {
            let (key, page) = entry.into_inner()?;
            for row in codec::decode_page(&key, &page)? {
                let Row::Cursor(cursor) = row else { continue };
                let Some(backlog) = cursor.backlog else { continue };
                for inbox in [cursor.user.0, layout::BODIES] {
                    let since = oldest.entry(inbox).or_insert(backlog.since);
                    *since = backlog.since.min(*since);
                }
            }
        }
        Ok(oldest)
    }

    /// A channel's failures are nearly in order of time, so it stops at the first that is young.
    fn trim_failures(&self, pieces: &mut Pieces<'_>, oldest: Time) -> Result<(), StoreError> {
        let threads = &self.store.database.threads;
        for channel in layout::numbers_after(threads, &[self.space.0, layout::FAILURES]) {
            let channel = channel?;
            let is_gone = self.was_deleted(RowKey::Channel(ChannelKey(channel)))?;
            for entry in threads.prefix(layout::key(&[self.space.0, layout::FAILURES, channel])) {
                let (key, page) = entry.into_inner()?;
                if !is_gone
                    && matches!(codec::decode_page(&key, &page)?.first(), Some(Row::Failure(row)) if row.stamp.unwrap_or(row.at) >= oldest)
                {
                    break;
                }
                pieces.remove(threads, key)?;
            }
        }
        Ok(())
    }

    fn trim_audit(&self, pieces: &mut Pieces<'_>, horizon: Time) -> Result<(), StoreError> {
        let threads = &self.store.database.threads;
        let [first, end] = [Time::MIN, horizon].map(|order| layout::page_key(self.space, RowKey::Audit(order)));
        threads.range(first..end).try_for_each(|entry| pieces.remove(threads, entry.key()?))
    }

    /// A bundle goes with the first of its publications. One with no list is what a checkpoint added as it went.
    fn trim_bundles(&self, pieces: &mut Pieces<'_>) -> Result<(), StoreError> {
        let threads = &self.store.database.threads;
        for high in layout::numbers_after(threads, &[self.space.0, layout::BUNDLES]) {
            let high = high?;
            for low in layout::numbers_after(threads, &[self.space.0, layout::BUNDLES, high]) {
                let digest = [high, low?];
                let key = Shelf::Bundle(digest).key(self.space);
                let list = threads.get(&key)?.map_or(Ok(Vec::new()), |list| codec::decode_page(&key, &list))?;
                let mut left = Vec::new();
                for &publication in &list {
                    left.extend((!self.was_deleted(RowKey::Publication(publication))?).then_some(publication));
                }
                if left.is_empty() {
                    pieces.remove_prefix(threads, &key)?;
                } else if left.len() < list.len() {
                    self.store.reshelve(self.space, digest, left.into_iter().collect())?;
                }
            }
        }
        Ok(())
    }

    /// Finding a deleted user's comments means reading them all, so that waits for a purge.
    fn trim_threads(&self, pieces: &mut Pieces<'_>, purging: bool) -> Result<(), StoreError> {
        let threads = &self.store.database.threads;
        for publication in layout::numbers_after(threads, &[self.space.0]) {
            let publication = publication?;
            let prefix = layout::key(&[self.space.0, publication]);
            if publication == layout::BUNDLES {
                self.trim_bundles(pieces)?;
            } else if self.was_deleted(RowKey::Publication(PublicationKey(publication)))? {
                pieces.remove_prefix(threads, &prefix)?;
            } else if purging {
                for entry in threads.prefix(layout::comments_prefix(self.space, PublicationKey(publication))) {
                    let (key, page) = entry.into_inner()?;
                    if let Some(Row::Comment(comment)) = codec::decode_page(&key, &page)?.first()
                        && let Some(writer) = comment.writer
                        && self.was_deleted(RowKey::User(writer))?
                    {
                        pieces.remove(threads, key)?;
                    }
                }
            }
        }
        Ok(())
    }
}
