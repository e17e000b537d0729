//! Converts a folder of format 1 or 2, whose commits and tables were five keyspaces of one fjall database, `db/`.
//!
//! Keys and values keep their bytes. The result is built in `scratch/`, and `Store::open` moves it into place.

use std::path::Path;

use fjall::{JournalRecoveryError, Keyspace, KeyspaceCreateOptions, Readable, Slice};
use waypost_model::SpaceKey;
use waypost_vault::Vault;

use crate::{
    StoreError,
    encoding::layout::{self, Table},
    folder::{
        OLD_DATABASE,
        files::{self, Scratch},
    },
    log::Log,
    tables::{Database, open_value},
};

/// The first number of a stamp's key, which sorts after all else in a keyspace.
const STAMPS: u64 = u64::MAX;
/// In `meta`: zeros that a purge may have left.
const PADDING: &[u8] = b"padding";

struct OldDatabase {
    snapshot: fjall::Snapshot,
    /// Its keys are a commit, a space and an index, and its values packed batches.
    commits: Keyspace,
    meta: Keyspace,
    /// In the order of their stored keys.
    tables: [(Table, Keyspace); 4],
    _database: fjall::Database,
}

/// Makes the tables at `tables_path`, and writes the commits that they do not cover to `log`.
pub fn convert(
    data: &Path,
    scratch: &Scratch,
    tables_path: &Path,
    log: &Log,
    vault: &Vault,
) -> Result<Database, StoreError> {
    let (original, copy) = (data.join(OLD_DATABASE), scratch.path().join(OLD_DATABASE));
    if !original.exists() {
        return Err(StoreError::Damaged("the folder `db` is missing".into()));
    }
    // fjall cuts and removes files as it recovers, so it gets a copy that shares none.
    files::copy_tree(&original, &copy, u64::MAX)?;
    let old = OldDatabase::open(&copy)?;
    old.check_stamps()?;
    old.copy_commits(log, vault)?;
    let database = Database::create(tables_path, old.tables.iter().map(|(_, keyspace)| keyspace.disk_space()).sum())?;
    database.write(0, old.table_entries().map(|entry| entry.map(|(key, value)| (key, Some(value)))))?;
    Ok(database)
}

impl OldDatabase {
    fn open(path: &Path) -> Result<Self, StoreError> {
        let database = fjall::Database::builder(path).worker_threads(1).cache_size(8 << 20).open();
        let database = database.map_err(|error| match error {
            // A power cut can keep the end of the last write and lose its middle. Only the older release can drop that.
            fjall::Error::JournalRecovery(JournalRecoveryError::ChecksumMismatch) => StoreError::Damaged(
                "the journal in `db` fails its check; after a power cut, start and stop the older release once".into(),
            ),
            other => other.into(),
        })?;
        let keyspace = |name: &str| match database.keyspace_exists(name) {
            true => Ok(database.keyspace(name, KeyspaceCreateOptions::default)?),
            false => Err(StoreError::Damaged(format!("the keyspace `{name}` is missing"))),
        };
        let (commits, meta) = (keyspace("commits")?, keyspace("meta")?);
        let tables = [
            (Table::Rows, keyspace("rows")?),
            (Table::Threads, keyspace("threads")?),
            (Table::Inboxes, keyspace("inboxes")?),
            (Table::Meta, meta.clone()),
        ];
        Ok(Self { snapshot: database.snapshot(), commits, meta, tables, _database: database })
    }

    /// Each write that was not a commit replaced a numbered stamp in every keyspace, and stamp 0 was never removed. So
    /// a keyspace that has missed a write, or had two out of order, has the wrong stamps.
    fn check_stamps(&self) -> Result<(), StoreError> {
        let mut agreed = None;
        for keyspace in self.tables.iter().map(|(_, keyspace)| keyspace).chain([&self.commits]) {
            let stamps = self.snapshot.prefix(keyspace, STAMPS.to_be_bytes()).take(3);
            match stamps.map(|entry| layout::numbers(&entry.key()?)).collect::<Result<Vec<_>, _>>()?[..] {
                [[_, 0], [_, stamp]] if *agreed.get_or_insert(stamp) == stamp => {}
                _ => return Err(StoreError::Damaged("a file in `db` is missing, cut short or out of order".into())),
            }
        }
        Ok(())
    }

    fn copy_commits(&self, log: &Log, vault: &Vault) -> Result<(), StoreError> {
        let checkpointed = self.snapshot.get(&self.meta, layout::CHECKPOINTED)?;
        let [checkpointed] = checkpointed.map_or(Ok([0]), |bytes| layout::numbers(&bytes))?;
        let mut batches = Vec::new();
        for entry in self.snapshot.range(&self.commits, (checkpointed + 1).to_be_bytes()..STAMPS.to_be_bytes()) {
            let (key, stored) = entry.into_inner()?;
            let [commit, space] = layout::numbers(&key)?;
            batches.push((commit, SpaceKey(space), open_value(vault, &key, stored)?));
        }
        let mut segment = log.create_segment(1)?;
        for commit in batches.chunk_by(|one, next| one.0 == next.0) {
            segment.append(commit[0].0, commit.iter().map(|(_, space, batch)| (*space, &batch[..])))?;
        }
        Ok(())
    }

    /// The new stored keys in order, with their values, which stay sealed as they were.
    fn table_entries(&self) -> impl Iterator<Item = Result<(Slice, Slice), StoreError>> {
        self.tables.iter().flat_map(|(table, keyspace)| {
            self.snapshot.range(keyspace, ..STAMPS.to_be_bytes()).filter_map(|entry| match entry.into_inner() {
                Ok((key, _)) if *key == *PADDING => None,
                Ok((key, value)) => Some(Ok((table.stored_key(&key).into(), value))),
                Err(error) => Some(Err(error.into())),
            })
        })
    }
}
