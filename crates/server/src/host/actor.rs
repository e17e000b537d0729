//! The one writer of a space.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Duration,
};

use tokio::sync::mpsc;
use waypost_engine::{Outcome, Reply, Request, Space};
use waypost_model::{Code, Refusal, SpaceKey, Time, UserKey};

use super::{
    Host, SpaceHandle, Work,
    committer::{Answerer, Answers, Chunk},
};
use crate::{app::unreadable, clock};

/// After this many commands or changes the outcome is handed on, and other spaces get a turn.
const CHUNK_COMMANDS: usize = 256;
const CHUNK_CHANGES: usize = 8192;
/// Such a command is handed on at once, so that the disk syncs it while the engine applies the next.
const LARGE_COMMAND_CHANGES: usize = 100;
/// Sleep follows a monotonic clock and deadlines the system's, which can jump.
const LONGEST_SLEEP: Duration = Duration::from_secs(10);
/// A timer that panicked is still due after the reload.
const PAUSE_AFTER_TIMER_PANIC: Duration = Duration::from_secs(1);

pub struct Job {
    pub request: Request,
    /// The member whose share of the processor it comes out of.
    pub metered: Option<UserKey>,
    pub answerer: Answerer,
}

pub struct Actor {
    pub handle: Arc<SpaceHandle>,
    host: Arc<Host>,
    pub space: Space,
    jobs: mpsc::Receiver<Job>,
    committer: mpsc::Sender<Chunk>,
    /// Of the commands whose outcome is still in the engine.
    answers: Answers,
    /// Handed on since other spaces last got a turn.
    changes_this_turn: usize,
}

impl Actor {
    /// `None` once the server has stopped.
    pub fn new(host: &Arc<Host>, key: SpaceKey, space: Space) -> Option<Self> {
        let (handle, jobs) = SpaceHandle::new(key, &space, host);
        let committer = host.committer.upgrade()?;
        Some(Self {
            handle: Arc::new(handle),
            host: host.clone(),
            space,
            jobs,
            committer,
            answers: Vec::new(),
            changes_this_turn: 0,
        })
    }

    pub async fn run(mut self) {
        if self.serve().await.is_ok() && self.commit_and_wait().await.is_ok() && self.space.is_deleted() {
            self.host.forget(&self.handle);
        }
    }

    /// Ends when the queue is closed and empty. It fails only if the store has.
    async fn serve(&mut self) -> Result<(), Refusal> {
        let mut jobs = Vec::new();
        loop {
            if self.space.is_deleted() || self.host.closing.is_cancelled() {
                self.jobs.close();
            }
            let until_due = self.space.next_deadline().map(|due| Duration::from_micros(due.micros_since(clock::now())));
            tokio::select! {
                biased;
                count = self.jobs.recv_many(&mut jobs, CHUNK_COMMANDS) => if count == 0 { return Ok(()) },
                () = self.host.closing.cancelled(), if !self.jobs.is_closed() => {}
                () = sleep(until_due) => {}
            }
            self.fire_timers(clock::now()).await?;
            self.host.metrics.commands.inc_by(jobs.len() as u64);
            for job in jobs.drain(..) {
                self.apply(job).await?;
            }
            self.hand_on().await?;
            self.end_turn().await;
        }
    }

    async fn end_turn(&mut self) {
        self.changes_this_turn = 0;
        tokio::task::yield_now().await;
    }

    async fn fire_timers(&mut self, now: Time) -> Result<(), Refusal> {
        loop {
            match catch_unwind(AssertUnwindSafe(|| self.space.fire_next_timer(now))) {
                Ok(true) => self.hand_on_if_full().await?,
                Ok(false) => return Ok(()),
                Err(_) => {
                    self.host.note_panic("a timer");
                    tokio::time::sleep(PAUSE_AFTER_TIMER_PANIC).await;
                    return self.reload().await;
                }
            }
        }
    }

    async fn apply(&mut self, Job { request, metered, answerer }: Job) -> Result<(), Refusal> {
        let (now, mut recipients) = (clock::now(), Vec::new());
        if self.space.needs_recipients(&request).is_some() {
            // No timer may deliver it between the read and the command.
            self.fire_timers(now).await?;
            self.commit_and_wait().await?;
            match self.read_recipients(&request).await {
                Ok(read) => recipients = read,
                Err(refusal) => {
                    answerer.send(Err(refusal));
                    return Ok(());
                }
            }
        }
        let pending_before = self.space.pending_changes();
        let apply = || {
            // No member pays for the timers that happen to be due.
            self.space.advance(now);
            let (meter, is_always_taken) = (&self.handle.meter, request.command.only_withdraws());
            let work = || self.space.apply_knowing(request, &recipients, now);
            if is_always_taken {
                meter.count(metered, Work::Commands, work)
            } else {
                meter.run(metered, Work::Commands, work)
            }
        };
        match catch_unwind(AssertUnwindSafe(apply)) {
            Ok(answer) => {
                self.answers.push((answerer, answer));
                if self.space.pending_changes() >= pending_before + LARGE_COMMAND_CHANGES {
                    self.hand_on().await?;
                }
                self.hand_on_if_full().await
            }
            Err(_) => {
                answerer.send(Err(self.host.note_panic("a command")));
                self.reload().await
            }
        }
    }

    async fn read_recipients(&mut self, request: &Request) -> Result<Vec<UserKey>, Refusal> {
        let Some(publication) = self.space.needs_recipients(request) else { return Ok(Vec::new()) };
        let (host, space) = (self.host.clone(), self.handle.key);
        let read = tokio::task::spawn_blocking(move || host.store.recipients(space, publication).map_err(unreadable));
        read.await.unwrap_or_else(|_| Err(self.host.note_panic("a read")))
    }

    /// Throws away the engine, with all that it has not handed on, and builds it again from the store.
    async fn reload(&mut self) -> Result<(), Refusal> {
        for (answerer, _) in self.answers.drain(..) {
            let detail = "the space was reloaded after a fault; the call changed nothing";
            answerer.send(Err(Refusal::new(Code::Unavailable, detail)));
        }
        self.wait_for_commits().await?;
        let (host, key) = (self.host.clone(), self.handle.key);
        let load = move || -> Result<Space, String> {
            let rows = host.store.load(key).map_err(|error| error.to_string())?;
            Space::restore(rows, host.quotas).map_err(|error| error.to_string())
        };
        let loaded = tokio::task::spawn_blocking(load).await.unwrap_or_else(|error| Err(error.to_string()));
        self.space = loaded.map_err(|cause| {
            self.host.fail(format!("a space could not be reloaded: {cause}"));
            self.host.unavailable()
        })?;
        Ok(())
    }

    async fn hand_on_if_full(&mut self) -> Result<(), Refusal> {
        if self.changes_this_turn + self.space.pending_changes() >= CHUNK_CHANGES {
            self.hand_on().await?;
            self.end_turn().await;
        }
        Ok(())
    }

    /// An answer that changed nothing goes this way too, since it may have seen what is not yet on disk.
    async fn hand_on(&mut self) -> Result<(), Refusal> {
        let outcome = self.space.take_outcome();
        self.changes_this_turn += outcome.changes.len();
        if outcome.changes.is_empty() && self.answers.is_empty() {
            return Ok(());
        }
        self.send(outcome).await
    }

    async fn send(&mut self, outcome: Outcome) -> Result<(), Refusal> {
        let chunk = Chunk::new(self.handle.clone(), outcome, std::mem::take(&mut self.answers)).map_err(|error| {
            self.host.fail(format!("a commit failed: {error}"));
            self.host.unavailable()
        })?;
        self.committer.send(chunk).await.map_err(|_| self.host.unavailable())
    }

    pub async fn commit_and_wait(&mut self) -> Result<(), Refusal> {
        self.hand_on().await?;
        self.wait_for_commits().await
    }

    async fn wait_for_commits(&mut self) -> Result<(), Refusal> {
        let (answerer, committed) = Answerer::new();
        self.answers.push((answerer, Ok(Reply::Done)));
        self.send(Outcome { changes: Vec::new(), catalog: None }).await?;
        committed.await.map(drop).map_err(|_| self.host.unavailable())
    }
}

async fn sleep(duration: Option<Duration>) {
    match duration {
        Some(duration) => tokio::time::sleep(duration.min(LONGEST_SLEEP)).await,
        None => std::future::pending().await,
    }
}
