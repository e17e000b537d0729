//! Wakes the tasks that wait for a commit, such as the readers of an inbox. A wake-up carries no data: each task reads
//! from its own cursor.

use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;
use tokio::sync::Notify;
use waypost_model::{Change, Key, Row, RowKey, UserKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WakeEvent {
    /// This user's inbox has grown, was marked as read, or was erased.
    Inbox(UserKey),
    /// This token was revoked.
    Token(Key),
    /// A user moved, or a record changed that may decide who sees a user.
    Positions,
    /// A user was deleted or given a role, or the space's JWT settings may have changed.
    SignIns,
    /// The space was deleted.
    Space,
}

impl WakeEvent {
    pub(crate) fn of(change: &Change) -> Option<Self> {
        match change {
            Change::Notify(notice) => Some(Self::Inbox(notice.user)),
            Change::Put(Row::ReadMark(mark)) => Some(Self::Inbox(mark.user)),
            Change::Delete(RowKey::InboxHead(user)) => Some(Self::Inbox(*user)),
            Change::Delete(RowKey::Token(token)) => Some(Self::Token(*token)),
            Change::Put(Row::Space(_)) | Change::Delete(RowKey::User(_)) => Some(Self::SignIns),
            Change::Put(Row::User(user)) if !user.is_guest() && !user.may_sign_in() => Some(Self::SignIns),
            Change::Put(_)
            | Change::Delete(_)
            | Change::PositionUpdate(_)
            | Change::Receive(..)
            | Change::Track(..)
            | Change::Visit(..) => None,
        }
    }
}

/// All who wait for an event in one space.
#[derive(Clone, Default)]
pub struct Waiters(Arc<Mutex<HashMap<WakeEvent, Vec<Arc<Notify>>>>>);

impl Waiters {
    /// Registers a waiter, until it is dropped.
    pub fn add(&self, event: WakeEvent) -> Waiter {
        let wake = Arc::new(Notify::new());
        self.0.lock().entry(event).or_default().push(wake.clone());
        Waiter { waiters: self.clone(), event, wake }
    }

    pub fn is_empty(&self) -> bool {
        self.0.lock().is_empty()
    }

    pub(crate) fn wake(&self, events: &[WakeEvent]) {
        let waiters = self.0.lock();
        if !waiters.is_empty() {
            events.iter().filter_map(|event| waiters.get(event)).flatten().for_each(|wake| wake.notify_one());
        }
    }

    pub(crate) fn wake_all(&self) {
        self.0.lock().values().flatten().for_each(|wake| wake.notify_one());
    }
}

/// Waits for one kind of event. A wake-up that comes between two waits is kept, so none is lost during a read.
pub struct Waiter {
    waiters: Waiters,
    event: WakeEvent,
    wake: Arc<Notify>,
}

impl Waiter {
    pub async fn woken(&self) {
        self.wake.notified().await;
    }
}

impl Drop for Waiter {
    fn drop(&mut self) {
        let mut waiters = self.waiters.0.lock();
        if let Some(wakes) = waiters.get_mut(&self.event) {
            wakes.retain(|wake| !Arc::ptr_eq(wake, &self.wake));
            if wakes.is_empty() {
                waiters.remove(&self.event);
            }
        }
    }
}
