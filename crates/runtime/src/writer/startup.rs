//! Opens the store, and starts and stops the writer's threads.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, OnceLock, mpsc as std_mpsc},
    thread::{self, JoinHandle},
};

use parking_lot::RwLock;
use tokio::sync::{Mutex, Notify, mpsc};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use waypost_engine::Space;
use waypost_model::SpaceKey;
use waypost_store::{Options, Store, StoreError};

use super::{actor::Actor, committer, maintenance};
use crate::{
    config::Config,
    error::OpenError,
    host::{BlockingPool, CatalogObserver, Chunk, EnginePool, Host, PoolGuard, Wakeups, cores},
    limits::{Pacer, ServerLoad, WorkRates},
    metrics::Metrics,
};

/// With this many chunks waiting for the disk, the actors pause and their own queues fill.
const MAX_WAITING_CHUNKS: usize = 256;

/// The engine, commit, checkpoint and sweep threads. Call [`finish`](Self::finish) to stop them.
pub struct Workers {
    engines: PoolGuard,
    threads: Vec<JoinHandle<()>>,
    /// The committer and the sweeper run for as long as these are open.
    keep_running: (mpsc::Sender<Chunk>, std_mpsc::Sender<()>),
}

const DISK_READERS: usize = 8;

impl Host {
    /// Opens the store and starts its spaces. The receiver gets a lease for each channel that has something to send.
    pub fn open(
        config: Config,
        on_new_catalog: CatalogObserver,
    ) -> Result<(Arc<Self>, Workers, mpsc::UnboundedReceiver<Wakeups>), OpenError> {
        let (quotas, ring, folder) = (config.quotas, config.key_ring()?, config.store_folder());
        let options = Options {
            checkpoint_bytes: config.checkpoint_bytes,
            purge_interval_s: config.purge_interval.as_secs_f64(),
            audit_retention_s: config.audit_retention_s,
            is_cache: config.is_cache,
        };
        let (mut spaces, mut last_key) = (Vec::new(), SpaceKey(0));
        let opened = Store::open(&folder, options, ring, |key, rows| {
            last_key = last_key.max(key);
            let space = Space::restore(rows, quotas).map_err(|error| error.to_string())?;
            spaces.extend((!space.is_deleted()).then_some((key, space)));
            Ok(())
        });
        let store = opened.map_err(|error| OpenError::Store(folder, error))?;

        let (chunks, waiting_chunks) = mpsc::channel(MAX_WAITING_CHUNKS);
        let (wakeups, woken) = mpsc::unbounded_channel();
        let host = Arc::new(Self {
            on_new_catalog,
            scanners: BlockingPool::new(cores()),
            disk_readers: BlockingPool::new(DISK_READERS),
            tasks: TaskTracker::new(),
            wakeups,
            files_released: Notify::new(),
            store,
            metrics: Metrics::new(config.is_cache),
            stopping: CancellationToken::new(),
            closing: CancellationToken::new(),
            failure: OnceLock::new(),
            spaces: RwLock::default(),
            last_space_key: Mutex::new(last_key),

            work_rates: WorkRates {
                own_ms_per_s: config.limits.member_work_ms_per_s,
                pool_ms_per_s: config.limits.members_work_ms_per_s,
            },
            load: Arc::new(ServerLoad::new()),
            engines: EnginePool::default(),
            pacer: Pacer::start().map_err(OpenError::Thread)?,
            actors: TaskTracker::new(),
            committer: chunks.downgrade(),
            config,
        });
        let engines = host.engines.start(cores()).map_err(OpenError::Thread)?;

        let (want_checkpoint, checkpoint_wanted) = std_mpsc::sync_channel(1);
        let (keep_sweeping, still_sweeping) = std_mpsc::channel();
        let sweep_interval = host.config.sweep_interval;
        let threads = vec![
            host.spawn("commit", move |host| committer::run(host, waiting_chunks, &want_checkpoint))?,
            host.spawn("checkpoint", move |host| maintenance::checkpoint(host, &checkpoint_wanted))?,
            host.spawn("sweep", move |host| maintenance::sweep(host, sweep_interval, &still_sweeping))?,
        ];
        for actor in spaces.into_iter().filter_map(|(key, space)| Actor::new(&host, key, space)) {
            host.run(actor);
        }

        Ok((host, Workers { engines, threads, keep_running: (chunks, keep_sweeping) }, woken))
    }

    fn spawn(
        self: &Arc<Self>,
        job: &'static str,
        work: impl FnOnce(&Self) -> Result<(), StoreError> + Send + 'static,
    ) -> Result<JoinHandle<()>, OpenError> {
        let host = self.clone();
        let run = move || match catch_unwind(AssertUnwindSafe(|| work(&host))) {
            Ok(Ok(())) => {}
            Ok(Err(error)) => host.fail(format!("a {job} failed: {error}")),
            Err(_) => host.fail(format!("a {job} panicked")),
        };
        thread::Builder::new().name(job.to_owned()).spawn(run).map_err(OpenError::Thread)
    }
}

impl Workers {
    /// Applies and commits what is queued, and ends every thread.
    pub async fn finish(self, host: &Host) {
        let Self { engines, threads, keep_running } = self;
        host.closing.cancel();
        host.actors.close();
        host.actors.wait().await;
        drop((engines, keep_running));
        _ = tokio::task::spawn_blocking(|| threads.into_iter().for_each(|thread| _ = thread.join())).await;
    }
}
