//! Group commit: all the chunks that gathered during one sync share the next.

use std::{
    collections::BTreeMap,
    sync::{Arc, mpsc::SyncSender},
    time::Instant,
};

use tokio::sync::{mpsc, oneshot};
use waypost_engine::{Outcome, Reply};
use waypost_model::{Change, Refusal, SpaceKey};
use waypost_store::{Batch, StoreError};

use super::{Host, SpaceHandle, Subject, whereabouts::movement};

/// A batch stops growing here, which bounds the time that its first command waits.
const FULL_BATCH_CHANGES: usize = 1 << 16;

pub type Answerer = oneshot::Sender<Result<Reply, Refusal>>;

/// What some commands of one space did, and their answers.
pub struct Chunk {
    pub space: Arc<SpaceHandle>,
    pub outcome: Outcome,
    pub answers: Vec<(Answerer, Result<Reply, Refusal>)>,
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

/// One chunk for each space.
fn gather(first: Chunk, chunks: &mut mpsc::Receiver<Chunk>) -> Vec<Chunk> {
    let mut changes = first.outcome.changes.len();
    let mut by_space: BTreeMap<SpaceKey, Chunk> = BTreeMap::from([(first.space.key, first)]);
    for _ in 0..chunks.len() {
        let Some(next) = (changes < FULL_BATCH_CHANGES).then(|| chunks.try_recv().ok()).flatten() else { break };
        changes += next.outcome.changes.len();
        match by_space.get_mut(&next.space.key) {
            None => _ = by_space.insert(next.space.key, next),
            Some(chunk) => {
                chunk.outcome.changes.extend(next.outcome.changes);
                chunk.outcome.catalog = next.outcome.catalog.or(chunk.outcome.catalog.take());
                chunk.answers.extend(next.answers);
            }
        }
    }
    by_space.into_values().collect()
}

fn commit(host: &Host, chunks: Vec<Chunk>) -> Result<(), StoreError> {
    let (mut batches, mut news, mut answers) = (Vec::new(), Vec::new(), Vec::new());
    let mut to_publish = Vec::new();
    let mut notifications = 0;
    for Chunk { space, outcome: Outcome { changes, catalog }, answers: own } in chunks {
        answers.extend(own);
        if !changes.is_empty() {
            to_publish.push((space.clone(), catalog, changes.iter().filter_map(movement).collect()));
            notifications += changes.iter().filter(|change| matches!(change, Change::Notify(_))).count();
            let mut subjects: Vec<Subject> = changes.iter().filter_map(Subject::of).collect();
            subjects.dedup();
            batches.push(Batch { space: space.key, changes });
            news.push((space, subjects));
        }
    }
    if !batches.is_empty() {
        let started = Instant::now();
        // The catalog goes first, so whoever reads a notification finds all that it names.
        let publish = || to_publish.into_iter().for_each(|(space, catalog, moved)| space.publish(catalog, moved));
        let written = host.store.commit(batches, publish);
        // Before the answers are dropped, so that their 503 can name the cause.
        let written_bytes = written.inspect_err(|error| host.fail(format!("a commit failed: {error}")))?;
        host.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        host.metrics.committed_bytes.inc_by(written_bytes as u64);
        host.metrics.notifications.inc_by(notifications as u64);
    }
    for (space, subjects) in news {
        space.listeners.wake(&subjects);
    }
    for (answerer, answer) in answers {
        _ = answerer.send(answer);
    }
    Ok(())
}
