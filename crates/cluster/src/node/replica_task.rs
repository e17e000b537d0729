//! The shared state of the task that keeps this node's copy of one space. `replica::lifecycle` runs the task.

use std::{sync::Arc, time::Instant};

use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot, watch};
use tokio_util::sync::CancellationToken;
use waypost_engine::Catalog;
use waypost_model::{Code, Id, Refusal};
use waypost_runtime::host::SpaceHandle;

use crate::nats::{CopyReport, JournalPosition, NodeId, OwnerStats, SpaceNumber};

/// The handle of one space's task. Get it from [`Cluster::replica_task`](super::Cluster::replica_task), await
/// [`ready`](Self::ready) for the copy, and send a [`request`](Self::request) to claim or hand over the space. Cancel
/// `retired` to drop the copy.
pub struct ReplicaTask {
    pub id: Id,
    pub number: SpaceNumber,
    pub retired: CancellationToken,
    pub phase: watch::Sender<Phase>,
    pub requests: mpsc::Sender<OwnershipRequest>,
    pub state: Mutex<TaskState>,
}

#[derive(Clone)]
pub enum Phase {
    Loading,
    Ready(Arc<SpaceHandle>),
    Deleted,
    /// The journal cannot be read. This lasts until the node restarts, unless it was found while loading and a new
    /// snapshot appears.
    Broken(String),
    Failed(Refusal),
}

pub struct TaskState {
    pub position: JournalPosition,
    /// `None` unless this node owns the space.
    pub ownership: Option<Ownership>,
    /// The space's load. A follower copies the owner's figure, so that a new owner starts from it.
    pub commands_per_s: f64,
    pub used_at: Instant,
    /// Since when the directory has not listed the space.
    pub unlisted_at: Option<Instant>,
}

#[derive(Clone, Copy)]
pub struct Ownership {
    pub since: Instant,
    pub came_from: NodeId,
    pub sealed_after: u64,
}

/// Asks the task to change the space's owner. The task sends on `done` if it succeeds, and drops it otherwise.
pub enum OwnershipRequest {
    /// Take the space. Without a `handover`, that happens only if the space has no owner.
    Claim {
        handover: Option<Handover>,
        done: oneshot::Sender<()>,
    },
    HandOver {
        to: NodeId,
        done: oneshot::Sender<()>,
    },
}

/// The position at which the old owner stopped, for the new owner to continue from.
#[derive(Clone, Copy, minicbor::Encode, minicbor::Decode)]
pub struct Handover {
    #[n(0)]
    pub epoch: u64,
    #[n(1)]
    pub seq: u64,
}

impl ReplicaTask {
    pub fn handle(&self) -> Option<Arc<SpaceHandle>> {
        if let Phase::Ready(handle) = &*self.phase.borrow() { Some(handle.clone()) } else { None }
    }

    pub fn ownership(&self) -> Option<Ownership> {
        self.state.lock().ownership
    }

    /// Waits until the copy is loaded. Returns `None` if the space was deleted.
    pub async fn ready(&self) -> Result<Option<Arc<SpaceHandle>>, Refusal> {
        self.state.lock().used_at = Instant::now();
        let mut phases = self.phase.subscribe();
        let phase = phases.wait_for(|phase| !matches!(phase, Phase::Loading)).await.map(|phase| phase.clone());
        match phase {
            Ok(Phase::Ready(handle)) => Ok(Some(handle)),
            Ok(Phase::Broken(cause)) => Err(stopped(&cause)),
            Ok(Phase::Failed(refusal)) => Err(refusal),
            Ok(Phase::Deleted | Phase::Loading) | Err(_) => Ok(None),
        }
    }

    /// Sends a request at once, even if the future is never polled. The future tells whether it was carried out.
    pub fn request<F>(&self, request: F) -> impl Future<Output = bool> + use<F>
    where
        F: FnOnce(oneshot::Sender<()>) -> OwnershipRequest,
    {
        let (done, was_done) = oneshot::channel();
        _ = self.requests.try_send(request(done));
        async { was_done.await.is_ok() }
    }

    /// This copy's part of the node's report. `None` unless the copy is loaded or broken.
    pub fn copy_report(&self) -> Option<CopyReport> {
        let broken = match &*self.phase.borrow() {
            Phase::Ready(_) => None,
            Phase::Broken(cause) => Some(cause.clone()),
            Phase::Loading | Phase::Deleted | Phase::Failed(_) => return None,
        };
        let TaskState { position, ownership, commands_per_s, .. } = *self.state.lock();
        let owner_stats = ownership.map(|Ownership { since, came_from, sealed_after }| OwnerStats {
            commands_per_s,
            held_s: since.elapsed().as_secs(),
            records: self.handle().map_or(0, |space| record_count(&space.catalog())),
            came_from,
            sealed_after,
        });
        Some(CopyReport { number: self.number, seq: position.seq, epoch: position.epoch, owner_stats, broken })
    }
}

fn record_count(catalog: &Catalog) -> u64 {
    (catalog.users.count() + catalog.places.count() + catalog.publications.count()) as u64
}

pub fn stopped(cause: &str) -> Refusal {
    Refusal::new(Code::Unavailable, format!("the space is stopped: {cause}"))
}
