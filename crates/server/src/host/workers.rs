//! Opening the folder, and the threads behind the spaces.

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

use super::{
    Chunk, Host, Renderings, SpaceHandle, Summons,
    actor::Actor,
    committer, cores,
    load::Load,
    meter::WorkRates,
    pacer::Pacer,
    pool::{Pool, Running},
    upkeep,
};
use crate::{Settings, StartError, metrics::Metrics};

/// With this many waiting for the disk the engines pause, and their own queues fill.
const MAX_WAITING_CHUNKS: usize = 256;

pub struct Workers {
    engines: Running,
    threads: Vec<JoinHandle<()>>,
    /// The committer and the sweeper run for as long as these are open.
    keep_running: (mpsc::Sender<Chunk>, std_mpsc::Sender<()>),
}

/// What the spaces want a task for.
pub struct Calls {
    pub senders: mpsc::UnboundedReceiver<Summons>,
    pub libraries: mpsc::UnboundedReceiver<Arc<SpaceHandle>>,
}

impl Host {
    pub fn open(settings: &Settings) -> Result<(Arc<Self>, Workers, Calls), StartError> {
        let (quotas, ring, folder) = (settings.quotas(), settings.key_ring()?, settings.store_folder());
        let (purge_interval_s, is_node) = (settings.purge_interval.as_secs_f64(), settings.cluster.is_set());
        let options = Options {
            checkpoint_bytes: settings.checkpoint_bytes,
            purge_interval_s,
            audit_retention_s: settings.audit_retention_s as f64,
            is_cache: is_node,
        };
        let (mut spaces, mut last_key) = (Vec::new(), SpaceKey(0));
        let opened = Store::open(&folder, options, ring, |key, rows| {
            last_key = last_key.max(key);
            let space = Space::restore(rows, quotas).map_err(|error| error.to_string())?;
            spaces.extend((!space.is_deleted()).then_some((key, space)));
            Ok(())
        });
        let store = opened.map_err(|error| StartError::Store(folder, error))?;

        let (chunks, waiting_chunks) = mpsc::channel(MAX_WAITING_CHUNKS);
        let (summonses, summoned) = mpsc::unbounded_channel();
        let (libraries, opened_libraries) = mpsc::unbounded_channel();
        let host = Arc::new(Self {
            libraries,
            has_embeddings: settings.embeddings().is_some(),
            is_node,
            summonses,
            files_released: Notify::new(),
            store,
            metrics: Metrics::new(is_node),
            renderings: Renderings::default(),
            stopping: CancellationToken::new(),
            closing: CancellationToken::new(),
            failure: OnceLock::new(),
            spaces: RwLock::default(),
            last_space_key: Mutex::new(last_key),
            quotas,
            max_queued_commands: settings.limits.max_queued_commands,
            work_rates: WorkRates {
                own_ms_per_s: settings.limits.member_work_ms_per_s,
                pool_ms_per_s: settings.limits.members_work_ms_per_s,
            },
            load: Arc::new(Load::new()),
            engines: Pool::default(),
            pacer: Pacer::start().map_err(StartError::Thread)?,
            actors: TaskTracker::new(),
            committer: chunks.downgrade(),
        });
        let engines = host.engines.start(cores()).map_err(StartError::Thread)?;

        let (want_checkpoint, checkpoint_wanted) = std_mpsc::sync_channel(1);
        let (keep_sweeping, still_sweeping) = std_mpsc::channel();
        let sweep_interval = settings.sweep_interval;
        let threads = vec![
            host.spawn("commit", move |host| committer::run(host, waiting_chunks, &want_checkpoint))?,
            host.spawn("checkpoint", move |host| upkeep::checkpoint(host, &checkpoint_wanted))?,
            host.spawn("sweep", move |host| upkeep::sweep(host, sweep_interval, &still_sweeping))?,
        ];
        for actor in spaces.into_iter().filter_map(|(key, space)| Actor::new(&host, key, space)) {
            host.run(actor);
        }
        let calls = Calls { senders: summoned, libraries: opened_libraries };
        Ok((host, Workers { engines, threads, keep_running: (chunks, keep_sweeping) }, calls))
    }

    fn spawn(
        self: &Arc<Self>,
        job: &'static str,
        work: impl FnOnce(&Self) -> Result<(), StoreError> + Send + 'static,
    ) -> Result<JoinHandle<()>, StartError> {
        let host = self.clone();
        let run = move || match catch_unwind(AssertUnwindSafe(|| work(&host))) {
            Ok(Ok(())) => {}
            Ok(Err(error)) => host.fail(format!("a {job} failed: {error}")),
            Err(_) => host.fail(format!("a {job} panicked")),
        };
        thread::Builder::new().name(job.to_owned()).spawn(run).map_err(StartError::Thread)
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
