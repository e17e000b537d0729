//! [`Store`], and everything that opens or changes it.

mod checkpoint;
mod commit;
mod open;
mod recovery;
mod rotation;
mod sweep;
mod upgrade;
mod verify;

use std::{path::Path, sync::Arc};

use foldhash::HashMap;
use parking_lot::{Mutex, MutexGuard, RwLock};
use waypost_model::{Row, SpaceKey};

use self::commit::Committer;
pub use self::verify::Verified;
use crate::{
    StoreError,
    encoding::layout,
    folder::{Folder, files::Scratch, head::Head, keys::Keys},
    log::Log,
    records::memtable::Memtables,
    tables::{Tables, Writes},
};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// How much is committed between two checkpoints.
    pub checkpoint_bytes: usize,
    /// What was erased leaves the files at the first sweep that comes this long after the last purge.
    pub purge_interval_s: f64,
    pub audit_retention_s: f64,
    /// The folder need not survive a crash, so commits are not synced. A cluster's node has such a folder.
    pub is_cache: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            checkpoint_bytes: 8 << 20,
            purge_interval_s: 86_400.0,
            audit_retention_s: f64::INFINITY,
            is_cache: false,
        }
    }
}

/// An open data folder, which holds any number of spaces. Share it between threads: every method takes `&self`.
///
/// 1. [`open`](Self::open) locks and checks the folder, and hands over each space's rows.
/// 2. [`Batch::pack`](crate::Batch::pack) packs the changes that a space's commands made.
/// 3. [`commit`](Self::commit) stores many batches with one sync. Answer their commands after it returns.
/// 4. When [`wants_checkpoint`](Self::wants_checkpoint) says so, run [`checkpoint`](Self::checkpoint) on another thread.
/// 5. Run [`sweep`](Self::sweep) every few minutes. The store schedules neither by itself.
///
/// Reads, such as [`inbox`](Self::inbox) and [`comments`](Self::comments), see every commit that has returned and may
/// block on the disk. [`view`](Self::view) gives a backup one consistent state.
///
/// After an error from a commit, a checkpoint or a sweep, drop the store. Opening it again recovers. Dropping it writes
/// nothing, so it is no safer than a crash.
///
/// ```no_run
/// # use waypost_model::{Change, SpaceKey};
/// # use waypost_store::{Batch, Options, Store, StoreError};
/// # fn run(changes: Vec<Change>) -> Result<(), StoreError> {
/// let store = Store::open("data".as_ref(), Options::default(), Default::default(), |_space, _rows| Ok(()))?;
/// store.commit(vec![Batch::pack(SpaceKey(1), changes)?], || ())?;
/// if store.wants_checkpoint() {
///     store.checkpoint()?;
/// }
/// # Ok(())
/// # }
/// ```
pub struct Store {
    options: Options,
    pub(crate) tables: Tables,
    log: Log,
    head: Arc<Head>,
    keys: Keys,
    // The locks are taken in the order in which they stand here.
    /// Held throughout a sweep, a resealing or a view. It counts the inboxes' bytes that expired since the last rewrite.
    pub(crate) sweeping: Mutex<u64>,
    /// Held throughout a checkpoint. It is true once one has failed.
    checkpointing: Mutex<bool>,
    committer: Mutex<Committer>,
    memtables: RwLock<HashMap<SpaceKey, Arc<RwLock<Memtables>>>>,
    /// See [`Store::open_for_export`].
    _copy: Option<Scratch>,
    /// It is dropped last, so that the folder stays locked until the tables have closed.
    folder: Folder,
}

impl Store {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// A space's rows as of the last commit.
    pub fn load(&self, space: SpaceKey) -> Result<Vec<Row>, StoreError> {
        let _no_checkpoint = self.checkpointing.lock();
        recovery::load_rows(&self.tables.snapshot(), space, &self.memtables(space).read())
    }

    /// A number that tells this folder from others. The first call stores `fresh`, which must not be 0.
    pub fn identity(&self, fresh: u64) -> Result<u64, StoreError> {
        if self.tables.snapshot().number(layout::IDENTITY)? == 0 {
            let mut writes = Writes::new(&self.tables);
            writes.set_number(layout::IDENTITY, fresh);
            writes.write()?;
        }
        self.tables.snapshot().number(layout::IDENTITY)
    }

    /// The size of the log and the tables.
    pub fn disk_bytes(&self) -> Result<u64, StoreError> {
        Ok(self.log.disk_bytes()? + self.tables.disk_bytes())
    }

    /// For reading. A space that has none gets empty ones, which are not kept.
    pub(crate) fn memtables(&self, space: SpaceKey) -> Arc<RwLock<Memtables>> {
        self.memtables.read().get(&space).cloned().unwrap_or_default()
    }

    pub(crate) fn memtables_for_writing(&self, space: SpaceKey) -> Arc<RwLock<Memtables>> {
        self.memtables.write().entry(space).or_default().clone()
    }

    fn hold_checkpoints(&self) -> Result<MutexGuard<'_, bool>, StoreError> {
        Some(self.checkpointing.lock()).filter(|has_failed| !**has_failed).ok_or(StoreError::Poisoned)
    }
}
