//! Reading one user's past fixes or visits. The caller leaves out what has expired, by the times that it asks for.

use std::ops::RangeInclusive;

use waypost_model::{SpaceKey, Time, UserKey};

use crate::{
    Store, StoreError,
    encoding::layout::{self, Table},
    records::history::{self, HistoryEntry},
    tables::Snapshot,
};

impl Store {
    /// The first entries in a range of time, in order: at least `enough` if there are as many. It gives all the entries
    /// of a time or none, so the next call can start just after the last one.
    pub fn history<T: HistoryEntry>(
        &self,
        space: SpaceKey,
        user: UserKey,
        times: RangeInclusive<Time>,
        enough: usize,
    ) -> Result<Vec<T>, StoreError> {
        if times.is_empty() {
            return Ok(Vec::new());
        }
        let (mut recent, stored) = self.recent_history::<T>(space, user, &times)?;
        let mut entries = Vec::new();
        for segment in stored.range(Table::Threads, history::segment_keys::<T>(space, user, &times)) {
            let (segment, mut decoded) = (segment?, Vec::new());
            T::decode(segment.key(), &segment.value()?, &mut decoded)?;
            entries.extend(decoded.into_iter().filter(|entry| times.contains(&entry.time())));
            if let Some(end) = entries.last().filter(|_| entries.len() >= enough).map(T::time) {
                recent.retain(|entry| entry.time() <= end);
                break;
            }
        }
        if !recent.is_empty() {
            entries.append(&mut recent);
            history::sort(&mut entries);
        }
        Ok(entries)
    }

    /// The time of the last entry in a range.
    pub fn last_in_history<T: HistoryEntry>(
        &self,
        space: SpaceKey,
        user: UserKey,
        times: RangeInclusive<Time>,
    ) -> Result<Option<Time>, StoreError> {
        if times.is_empty() {
            return Ok(None);
        }
        let (recent, stored) = self.recent_history::<T>(space, user, &times)?;
        let last = |entries: &[T]| entries.iter().map(T::time).filter(|time| times.contains(time)).max();
        for segment in stored.range(Table::Threads, history::segment_keys::<T>(space, user, &times)).rev() {
            let (segment, mut decoded) = (segment?, Vec::new());
            T::decode(segment.key(), &segment.value()?, &mut decoded)?;
            if let Some(time) = last(&decoded) {
                return Ok(last(&recent).max(Some(time)));
            }
        }
        Ok(last(&recent))
    }

    /// The entries that are in no segment yet, oldest copy first, and the snapshot in which to find the rest.
    fn recent_history<T: HistoryEntry>(
        &self,
        space: SpaceKey,
        user: UserKey,
        times: &RangeInclusive<Time>,
    ) -> Result<(Vec<T>, Snapshot), StoreError> {
        let (page, memtables) = (layout::user_page(user), self.memtables(space));
        let memtables = memtables.read();
        let pending = memtables.oldest_first().filter_map(|memtable| T::pending(memtable).get(&page)).flatten();
        let newest = Vec::from_iter(pending.filter(|(each, _)| *each == user).map(|(_, entry)| entry.clone()));
        drop(memtables);
        let (stored, mut entries) = (self.tables.snapshot(), Vec::new());
        for run in stored.prefix(Table::Threads, &layout::key(&[space.0, T::RUNS, page])) {
            let run = run?;
            history::read_run(
                &run,
                |each, bytes| if each == user { T::decode(run.key(), bytes, &mut entries) } else { Ok(()) },
            )?;
        }
        entries.extend(newest);
        entries.retain(|entry| times.contains(&entry.time()));
        Ok((entries, stored))
    }
}
