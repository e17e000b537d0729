//! The only writer of a space: the task that owns its engine.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Duration,
};

use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;
use waypost_engine::{Command, FromDisk, Lookup, Outcome, Reply, Request, SHORTEST_STEP_BACK_S, Space};
use waypost_model::{Code, LONGEST_TRUSTED_GAP_S, Refusal, SpaceKey, Time, UserKey};

use crate::{
    clock,
    host::{Answers, Chunk, Host, Job, Responder, SpaceHandle, unreadable},
    limits::{CommandOutput, WorkKind},
    readers::Positions,
};

/// After this many commands or changes, the results go to the committer and other spaces get a turn.
const CHUNK_COMMANDS: usize = 256;
const CHUNK_CHANGES: usize = 8192;
/// A command with this many changes goes to the committer at once, so that the disk syncs it while the engine applies
/// the next.
const LARGE_COMMAND_CHANGES: usize = 100;

/// A timer that panicked is still due after the reload, so without a pause the actor would spin.
const PAUSE_AFTER_TIMER_PANIC: Duration = Duration::from_secs(1);

/// What happens to the queued jobs when the actor is told to stop.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// The jobs are left in the queue, for the next owner.
    AtOnce,
    OnceDrained,
}

/// Drives one space's engine.
///
/// On a single server, make one with [`new`](Self::new) and spawn [`run`](Self::run). A cluster's node uses
/// [`Host::run_term`]. The loop is [`serve`](Self::serve): fire the timers that are due, [`apply`](Self::apply) each
/// queued job, and send the results to the committer. The actor does not wait for the disk, except before a command
/// that reads from it. If the engine panics, the actor rebuilds it from the store.
pub struct Actor {
    pub handle: Arc<SpaceHandle>,
    host: Arc<Host>,
    pub space: Space,
    pub jobs: mpsc::Receiver<Job>,
    committer: mpsc::Sender<Chunk>,
    until: CancellationToken,
    /// The replies of the commands whose changes have not gone to the committer yet.
    answers: Answers,
    /// The changes sent to the committer since the actor last yielded to other spaces.
    changes_this_turn: usize,
    /// The offset of the last clock reading. `None` until this engine has had its first reading.
    clock_offset_us: Option<i64>,
    clock_steps: watch::Receiver<()>,
}

impl Actor {
    /// Returns `None` once the server has stopped.
    pub fn new(host: &Arc<Host>, key: SpaceKey, space: Space) -> Option<Self> {
        let (handle, jobs) =
            SpaceHandle::new(host, key, Positions::new(space.snapshot(), space.positions(), space.contexts()));
        Some(Self::with(host, Arc::new(handle), space, jobs, host.committer()?, host.closing.clone()))
    }

    pub fn with(
        host: &Arc<Host>,
        handle: Arc<SpaceHandle>,
        space: Space,
        jobs: mpsc::Receiver<Job>,
        committer: mpsc::Sender<Chunk>,
        until: CancellationToken,
    ) -> Self {
        Self {
            handle,
            host: host.clone(),
            space,
            jobs,
            committer,
            until,
            answers: Vec::new(),
            changes_this_turn: 0,
            clock_offset_us: None,
            clock_steps: clock::steps(),
        }
    }

    pub async fn run(mut self) {
        if self.serve(Vec::new(), Ending::OnceDrained).await.is_ok()
            && self.commit_and_wait().await.is_ok()
            && self.space.is_deleted()
        {
            self.host.forget(&self.handle);
        }
    }

    /// Applies `jobs` and then the queue, until the queue is closed and empty or the term ends. Fails only if the
    /// committer no longer takes chunks.
    pub async fn serve(&mut self, mut jobs: Vec<Job>, ending: Ending) -> Result<(), Refusal> {
        loop {
            let now = self.read_clock().await?;
            self.fire_timers(now).await?;
            if now >= self.space.next_mark() && !self.space.is_deleted() {
                self.catch_timer_panic(|actor| actor.space.mark_time(now)).await?;
            }
            self.host.metrics.commands.inc_by(jobs.len() as u64);
            if let Some(replica) = &self.handle.replica {
                replica.count_commands(jobs.iter().map(|job| job.request.command.count()).sum());
            }
            for job in jobs.drain(..) {
                self.apply(job).await?;
            }
            self.send_to_committer().await?;
            self.end_turn().await;

            let is_over = self.until.is_cancelled();
            if is_over && ending == Ending::AtOnce {
                return Ok(());
            }
            if is_over || self.space.is_deleted() {
                self.jobs.close();
            }
            let due = self.space.next_deadline().unwrap_or(Time::MAX).min(self.space.next_mark());
            let until_due = Duration::from_micros(due.micros_since(clock::now()));
            tokio::select! {
                biased;
                count = self.jobs.recv_many(&mut jobs, CHUNK_COMMANDS) => if count == 0 { return Ok(()) },
                () = self.until.cancelled(), if !self.jobs.is_closed() => {}
                _ = self.clock_steps.changed() => {}
                () = tokio::time::sleep(until_due) => {}
            }
        }
    }

    /// Reads the time, and first tells the engine of any step of the clock since it last ran.
    async fn read_clock(&mut self) -> Result<Time, Refusal> {
        let clock::ClockReading { now, offset_us } = clock::read();
        match self.clock_offset_us.replace(offset_us) {
            Some(last_us) if last_us == offset_us => {}
            Some(last_us) => {
                let from = now.plus_micros(last_us - offset_us);
                self.fire_timers(from).await?;
                self.catch_timer_panic(|actor| actor.step_clock(from, now)).await?;
            }
            None => _ = self.catch_timer_panic(|actor| actor.resume(now)).await?,
        }
        Ok(now)
    }

    fn step_clock(&mut self, from: Time, to: Time) {
        self.space.step_clock(from, to);
        if let Some(left) = self.space.timeline().left_behind(to).filter(|_| to < from) {
            clock::note_step_back_from(left);
        }
    }

    fn resume(&mut self, now: Time) {
        let last = self.space.now();
        self.space.note_start(now);
        self.step_clock(last, now);
        let space = self.handle.id.as_str();
        if now < last.plus_seconds(-SHORTEST_STEP_BACK_S) {
            tracing::warn!(space, %last, %now, "the system clock jumped back since the space last ran");
            self.host.metrics.clock_jumps.inc();
        } else if now > last.plus_seconds(LONGEST_TRUSTED_GAP_S) {
            let until = self.space.timeline().held_until(now).map(tracing::field::display);
            tracing::warn!(
                space, %last, %now, until,
                "the server was down or the clock jumped; nothing is erased by expiry for now"
            );
            self.host.metrics.clock_jumps.inc();
        }
    }

    async fn end_turn(&mut self) {
        self.changes_this_turn = 0;
        tokio::task::yield_now().await;
    }

    async fn fire_timers(&mut self, now: Time) -> Result<(), Refusal> {
        while self.catch_timer_panic(|actor| actor.space.fire_next_timer(now)).await? == Some(true) {
            self.send_if_full().await?;
        }
        Ok(())
    }

    /// Runs work that may fire timers. If one panics, it reloads the space and returns `None`.
    async fn catch_timer_panic<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Result<Option<T>, Refusal> {
        if let Ok(done) = catch_unwind(AssertUnwindSafe(|| work(self))) {
            return Ok(Some(done));
        }
        self.host.note_panic("a timer");
        // Boxed, to keep the future of every command small.
        Box::pin(async {
            tokio::time::sleep(PAUSE_AFTER_TIMER_PANIC).await;
            self.reload(None).await.map(|()| None)
        })
        .await
    }

    async fn apply(&mut self, Job { request, metered, responder }: Job) -> Result<(), Refusal> {
        let (now, mut disk) = (self.read_clock().await?, FromDisk::default());
        if self.space.lookup_for(&request).is_some() {
            // This command needs rows from the disk. Commit all that is pending first, so that they cannot change
            // between the read and the command.
            self.fire_timers(now).await?;
            self.commit_and_wait().await?;
            match self.look_up(&request).await {
                Ok(read) => disk = read,
                Err(refusal) => {
                    self.answers.push((responder, Err(refusal)));
                    return Ok(());
                }
            }
        }
        let pending_before = self.space.pending_changes();
        let apply = || {
            let _span =
                tracing::debug_span!(parent: &responder.span, "command", command = request.command.name()).entered();
            // Fire due timers before the meter starts, so that no member pays for them.
            self.space.advance(now);
            let (pending_before, written_before) =
                (self.space.pending_changes(), self.space.bytes_written_by_members());
            let meter = &self.handle.meter;
            if let Some(member) = metered.filter(|_| !self.space.only_withdraws(&request)) {
                meter.admit(metered, WorkKind::Commands, || self.space.has_costly_filters(member))?;
            }
            let (stopwatch, is_rounded) =
                (meter.start(metered, responder.queued_at), request.command.searches_for_people());
            let text_bytes = match &request.command {
                Command::SavePublication { record, .. } => record.text.as_ref().map_or(0, String::len),
                _ => 0,
            };
            let answer = self.space.apply_knowing(request, &disk, now);
            tracing::debug!(refused = answer.as_ref().err().map(|refusal| refusal.code.name()), "applied");
            if let Some(stopwatch) = stopwatch {
                let output = CommandOutput {
                    changes: self.space.pending_changes() - pending_before,
                    stored_bytes: self.space.bytes_written_by_members() - written_before,
                    text_bytes,
                };
                meter.charge_command(
                    stopwatch,
                    Duration::from_nanos(self.space.steps_for_others()),
                    output,
                    is_rounded,
                );
            }
            answer
        };
        match catch_unwind(AssertUnwindSafe(apply)) {
            Ok(answer) => {
                self.answers.push((responder, answer));
                if self.space.pending_changes() >= pending_before + LARGE_COMMAND_CHANGES {
                    self.send_to_committer().await?;
                }
                self.send_if_full().await
            }
            Err(_) => self.reload(Some((responder, self.host.note_panic("a command")))).await,
        }
    }

    async fn look_up(&mut self, request: &Request) -> Result<FromDisk, Refusal> {
        let Some(lookup) = self.space.lookup_for(request) else { return Ok(FromDisk::default()) };
        let (host, space) = (self.host.clone(), self.handle.key);
        let read = tokio::task::spawn_blocking(move || {
            let mut found = FromDisk::default();
            match lookup {
                Lookup::Recipients(publications) => {
                    for key in publications {
                        let deliveries = host.store.deliveries(space, key, UserKey::ALL, |_| true);
                        found.deliveries.push((key, deliveries.map_err(unreadable)?));
                    }
                }
                Lookup::Comment(publication, key) => {
                    let rows = host.store.comments(space, publication, key..=key, 1).map_err(unreadable)?;
                    found.comment = rows.first().map(|row| (&**row).into());
                }
            }
            Ok(found)
        });
        read.await.unwrap_or_else(|_| Err(self.host.note_panic("a read")))
    }

    /// Discards the engine, with all changes that have not gone to the committer, and rebuilds it from the store.
    async fn reload(&mut self, culprit: Option<(Responder, Refusal)>) -> Result<(), Refusal> {
        for (_, answer) in &mut self.answers {
            *answer =
                Err(Refusal::new(Code::Unavailable, "the space was reloaded after a fault; the call changed nothing"));
        }
        self.answers.extend(culprit.map(|(responder, refusal)| (responder, Err(refusal))));
        self.wait_for_commits().await?;
        self.space = self.host.restore(self.handle.key).await.map_err(|cause| {
            self.host.fail(format!("a space could not be reloaded: {cause}"));
            self.host.unavailable()
        })?;
        self.clock_offset_us = None;
        // Senders recognise a record by its address in memory, so publish the new engine's catalog.
        self.send(Outcome { changes: Vec::new(), catalog: Some(self.space.snapshot()) }).await
    }

    async fn send_if_full(&mut self) -> Result<(), Refusal> {
        if self.changes_this_turn + self.space.pending_changes() >= CHUNK_CHANGES {
            self.send_to_committer().await?;
            self.end_turn().await;
        }
        Ok(())
    }

    /// Sends the pending changes and replies to the committer. Even a reply that changed nothing goes this way, since
    /// it may reflect changes that are not on disk yet.
    pub async fn send_to_committer(&mut self) -> Result<(), Refusal> {
        let outcome = self.space.take_outcome();
        self.changes_this_turn += outcome.changes.len();
        if outcome.changes.is_empty() && self.answers.is_empty() {
            return Ok(());
        }
        self.send(outcome).await
    }

    async fn send(&mut self, outcome: Outcome) -> Result<(), Refusal> {
        let mut chunk =
            Chunk::new(self.handle.clone(), outcome, std::mem::take(&mut self.answers)).map_err(|error| {
                self.host.fail(format!("a commit failed: {error}"));
                self.host.unavailable()
            })?;
        chunk.next_timer = Some(self.space.next_deadline().unwrap_or(Time::MAX));
        self.committer.send(chunk).await.map_err(|_| self.host.unavailable())
    }

    pub async fn commit_and_wait(&mut self) -> Result<(), Refusal> {
        self.send_to_committer().await?;
        self.wait_for_commits().await
    }

    async fn wait_for_commits(&mut self) -> Result<(), Refusal> {
        let (responder, committed) = Responder::new();
        self.answers.push((responder, Ok(Reply::Done)));
        self.send(Outcome { changes: Vec::new(), catalog: None }).await?;
        committed.await.map(drop).map_err(|_| self.host.unavailable())
    }
}
