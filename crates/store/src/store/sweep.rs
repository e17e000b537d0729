//! Removes what no one can read any more, and decides when the tables are rewritten.

use std::{collections::hash_map::Entry, ops::Range};

use foldhash::HashMap;
use waypost_model::{
    ChannelKey, ClockRow, FailureRow, LONGEST_TRUSTED_GAP_S, PastVisit, PublicationKey, PublicationKeys, Receipt, Row,
    RowKey, SpaceKey, SpaceRow, Time, TrackPoint, UserKey,
};

use super::Store;
use crate::{
    StoreError,
    encoding::{
        layout::{self, ReceiptGroup, Table},
        page::encode_page,
    },
    records::history,
    records::{receipts::Receipts, visit_counts},
    tables::{Snapshot, Writes},
};

/// The key of a page of receipts, and the erased users in it.
type ErasedReceipts = (Vec<u8>, Vec<UserKey>);

/// Tables of this size are rewritten once half has expired. A rewrite of larger ones needs too much free room.
const RECLAIMED_BYTES: Range<u64> = 4 << 20..1 << 30;
/// Checkpoints wait while this many bundles are merged.
const BUNDLES_PER_WRITE: usize = 1024;

/// One space, as its last whole checkpoint left it.
struct SpaceSweep<'a> {
    stored: &'a Snapshot,
    space: SpaceKey,
    clock: &'a ClockRow,
}

impl Store {
    /// Drops expired notifications, and what belonged to deleted spaces, users and publications. When a purge is due,
    /// it then rewrites the tables, so that no file holds what was erased, and returns true.
    pub fn sweep(&self, now: Time) -> Result<bool, StoreError> {
        let mut expired_bytes = self.sweeping.lock();
        let ((), stored) = self.checkpoint_and_snapshot(|| ())?;
        let (erased, purged_at) =
            (stored.number(layout::ERASED)?, Time(stored.number(layout::PURGED_AT)?.cast_signed()));
        // A clock that was once set far ahead must not put off every later purge.
        let is_time = now < purged_at || now >= purged_at.plus_seconds(self.options.purge_interval_s);
        let is_purging =
            is_time && (erased > stored.number(layout::PURGED)? || stored.number(layout::HISTORY_EXPIRED)? > 0);

        let mut writes = Writes::new(&self.tables);
        for space in stored.spaces() {
            *expired_bytes += self.sweep_space(&mut writes, &stored, space?, now, is_purging)?;
        }
        drop(stored);
        writes.write()?;

        // Compaction goes by size, and a removal is small. Left to it, expired data would stay until ten times as much
        // new data had come.
        let table_bytes = self.tables.disk_bytes();
        if is_purging || (RECLAIMED_BYTES.contains(&table_bytes) && *expired_bytes >= table_bytes / 2) {
            self.tables.rewrite(|| false)?;
            *expired_bytes = 0;
        }
        if is_purging {
            writes.set_number(layout::PURGED, erased);
            writes.set_number(layout::HISTORY_EXPIRED, 0);
            writes.set_number(layout::PURGED_AT, now.0.cast_unsigned());
            writes.write()?;
        }
        Ok(is_purging)
    }

    /// Returns the bytes that it dropped from the inboxes.
    fn sweep_space(
        &self,
        writes: &mut Writes<'_>,
        stored: &Snapshot,
        space: SpaceKey,
        now: Time,
        is_purging: bool,
    ) -> Result<u64, StoreError> {
        match (stored.row(space, RowKey::Space)?, stored.row(space, RowKey::Clock)?) {
            (Some(Row::Space(settings)), _) if settings.deleted => self.remove_space(writes, space).map(|()| 0),
            (Some(Row::Space(settings)), Some(Row::Clock(clock))) => {
                // The space has yet to judge a longer jump of the clock.
                let now = now.min(clock.now.plus_seconds(LONGEST_TRUSTED_GAP_S));
                let sweep = SpaceSweep { stored, space, clock: &clock };
                let expired_bytes = sweep.trim_inboxes(writes, &settings, now)?;
                sweep.trim_threads(writes, is_purging)?;
                sweep.sweep_history(writes, &settings, now)?;
                sweep.trim_failures(writes, settings.timeline.horizon(now, FailureRow::KEPT_FOR_S))?;
                sweep.trim_audit(writes, settings.timeline.horizon(now, self.options.audit_retention_s))?;
                if is_purging {
                    sweep.trim_read_times(writes)?;
                    for pages in sweep.evidence_of_erased()?.chunks(BUNDLES_PER_WRITE) {
                        self.remove_receipts(pages)?;
                    }
                }
                visit_counts::merge(writes, stored, space, is_purging)?;
                for bundles in sweep.trim_bundles(writes)?.chunks(BUNDLES_PER_WRITE) {
                    self.merge_bundles(space, bundles)?;
                }
                Ok(expired_bytes)
            }
            _ => Ok(0),
        }
    }

    /// The row that marks the space as deleted is removed last, so a crash leaves the rest for the next sweep.
    fn remove_space(&self, writes: &mut Writes<'_>, space: SpaceKey) -> Result<(), StoreError> {
        let no_checkpoint = self.hold_checkpoints()?;
        self.memtables.write().remove(&space);
        let (stored, prefix) = (self.tables.snapshot(), layout::key(&[space.0]));
        drop(no_checkpoint);
        writes.remove_prefix(&stored, Table::Inboxes, &prefix)?;
        writes.remove_prefix(&stored, Table::Threads, &prefix)?;
        stored.prefix(Table::Rows, &prefix).rev().try_for_each(|entry| writes.remove(Table::Rows, entry?.key()))
    }

    /// Takes these users' receipts out of each page.
    fn remove_receipts(&self, pages: &[ErasedReceipts]) -> Result<(), StoreError> {
        // A checkpoint adds to the same pages.
        let _no_checkpoint = self.hold_checkpoints()?;
        let (stored, mut writes) = (self.tables.snapshot(), Writes::new(&self.tables));
        for (key, erased) in pages {
            let receipts: Vec<Receipt> = stored.page(Table::Threads, key)?;
            let kept = receipts.iter().filter(|receipt| !erased.contains(&receipt.user));
            writes.set_page(Table::Threads, key, &encode_page(kept)?)?;
        }
        writes.write()
    }

    /// Moves each bundle's receipts to the group of its publications that are left. Otherwise every short-lived
    /// publication that is delivered beside a lasting one would leave a bundle for good.
    fn merge_bundles(&self, space: SpaceKey, bundles: &[([u64; 2], PublicationKeys)]) -> Result<(), StoreError> {
        // A checkpoint adds to the same pages.
        let _no_checkpoint = self.hold_checkpoints()?;
        let (stored, mut writes, mut moved) = (self.tables.snapshot(), Writes::new(&self.tables), Receipts::default());
        for (digest, left) in bundles {
            let [first, last] = [0, u64::MAX].map(|page| ReceiptGroup::Bundle(*digest).page_key(space, page));
            for entry in stored.range(Table::Threads, first..=last) {
                entry?.page()?.into_iter().for_each(|receipt| moved.add(left.clone(), receipt));
            }
        }
        moved.write(&mut writes, &stored, space)?;
        for (digest, left) in bundles {
            left.iter().try_for_each(|each| writes.remove(Table::Threads, &layout::link_key(space, *each, digest)))?;
            writes.remove_prefix(&stored, Table::Threads, &ReceiptGroup::Bundle(*digest).key(space))?;
        }
        writes.write()
    }
}

impl SpaceSweep<'_> {
    /// A key past the clock's last one has not been through a whole checkpoint, so its absence means nothing.
    fn was_deleted(&self, row: RowKey) -> Result<bool, StoreError> {
        let was_stored = match row {
            RowKey::User(user) => user.0 <= self.clock.last_user,
            RowKey::Publication(publication) => publication.0 <= self.clock.last_publication,
            RowKey::Channel(channel) => channel.0 <= self.clock.last_other,
            _ => false,
        };
        Ok(was_stored && !self.stored.contains_row(self.space, row)?)
    }

    /// Returns the bytes that it dropped.
    fn trim_inboxes(&self, writes: &mut Writes<'_>, settings: &SpaceRow, now: Time) -> Result<u64, StoreError> {
        // A notification later than the clock's `order` may be waiting for a channel whose cursor is not stored yet.
        let horizon = settings.inbox_horizon(now).min(Time(self.clock.order.0.saturating_add(1)));
        let (unsent, mut bytes) = (self.oldest_unsent()?, 0);
        for user in self.stored.numbers_after(Table::Inboxes, &[self.space.0]) {
            let user = user?;
            let horizon = unsent.get(&user).map_or(horizon, |since| horizon.min(*since));
            let erased = user != layout::BODIES && self.was_deleted(RowKey::User(UserKey(user)))?;
            for entry in self.stored.prefix(Table::Inboxes, &layout::key(&[self.space.0, user])) {
                let entry = entry?;
                if !erased && layout::last_use(entry.key())? >= horizon {
                    break;
                }
                bytes += entry.stored_bytes() as u64;
                writes.remove(Table::Inboxes, entry.key())?;
            }
        }
        Ok(bytes)
    }

    /// The `order` of the oldest notification that a channel has yet to send: for each inbox, and for the shared bodies.
    fn oldest_unsent(&self) -> Result<HashMap<u64, Time>, StoreError> {
        let mut oldest = HashMap::default();
        for entry in self.stored.prefix(Table::Rows, &layout::key(&[self.space.0, layout::CURSORS])) {
            for row in entry?.page()? {
                let Row::Cursor(cursor) = row else { continue };
                let Some(backlog) = cursor.backlog.iter().chain(&cursor.critical).min_by_key(|each| each.since) else {
                    continue;
                };
                for inbox in [cursor.user.0, layout::BODIES] {
                    let since = oldest.entry(inbox).or_insert(backlog.since);
                    *since = backlog.since.min(*since);
                }
            }
        }
        Ok(oldest)
    }

    /// A channel's failures are nearly in order of time, so this stops at the first that is recent enough to keep.
    fn trim_failures(&self, writes: &mut Writes<'_>, oldest: Time) -> Result<(), StoreError> {
        let is_recent = |row: &Row| matches!(row, Row::Failure(row) if row.stamp.unwrap_or(row.at) >= oldest);
        for channel in self.stored.numbers_after(Table::Threads, &[self.space.0, layout::FAILURES]) {
            let channel = channel?;
            let is_gone = self.was_deleted(RowKey::Channel(ChannelKey(channel)))?;
            for entry in self.stored.prefix(Table::Threads, &layout::key(&[self.space.0, layout::FAILURES, channel])) {
                let entry = entry?;
                if !is_gone && entry.page()?.first().is_some_and(is_recent) {
                    break;
                }
                writes.remove(Table::Threads, entry.key())?;
            }
        }
        Ok(())
    }

    fn sweep_history(&self, writes: &mut Writes<'_>, settings: &SpaceRow, now: Time) -> Result<(), StoreError> {
        let horizon_of = |user| {
            Ok(match self.stored.row(self.space, RowKey::User(user))? {
                Some(Row::User(user)) => settings.history_horizon(&user.record, now).unwrap_or(Time::MAX),
                _ if self.was_deleted(RowKey::User(user))? => Time::MAX,
                _ => Time::MIN,
            })
        };
        let dropped_fixes = history::sweep::<TrackPoint>(writes, self.stored, self.space, horizon_of)?;
        if history::sweep::<PastVisit>(writes, self.stored, self.space, horizon_of)? || dropped_fixes {
            writes.set_number(layout::HISTORY_EXPIRED, 1);
        }
        Ok(())
    }

    fn trim_audit(&self, writes: &mut Writes<'_>, horizon: Time) -> Result<(), StoreError> {
        let [first, end] = [Time::MIN, horizon].map(|order| layout::page_key(self.space, RowKey::Audit(order)));
        self.stored.range(Table::Threads, first..end).try_for_each(|entry| writes.remove(Table::Threads, entry?.key()))
    }

    /// Removes the bundles whose publications are all deleted, and any pages that a checkpoint added to a bundle while
    /// it was being removed. Returns the bundles that have lost only some publications, each with those that are left.
    fn trim_bundles(&self, writes: &mut Writes<'_>) -> Result<Vec<([u64; 2], PublicationKeys)>, StoreError> {
        let mut shrunk = Vec::new();
        for high in self.stored.numbers_after(Table::Threads, &[self.space.0, layout::BUNDLES]) {
            let high = high?;
            for low in self.stored.numbers_after(Table::Threads, &[self.space.0, layout::BUNDLES, high]) {
                let digest = [high, low?];
                let key = ReceiptGroup::Bundle(digest).key(self.space);
                let (list, mut left) = (self.stored.page(Table::Threads, &key)?, Vec::new());
                for &publication in &list {
                    left.extend((!self.was_deleted(RowKey::Publication(publication))?).then_some(publication));
                }
                if left.is_empty() {
                    writes.remove_prefix(self.stored, Table::Threads, &key)?;
                } else if left.len() < list.len() {
                    shrunk.push((digest, left.into_iter().collect()));
                }
            }
        }
        Ok(shrunk)
    }

    fn trim_read_times(&self, writes: &mut Writes<'_>) -> Result<(), StoreError> {
        for user in self.stored.numbers_after(Table::Threads, &[self.space.0, layout::READ_TIMES]) {
            let user = user?;
            if self.was_deleted(RowKey::User(UserKey(user)))? {
                writes.remove_prefix(
                    self.stored,
                    Table::Threads,
                    &layout::key(&[self.space.0, layout::READ_TIMES, user]),
                )?;
            }
        }
        Ok(())
    }

    /// The pages of standing publications' receipts that have erased users, with those users. These receipts have times.
    fn evidence_of_erased(&self) -> Result<Vec<ErasedReceipts>, StoreError> {
        let (mut pages, mut is_erased) = (Vec::new(), HashMap::default());
        for publication in self.stored.numbers_after(Table::Threads, &[self.space.0]) {
            let key = PublicationKey(publication?);
            if !matches!(self.stored.row(self.space, RowKey::Publication(key))?, Some(Row::Publication(row)) if row.is_standing())
            {
                continue;
            }
            for entry in self.stored.prefix(Table::Threads, &ReceiptGroup::Single(key).key(self.space)) {
                let (entry, mut erased) = (entry?, Vec::new());
                for Receipt { user, .. } in entry.page()? {
                    if let Entry::Vacant(unknown) = is_erased.entry(user) {
                        unknown.insert(self.was_deleted(RowKey::User(user))?);
                    }
                    erased.extend(is_erased[&user].then_some(user));
                }
                pages.extend((!erased.is_empty()).then(|| (entry.key().to_vec(), erased)));
            }
        }
        Ok(pages)
    }

    /// Finding a deleted user's comments means reading all comments, so that waits for a purge.
    fn trim_threads(&self, writes: &mut Writes<'_>, is_purging: bool) -> Result<(), StoreError> {
        for publication in self.stored.numbers_after(Table::Threads, &[self.space.0]) {
            let publication = PublicationKey(publication?);
            if matches!(publication.0, layout::BUNDLES | layout::FIRST_RESERVED..) {
                continue;
            }
            if self.was_deleted(RowKey::Publication(publication))? {
                writes.remove_prefix(self.stored, Table::Threads, &layout::key(&[self.space.0, publication.0]))?;
            } else if is_purging {
                for entry in self.stored.prefix(Table::Threads, &layout::comments_prefix(self.space, publication)) {
                    let entry = entry?;
                    if let Some(Row::Comment(comment)) = entry.page()?.first()
                        && let Some(writer) = comment.writer
                        && self.was_deleted(RowKey::User(writer))?
                    {
                        writes.remove(Table::Threads, entry.key())?;
                    }
                }
            }
        }
        Ok(())
    }
}
