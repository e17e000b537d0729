//! Runs the spaces.
//!
//! Each space is one task on a pool of engine threads. It applies what is in its queue and hands the outcome to the
//! committer, which syncs all that has gathered at once. Only then is anything answered, or shown to a reader.

mod activity;
mod actor;
mod blocking;
mod chunk;
mod committer;
mod extensions;
mod handle;
mod load;
mod members;
mod meter;
mod pacer;
mod pool;
mod positions;
mod record_locks;
mod replica;
mod responder;
mod senders;
mod stored;
mod syncs;
mod upkeep;
mod waiters;
mod workers;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use parking_lot::RwLock;
use tokio::sync::{Mutex, Notify, mpsc, oneshot};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use waypost_engine::Space;
use waypost_model::{Code, Id, Refusal, SpaceKey, SpaceRecord};
use waypost_store::Store;

use self::{actor::Actor, pool::Pool};
use crate::{Failure, clock, config::Config, metrics::Metrics};

pub use activity::STEP_S;
pub use actor::{Job, Term};
pub use blocking::{BlockingPool, unreadable};
pub use chunk::Chunk;
pub use handle::{Pending, SpaceHandle};
pub use members::{Hold, Use};
pub use meter::Work;
pub use positions::Whereabouts;
pub use replica::Replica;
pub use responder::{Answerer, PATIENCE, Ticket};
pub use senders::Summons;
pub use stored::{StoredSpace, inbox_horizon};
pub use waiters::{Listener, Subject};
pub use workers::{CatalogObserver, Workers};

/// The spaces that run on this server, with their store and threads.
pub struct Host {
    pub config: Config,
    pub store: Store,
    pub metrics: Metrics,
    /// What a stopping server waits for: connections, senders and upkeep.
    pub tasks: TaskTracker,
    /// The server takes no new requests, and its streams end.
    pub stopping: CancellationToken,
    /// Some file may have lost its attachment.
    pub files_released: Notify,
    /// It holds each channel once at most.
    summonses: mpsc::UnboundedSender<Summons>,
    on_new_catalog: CatalogObserver,
    scanners: BlockingPool,
    disk_readers: BlockingPool,
    /// The spaces take no new commands.
    closing: CancellationToken,
    failure: OnceLock<Failure>,
    spaces: RwLock<BTreeMap<Id, Arc<SpaceHandle>>>,
    /// Held while a space is made, so that two can't take one id.
    last_space_key: Mutex<SpaceKey>,

    /// For one member, and for all of a space's.
    work_rates: meter::WorkRates,
    load: Arc<load::Load>,
    engines: Pool,
    pacer: pacer::Pacer,
    actors: TaskTracker,
    /// Weak, so that the committer ends with the last actor.
    committer: mpsc::WeakSender<Chunk>,
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Host {
    pub fn space(&self, id: &str) -> Option<Arc<SpaceHandle>> {
        self.spaces.read().get(id).filter(|space| !space.is_deleted()).cloned()
    }

    /// In order of id.
    pub fn spaces(&self) -> Vec<Arc<SpaceHandle>> {
        self.spaces.read().values().filter(|space| !space.is_deleted()).cloned().collect()
    }

    /// `None` if there is one with that id.
    pub async fn create_space(
        self: &Arc<Self>,
        id: Id,
        record: SpaceRecord,
    ) -> Result<Option<Arc<SpaceHandle>>, Refusal> {
        let host = self.clone();
        // A task of its own, since a client that hangs up must not leave a space stored but unlisted.
        let creation = async move {
            let mut last_key = host.last_space_key.lock().await;
            if host.space(&id).is_some() {
                return Ok(None);
            }
            last_key.0 += 1;
            let space = Space::create(id, record, host.config.quotas, clock::now());
            let mut actor = Actor::new(&host, *last_key, space).ok_or_else(|| host.unavailable())?;
            actor.commit_and_wait().await?;
            Ok(Some(host.run(actor)))
        };
        let (answerer, answer) = oneshot::channel();
        self.engines.spawn(self.actors.track_future(async move { _ = answerer.send(creation.await) }));
        answer.await.unwrap_or_else(|_| Err(self.unavailable()))
    }

    fn run(&self, actor: Actor) -> Arc<SpaceHandle> {
        let handle = actor.handle.clone();
        self.begin_tenure(&handle, actor.space.channels_with_work());
        self.admit(&handle);
        self.engines.spawn(self.actors.track_future(actor.run()));
        handle
    }

    /// Requests find it from now on.
    pub fn admit(&self, space: &Arc<SpaceHandle>) {
        self.spaces.write().insert(space.id.clone(), space.clone());
        (self.on_new_catalog)(space);
    }

    pub fn forget(&self, space: &SpaceHandle) {
        let mut spaces = self.spaces.write();
        if spaces.get(&space.id).is_some_and(|listed| listed.key == space.key) {
            spaces.remove(&space.id);
        }
    }

    /// `None` once the server has stopped.
    pub fn committer(&self) -> Option<mpsc::Sender<Chunk>> {
        self.committer.upgrade()
    }

    /// An engine as of the last commit.
    pub async fn restore(self: &Arc<Self>, key: SpaceKey) -> Result<Space, String> {
        let host = self.clone();
        let load = move || -> Result<Space, String> {
            let rows = host.store.load(key).map_err(|error| error.to_string())?;
            Space::restore(rows, host.config.quotas).map_err(|error| error.to_string())
        };
        tokio::task::spawn_blocking(load).await.unwrap_or_else(|error| Err(error.to_string()))
    }

    /// Ends the process's work: memory may now be ahead of the disk.
    pub fn fail(&self, cause: String) {
        tracing::error!(cause, "the server cannot go on");
        _ = self.failure.set(Failure(cause));
        self.stopping.cancel();
    }

    pub fn failure(&self) -> Option<Failure> {
        self.failure.get().cloned()
    }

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
