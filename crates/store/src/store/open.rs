//! Opening a folder: recover it without changing it, and only then make it ready for commits.

use std::{fs, path::Path, sync::Arc};

use parking_lot::{Mutex, RwLock};
use waypost_model::{Row, SpaceKey};
use waypost_vault::KeyRing;

use super::{
    Options, Store,
    commit::Committer,
    recovery::{self, Recovered, Replayed},
};
use crate::{
    FORMAT, StoreError,
    folder::{
        Folder, LOG, OLD_DATABASE, TABLES,
        files::{self, Scratch},
        head::{Head, Progress},
        keys::Keys,
    },
    log::{Durability, Log},
    tables::Tables,
};

impl Store {
    /// Checks that this release and these keys suit the folder. It takes no lock, and reads no data.
    pub fn check_suits(path: &Path, ring: KeyRing) -> Result<(), StoreError> {
        Folder::check_format(path)?;
        Keys::check(path, ring).map(drop)
    }

    /// Opens the folder, makes it if there is none, and upgrades it if it has an older format.
    ///
    /// `restore` is given the rows of every space, deleted ones too. If it fails, or the folder is damaged, the folder
    /// is left as it was.
    pub fn open(
        path: &Path,
        options: Options,
        ring: KeyRing,
        restore: impl FnMut(SpaceKey, Vec<Row>) -> Result<(), String>,
    ) -> Result<Self, StoreError> {
        let (folder, keys) = (Folder::lock(path)?, Keys::check(path, ring)?);
        let recovered = recovery::recover(&folder, &keys.vault, restore)?;
        Self::start_in_place(folder, keys, options, recovered)
    }

    /// As [`open`](Self::open), for a caller that only reads and exports. A folder of an older format is not upgraded:
    /// the store works on a converted copy, and removes that when it is dropped.
    pub fn open_for_export(
        path: &Path,
        ring: KeyRing,
        restore: impl FnMut(SpaceKey, Vec<Row>) -> Result<(), String>,
    ) -> Result<Self, StoreError> {
        let (folder, keys) = (Folder::lock(path)?, Keys::check(path, ring)?);
        let recovered = recovery::recover(&folder, &keys.vault, restore)?;
        if folder.format() == FORMAT {
            return Self::start_in_place(folder, keys, Options::default(), recovered);
        }
        let Recovered { stored, scratch, replayed, .. } = recovered;
        drop(stored);
        Self::start(folder, Some(scratch), keys, Options::default(), replayed)
    }

    fn start_in_place(
        mut folder: Folder,
        keys: Keys,
        options: Options,
        Recovered { stored, scratch, is_newly_made, replayed }: Recovered,
    ) -> Result<Self, StoreError> {
        drop(stored);
        keys.record()?;
        if is_newly_made {
            move_into_place(&scratch, folder.path())?;
        } else {
            // A killed server may have changed the tables without syncing, and the log is about to be cut to match.
            files::sync_tree(&folder.path().join(TABLES))?;
        }
        drop(scratch);
        // An upgrade takes effect here. Before this, the old database is whole, and the old release can still open it.
        folder.write_format()?;
        files::remove_tree(&folder.path().join(OLD_DATABASE))?;
        Self::start(folder, None, keys, options, replayed)
    }

    /// The log and the tables are in `copy` if there is one, and otherwise in the folder.
    fn start(
        folder: Folder,
        copy: Option<Scratch>,
        keys: Keys,
        options: Options,
        Replayed { last_table_write, checkpointed, log_end, bytes, memtables }: Replayed,
    ) -> Result<Self, StoreError> {
        let path = copy.as_ref().map_or(folder.path(), Scratch::path);
        let durability = if options.is_cache { Durability::Unsynced } else { Durability::Synced };
        let (log, last_commit) = (Log::new(path.join(LOG), keys.vault.clone(), durability), log_end.last_commit);
        let segment = log.resume(&log_end)?;
        // Once `head` exists, a start requires the log, so the log's name is synced first.
        files::sync(path)?;
        let head = Arc::new(Head::open(path, Progress { last_commit, last_table_write })?);
        let committer =
            Committer { segment, last_commit, checkpointed, backlog_bytes: bytes, largest_bytes: 0, has_failed: false };
        let memtables = memtables.into_iter().map(|(space, memtables)| (space, Arc::new(RwLock::new(memtables))));
        Ok(Self {
            options,
            tables: Tables::open(path, last_table_write, keys.vault.clone(), head.clone())?,
            log,
            head,
            keys,
            sweeping: Mutex::new(0),
            checkpointing: Mutex::new(false),
            committer: Mutex::new(committer),
            memtables: RwLock::new(memtables.collect()),
            _copy: copy,
            folder,
        })
    }
}

/// The tables and the log take their names only when they are whole and synced, so a crash can't leave half of either.
fn move_into_place(scratch: &Scratch, data: &Path) -> Result<(), StoreError> {
    [TABLES, LOG].into_iter().try_for_each(|name| require_only_own_files(&data.join(name)))?;
    for name in [TABLES, LOG] {
        let (made, place) = (scratch.path().join(name), data.join(name));
        // An upgrade that was cut short may have left one, which is out of date if the old release has run since.
        files::remove_tree(&place)?;
        if made.exists() {
            files::sync_tree(&made)?;
            fs::rename(&made, &place).map_err(StoreError::at(&place))?;
        }
    }
    files::sync(data)
}

/// Older formats did not reserve these folders' names, so an operator may have used one. The store's own entries are
/// named by a number alone, or a number and `.log`.
fn require_only_own_files(folder: &Path) -> Result<(), StoreError> {
    if !folder.exists() {
        return Ok(());
    }
    for entry in fs::read_dir(folder).map_err(StoreError::at(folder))? {
        let name = entry.map_err(StoreError::at(folder))?.file_name();
        if name.to_string_lossy().trim_end_matches(".log").parse::<u64>().is_err() {
            let cause = "Waypost needs this folder, and it holds other files; move it elsewhere";
            return Err(StoreError::at(folder)(std::io::Error::other(cause)));
        }
    }
    Ok(())
}
