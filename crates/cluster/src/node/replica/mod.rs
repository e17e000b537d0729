//! A copy of a space, which follows the journal or writes it. Its handle, and so its sockets, outlast a change of role.

mod duties;
mod following;
mod intake;
mod loading;
mod owning;
mod status;

use std::sync::{Arc, atomic::Ordering};

use minicbor::{Decode, Encode};
use tokio::sync::mpsc;
use waypost_engine::{Mirror, Reply, Request};
use waypost_model::{Refusal, Row, SpaceKey, UserKey};
use waypost_runtime::host::{Answerer, Chunk, Host, Job, SpaceHandle};
use waypost_store::StoreError;

use super::{
    Cluster,
    keep::{Keep, Order},
};
use crate::nats::{ClusterError, Journal, Position, Snapshot};

pub use self::{
    loading::{Destination, load_into},
    status::{Berth, ReplicaStatus},
};

pub struct Replica {
    cluster: Cluster,
    keep: Arc<Keep>,
    journal: Journal,
    pub handle: Arc<SpaceHandle>,
    /// `None` while the engine has it.
    jobs: Option<mpsc::Receiver<Job>>,
    /// Taken from the queue, and known to have had no effect yet.
    carried: Vec<Job>,
    position: Position,
    snapshots: Vec<Snapshot>,
    committer: mpsc::Sender<Chunk>,
}

pub enum End {
    Deleted,
    /// The server is stopping.
    Closed,
    Failed(ClusterError),
}

impl From<ClusterError> for End {
    fn from(error: ClusterError) -> Self {
        Self::Failed(error)
    }
}

/// A job, as a follower sends it.
#[derive(Encode, Decode)]
struct Forwarded<R>(#[n(0)] R, #[n(1)] Option<UserKey>);

type ForwardedCall = Forwarded<Request>;
type ForwardedAnswer = Result<Reply, Refusal>;

/// What this node can't store or read says nothing of the journal, and stops the space nowhere else.
pub fn local(error: impl std::fmt::Display) -> ClusterError {
    ClusterError::Setup(format!("this node cannot take in the space: {error}"))
}

/// The berth lasts as long as any work on it, even if the wait for that is cancelled.
#[derive(Clone)]
struct Cache(Arc<Host>, Arc<Berth>);

impl Destination for Cache {
    fn store(&self) -> (&waypost_store::Store, SpaceKey) {
        (&self.0.store, self.1.key)
    }
}

impl Cluster {
    async fn load_cache(&self, journal: &Journal) -> Result<(Cache, Position, Vec<Snapshot>), ClusterError> {
        let new_berth = || {
            let key = SpaceKey(self.last_key.fetch_add(1, Ordering::Relaxed));
            Cache(self.host.clone(), Arc::new(Berth { key, vacated: self.vacated.clone() }))
        };
        load_into(self, journal, new_berth).await
    }

    /// A copy on this node's disk alone, with every write that was answered. `None` if the space has been deleted.
    pub async fn load_aside(&self, id: &str, number: u64) -> Result<Option<Arc<Berth>>, ClusterError> {
        match self.load_cache(&Journal::new(&self.nats, number)).await {
            Ok((Cache(_, berth), ..)) => Ok(Some(berth)),
            Err(_) if self.directory.refresh().await?.spaces.get(id) != Some(&number) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl Replica {
    pub async fn load(cluster: &Cluster, keep: &Arc<Keep>) -> Result<Self, End> {
        let _turn = cluster.loads.acquire().await;
        let journal = Journal::new(&cluster.nats, keep.number);
        let (Cache(host, berth), position, snapshots) = cluster.load_cache(&journal).await?;
        let (committer, number, nats) = (host.committer().ok_or(End::Closed)?, keep.number, cluster.nats.clone());
        let open = move || {
            let rows = host.store.load(berth.key).map_err(|error: StoreError| local(error))?;
            let position_of = |row: &Row| if let Row::Position(row) = row { Some(row.clone()) } else { None };
            let positions = Vec::from_iter(rows.iter().filter_map(position_of));
            let catalog = Mirror::restore(rows).map_err(local)?.catalog().clone();
            let (handle, jobs) = SpaceHandle::new(&host, berth.key, catalog, positions.iter().map(|row| &**row));
            Ok((Arc::new(handle.into_replica(number, Arc::new(ReplicaStatus::new(position, berth, nats)))), jobs))
        };
        let (handle, jobs) = blocking(open).await?;
        if handle.is_deleted() {
            return Err(End::Deleted);
        }
        keep.facts.lock().position = position;
        let (cluster, keep, carried) = (cluster.clone(), keep.clone(), Vec::new());
        Ok(Self { cluster, keep, journal, handle, jobs: Some(jobs), carried, position, snapshots, committer })
    }

    pub async fn serve(mut self, orders: &mut mpsc::Receiver<Order>) -> End {
        let mut failed_handover = None;
        loop {
            let turn = async {
                let calls = following::follow(&mut self, orders, failed_handover.take()).await?;
                owning::own(&mut self, orders, calls).await
            };
            match turn.await {
                Ok(handed) => failed_handover = handed,
                Err(end) => return end,
            }
        }
    }

    fn advance(&mut self, position: Position) {
        self.position = position;
        self.keep.facts.lock().position = position;
    }

    /// Marks the chunk as ending at that position in the journal.
    fn ending_at(&self, mut chunk: Chunk, position: Position) -> Chunk {
        let handle = self.handle.clone();
        chunk.on_publish = Some(Box::new(move |deleted| ReplicaStatus::of(&handle).note_commit(position, deleted)));
        chunk
    }

    async fn commit(&self, chunk: Chunk) -> Result<(), End> {
        self.committer.send(chunk).await.map_err(|_| End::Closed)
    }

    /// Until the store and the handle have all that was committed.
    async fn flush(&self) -> Result<(), End> {
        let (answerer, committed) = Answerer::new();
        self.commit(Chunk::of(self.handle.clone(), Vec::new(), None, vec![(answerer, Ok(Reply::Done))])).await?;
        _ = committed.await.map_err(|_| End::Closed)?;
        if self.handle.is_deleted() { Err(End::Deleted) } else { Ok(()) }
    }
}

pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, ClusterError> + Send + 'static,
) -> Result<T, ClusterError> {
    tokio::task::spawn_blocking(work).await.map_err(local)?
}
