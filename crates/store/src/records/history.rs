//! Users' past fixes and visits.
//!
//! A checkpoint may hold one fix for each of a million users, and a key for each would cost more than the fix did. So
//! it only adds a *run* for each page of users. A sweep moves the runs into *segments*, one for each user and period.
//! The same entry may be in several places after a crash, and is read once.

use std::{cmp::Ordering, io, ops::RangeInclusive};

use foldhash::HashMap;
use minicbor::{Decoder, Encoder};
use waypost_model::{FixOutcome, PastVisit, SpaceKey, Time, TrackPoint, UserKey};

use super::memtable::Memtable;
use crate::{
    StoreError,
    encoding::{
        layout::{self, Table},
        page::{decode_page, encode_page},
        track,
    },
    tables::{Entry, Snapshot, Writes},
};

const HOUR_US: i64 = 3_600_000_000;

/// What was added since the last checkpoint, by page of users, oldest first.
pub type Pending<T> = HashMap<u64, Vec<(UserKey, T)>>;

/// A kind of entry in a history: a [`TrackPoint`] or a [`PastVisit`].
pub trait HistoryEntry: Clone + Send + 'static {
    /// In `Threads`, the numbers under which its segments and its runs are.
    const SEGMENTS: u64;
    const RUNS: u64;
    const PERIOD_US: i64;

    /// The time by which it is filed, and expires.
    fn time(&self) -> Time;
    /// Orders the entries of one time. Those that compare equal are copies of one.
    fn compare(&self, other: &Self) -> Ordering;
    /// Whether it takes the place of an older copy.
    fn replaces_copy(&self) -> bool {
        true
    }
    #[doc(hidden)]
    fn pending(memtable: &Memtable) -> &Pending<Self>;
    fn encode(entries: &[Self], to: &mut Vec<u8>) -> Result<(), StoreError>;
    fn decode(key: &[u8], bytes: &[u8], to: &mut Vec<Self>) -> Result<(), StoreError>;
}

impl HistoryEntry for TrackPoint {
    const SEGMENTS: u64 = layout::TRACKS;
    const RUNS: u64 = layout::TRACK_RUNS;
    const PERIOD_US: i64 = HOUR_US;

    fn time(&self) -> Time {
        self.at
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.device.cmp(&other.device)
    }

    /// A late report must not rewrite the past.
    fn replaces_copy(&self) -> bool {
        self.outcome == FixOutcome::Applied
    }

    fn pending(memtable: &Memtable) -> &Pending<Self> {
        &memtable.tracks
    }

    fn encode(entries: &[Self], to: &mut Vec<u8>) -> Result<(), StoreError> {
        track::encode(entries, to).map_err(StoreError::Disk)
    }

    fn decode(key: &[u8], bytes: &[u8], to: &mut Vec<Self>) -> Result<(), StoreError> {
        track::decode(bytes, to).map_err(|error: io::Error| damaged(key, error))
    }
}

impl HistoryEntry for PastVisit {
    const SEGMENTS: u64 = layout::VISITS;
    const RUNS: u64 = layout::VISIT_RUNS;
    const PERIOD_US: i64 = 24 * HOUR_US;

    fn time(&self) -> Time {
        self.to
    }

    fn compare(&self, other: &Self) -> Ordering {
        (self.from, self.place).cmp(&(other.from, other.place))
    }

    fn pending(memtable: &Memtable) -> &Pending<Self> {
        &memtable.visits
    }

    fn encode(entries: &[Self], to: &mut Vec<u8>) -> Result<(), StoreError> {
        encode_page(entries).map(|page| to.extend(page))
    }

    fn decode(key: &[u8], bytes: &[u8], to: &mut Vec<Self>) -> Result<(), StoreError> {
        decode_page(key, bytes).map(|page| to.extend(page))
    }
}

fn damaged(key: &[u8], error: impl std::fmt::Display) -> StoreError {
    StoreError::damaged(format_args!("the history at {key:02x?}"), error)
}

/// Sorts entries that came oldest copy first, and keeps one copy of each.
pub fn sort<T: HistoryEntry>(entries: &mut Vec<T>) {
    let order = |one: &T, other: &T| one.time().cmp(&other.time()).then_with(|| one.compare(other));
    entries.sort_by(order);
    entries.dedup_by(|later, earlier| {
        let is_copy = order(later, earlier).is_eq();
        if is_copy && later.replaces_copy() {
            std::mem::swap(later, earlier);
        }
        is_copy
    });
}

fn period_of<T: HistoryEntry>(time: Time) -> u64 {
    (time.0.max(0) / T::PERIOD_US).cast_unsigned()
}

/// The keys of the user's segments that may hold these times.
pub fn segment_keys<T: HistoryEntry>(
    space: SpaceKey,
    user: UserKey,
    times: &RangeInclusive<Time>,
) -> RangeInclusive<Vec<u8>> {
    let key = |time: &Time| layout::key(&[space.0, T::SEGMENTS, user.0, period_of::<T>(*time)]);
    key(times.start())..=key(times.end())
}

/// Writes a run for each page. Its key ends with the space's `order`, which means the same in any store.
pub fn write_runs<T: HistoryEntry>(
    writes: &mut Writes<'_>,
    space: SpaceKey,
    memtable: &Memtable,
) -> Result<(), StoreError> {
    let (mut sorted, mut entries, mut bytes) = (Vec::new(), Vec::new(), Vec::new());
    for (page, pending) in T::pending(memtable) {
        let mut run = Encoder::new(Vec::new());
        sorted.clear();
        sorted.extend(pending);
        sorted.sort_by_key(|(user, _)| *user);
        for of_user in sorted.chunk_by(|one, next| one.0 == next.0) {
            entries.clear();
            bytes.clear();
            entries.extend(of_user.iter().map(|(_, entry)| entry.clone()));
            T::encode(&entries, &mut bytes)?;
            run.encode(of_user[0].0)?.bytes(&bytes)?;
        }
        let key = layout::key(&[space.0, T::RUNS, *page, memtable.order().0.cast_unsigned()]);
        writes.insert(Table::Threads, &key, run.writer())?;
    }
    Ok(())
}

/// Gives `each` the users in a run, with their encoded entries.
pub fn read_run(
    run: &Entry<'_>,
    mut each: impl FnMut(UserKey, &[u8]) -> Result<(), StoreError>,
) -> Result<(), StoreError> {
    let value = run.value()?;
    let mut decoder = Decoder::new(&value);
    while decoder.position() < value.len() {
        let part = decoder.decode().and_then(|user| Ok((user, decoder.bytes()?)));
        let (user, bytes) = part.map_err(|error| damaged(run.key(), error))?;
        each(user, bytes)?;
    }
    Ok(())
}

/// The run without the users who fail the test.
pub fn filter_run(run: &Entry<'_>, keeps: impl Fn(UserKey) -> Result<bool, StoreError>) -> Result<Vec<u8>, StoreError> {
    let mut kept = Encoder::new(Vec::new());
    read_run(run, |user, bytes| {
        if keeps(user)? {
            kept.encode(user)?.bytes(bytes)?;
        }
        Ok(())
    })?;
    Ok(kept.into_writer())
}

/// Decodes a segment or a run, to check it.
pub fn verify<T: HistoryEntry>(entry: &Entry<'_>) -> Result<(), StoreError> {
    match layout::numbers(entry.key())? {
        [_, kind] if kind == T::RUNS => read_run(entry, |_, bytes| T::decode(entry.key(), bytes, &mut Vec::new())),
        [_, _] => T::decode(entry.key(), &entry.value()?, &mut Vec::new()),
    }
}

/// Moves the runs into segments, and drops the segments that have expired. `horizon_of` gives the time before which a
/// user's history has expired. Returns whether anything was dropped.
pub fn sweep<T: HistoryEntry>(
    writes: &mut Writes<'_>,
    stored: &Snapshot,
    space: SpaceKey,
    horizon_of: impl Fn(UserKey) -> Result<Time, StoreError>,
) -> Result<bool, StoreError> {
    let mut has_dropped = false;
    for page in stored.numbers_after(Table::Threads, &[space.0, T::RUNS]) {
        let (mut by_user, mut runs) = (HashMap::<UserKey, Vec<T>>::default(), Vec::new());
        for run in stored.prefix(Table::Threads, &layout::key(&[space.0, T::RUNS, page?])) {
            let run = run?;
            read_run(&run, |user, bytes| T::decode(run.key(), bytes, by_user.entry(user).or_default()))?;
            runs.push(run.key().to_vec());
        }
        for (user, mut entries) in by_user {
            let (first_kept, count) = (period_of::<T>(horizon_of(user)?), entries.len());
            entries.retain(|entry| period_of::<T>(entry.time()) >= first_kept);
            has_dropped |= entries.len() < count;
            add_to_segments(writes, stored, space, user, entries)?;
        }
        // The runs go last, so a crash loses nothing.
        runs.iter().try_for_each(|key| writes.remove(Table::Threads, key))?;
    }
    for user in stored.numbers_after(Table::Threads, &[space.0, T::SEGMENTS]) {
        let user = UserKey(user?);
        let (first, first_kept) = segment_keys::<T>(space, user, &(Time::MIN..=horizon_of(user)?)).into_inner();
        for segment in stored.range(Table::Threads, first..first_kept) {
            writes.remove(Table::Threads, segment?.key())?;
            has_dropped = true;
        }
    }
    Ok(has_dropped)
}

fn add_to_segments<T: HistoryEntry>(
    writes: &mut Writes<'_>,
    stored: &Snapshot,
    space: SpaceKey,
    user: UserKey,
    mut entries: Vec<T>,
) -> Result<(), StoreError> {
    sort(&mut entries);
    for added in entries.chunk_by(|one, next| period_of::<T>(one.time()) == period_of::<T>(next.time())) {
        let key = layout::key(&[space.0, T::SEGMENTS, user.0, period_of::<T>(added[0].time())]);
        let (mut all, mut bytes) = (Vec::new(), Vec::new());
        if let Some(old) = stored.value(Table::Threads, &key)? {
            T::decode(&key, &old, &mut all)?;
        }
        all.extend_from_slice(added);
        sort(&mut all);
        T::encode(&all, &mut bytes)?;
        writes.insert(Table::Threads, &key, &bytes)?;
    }
    Ok(())
}
