//! Group commit: all the chunks that gathered during one sync share the next.

use std::{
    sync::{Arc, mpsc::SyncSender},
    time::Instant,
};

use tokio::sync::{mpsc, oneshot};
use waypost_engine::{Catalog, Outcome, Reply};
use waypost_model::{Change, ChannelKey, Refusal, RowKey};
use waypost_store::{Batch, StoreError};

use super::{Host, SpaceHandle, Subject, summons, whereabouts::Movement};
use crate::clock;

/// A batch stops growing here, which bounds the time that its first command waits.
const FULL_BATCH_CHANGES: usize = 1 << 16;

pub type Answers = Vec<(Answerer, Result<Reply, Refusal>)>;

pub struct Answerer {
    sender: oneshot::Sender<Result<Reply, Refusal>>,
    pub queued_at: Instant,
}

impl Answerer {
    pub fn new() -> (Self, oneshot::Receiver<Result<Reply, Refusal>>) {
        let (sender, receiver) = oneshot::channel();
        (Self { sender, queued_at: Instant::now() }, receiver)
    }

    /// Its caller may have hung up.
    pub fn send(self, answer: Result<Reply, Refusal>) {
        _ = self.sender.send(answer);
    }
}

/// What some commands of one space did, and their answers.
pub struct Chunk {
    space: Arc<SpaceHandle>,
    /// `None` if they changed nothing.
    batch: Option<Batch>,
    catalog: Option<Catalog>,
    changes_catalog: bool,
    movements: Vec<Movement>,
    subjects: Vec<Subject>,
    channels: Vec<ChannelKey>,
    releases_files: bool,
    /// `None` if they changed nothing.
    counts: Option<Counts>,
    answers: Answers,
}

#[derive(Clone, Copy)]
struct Counts {
    moves: usize,
    notifications: usize,
}

impl Chunk {
    /// All that can be done before the sync is done here, on the engine's thread, while the last sync goes on.
    pub fn new(space: Arc<SpaceHandle>, outcome: Outcome, answers: Answers) -> Result<Self, StoreError> {
        let Outcome { changes, catalog } = outcome;
        let movements: Vec<Movement> = changes.iter().filter_map(Movement::of).collect();
        let notifications = changes.iter().filter(|change| matches!(change, Change::Notify(_))).count();
        let counts = (!changes.is_empty()).then_some(Counts { moves: movements.len(), notifications });
        let mut subjects: Vec<Subject> = changes.iter().filter_map(Subject::of).collect();
        subjects.dedup();
        let channels = changes.iter().filter_map(summons::concerned).collect();
        let releases_files = catalog.as_ref().is_some_and(|catalog| {
            catalog.space.deleted
                || changes.iter().any(|change| matches!(change, Change::Delete(RowKey::Attachment(_))))
        });
        let batch = (!changes.is_empty()).then(|| Batch::pack(space.key, changes)).transpose()?;
        Ok(Self {
            space,
            batch,
            changes_catalog: catalog.is_some(),
            catalog,
            movements,
            subjects,
            channels,
            releases_files,
            counts,
            answers,
        })
    }

    fn change_count(&self) -> usize {
        self.batch.as_ref().map_or(0, Batch::change_count)
    }
}

/// After an error it drops the answers that it holds, which their callers take for a 503.
pub fn run(host: &Host, mut chunks: mpsc::Receiver<Chunk>, want_checkpoint: &SyncSender<()>) -> Result<(), StoreError> {
    while let Some(first) = chunks.blocking_recv() {
        commit(host, gather(first, &mut chunks))?;
        if host.store.wants_checkpoint() {
            _ = want_checkpoint.try_send(());
        }
    }
    Ok(())
}

fn gather(first: Chunk, waiting: &mut mpsc::Receiver<Chunk>) -> Vec<Chunk> {
    let (mut changes, mut chunks) = (first.change_count(), vec![first]);
    for _ in 0..waiting.len() {
        let Some(next) = (changes < FULL_BATCH_CHANGES).then(|| waiting.try_recv().ok()).flatten() else { break };
        changes += chunks.push_mut(next).change_count();
    }
    chunks
}

fn commit(host: &Host, mut chunks: Vec<Chunk>) -> Result<(), StoreError> {
    let batches: Vec<Batch> = chunks.iter_mut().filter_map(|chunk| chunk.batch.take()).collect();
    if !batches.is_empty() {
        let started = Instant::now();
        // The catalog goes first, so whoever reads a notification finds all that it names.
        let written = host.store.commit(batches, || {
            for chunk in &mut chunks {
                chunk.space.publish(chunk.catalog.take(), std::mem::take(&mut chunk.movements));
            }
        });
        // Before the answers are dropped, so that their 503 can name the cause.
        let written_bytes = written.inspect_err(|error| host.fail(format!("a commit failed: {error}")))?;
        host.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        host.metrics.committed_bytes.inc_by(written_bytes as u64);
        count(host, &chunks);
    }
    for Chunk { space, subjects, channels, changes_catalog, releases_files, answers, .. } in chunks {
        for (answerer, answer) in answers {
            answerer.send(answer);
        }
        space.listeners.wake(&subjects);
        host.summon(&space, channels);
        if changes_catalog {
            host.note_new_catalog(&space);
        }
        if releases_files {
            host.files_released.notify_one();
        }
    }
    Ok(())
}

fn count(host: &Host, chunks: &[Chunk]) {
    let (now, synced_at) = (clock::now(), Instant::now());
    for chunk in chunks {
        let Some(Counts { moves, notifications }) = chunk.counts else { continue };
        host.metrics.notifications.inc_by(notifications as u64);
        let latencies = chunk.answers.iter().map(|(answerer, _)| synced_at.duration_since(answerer.queued_at));
        chunk.space.activity.record(now, moves, notifications, latencies);
    }
}
