//! A follower applies the journal, and sends its own node's calls to the owner.

use std::time::{Duration, Instant};

use tokio::{
    sync::mpsc,
    time::{MissedTickBehavior, interval, timeout},
};
use waypost_engine::Mirror;
use waypost_model::{Code, Refusal};
use waypost_runtime::host::{Chunk, Job};
use waypost_store::Batch;

use super::{Forwarded, ForwardedAnswer, Replica, ReplicaEnd, blocking, local_error};
use crate::{
    nats::{CALL_TIMEOUT, CallOutbox, CallSubscription, ClusterError, JournalEntry, Tail, TailRecord, TailRecordKind},
    node::replica_task::{Handover, Ownership, OwnershipRequest},
};

const TICK: Duration = Duration::from_millis(250);
const FIRST_RESEND: Duration = Duration::from_millis(500);
const LONGEST_RESEND: Duration = Duration::from_secs(2);
const JOBS_AT_ONCE: usize = 256;
/// A claim is retried, since another node's append may come between reading to the end and this node's append.
const TRIES_TO_CLAIM: usize = 4;
/// An entry larger than this is unpacked with `block_in_place`, so that it does not stall other requests.
const LARGE_ENTRY_BYTES: usize = 256 << 10;

struct Follower<'a> {
    replica: &'a mut Replica,
    tail: Tail,
    mirror: Mirror,
    outbox: CallOutbox<Job>,
    /// When the oldest call was last sent, or any call was last answered.
    waiting_since: Instant,
    resend_after: Duration,
    epoch_seen_at: Instant,
}

/// Follows the journal until this node owns the space. With a `handover` that failed, it first tries to take the space
/// back.
pub async fn follow(
    replica: &mut Replica,
    requests: &mut mpsc::Receiver<OwnershipRequest>,
    handover: Option<Handover>,
) -> Result<CallSubscription, ReplicaEnd> {
    let (mut jobs, catalog) = (replica.jobs.take().ok_or(ReplicaEnd::Closed)?, replica.handle.catalog());
    let mut follower = Follower {
        tail: Tail::new(&replica.journal, replica.position),
        mirror: blocking(move || Ok(Mirror::of((*catalog).clone()))).await?,
        outbox: CallOutbox::new(replica.position.epoch),
        waiting_since: Instant::now(),
        resend_after: FIRST_RESEND,
        epoch_seen_at: Instant::now(),
        replica,
    };
    let calls = follower.run(&mut jobs, requests, handover).await?;
    // This node's own epoch has begun, so the calls with no answer had no effect.
    let unanswered = follower.outbox.restart(0).into_iter().filter(|job| !job.responder.is_given_up());
    (replica.jobs, replica.carried) = (Some(jobs), Vec::from_iter(unanswered));
    Ok(calls)
}

impl Follower<'_> {
    async fn run(
        &mut self,
        jobs: &mut mpsc::Receiver<Job>,
        requests: &mut mpsc::Receiver<OwnershipRequest>,
        handover: Option<Handover>,
    ) -> Result<CallSubscription, ReplicaEnd> {
        std::mem::take(&mut self.replica.carried).into_iter().for_each(|job| self.enqueue(job));
        if handover.is_some()
            && let Some(calls) = self.claim(handover).await?
        {
            return Ok(calls);
        }
        self.replica.task.state.lock().ownership = None;
        let (mut ticks, mut taken) = (interval(TICK), Vec::new());
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let Replica { journal, cluster, position, .. } = &*self.replica;
            journal.forward(&mut self.outbox, cluster.membership.uptime_ms_of(position.owner)).await;
            tokio::select! {
                step = self.tail.next() => self.take(step?).await?,
                _ = jobs.recv_many(&mut taken, JOBS_AT_ONCE), if self.outbox.has_room() => {
                    taken.drain(..).for_each(|job| self.enqueue(job));
                }
                Some(request) = requests.recv() => {
                    if let OwnershipRequest::Claim { handover, done } = request
                        && let Some(calls) = self.claim(handover).await?
                    {
                        _ = done.send(());
                        return Ok(calls);
                    }
                }
                _ = ticks.tick() => self.recover_losses(),
            }
        }
    }

    fn enqueue(&mut self, job: Job) {
        if self.outbox.oldest().is_none() {
            (self.waiting_since, self.resend_after) = (Instant::now(), FIRST_RESEND);
        }
        match minicbor::to_vec(Forwarded(&job.request, job.metered)) {
            Ok(call) if !job.responder.is_given_up() => self.outbox.push(&call, job),
            _ => job.responder.send(Err(Refusal::new(Code::Unavailable, "this node does not own the space"))),
        }
    }

    /// Fetches missed records and resends unanswered calls, since either may have been lost on the way.
    fn recover_losses(&mut self) {
        let view = self.replica.cluster.view();
        let furthest = view.copies(self.replica.task.number).map(|(_, copy)| copy.seq).max();
        if let Some(seq) = furthest.filter(|seq| *seq > self.replica.position.seq) {
            self.tail.expect(seq);
        }
        match self.outbox.oldest() {
            // The stream cannot skip the abandoned call, so drop all its calls. Their callers are told that they may
            // have been stored.
            Some(oldest) if oldest.responder.is_given_up() => drop(self.outbox.restart(self.replica.position.epoch)),
            Some(_) if self.waiting_since.elapsed() >= self.resend_after => {
                (self.waiting_since, self.resend_after) = (Instant::now(), LONGEST_RESEND.min(self.resend_after * 2));
                self.outbox.rewind();
                self.tail.look();
            }
            _ => {}
        }
    }

    async fn take(&mut self, TailRecord { position, snapshots, kind }: TailRecord) -> Result<(), ReplicaEnd> {
        self.replica.advance(position);
        self.replica.snapshots = snapshots;
        let chunk = match kind {
            TailRecordKind::Part => return Ok(()),
            TailRecordKind::Epoch => {
                self.epoch_seen_at = Instant::now();
                self.outbox.restart(position.epoch).into_iter().for_each(|job| self.enqueue(job));
                self.unpack(JournalEntry::default())?
            }
            TailRecordKind::Entry(entry)
                if entry.batches.iter().map(|batch| batch.len()).sum::<usize>() > LARGE_ENTRY_BYTES =>
            {
                tokio::task::block_in_place(|| self.unpack(entry))?
            }
            TailRecordKind::Entry(entry) => self.unpack(entry)?,
        };
        self.replica.commit(self.replica.ending_at(chunk, position)).await?;
        if self.mirror.catalog().space.deleted { self.replica.flush().await } else { Ok(()) }
    }

    fn unpack(&mut self, entry: JournalEntry) -> Result<Chunk, ClusterError> {
        let (handle, mut changes_catalog, mut batches) = (self.replica.handle.clone(), false, Vec::new());
        for bytes in entry.batches {
            let batch = batches.push_mut(Batch::unpack(handle.key, bytes.into()).map_err(local_error)?);
            changes_catalog |= self.mirror.apply(batch.changes());
        }
        let mut answers = Vec::new();
        for (ticket, answer) in entry.answers {
            let Some(job) = self.outbox.settle(ticket) else { continue };
            let unreadable = |_| {
                Err(Refusal::new(
                    Code::Unavailable,
                    "the space's owner runs a release whose answer this node can't read",
                ))
            };
            answers.push((job.responder, minicbor::decode::<ForwardedAnswer>(&answer).unwrap_or_else(unreadable)));
            (self.waiting_since, self.resend_after) = (Instant::now(), FIRST_RESEND);
        }
        Ok(Chunk::of(handle, batches, changes_catalog.then(|| self.mirror.catalog().clone()), answers))
    }

    /// Whether this node should try to become the owner. A wrong answer costs a change of owner, but no data.
    fn may_claim(&self, handover: Option<Handover>) -> bool {
        let Replica { cluster, task, position, .. } = &*self.replica;
        if !cluster.is_fit_to_own() {
            return false;
        }
        if let Some(handover) = handover {
            return handover.epoch == position.epoch;
        }
        let (view, had_time) =
            (cluster.membership.view(), self.epoch_seen_at.elapsed() > cluster.settings.node_timeout);
        let was_left = view.is_complete && had_time && view.owner(task.number).is_none();
        was_left || position.owner == cluster.membership.me || view.is_dead(position.owner)
    }

    async fn claim(&mut self, handover: Option<Handover>) -> Result<Option<CallSubscription>, ReplicaEnd> {
        let (journal, cluster) = (self.replica.journal.clone(), self.replica.cluster.clone());
        // Subscribe before claiming, so that no call that is sent to the new epoch is missed.
        let (calls, mut end) = (journal.listen_for_calls().await?, handover.map_or(0, |handover| handover.seq));
        for _ in 0..TRIES_TO_CLAIM {
            self.tail.expect(end);
            while self.replica.position.seq < end {
                let Ok(step) = timeout(CALL_TIMEOUT, self.tail.next()).await else { return Ok(None) };
                self.take(step?).await?;
            }
            if !self.may_claim(handover) {
                return Ok(None);
            }
            let (last, me) = (self.replica.position, cluster.membership.me);
            if let Some(position) = journal.begin_epoch(last, &self.replica.snapshots, me).await? {
                self.replica.advance(position);
                let ownership = Ownership { since: Instant::now(), came_from: last.owner, sealed_after: 0 };
                self.replica.task.state.lock().ownership = Some(ownership);
                cluster.membership.report_wanted.notify_one();
                cluster.host.metrics.cluster.epochs.inc();
                tracing::info!(
                    space = journal.number,
                    epoch = position.epoch,
                    was_handed = handover.is_some(),
                    "took over a space"
                );
                return Ok(Some(calls));
            }
            end = match journal.end().await {
                Ok((end, _)) => end,
                Err(ClusterError::Unreachable(_)) => return Ok(None),
                Err(error) => return Err(error.into()),
            };
        }
        Ok(None)
    }
}
