//! What the committer and the engine's thread tell a replica.

use std::{
    any::Any,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use waypost_model::{AttachmentRow, Code, Refusal, SpaceKey};
use waypost_runtime::host::{Replica, SpaceHandle};

use crate::nats::{Nats, PATIENCE, Position};

/// Even while other calls are answered.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// The files of any more are found later, as strays.
const MAX_DELETED_ATTACHMENTS: usize = 100_000;

pub struct ReplicaStatus {
    /// Of the last commit, with when that was.
    position: Mutex<(Position, Instant)>,
    commands: AtomicU64,
    deleted_attachments: Mutex<Vec<Arc<AttachmentRow>>>,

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

impl ReplicaStatus {
    pub fn of(space: &SpaceHandle) -> &Self {
        let status = space.replica.as_deref().and_then(|replica| (replica as &dyn Any).downcast_ref());
        status.expect("every space on a node is a replica")
    }

    pub fn new(position: Position, berth: Arc<Berth>, nats: Nats) -> Self {
        let position = Mutex::new((position, Instant::now()));
        Self { position, commands: AtomicU64::new(0), deleted_attachments: Mutex::default(), nats, _berth: berth }
    }

    pub fn position(&self) -> Position {
        self.position.lock().0
    }

    /// Those that this node's engine has applied since the last call.
    pub fn take_commands(&self) -> u64 {
        self.commands.swap(0, Ordering::Relaxed)
    }

    pub fn note_commit(&self, position: Position, attachments: Vec<Arc<AttachmentRow>>) {
        *self.position.lock() = (position, Instant::now());
        let mut deleted = self.deleted_attachments.lock();
        let room = MAX_DELETED_ATTACHMENTS - deleted.len();
        deleted.extend(attachments.into_iter().take(room));
    }

    pub fn take_deleted_attachments(&self) -> Vec<Arc<AttachmentRow>> {
        std::mem::take(&mut self.deleted_attachments.lock())
    }

    /// Ends when a call has waited too long on a journal that does not move.
    async fn lose_patience(&self, queued_at: Instant) -> Refusal {
        let deadline = || (queued_at.max(self.position.lock().1) + PATIENCE).min(queued_at + LONGEST_WAIT);
        while Instant::now() < deadline() {
            tokio::time::sleep_until(deadline().into()).await;
        }
        let cause = self.nats.hindrance_or("the space has no owner, or NATS has no quorum or no room");
        Refusal::new(Code::Unavailable, format!("{cause}; the call may or may not have been stored"))
    }
}

impl Replica for ReplicaStatus {
    fn count_commands(&self, count: usize) {
        self.commands.fetch_add(count as u64, Ordering::Relaxed);
    }

    fn time_out(&self, queued_at: Instant) -> BoxFuture<'_, Refusal> {
        Box::pin(self.lose_patience(queued_at))
    }
}
