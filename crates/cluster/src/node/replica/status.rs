//! The state of a replica that the committer and the actor update from their own threads.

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
use waypost_runtime::host::{ReplicaHooks, SpaceHandle};

use crate::nats::{CALL_TIMEOUT, JournalPosition, Nats};

/// The longest that a call waits, even while the journal advances.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// The most deleted attachments to remember. The files of any others are found later, as orphans.
const MAX_DELETED_ATTACHMENTS: usize = 100_000;

pub struct ReplicaStatus {
    /// The journal position of the last local commit, and the time of that commit.
    position: Mutex<(JournalPosition, Instant)>,
    commands: AtomicU64,
    deleted_attachments: Mutex<Vec<Arc<AttachmentRow>>>,

    nats: Nats,
    _slot: Arc<StoreSlot>,
}

/// A copy's key in this node's store. When the last user drops it, the key is listed to have its rows removed.
pub struct StoreSlot {
    pub key: SpaceKey,
    pub freed_slots: Arc<Mutex<Vec<SpaceKey>>>,
}

impl Drop for StoreSlot {
    fn drop(&mut self) {
        self.freed_slots.lock().push(self.key);
    }
}

impl ReplicaStatus {
    pub fn of(space: &SpaceHandle) -> &Self {
        let status = space.replica.as_deref().and_then(|replica| (replica as &dyn Any).downcast_ref());
        status.expect("every space on a node is a replica")
    }

    pub fn new(position: JournalPosition, slot: Arc<StoreSlot>, nats: Nats) -> Self {
        let position = Mutex::new((position, Instant::now()));
        Self { position, commands: AtomicU64::new(0), deleted_attachments: Mutex::default(), nats, _slot: slot }
    }

    pub fn position(&self) -> JournalPosition {
        self.position.lock().0
    }

    /// The number of commands that this node's engine has applied since the last call.
    pub fn take_commands(&self) -> u64 {
        self.commands.swap(0, Ordering::Relaxed)
    }

    pub fn note_commit(&self, position: JournalPosition, attachments: Vec<Arc<AttachmentRow>>) {
        *self.position.lock() = (position, Instant::now());
        let mut deleted = self.deleted_attachments.lock();
        let room = MAX_DELETED_ATTACHMENTS - deleted.len();
        deleted.extend(attachments.into_iter().take(room));
    }

    pub fn take_deleted_attachments(&self) -> Vec<Arc<AttachmentRow>> {
        std::mem::take(&mut self.deleted_attachments.lock())
    }

    /// Resolves to a refusal once a call has waited too long for a journal that does not advance.
    async fn wait_for_timeout(&self, queued_at: Instant) -> Refusal {
        let deadline = || (queued_at.max(self.position.lock().1) + CALL_TIMEOUT).min(queued_at + LONGEST_WAIT);
        while Instant::now() < deadline() {
            tokio::time::sleep_until(deadline().into()).await;
        }
        let cause = self.nats.write_failure_or("the space has no owner, or NATS has no quorum or no room");
        Refusal::new(Code::Unavailable, format!("{cause}; the call may or may not have been stored"))
    }
}

impl ReplicaHooks for ReplicaStatus {
    fn count_commands(&self, count: usize) {
        self.commands.fetch_add(count as u64, Ordering::Relaxed);
    }

    fn time_out(&self, queued_at: Instant) -> BoxFuture<'_, Refusal> {
        Box::pin(self.wait_for_timeout(queued_at))
    }
}
