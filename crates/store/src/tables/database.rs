//! One fjall database that holds all the tables, in one keyspace. A stored key is a table's byte and then its own key.
//!
//! It is written only by ingestion, which adds sorted files in one atomic step. So fjall's journal stays empty: no
//! write to it can be torn, and no erased data lingers in it.

use std::{path::Path, sync::Arc};

use fjall::{
    CompressionType, Keyspace, KeyspaceCreateOptions, KvPair, PersistMode, Readable, Slice,
    compaction::{Leveled, filter::Factory},
    config::{CompressionPolicy, PartitioningPolicy},
};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::throttle::{Release, Throttle};
use crate::{StoreError, encoding::layout};

const MIB: u64 = 1 << 20;
const KEYSPACE: &str = "tables";
/// It sorts after the keys of every table.
const SUMMARY_KEY: [u8; 1] = [u8::MAX];

/// It sorts between the keys of every table and the summary, so it falls in the last part of a write's Bloom filter.
const LAST_ABSENT_KEY: [u8; 1] = [u8::MAX - 1];

/// Far fewer than the keys in one part of a Bloom filter.
const ENTRIES_PER_FILTER_CHECK: usize = 256;
/// A compaction keeps in memory all that it has read for the file that it is writing.
const FILE_BYTES: u64 = 16 * MIB;
/// fjall compresses only its deeper levels by default, and a bulk copy does not pass through them. So a database that
/// starts with this much data compresses every level. A smaller one saves the processor instead.
const COMPRESS_FROM_BYTES: u64 = 64 * MIB;

pub struct Database {
    /// It comes first, so that it is dropped first.
    _release: Release,
    pub(super) keyspace: Keyspace,
    pub(super) inner: fjall::Database,
    throttle: Throttle,
}

/// A stored key, and its new stored value or `None` to remove it.
pub type StoredChange = (Slice, Option<Slice>);

/// It is stored with each write. fjall checks each block that it reads, but not that it has all of its files and has
/// them in the right order. The checksum shows that.
#[derive(Clone, Copy, Default)]
struct Summary {
    last_write: u64,
    /// The wrapping sum of the hashes of all other entries.
    checksum: u64,
    /// No chunk that was ever written has a higher [`layout::chunk_order`]. So a chunk above it replaces no value, and
    /// `write` need not look for one. That is true of most keys in a checkpoint.
    highest_chunk_order: u64,
}

impl Database {
    /// Makes an empty database, for about `expected_bytes` of data. It is valid after its first write.
    pub fn create(path: &Path, expected_bytes: u64) -> Result<Self, StoreError> {
        let (inner, throttle) = open_fjall(path, false)?;
        // Partitions keep the index and filter of a large file small enough for the cache.
        let mut options = KeyspaceCreateOptions::default()
            .compaction_strategy(Arc::new(Leveled::default().with_table_target_size(FILE_BYTES)))
            .index_block_partitioning_policy(PartitioningPolicy::all(true))
            .filter_block_partitioning_policy(PartitioningPolicy::all(true));
        if expected_bytes >= COMPRESS_FROM_BYTES {
            options = options.data_block_compression_policy(CompressionPolicy::all(CompressionType::Lz4));
        }
        Ok(Self {
            _release: Release(throttle.clone()),
            keyspace: inner.keyspace(KEYSPACE, || options)?,
            inner,
            throttle,
        })
    }

    pub fn open(path: &Path) -> Result<Self, StoreError> {
        Self::open_with(path, false)
    }

    /// Opens a copy of a database that may be damaged, only to read it. It must be a copy, since fjall removes the files
    /// that it takes for litter. It is not compacted, since that could replace a damaged file before it has been read.
    pub fn open_to_check(copy: &Path) -> Result<Self, StoreError> {
        Self::open_with(copy, true)
    }

    fn open_with(path: &Path, holds_compaction: bool) -> Result<Self, StoreError> {
        let (inner, throttle) = open_fjall(path, holds_compaction)?;
        let release = Release(throttle.clone());
        if !inner.keyspace_exists(KEYSPACE) {
            return Err(StoreError::Damaged("a file of the tables is missing or changed".into()));
        }
        let keyspace = inner.keyspace(KEYSPACE, KeyspaceCreateOptions::default)?;
        Ok(Self { _release: release, keyspace, inner, throttle })
    }

    /// Stores all the changes durably, or none. They must be in order of key, with no key twice. One writer at a time.
    pub fn write(
        &self,
        number: u64,
        changes: impl IntoIterator<Item = Result<StoredChange, StoreError>>,
    ) -> Result<(), StoreError> {
        self.throttle.wait_for_turn();
        let before = Summary::decode(self.keyspace.get(SUMMARY_KEY)?).unwrap_or_default();
        let Summary { mut checksum, mut highest_chunk_order, .. } = before;
        let mut ingestion = self.keyspace.start_ingestion()?;
        for change in changes {
            let (key, new) = change?;
            let chunk_order = layout::chunk_order(&key).unwrap_or(0);
            highest_chunk_order = highest_chunk_order.max(chunk_order);
            let old = if chunk_order > before.highest_chunk_order { None } else { self.keyspace.get(&key)? };
            let hash = |value: &Option<Slice>| value.as_ref().map_or(0, |value| entry_hash(&key, value));
            checksum = checksum.wrapping_sub(hash(&old)).wrapping_add(hash(&new));
            match (old, new) {
                (_, Some(value)) => ingestion.write(key, value)?,
                (Some(_), None) => ingestion.write_tombstone(key)?,
                (None, None) => {}
            }
        }
        ingestion.write(SUMMARY_KEY, layout::key(&[number, checksum, highest_chunk_order]))?;
        ingestion.finish()?;
        // This also reports a compaction that has failed.
        Ok(self.inner.persist(PersistMode::SyncData)?)
    }

    /// The number of the last write, and every stored key and value in order. Those end with an error if they are not
    /// exactly what was written.
    pub(super) fn checked_entries(
        &self,
        snapshot: &fjall::Snapshot,
    ) -> Result<(u64, impl Iterator<Item = Result<KvPair, StoreError>> + use<>), StoreError> {
        let mismatch = || StoreError::Damaged("the tables do not match their checksum".into());
        let summary = Summary::decode(snapshot.get(&self.keyspace, SUMMARY_KEY)?).ok_or_else(mismatch)?;
        // The scan takes in the summary's key, since a file may hold nothing but an earlier summary.
        let all = snapshot.iter(&self.keyspace).map(fjall::Guard::into_inner);
        let mut entries = all.filter(|entry| !entry.as_ref().is_ok_and(|(key, _)| **key == SUMMARY_KEY));
        let mut checksum = 0_u64;
        let checked = std::iter::from_fn(move || match entries.next() {
            Some(Ok((key, value))) => {
                checksum = checksum.wrapping_add(entry_hash(&key, &value));
                Some(Ok((key, value)))
            }
            Some(Err(error)) => Some(Err(error.into())),
            None => (checksum != summary.checksum).then(|| Err(mismatch())),
        });
        Ok((summary.last_write, checked))
    }

    /// Reads everything and checks it. Returns the number of the last write.
    pub fn check(&self) -> Result<u64, StoreError> {
        let (last_write, entries) = self.checked_entries(&self.inner.snapshot())?;
        // A scan reads no Bloom filter. Looking up an absent key reads a part of the filter of each file that spans it.
        for (index, entry) in entries.enumerate() {
            let (key, _) = entry?;
            if index.is_multiple_of(ENTRIES_PER_FILTER_CHECK) {
                self.keyspace.get([&key[..], &[u8::MAX]].concat())?;
            }
        }
        self.keyspace.get(LAST_ABSENT_KEY)?;
        Ok(last_write)
    }

    pub fn disk_bytes(&self) -> u64 {
        self.keyspace.disk_space()
    }
}

impl Summary {
    fn decode(stored: Option<Slice>) -> Option<Self> {
        let [last_write, checksum, highest_chunk_order] = layout::numbers(&stored?).ok()?;
        Some(Self { last_write, checksum, highest_chunk_order })
    }
}

fn entry_hash(key: &[u8], value: &[u8]) -> u64 {
    xxh3_64_with_seed(value, xxh3_64(key))
}

fn open_fjall(path: &Path, holds_compaction: bool) -> Result<(fjall::Database, Throttle), StoreError> {
    let throttle = Throttle::new(holds_compaction);
    let factory: Arc<dyn Factory> = Arc::new(throttle.clone());
    let builder = fjall::Database::builder(path).worker_threads(1).cache_size(8 * MIB);
    Ok((builder.with_compaction_filter_factories(Arc::new(move |_| Some(factory.clone()))).open()?, throttle))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A damaged list of files can make fjall drop an entry, or bring back an older or a removed one, with no error.
    #[test]
    fn a_lost_an_outdated_or_a_revived_entry_fails_the_check() {
        let change = |key: &str, value: Option<&str>| Ok((key.into(), value.map(Slice::from)));
        for (key, value) in [("kept", None), ("replaced", Some("old")), ("removed", Some("old"))] {
            let folder = tempfile::tempdir().expect("a folder");
            let database = Database::create(folder.path(), 0).expect("a database");
            database.write(1, ["kept", "removed", "replaced"].map(|key| change(key, Some("old")))).expect("a write");
            database.write(2, [change("removed", None), change("replaced", Some("new"))]).expect("a write");
            assert_eq!(database.check().ok(), Some(2));

            let keyspace = &database.keyspace;
            value.map_or_else(|| keyspace.remove(key), |value| keyspace.insert(key, value)).expect("a change");
            let refusal = database.check().expect_err(key).to_string();
            assert_eq!(refusal, "the folder is damaged: the tables do not match their checksum");
        }
    }

    /// The second write's file holds only a summary, and the first's filter is behind that of the third.
    #[test]
    fn a_changed_block_that_no_live_entry_needs_fails_the_check() {
        let folder = tempfile::tempdir().expect("a folder");
        let database = Database::create(folder.path(), 0).expect("a database");
        for (number, keys) in [(1, &["a"][..]), (2, &[]), (3, &["a"])] {
            database.write(number, keys.iter().map(|key| Ok(((*key).into(), Some("x".into()))))).expect("a write");
        }
        drop(database);
        let check = || Database::open_to_check(folder.path())?.check();
        assert_eq!(check().ok(), Some(3));
        let (mut changed, mut passed) = (0, Vec::new());
        for file in std::fs::read_dir(folder.path().join("keyspaces/1/tables")).expect("the files") {
            let path = file.expect("a file").path();
            let sound = std::fs::read(&path).expect("its bytes");
            // Each block starts with these bytes, and so does the filter inside its block.
            for start in (0..sound.len()).filter(|start| sound[*start..].starts_with(b"LSM\x03")) {
                let mut damaged = sound.clone();
                damaged[start] ^= 1;
                std::fs::write(&path, damaged).expect("a change");
                changed += 1;
                passed.extend(check().ok().map(|_| (path.ends_with("1"), start > 0)));
            }
            std::fs::write(&path, sound).expect("the undoing");
        }
        assert!(changed >= 9, "{changed} blocks");
        // Only the filter of the second file passes. No lookup or compaction ever reads it.
        assert_eq!(passed, [(true, true); 2]);
    }
}
