//! An owner runs the engine, and appends its results to the journal before committing them locally.

use std::{
    convert::Infallible,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use tokio::{
    sync::{mpsc, oneshot},
    time::{sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};
use waypost_runtime::{
    host::{Chunk, SpaceHandle},
    writer::OwnerTerm,
};

use super::{Replica, ReplicaEnd, intake, local_error, maintenance::OwnerMaintenance};
use crate::{
    nats::{CallSubscription, ClusterError, JournalEntry, NodeId, SnapshotRef},
    node::{
        Cluster,
        replica_task::{Handover, OwnershipRequest, ReplicaTask},
        requests::NodeRequest,
    },
};

/// With this many chunks waiting for NATS, the actor pauses and its own queue fills.
const MAX_WAITING_CHUNKS: usize = 256;
/// An entry stops growing here, which bounds the time that its first command waits.
const FULL_ENTRY_BYTES: usize = 1 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// How long a handover waits for the senders. A send that is still in progress after this may be made twice.
const SENDERS_END_WITHIN: Duration = Duration::from_secs(2);
/// A node whose clock is wrong has this long to hand a space over in an orderly way. Meanwhile its engine uses the
/// cluster's time.
const UNFIT_OWNER_STOPS_AFTER: Duration = Duration::from_secs(2);

type NextOwner = (NodeId, oneshot::Sender<()>);

/// Owns the space until another node does, or should. If a handover got no answer, it returns the position at which
/// this node stopped.
pub async fn own(
    replica: &mut Replica,
    requests: &mut mpsc::Receiver<OwnershipRequest>,
    calls: CallSubscription,
) -> Result<Option<Handover>, ReplicaEnd> {
    let (cluster, task, handle) = (replica.cluster.clone(), replica.task.clone(), replica.handle.clone());
    let (host, epoch) = (&cluster.host, replica.position.epoch);
    let epochs_record = Chunk::of(handle.clone(), Vec::new(), None, Vec::new());
    replica.commit(replica.ending_at(epochs_record, replica.position)).await?;
    replica.flush().await?;
    let space = host
        .restore(handle.key)
        .await
        .map_err(|cause| ClusterError::Broken(format!("no engine can be built from it: {cause}")))?;

    let ((chunks, waiting), until) = (mpsc::channel(MAX_WAITING_CHUNKS), CancellationToken::new());
    let _ends_with_this = until.clone().drop_guard();
    let intake = intake::run(cluster.clone(), handle.clone(), calls, epoch, chunks.downgrade());
    let intake = AbortOnDropHandle::new(tokio::spawn(intake));
    let (first_jobs, jobs) = (std::mem::take(&mut replica.carried), replica.jobs.take().ok_or(ReplicaEnd::Closed)?);
    let given_back = host.run_term(&handle, OwnerTerm { space, first_jobs, jobs, chunks, until: until.clone() });

    let (snapshots, mut next_owner) = (Mutex::new(replica.snapshots.clone()), None);
    let maintenance = OwnerMaintenance::new(&cluster, &task, &handle, epoch, &snapshots);
    let is_all_appended = tokio::select! {
        appended = append_all(replica, waiting, &snapshots) => appended?,
        () = hear_of_later_epoch(&cluster, &task, epoch) => false,
        never = await_handover(&cluster, &task, &handle, requests, &until, &mut next_owner) => match never {},
        never = stop_when_unfit(&cluster, &handle, &until) => match never {},
        never = maintenance.run() => match never {},
    };
    until.cancel();
    handle.senders.end_term();
    intake.abort();
    _ = intake.await;

    // Keep only this node's own jobs. Other nodes resend their calls to the next epoch.
    let mut jobs = given_back.await.map_err(local_error)?;
    let queued = std::iter::from_fn(|| jobs.try_recv().ok());
    replica.carried = queued.filter(|job| job.responder.ticket().is_none()).collect();
    (replica.jobs, replica.snapshots) = (Some(jobs), snapshots.into_inner());
    replica.flush().await?;

    let Some((to, done)) = next_owner.filter(|_| is_all_appended) else {
        let event =
            if is_all_appended { "this node has given up a space" } else { "another node has taken over a space" };
        tracing::warn!(space = task.number, epoch, "{event}");
        return Ok(None);
    };
    let handover = Handover { epoch, seq: replica.position.seq };
    let taken = cluster.ask(to, &NodeRequest::Take(task.id.clone(), task.number, Some(handover))).await;
    Ok(taken.map(|_| _ = done.send(())).err().map(|_| handover))
}

/// Appends the actor's chunks to the journal, and passes them to the committer. Returns true once the actor has ended,
/// and false if the journal has another writer.
async fn append_all(
    replica: &mut Replica,
    mut waiting: mpsc::Receiver<Chunk>,
    snapshots: &Mutex<Vec<SnapshotRef>>,
) -> Result<bool, ReplicaEnd> {
    let bytes_of = |chunk: &Chunk| chunk.batches.iter().map(|batch| batch.bytes().len()).sum::<usize>();
    while let Some(mut chunk) = waiting.recv().await {
        let mut bytes = bytes_of(&chunk);
        for _ in 0..waiting.len() {
            let Some(next) = (bytes < FULL_ENTRY_BYTES).then(|| waiting.try_recv().ok()).flatten() else { break };
            bytes += bytes_of(&next);
            chunk.absorb(next);
        }
        let mut entry = JournalEntry::default();
        entry.batches.extend(chunk.batches.iter().map(|batch| batch.bytes().to_vec().into()));
        for (responder, answer) in &chunk.answers {
            let Some(ticket) = responder.ticket() else { continue };
            entry.answers.push((ticket, minicbor::to_vec(answer).map_err(local_error)?.into()));
        }
        let (snapshots, began) = (snapshots.lock().clone(), Instant::now());
        let Some(position) = replica.journal.append(replica.position, &snapshots, &entry).await? else {
            return Ok(false);
        };
        replica.cluster.host.metrics.cluster.append_seconds.observe(began.elapsed().as_secs_f64());
        // Send and advance with no `await` between them, since this future may be cancelled at any `await`.
        let slot = replica.committer.clone().reserve_owned().await.map_err(|_| ReplicaEnd::Closed)?;
        slot.send(replica.ending_at(chunk, position));
        replica.advance(position);
    }
    Ok(true)
}

/// Returns once a node reports a later epoch. An owner with nothing to append would not otherwise notice that it was
/// deposed.
async fn hear_of_later_epoch(cluster: &Cluster, task: &ReplicaTask, epoch: u64) {
    while cluster.view().latest_epoch(task.number) <= epoch {
        sleep(POLL_INTERVAL).await;
    }
}

/// Ends the term once this node has been unfit to own for a while, even if no other node can take the space.
async fn stop_when_unfit(cluster: &Cluster, handle: &SpaceHandle, until: &CancellationToken) -> Infallible {
    let mut fit_at = Instant::now();
    while fit_at.elapsed() < UNFIT_OWNER_STOPS_AFTER {
        sleep(POLL_INTERVAL).await;
        if cluster.is_fit_to_own() {
            fit_at = Instant::now();
        }
    }
    handle.senders.end_term();
    until.cancel();
    std::future::pending().await
}

/// Waits for a request to hand over, and then ends the term. The space is served until the next owner has a copy, and
/// the senders have recorded their progress.
async fn await_handover(
    cluster: &Cluster,
    task: &ReplicaTask,
    handle: &SpaceHandle,
    requests: &mut mpsc::Receiver<OwnershipRequest>,
    until: &CancellationToken,
    next_owner: &mut Option<NextOwner>,
) -> Infallible {
    while let Some(request) = requests.recv().await {
        let OwnershipRequest::HandOver { to, done } = request else { continue };
        if to == cluster.membership.me
            || cluster.ask(to, &NodeRequest::Follow(task.id.clone(), task.number)).await.is_err()
        {
            continue;
        }
        handle.senders.end_term();
        let idle = async {
            while !handle.senders.is_idle() {
                sleep(Duration::from_millis(5)).await;
            }
        };
        _ = timeout(SENDERS_END_WITHIN, idle).await;
        *next_owner = Some((to, done));
        until.cancel();
        break;
    }
    std::future::pending().await
}
