//! What a space has only on a node of a cluster.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use waypost_cluster::{Nats, PATIENCE, Position};
use waypost_model::{AttachmentRow, Code, Refusal, SpaceKey};

use super::syncs::Syncs;

/// Even while other calls are answered.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// The files of any more are found later, as strays.
const MAX_DELETED_ATTACHMENTS: usize = 100_000;

pub struct Standing {
    /// Of the last commit, with when that was.
    position: Mutex<(Position, Instant)>,
    commands: AtomicU64,
    deleted_attachments: Mutex<Vec<Arc<AttachmentRow>>>,
    pub(super) syncs: Mutex<Syncs>,
    nats: Nats,
    _berth: Arc<Berth>,
}

/// A copy's key in this node's store. Once nothing can read or write under it, it is listed to be cleared.
pub struct Berth {
    pub key: SpaceKey,
    pub vacated: Arc<Mutex<Vec<SpaceKey>>>,
}

impl Drop for Berth {
    fn drop(&mut self) {
        self.vacated.lock().push(self.key);
    }
}

impl Standing {
    pub fn new(position: Position, berth: Arc<Berth>, nats: Nats) -> Self {
        let position = Mutex::new((position, Instant::now()));
        Self {
            position,
            commands: AtomicU64::new(0),
            deleted_attachments: Mutex::default(),
            syncs: Mutex::default(),
            nats,
            _berth: berth,
        }
    }

    pub fn position(&self) -> Position {
        self.position.lock().0
    }

    pub(super) fn advance(&self, position: Position) {
        *self.position.lock() = (position, Instant::now());
    }

    pub(super) fn count_commands(&self, count: usize) {
        self.commands.fetch_add(count as u64, Ordering::Relaxed);
    }

    /// Those that this node's engine has applied since the last call.
    pub fn take_commands(&self) -> u64 {
        self.commands.swap(0, Ordering::Relaxed)
    }

    pub(super) fn note_deleted(&self, attachments: impl Iterator<Item = Arc<AttachmentRow>>) {
        let mut deleted = self.deleted_attachments.lock();
        let room = MAX_DELETED_ATTACHMENTS - deleted.len();
        deleted.extend(attachments.take(room));
    }

    pub fn take_deleted_attachments(&self) -> Vec<Arc<AttachmentRow>> {
        std::mem::take(&mut self.deleted_attachments.lock())
    }

    /// Ends when a call has waited too long on a journal that does not move.
    pub(super) async fn lose_patience(&self, queued_at: Instant) -> Refusal {
        let deadline = || (queued_at.max(self.position.lock().1) + PATIENCE).min(queued_at + LONGEST_WAIT);
        while Instant::now() < deadline() {
            tokio::time::sleep_until(deadline().into()).await;
        }
        let cause = self.nats.hindrance_or("the space has no owner, or NATS has no quorum or no room");
        Refusal::new(Code::Unavailable, format!("{cause}; the call may or may not have been stored"))
    }
}
