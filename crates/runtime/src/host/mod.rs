//! The state that requests and the [writer](crate::writer) share.
//!
//! The [`Host`] has the store and a [`SpaceHandle`] for each space. A request puts a [`Job`] in the handle's `queue`.
//! The writer turns jobs into a [`Chunk`], commits it, and answers each job through its [`Responder`].

mod blocking;
mod chunk;
mod engine_pool;
mod extensions;
mod handle;
mod queue;
mod record_locks;
mod replica;
mod responder;
mod senders;
mod stored;
mod syncs;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use parking_lot::RwLock;
use tokio::sync::{Mutex, Notify, mpsc};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use waypost_engine::Space;
use waypost_model::{Code, Id, Refusal, SpaceKey};
use waypost_store::Store;

use crate::{
    config::Config,
    error::FatalError,
    limits::{Pacer, ServerLoad, WorkRates},
    metrics::Metrics,
};

pub use blocking::{BlockingPool, unreadable};
pub use chunk::Chunk;
pub(crate) use engine_pool::{EnginePool, PoolGuard};
pub use handle::SpaceHandle;
pub use queue::{Job, Pending};
pub use replica::ReplicaHooks;
pub(crate) use responder::Answers;
pub use responder::{CALL_TIMEOUT, Responder, Ticket};
pub(crate) use senders::Wakeup;
pub use senders::{SenderLease, Wakeups};
pub use stored::{StoredSpace, inbox_horizon};

/// Called when a space starts, gets a new catalog or is retired. It runs on the committer's thread, so it must be
/// quick.
pub type CatalogObserver = Box<dyn Fn(&Arc<SpaceHandle>) + Send + Sync>;

/// The spaces that run on this server, with their store and threads.
///
/// [`open`](Self::open) loads the store and starts an actor for each space. Find a space with [`space`](Self::space),
/// and send it commands through its [`SpaceHandle`]. Run blocking reads through [`scan`](Self::scan) or
/// [`read_disk`](Self::read_disk). To stop, cancel `stopping`, wait for `tasks`, and call
/// [`Workers::finish`](crate::writer::Workers::finish).
pub struct Host {
    pub config: Config,
    pub store: Store,
    pub metrics: Metrics,
    /// The tasks that a stopping server waits for: connections, senders and background work.
    pub tasks: TaskTracker,
    /// Cancelled when the server begins to stop. It then takes no new requests, and its streams end.
    pub stopping: CancellationToken,
    /// Notified when a file may have lost its attachment, so that orphans are looked for.
    pub files_released: Notify,
    /// Hands channels that have work to the delivery crate. Unbounded, with at most one list for each chunk.
    pub(crate) wakeups: mpsc::UnboundedSender<Wakeups>,
    pub(crate) on_new_catalog: CatalogObserver,
    pub(crate) scanners: BlockingPool,
    pub(crate) disk_readers: BlockingPool,
    /// Cancelled after the last request has ended. The spaces then take no new commands.
    pub(crate) closing: CancellationToken,
    pub(crate) failure: OnceLock<FatalError>,
    pub(crate) spaces: RwLock<BTreeMap<Id, Arc<SpaceHandle>>>,
    /// The highest key in use. Locked while a space is created, so that two spaces cannot take one id.
    pub(crate) last_space_key: Mutex<SpaceKey>,
    /// The processor time allowed to one member, and to all members of a space together.
    pub(crate) work_rates: WorkRates,
    pub(crate) load: Arc<ServerLoad>,
    pub(crate) engines: EnginePool,
    pub(crate) pacer: Pacer,
    pub(crate) actors: TaskTracker,
    /// The committer's queue. Weak, so that the committer ends with the last actor.
    pub(crate) committer: mpsc::WeakSender<Chunk>,
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Host {
    pub fn space(&self, id: &str) -> Option<Arc<SpaceHandle>> {
        self.spaces.read().get(id).filter(|space| !space.is_deleted()).cloned()
    }

    /// All spaces that are not deleted, in order of id.
    pub fn spaces(&self) -> Vec<Arc<SpaceHandle>> {
        self.spaces.read().values().filter(|space| !space.is_deleted()).cloned().collect()
    }

    /// Lists a space, so that requests find it from now on.
    pub fn admit(&self, space: &Arc<SpaceHandle>) {
        self.spaces.write().insert(space.id.clone(), space.clone());
        (self.on_new_catalog)(space);
    }

    /// Unlists a space, unless a newer one has taken its id.
    pub fn forget(&self, space: &SpaceHandle) {
        let mut spaces = self.spaces.write();
        if spaces.get(&space.id).is_some_and(|listed| listed.key == space.key) {
            spaces.remove(&space.id);
        }
    }

    /// The committer's queue. `None` once the server has stopped.
    pub fn committer(&self) -> Option<mpsc::Sender<Chunk>> {
        self.committer.upgrade()
    }

    /// Builds a space's engine from the store, as of the last commit.
    pub async fn restore(self: &Arc<Self>, key: SpaceKey) -> Result<Space, String> {
        let host = self.clone();
        let load = move || -> Result<Space, String> {
            let rows = host.store.load(key).map_err(|error| error.to_string())?;
            Space::restore(rows, host.config.quotas).map_err(|error| error.to_string())
        };
        tokio::task::spawn_blocking(load).await.unwrap_or_else(|error| Err(error.to_string()))
    }

    /// Stops the server after a fatal error, since its memory may now be ahead of the disk.
    pub fn fail(&self, cause: String) {
        tracing::error!(cause, "the server cannot go on");
        _ = self.failure.set(FatalError(cause));
        self.stopping.cancel();
    }

    pub fn failure(&self) -> Option<FatalError> {
        self.failure.get().cloned()
    }

    /// The refusal for a command whose space or committer ended before answering it.
    pub fn unavailable(&self) -> Refusal {
        let detail = match self.failure.get() {
            Some(_) => "the server cannot write to its disk, and is stopping; the call may or may not have been stored",
            None if self.config.is_cache => "the space is changing hands; the call may or may not have been stored",
            None => "the space is closing, and did not take the call",
        };
        Refusal::new(Code::Unavailable, detail)
    }

    pub fn note_panic(&self, during: &str) -> Refusal {
        tracing::error!(during, "recovered from a panic");
        self.metrics.panics.inc();
        Refusal::new(Code::Internal, "the server has a fault; see its log")
    }
}
