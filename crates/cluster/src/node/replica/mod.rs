//! This node's copy of a space, which either follows the journal or writes it. Its handle, and so its clients' sockets,
//! survive a change of role.

mod following;
mod intake;
mod lifecycle;
mod loading;
mod maintenance;
mod owning;
mod status;

use std::sync::{Arc, atomic::Ordering};

use minicbor::{Decode, Encode};
use tokio::sync::mpsc;
use waypost_engine::{Mirror, Reply, Request};
use waypost_model::{Refusal, Row, SpaceKey, UserKey};
use waypost_runtime::{
    host::{Chunk, Host, Job, Responder, SpaceHandle},
    readers::Positions,
};
use waypost_store::StoreError;

use super::{
    Cluster,
    replica_task::{OwnershipRequest, ReplicaTask},
};
use crate::nats::{ClusterError, Journal, JournalPosition, SnapshotRef};

pub use self::{
    loading::{Destination, load_into},
    status::{ReplicaStatus, StoreSlot},
};

pub struct Replica {
    cluster: Cluster,
    task: Arc<ReplicaTask>,
    journal: Journal,
    pub handle: Arc<SpaceHandle>,
    /// The space's queue. `None` while the actor or the follower has it.
    jobs: Option<mpsc::Receiver<Job>>,
    /// Jobs that were taken from the queue and are known to have had no effect. The next role handles them first.
    carried: Vec<Job>,
    position: JournalPosition,
    snapshots: Vec<SnapshotRef>,
    committer: mpsc::Sender<Chunk>,
}

/// Why a replica stopped serving.
pub enum ReplicaEnd {
    Deleted,
    /// The server is stopping.
    Closed,
    Failed(ClusterError),
}

impl From<ClusterError> for ReplicaEnd {
    fn from(error: ClusterError) -> Self {
        Self::Failed(error)
    }
}

/// A job, as a follower sends it.
#[derive(Encode, Decode)]
struct Forwarded<R>(#[n(0)] R, #[n(1)] Option<UserKey>);

type ForwardedCall = Forwarded<Request>;
type ForwardedAnswer = Result<Reply, Refusal>;

/// Wraps a failure of this node's own store. It does not mean that the journal is broken, so it stops the space on no
/// other node.
pub fn local_error(error: impl std::fmt::Display) -> ClusterError {
    ClusterError::Setup(format!("this node cannot take in the space: {error}"))
}

/// A slot in this node's store to load into. Each piece of blocking work holds a clone, so the slot outlives it even if
/// the load is cancelled.
#[derive(Clone)]
struct CacheDestination(Arc<Host>, Arc<StoreSlot>);

impl Destination for CacheDestination {
    fn store(&self) -> (&waypost_store::Store, SpaceKey) {
        (&self.0.store, self.1.key)
    }
}

impl Cluster {
    async fn load_cache(
        &self,
        journal: &Journal,
    ) -> Result<(CacheDestination, JournalPosition, Vec<SnapshotRef>), ClusterError> {
        let new_slot = || {
            let key = SpaceKey(self.last_key.fetch_add(1, Ordering::Relaxed));
            CacheDestination(self.host.clone(), Arc::new(StoreSlot { key, freed_slots: self.freed_slots.clone() }))
        };
        load_into(&self.snapshots, journal, new_slot).await
    }

    /// Loads a copy into the local store without serving it. It has every answered write. Returns `None` if the space
    /// was deleted.
    pub async fn load_temporary_copy(&self, id: &str, number: u64) -> Result<Option<Arc<StoreSlot>>, ClusterError> {
        match self.load_cache(&Journal::new(&self.nats, number)).await {
            Ok((CacheDestination(_, slot), ..)) => Ok(Some(slot)),
            Err(_) if self.directory.refresh().await?.spaces.get(id) != Some(&number) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl Replica {
    pub async fn load(cluster: &Cluster, task: &Arc<ReplicaTask>) -> Result<Self, ReplicaEnd> {
        let _turn = cluster.loads.acquire().await;
        let journal = Journal::new(&cluster.nats, task.number);
        let (CacheDestination(host, slot), position, snapshots) = cluster.load_cache(&journal).await?;
        let (committer, number, nats) =
            (host.committer().ok_or(ReplicaEnd::Closed)?, task.number, cluster.nats.clone());
        let open = move || {
            let rows = host.store.load(slot.key).map_err(|error: StoreError| local_error(error))?;
            let position_of = |row: &Row| if let Row::Position(row) = row { Some(row.clone()) } else { None };
            let positions = Vec::from_iter(rows.iter().filter_map(position_of));
            let context_of = |row: &Row| if let Row::Context(row) = row { Some(row.clone()) } else { None };
            let contexts = Vec::from_iter(rows.iter().filter_map(context_of));
            let catalog = Mirror::restore(rows).map_err(local_error)?.catalog().clone();
            let contexts = contexts.iter().map(|row| (row.user, &row.context));
            let positions = Positions::new(catalog, positions.iter().map(|row| &**row), contexts);
            let (handle, jobs) = SpaceHandle::new(&host, slot.key, positions);
            Ok((Arc::new(handle.into_replica(number, Arc::new(ReplicaStatus::new(position, slot, nats)))), jobs))
        };
        let (handle, jobs) = blocking(open).await?;
        if handle.is_deleted() {
            return Err(ReplicaEnd::Deleted);
        }
        task.state.lock().position = position;
        let (cluster, task, carried) = (cluster.clone(), task.clone(), Vec::new());
        Ok(Self { cluster, task, journal, handle, jobs: Some(jobs), carried, position, snapshots, committer })
    }

    /// Alternates between following and owning the space, until the copy ends.
    pub async fn serve(mut self, requests: &mut mpsc::Receiver<OwnershipRequest>) -> ReplicaEnd {
        let mut failed_handover = None;
        loop {
            let turn = async {
                let calls = following::follow(&mut self, requests, failed_handover.take()).await?;
                owning::own(&mut self, requests, calls).await
            };
            match turn.await {
                Ok(handover) => failed_handover = handover,
                Err(end) => return end,
            }
        }
    }

    fn advance(&mut self, position: JournalPosition) {
        self.position = position;
        self.task.state.lock().position = position;
    }

    /// Marks the chunk as ending at that position in the journal.
    fn ending_at(&self, mut chunk: Chunk, position: JournalPosition) -> Chunk {
        let handle = self.handle.clone();
        chunk.on_publish = Some(Box::new(move |deleted| ReplicaStatus::of(&handle).note_commit(position, deleted)));
        chunk
    }

    async fn commit(&self, chunk: Chunk) -> Result<(), ReplicaEnd> {
        self.committer.send(chunk).await.map_err(|_| ReplicaEnd::Closed)
    }

    /// Waits until the store and the handle have all that was sent to the committer.
    async fn flush(&self) -> Result<(), ReplicaEnd> {
        let (responder, committed) = Responder::new();
        self.commit(Chunk::of(self.handle.clone(), Vec::new(), None, vec![(responder, Ok(Reply::Done))])).await?;
        _ = committed.await.map_err(|_| ReplicaEnd::Closed)?;
        if self.handle.is_deleted() { Err(ReplicaEnd::Deleted) } else { Ok(()) }
    }
}

pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, ClusterError> + Send + 'static,
) -> Result<T, ClusterError> {
    tokio::task::spawn_blocking(work).await.map_err(local_error)?
}
