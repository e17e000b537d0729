//! Group commit: any number of spaces' changes, one sync.

use super::Store;
use crate::{Batch, StoreError, log::Segment, records::fan_out::FanOut};

/// With this many checkpoints' worth waiting, commits stop for one. It bounds memory and the time to recover.
const MAX_BACKLOG: usize = 3;

pub struct Committer {
    pub segment: Segment,
    pub last_commit: u64,
    /// The last commit that a checkpoint covers, or will cover when it ends.
    pub checkpointed: u64,
    /// The size of the commits after `checkpointed`.
    pub backlog_bytes: usize,
    /// The size of the largest of them. One large command, such as an alert to a crowd, must not stop the next.
    pub largest_bytes: usize,
    /// A commit may be half written, so no other may follow it.
    pub has_failed: bool,
}

impl Store {
    /// Stores all the batches, in order, or none. `on_durable` runs after the sync, and before any reader can see
    /// them. Returns the size of the batches.
    ///
    /// After an error the batches may or may not be on disk, and the store must be closed.
    pub fn commit(&self, mut batches: Vec<Batch>, on_durable: impl FnOnce()) -> Result<usize, StoreError> {
        let is_behind = |committer: &Committer| {
            committer.backlog_bytes - committer.largest_bytes
                >= self.options.checkpoint_bytes.saturating_mul(MAX_BACKLOG)
        };
        if is_behind(&self.committer.lock()) {
            self.checkpoint()?;
        }
        let mut committer = self.committer.lock();
        let mut changes = Vec::from_iter(batches.iter_mut().map(|batch| std::mem::take(&mut batch.changes)));
        let mut fan_outs = Vec::new();
        if !batches.is_empty() {
            if std::mem::replace(&mut committer.has_failed, true) {
                return Err(StoreError::Poisoned);
            }
            let commit = committer.last_commit + 1;
            std::thread::scope(|scope| {
                if changes.iter().any(|changes| FanOut::suits(changes)) {
                    scope.spawn(|| fan_outs.extend(changes.iter_mut().map(FanOut::take_from)));
                }
                committer.segment.append(commit, batches.iter().map(|batch| (batch.space, batch.bytes())))
            })?;
            self.head.set_last_commit(commit)?;
            (committer.last_commit, committer.has_failed) = (commit, false);
        }
        on_durable();
        let mut written_bytes = 0;
        committer.largest_bytes = committer.largest_bytes.max(batches.iter().map(|batch| batch.unpacked_bytes).sum());
        let mut fan_outs = fan_outs.into_iter();
        for (batch, changes) in batches.into_iter().zip(changes) {
            committer.backlog_bytes += batch.unpacked_bytes;
            written_bytes += batch.bytes().len();
            let memtables = self.memtables_for_writing(batch.space);
            let mut memtables = memtables.write();
            fan_outs.next().into_iter().for_each(|fan_out| fan_out.add_to(&mut memtables));
            changes.into_iter().for_each(|change| memtables.apply(change));
        }
        Ok(written_bytes)
    }

    pub fn wants_checkpoint(&self) -> bool {
        self.committer.lock().backlog_bytes >= self.options.checkpoint_bytes
    }
}
