//! Group commit: all the chunks that gathered during one sync share the next.

use std::{sync::mpsc::SyncSender, time::Instant};

use tokio::sync::mpsc;
use waypost_store::{Batch, StoreError};

use crate::{
    clock,
    host::{Chunk, Host},
};

/// A batch stops growing here, which bounds the time that its first command waits.
const FULL_BATCH_CHANGES: usize = 1 << 16;

/// Commits chunks until their queue closes. After an error it drops the replies that it holds, and their callers get a
/// 503.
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
    let (mut changes, mut chunks) = (first.change_count, vec![first]);
    for _ in 0..waiting.len() {
        let Some(next) = (changes < FULL_BATCH_CHANGES).then(|| waiting.try_recv().ok()).flatten() else { break };
        changes += chunks.push_mut(next).change_count;
    }
    chunks
}

fn commit(host: &Host, mut chunks: Vec<Chunk>) -> Result<(), StoreError> {
    let batches: Vec<Batch> = chunks.iter_mut().flat_map(|chunk| std::mem::take(&mut chunk.batches)).collect();
    if batches.is_empty() {
        chunks.iter_mut().for_each(Chunk::publish);
    } else {
        let _span = tracing::debug_span!("commit", batches = batches.len()).entered();
        let started = Instant::now();
        // The catalog is published before the notifications, so whoever reads a notification finds every record that it
        // names.
        let written = host.store.commit(batches, || chunks.iter_mut().for_each(Chunk::publish));
        // Record the failure before the replies are dropped, so that their 503 can name the cause.
        let written_bytes = written.inspect_err(|error| host.fail(format!("a commit failed: {error}")))?;
        host.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        host.metrics.committed_bytes.inc_by(written_bytes as u64);
        tracing::debug!(bytes = written_bytes, duration_us = started.elapsed().as_micros() as u64, "synced");
        count(host, &chunks);
    }
    for Chunk { space, events, channels, changes_catalog, deleted_attachments, answers, .. } in chunks {
        for (responder, answer) in answers {
            responder.send(answer);
        }
        host.wake_senders(&space, channels);
        space.waiters.wake(&events);
        if changes_catalog {
            (host.on_new_catalog)(&space);
        }
        if !deleted_attachments.is_empty() || (changes_catalog && space.is_deleted()) {
            host.files_released.notify_one();
        }
    }
    Ok(())
}

fn count(host: &Host, chunks: &[Chunk]) {
    let (now, synced_at) = (clock::now(), Instant::now());
    for chunk in chunks.iter().filter(|chunk| chunk.change_count > 0) {
        host.metrics.notifications.inc_by(chunk.notifications as u64);
        let latencies = chunk.answers.iter().map(|(responder, _)| synced_at.duration_since(responder.queued_at));
        chunk.space.activity.record(now, chunk.moves, chunk.notifications, latencies);
    }
}
