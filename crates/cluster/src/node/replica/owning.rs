//! An owner runs the engine, and appends what it did to the journal before committing it here.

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
use waypost_runtime::host::{Chunk, SpaceHandle, Term};

use super::{End, Replica, duties::Duties, intake, local};
use crate::{
    nats::{Calls, ClusterError, Entry, NodeId, Snapshot},
    node::{
        Cluster,
        asks::Ask,
        keep::{Handed, Keep, Order},
    },
};

/// With this many waiting for NATS the engine pauses, and its own queue fills.
const MAX_WAITING_CHUNKS: usize = 256;
/// An entry stops growing here, which bounds the time that its first command waits.
const FULL_ENTRY_BYTES: usize = 1 << 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(250);
/// A send that is still under way after this may be made twice.
const SENDERS_END_WITHIN: Duration = Duration::from_secs(2);
/// A node whose clock is wrong has this long to hand a space over in order. Its engine goes by the cluster's time.
const UNFIT_OWNER_STOPS_AFTER: Duration = Duration::from_secs(2);

type Heir = (NodeId, oneshot::Sender<()>);

/// Ends when another node owns the space, or should. If that one did not answer, it gives where this one stopped.
pub async fn own(
    replica: &mut Replica,
    orders: &mut mpsc::Receiver<Order>,
    calls: Calls,
) -> Result<Option<Handed>, End> {
    let (cluster, keep, handle) = (replica.cluster.clone(), replica.keep.clone(), replica.handle.clone());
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
    let (first_jobs, jobs) = (std::mem::take(&mut replica.carried), replica.jobs.take().ok_or(End::Closed)?);
    let given_back = host.run_term(&handle, Term { space, first_jobs, jobs, chunks, until: until.clone() });

    let (snapshots, mut heir) = (Mutex::new(replica.snapshots.clone()), None);
    let duties = Duties::new(&cluster, &keep, &handle, epoch, &snapshots);
    let is_all_appended = tokio::select! {
        appended = append_all(replica, waiting, &snapshots) => appended?,
        () = hear_of_later_epoch(&cluster, &keep, epoch) => false,
        never = take_orders(&cluster, &keep, &handle, orders, &until, &mut heir) => match never {},
        never = stop_when_unfit(&cluster, &handle, &until) => match never {},
        never = duties.run() => match never {},
    };
    until.cancel();
    handle.senders.end_tenure();
    intake.abort();
    _ = intake.await;

    // Other nodes send their own calls again, to the next epoch.
    let mut jobs = given_back.await.map_err(local)?;
    let queued = std::iter::from_fn(|| jobs.try_recv().ok());
    replica.carried = queued.filter(|job| job.answerer.ticket().is_none()).collect();
    (replica.jobs, replica.snapshots) = (Some(jobs), snapshots.into_inner());
    replica.flush().await?;

    let Some((to, done)) = heir.filter(|_| is_all_appended) else {
        let event =
            if is_all_appended { "this node has given up a space" } else { "another node has taken over a space" };
        tracing::warn!(space = keep.number, epoch, "{event}");
        return Ok(None);
    };
    let handed = Handed { epoch, seq: replica.position.seq };
    let taken = cluster.ask(to, &Ask::Take(keep.id.clone(), keep.number, Some(handed))).await;
    Ok(taken.map(|_| _ = done.send(())).err().map(|_| handed))
}

/// Returns true once the engine has ended, and false if the journal has another writer.
async fn append_all(
    replica: &mut Replica,
    mut waiting: mpsc::Receiver<Chunk>,
    snapshots: &Mutex<Vec<Snapshot>>,
) -> Result<bool, End> {
    let bytes_of = |chunk: &Chunk| chunk.batches.iter().map(|batch| batch.bytes().len()).sum::<usize>();
    while let Some(mut chunk) = waiting.recv().await {
        let mut bytes = bytes_of(&chunk);
        for _ in 0..waiting.len() {
            let Some(next) = (bytes < FULL_ENTRY_BYTES).then(|| waiting.try_recv().ok()).flatten() else { break };
            bytes += bytes_of(&next);
            chunk.absorb(next);
        }
        let mut entry = Entry::default();
        entry.batches.extend(chunk.batches.iter().map(|batch| batch.bytes().to_vec().into()));
        for (answerer, answer) in &chunk.answers {
            let Some(ticket) = answerer.ticket() else { continue };
            entry.answers.push((ticket, minicbor::to_vec(answer).map_err(local)?.into()));
        }
        let (snapshots, began) = (snapshots.lock().clone(), Instant::now());
        let Some(position) = replica.journal.append(replica.position, &snapshots, &entry).await? else {
            return Ok(false);
        };
        replica.cluster.host.metrics.cluster.append_seconds.observe(began.elapsed().as_secs_f64());
        // With no wait between the two, since this may be cancelled at any.
        let slot = replica.committer.clone().reserve_owned().await.map_err(|_| End::Closed)?;
        slot.send(replica.ending_at(chunk, position));
        replica.advance(position);
    }
    Ok(true)
}

/// An owner with nothing to append would not notice otherwise.
async fn hear_of_later_epoch(cluster: &Cluster, keep: &Keep, epoch: u64) {
    while cluster.census().latest_epoch(keep.number) <= epoch {
        sleep(BETWEEN_LOOKS).await;
    }
}

/// Even if no other node can take the space.
async fn stop_when_unfit(cluster: &Cluster, handle: &SpaceHandle, until: &CancellationToken) -> Infallible {
    let mut fit_at = Instant::now();
    while fit_at.elapsed() < UNFIT_OWNER_STOPS_AFTER {
        sleep(BETWEEN_LOOKS).await;
        if cluster.is_fit_to_own() {
            fit_at = Instant::now();
        }
    }
    handle.senders.end_tenure();
    until.cancel();
    std::future::pending().await
}

/// The space is served until its heir has a copy, and its senders have told how far they got.
async fn take_orders(
    cluster: &Cluster,
    keep: &Keep,
    handle: &SpaceHandle,
    orders: &mut mpsc::Receiver<Order>,
    until: &CancellationToken,
    heir: &mut Option<Heir>,
) -> Infallible {
    while let Some(order) = orders.recv().await {
        let Order::HandOver { to, done } = order else { continue };
        if to == cluster.roster.me || cluster.ask(to, &Ask::Follow(keep.id.clone(), keep.number)).await.is_err() {
            continue;
        }
        handle.senders.end_tenure();
        let idle = async {
            while !handle.senders.is_idle() {
                sleep(Duration::from_millis(5)).await;
            }
        };
        _ = timeout(SENDERS_END_WITHIN, idle).await;
        *heir = Some((to, done));
        until.cancel();
        break;
    }
    std::future::pending().await
}
