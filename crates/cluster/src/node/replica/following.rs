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

use super::{End, Forwarded, ForwardedAnswer, Replica, blocking, local};
use crate::{
    nats::{Calls, ClusterError, Entry, Outbox, PATIENCE, Step, StepKind, Tail},
    node::keep::{Handed, Office, Order},
};

const TICK: Duration = Duration::from_millis(250);
const FIRST_RESEND: Duration = Duration::from_millis(500);
const LONGEST_RESEND: Duration = Duration::from_secs(2);
const JOBS_AT_ONCE: usize = 256;
/// Another's append may come between a read to the end and this node's own.
const TRIES_TO_CLAIM: usize = 4;
/// A larger entry takes too long to read for a thread that serves requests.
const LARGE_ENTRY_BYTES: usize = 256 << 10;

struct Follower<'a> {
    replica: &'a mut Replica,
    tail: Tail,
    mirror: Mirror,
    outbox: Outbox<Job>,
    /// Since the oldest call was sent, or another was answered.
    waiting_since: Instant,
    resend_after: Duration,
    epoch_seen_at: Instant,
}

/// Ends when this node owns the space. With `handed`, it first tries to take back what it could not give away.
pub async fn follow(
    replica: &mut Replica,
    orders: &mut mpsc::Receiver<Order>,
    handed: Option<Handed>,
) -> Result<Calls, End> {
    let (mut jobs, catalog) = (replica.jobs.take().ok_or(End::Closed)?, replica.handle.catalog());
    let mut follower = Follower {
        tail: Tail::new(&replica.journal, replica.position),
        mirror: blocking(move || Ok(Mirror::of((*catalog).clone()))).await?,
        outbox: Outbox::new(replica.position.epoch),
        waiting_since: Instant::now(),
        resend_after: FIRST_RESEND,
        epoch_seen_at: Instant::now(),
        replica,
    };
    let calls = follower.run(&mut jobs, orders, handed).await?;
    // This node's own epoch has begun, so those with no answer had no effect.
    let unanswered = follower.outbox.restart(0).into_iter().filter(|job| !job.answerer.is_given_up());
    (replica.jobs, replica.carried) = (Some(jobs), Vec::from_iter(unanswered));
    Ok(calls)
}

impl Follower<'_> {
    async fn run(
        &mut self,
        jobs: &mut mpsc::Receiver<Job>,
        orders: &mut mpsc::Receiver<Order>,
        handed: Option<Handed>,
    ) -> Result<Calls, End> {
        std::mem::take(&mut self.replica.carried).into_iter().for_each(|job| self.enqueue(job));
        if handed.is_some()
            && let Some(calls) = self.claim(handed).await?
        {
            return Ok(calls);
        }
        self.replica.keep.facts.lock().office = None;
        let (mut ticks, mut taken) = (interval(TICK), Vec::new());
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let Replica { journal, cluster, position, .. } = &*self.replica;
            journal.forward(&mut self.outbox, cluster.roster.uptime_ms_of(position.owner)).await;
            tokio::select! {
                step = self.tail.next() => self.take(step?).await?,
                _ = jobs.recv_many(&mut taken, JOBS_AT_ONCE), if self.outbox.has_room() => {
                    taken.drain(..).for_each(|job| self.enqueue(job));
                }
                Some(order) = orders.recv() => {
                    if let Order::Claim { handed, done } = order
                        && let Some(calls) = self.claim(handed).await?
                    {
                        _ = done.send(());
                        return Ok(calls);
                    }
                }
                _ = ticks.tick() => self.look_for_losses(),
            }
        }
    }

    fn enqueue(&mut self, job: Job) {
        if self.outbox.oldest().is_none() {
            (self.waiting_since, self.resend_after) = (Instant::now(), FIRST_RESEND);
        }
        match minicbor::to_vec(Forwarded(&job.request, job.metered)) {
            Ok(call) if !job.answerer.is_given_up() => self.outbox.push(&call, job),
            _ => job.answerer.send(Err(Refusal::new(Code::Unavailable, "this node does not own the space"))),
        }
    }

    /// A call, or a record, may have been lost on the way.
    fn look_for_losses(&mut self) {
        let census = self.replica.cluster.census();
        let furthest = census.copies(self.replica.keep.number).map(|(_, holding)| holding.seq).max();
        if let Some(seq) = furthest.filter(|seq| *seq > self.replica.position.seq) {
            self.tail.expect(seq);
        }
        match self.outbox.oldest() {
            // The run of calls can't go on without it. Their callers are told that they may have been stored.
            Some(oldest) if oldest.answerer.is_given_up() => drop(self.outbox.restart(self.replica.position.epoch)),
            Some(_) if self.waiting_since.elapsed() >= self.resend_after => {
                (self.waiting_since, self.resend_after) = (Instant::now(), LONGEST_RESEND.min(self.resend_after * 2));
                self.outbox.rewind();
                self.tail.look();
            }
            _ => {}
        }
    }

    async fn take(&mut self, Step { position, snapshots, kind }: Step) -> Result<(), End> {
        self.replica.advance(position);
        self.replica.snapshots = snapshots;
        let chunk = match kind {
            StepKind::Part => return Ok(()),
            StepKind::Epoch => {
                self.epoch_seen_at = Instant::now();
                self.outbox.restart(position.epoch).into_iter().for_each(|job| self.enqueue(job));
                self.unpack(Entry::default())?
            }
            StepKind::Entry(entry)
                if entry.batches.iter().map(|batch| batch.len()).sum::<usize>() > LARGE_ENTRY_BYTES =>
            {
                tokio::task::block_in_place(|| self.unpack(entry))?
            }
            StepKind::Entry(entry) => self.unpack(entry)?,
        };
        self.replica.commit(self.replica.ending_at(chunk, position)).await?;
        if self.mirror.catalog().space.deleted { self.replica.flush().await } else { Ok(()) }
    }

    fn unpack(&mut self, entry: Entry) -> Result<Chunk, ClusterError> {
        let (handle, mut changes_catalog, mut batches) = (self.replica.handle.clone(), false, Vec::new());
        for bytes in entry.batches {
            let batch = batches.push_mut(Batch::unpack(handle.key, bytes.into()).map_err(local)?);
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
            answers.push((job.answerer, minicbor::decode::<ForwardedAnswer>(&answer).unwrap_or_else(unreadable)));
            (self.waiting_since, self.resend_after) = (Instant::now(), FIRST_RESEND);
        }
        Ok(Chunk::of(handle, batches, changes_catalog.then(|| self.mirror.catalog().clone()), answers))
    }

    /// Being wrong here costs a change of owner, and no data.
    fn may_claim(&self, handed: Option<Handed>) -> bool {
        let Replica { cluster, keep, position, .. } = &*self.replica;
        if !cluster.is_fit_to_own() {
            return false;
        }
        if let Some(handed) = handed {
            return handed.epoch == position.epoch;
        }
        let (census, had_time) =
            (cluster.roster.census(), self.epoch_seen_at.elapsed() > cluster.settings.node_timeout);
        let was_left = census.is_sure && had_time && census.owner(keep.number).is_none();
        was_left || position.owner == cluster.roster.me || census.is_dead(position.owner)
    }

    async fn claim(&mut self, handed: Option<Handed>) -> Result<Option<Calls>, End> {
        let (journal, cluster) = (self.replica.journal.clone(), self.replica.cluster.clone());
        // First, so that no call which answers the new epoch is missed.
        let (calls, mut end) = (journal.listen_for_calls().await?, handed.map_or(0, |handed| handed.seq));
        for _ in 0..TRIES_TO_CLAIM {
            self.tail.expect(end);
            while self.replica.position.seq < end {
                let Ok(step) = timeout(PATIENCE, self.tail.next()).await else { return Ok(None) };
                self.take(step?).await?;
            }
            if !self.may_claim(handed) {
                return Ok(None);
            }
            let (last, me) = (self.replica.position, cluster.roster.me);
            if let Some(position) = journal.begin_epoch(last, &self.replica.snapshots, me).await? {
                self.replica.advance(position);
                let office = Office { since: Instant::now(), came_from: last.owner, sealed_after: 0 };
                self.replica.keep.facts.lock().office = Some(office);
                cluster.roster.report_wanted.notify_one();
                cluster.host.metrics.cluster.epochs.inc();
                tracing::info!(
                    space = journal.number,
                    epoch = position.epoch,
                    was_handed = handed.is_some(),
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
