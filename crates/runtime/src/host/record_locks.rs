//! Runs one caller's patches of one record one at a time on this server, so that they do not force each other to retry.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use parking_lot::Mutex;
use tokio::sync::{Mutex as Queue, OwnedMutexGuard};
use waypost_engine::RecordId;
use waypost_model::UserKey;

/// The caller is part of the key, so no one waits behind someone else's slow call. `None` is the administrator.
type Key = (Option<UserKey>, RecordId);

#[derive(Default)]
pub struct RecordLocks(Mutex<HashMap<Key, Weak<Queue<()>>>>);

impl RecordLocks {
    pub async fn take(&self, caller: Option<UserKey>, record: RecordId) -> OwnedMutexGuard<()> {
        self.queue((caller, record)).lock_owned().await
    }

    fn queue(&self, key: Key) -> Arc<Queue<()>> {
        let mut queues = self.0.lock();
        queues.retain(|_, queue| queue.strong_count() > 0);
        let queue = queues.get(&key).and_then(Weak::upgrade).unwrap_or_default();
        queues.insert(key, Arc::downgrade(&queue));
        queue
    }
}
