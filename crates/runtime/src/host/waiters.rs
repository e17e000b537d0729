//! Wakes those who wait on an inbox. A wake carries nothing: each reads from its own cursor.

use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;
use tokio::sync::Notify;
use waypost_model::{Change, Key, Row, RowKey, UserKey};

use super::SpaceHandle;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// It has grown, was read further, or was erased.
    Inbox(UserKey),
    /// It was revoked.
    Token(Key),
    /// Someone moved, or a record changed that may decide who sees them.
    Whereabouts,
    /// A user was deleted or given a role, or the space may take other JWTs.
    SignIns,
    /// It was deleted.
    Space,
}

impl Subject {
    pub(super) fn of(change: &Change) -> Option<Self> {
        match change {
            Change::Notify(notice) => Some(Self::Inbox(notice.user)),
            Change::Put(Row::ReadMark(mark)) => Some(Self::Inbox(mark.user)),
            Change::Delete(RowKey::InboxHead(user)) => Some(Self::Inbox(*user)),
            Change::Delete(RowKey::Token(token)) => Some(Self::Token(*token)),
            Change::Put(Row::Space(_)) | Change::Delete(RowKey::User(_)) => Some(Self::SignIns),
            Change::Put(Row::User(user)) if !user.is_guest() && !user.may_sign_in() => Some(Self::SignIns),
            Change::Put(_) | Change::Delete(_) | Change::PositionUpdate(_) | Change::Receive(..) => None,
        }
    }
}

#[derive(Default)]
pub struct Listeners(Mutex<HashMap<Subject, Vec<Arc<Notify>>>>);

impl Listeners {
    pub fn is_empty(&self) -> bool {
        self.0.lock().is_empty()
    }

    pub(super) fn wake(&self, subjects: &[Subject]) {
        let listeners = self.0.lock();
        if !listeners.is_empty() {
            subjects.iter().filter_map(|subject| listeners.get(subject)).flatten().for_each(|bell| bell.notify_one());
        }
    }

    pub(super) fn wake_all(&self) {
        self.0.lock().values().flatten().for_each(|bell| bell.notify_one());
    }
}

/// A wake that comes while it is not waiting is kept, so none is lost between a read and the next wait.
pub struct Listener {
    space: Arc<SpaceHandle>,
    subject: Subject,
    bell: Arc<Notify>,
}

impl Listener {
    pub fn new(space: &Arc<SpaceHandle>, subject: Subject) -> Self {
        let bell = Arc::new(Notify::new());
        space.listeners.0.lock().entry(subject).or_default().push(bell.clone());
        Self { space: space.clone(), subject, bell }
    }

    pub async fn woken(&self) {
        self.bell.notified().await;
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let mut listeners = self.space.listeners.0.lock();
        if let Some(bells) = listeners.get_mut(&self.subject) {
            bells.retain(|bell| !Arc::ptr_eq(bell, &self.bell));
            if bells.is_empty() {
                listeners.remove(&self.subject);
            }
        }
    }
}
