//! The body of a [`ReplicaTask`]: loads a copy of the space, serves it, and handles its end.

use std::{
    panic::AssertUnwindSafe,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::sync::{mpsc, watch};
use waypost_model::{Code, Id, Refusal};

use super::{Replica, ReplicaEnd};
use crate::{
    nats::{ClusterError, Journal, JournalPosition, SpaceNumber},
    node::{
        Cluster,
        replica_task::{OwnershipRequest, Phase, ReplicaTask, TaskState},
        unavailable,
    },
};

const MAX_WAITING_REQUESTS: usize = 4;
/// The pause after a failed load, so that a node does not retry in a tight loop.
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(1);

impl Cluster {
    /// The task for a space. If there is none, one is started and begins to load the space.
    pub(in crate::node) fn replica_task(&self, id: &Id, number: SpaceNumber) -> Arc<ReplicaTask> {
        let mut replica_tasks = self.replica_tasks.lock();
        if let Some(task) = replica_tasks.get(&number).filter(|task| !task.retired.is_cancelled()) {
            return task.clone();
        }
        let (requests, given) = mpsc::channel(MAX_WAITING_REQUESTS);
        let state = TaskState {
            position: JournalPosition::default(),
            ownership: None,
            commands_per_s: 0.0,
            used_at: Instant::now(),
            unlisted_at: None,
        };
        let (retired, phase) = (self.leaving.child_token(), watch::Sender::new(Phase::Loading));
        let task = Arc::new(ReplicaTask { id: id.clone(), number, retired, phase, requests, state: Mutex::new(state) });
        replica_tasks.insert(number, task.clone());
        self.tasks.spawn(run(self.clone(), task.clone(), given));
        task
    }
}

async fn run(cluster: Cluster, task: Arc<ReplicaTask>, requests: mpsc::Receiver<OwnershipRequest>) {
    let work = AssertUnwindSafe(load_and_serve(&cluster, &task, requests)).catch_unwind();
    if let Some(Err(_)) = task.retired.run_until_cancelled(work).await {
        cluster.host.note_panic("keeping a space");
    }
    task.retired.cancel();
    let is_unfinished = matches!(*task.phase.borrow(), Phase::Loading | Phase::Ready(_));
    if is_unfinished {
        let refusal = Refusal::new(Code::Unavailable, "this node has just dropped its copy of the space");
        enter(&cluster, &task, Phase::Failed(refusal));
    }
    cluster.replica_tasks.lock().retain(|_, listed| !Arc::ptr_eq(listed, &task));
    cluster.attachments.blobs.forget(&format!("{}/", task.number));
}

async fn load_and_serve(cluster: &Cluster, task: &Arc<ReplicaTask>, mut requests: mpsc::Receiver<OwnershipRequest>) {
    let end = loop {
        let end = match Replica::load(cluster, task).await {
            Ok(replica) => {
                enter(cluster, task, Phase::Ready(replica.handle.clone()));
                replica.serve(&mut requests).await
            }
            Err(ReplicaEnd::Failed(ClusterError::Broken(cause))) => {
                stop(cluster, task, cause);
                wait_for_newer_snapshot(&Journal::new(&cluster.nats, task.number)).await;
                continue;
            }
            Err(end) => end,
        };
        match end {
            ReplicaEnd::Failed(ClusterError::Trimmed) => enter(cluster, task, Phase::Loading),
            end => break end,
        }
    };
    drop(requests);
    match end {
        ReplicaEnd::Closed => {}
        ReplicaEnd::Deleted => {
            enter(cluster, task, Phase::Deleted);
            _ = cluster.unlist(&task.id, task.number).await;
        }
        ReplicaEnd::Failed(ClusterError::Broken(cause)) => {
            stop(cluster, task, cause);
            std::future::pending().await
        }
        ReplicaEnd::Failed(error) => {
            tracing::warn!(space = task.number, %error, "this node has no copy of a space");
            if !matches!(error, ClusterError::Unreachable(_)) {
                cluster.note_failure();
            }
            enter(cluster, task, Phase::Failed(unavailable(error)));
            tokio::time::sleep(PAUSE_AFTER_ERROR).await;
        }
    }
}

fn stop(cluster: &Cluster, task: &ReplicaTask, cause: String) {
    tracing::error!(space = task.number, cause, "a space is stopped");
    enter(cluster, task, Phase::Broken(cause));
}

/// Waits for the snapshots to change. An owner with an intact copy takes a new snapshot, which lets this node load past
/// the damage.
async fn wait_for_newer_snapshot(journal: &Journal) {
    let mut known = None;
    loop {
        if let Ok((_, snapshots)) = journal.end().await
            && *known.get_or_insert_with(|| snapshots.clone()) != snapshots
        {
            return;
        }
        tokio::time::sleep(PAUSE_AFTER_ERROR).await;
    }
}

fn enter(cluster: &Cluster, task: &ReplicaTask, phase: Phase) {
    let host = &cluster.host;
    task.state.lock().ownership = None;
    if let Phase::Ready(handle) = &phase {
        host.admit(handle);
    }
    if let Phase::Ready(old) = task.phase.send_replace(phase) {
        host.forget(&old);
        old.retire(host);
    }
    cluster.membership.report_wanted.notify_one();
}
