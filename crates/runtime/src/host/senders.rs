//! Starts or wakes a sender for each channel that has work. A channel with no work has no task.

use std::sync::Arc;

use foldhash::HashMap;
use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::sync::{Notify, Semaphore};
use tokio_util::sync::CancellationToken;
use waypost_model::{Change, ChannelKey, Row, RowKey};

use super::{Host, SpaceHandle};

/// Bounds the commands in which senders record their progress, so that an alert to a crowd does not fill the space's
/// queue.
const NOTES_IN_FLIGHT: usize = 256;

/// The senders of one space. Only the server that owns the space runs any.
pub struct Senders {
    running: Mutex<Running>,
    /// A sender takes a permit for each command that records its progress.
    pub notes: Semaphore,
}

#[derive(Default)]
struct Running {
    /// This server's term as the owner. Cancelled when the server stops, or no longer owns the space.
    term: Option<CancellationToken>,
    wakes: HashMap<ChannelKey, Arc<Notify>>,
}

impl Default for Senders {
    fn default() -> Self {
        Self { running: Mutex::default(), notes: Semaphore::new(NOTES_IN_FLIGHT) }
    }
}

impl Senders {
    pub fn has_term(&self) -> bool {
        self.running.lock().term.as_ref().is_some_and(|term| !term.is_cancelled())
    }

    /// Stops the senders. Each finishes its current send, and records how far it got.
    pub fn end_term(&self) {
        self.running.lock().term.iter().for_each(CancellationToken::cancel);
    }

    pub fn is_idle(&self) -> bool {
        self.running.lock().wakes.is_empty()
    }
}

/// The right to send for one channel. A channel has at most one lease at a time.
pub struct SenderLease {
    pub space: Arc<SpaceHandle>,
    pub channel: ChannelKey,
    /// Notified when the channel or its cursor has changed.
    pub wake: Arc<Notify>,
    pub until: CancellationToken,
}

/// The channel whose sender must wake after this change, if any.
pub(crate) fn channel_to_wake(change: &Change) -> Option<ChannelKey> {
    match change {
        Change::Put(Row::Cursor(cursor)) if cursor.has_work() => Some(cursor.channel),
        Change::Put(Row::Channel(channel)) => Some(channel.key),
        Change::Delete(RowKey::Channel(channel)) => Some(*channel),
        _ => None,
    }
}

impl Host {
    pub(crate) fn begin_term(&self, space: &Arc<SpaceHandle>, with_work: impl Iterator<Item = ChannelKey>) {
        *space.senders.running.lock() = Running { term: Some(self.stopping.child_token()), wakes: HashMap::default() };
        self.wake_senders(space, with_work);
    }

    pub(crate) fn wake_senders(&self, space: &Arc<SpaceHandle>, channels: impl IntoIterator<Item = ChannelKey>) {
        for channel in channels {
            let mut running = space.senders.running.lock();
            if let Some(wake) = running.wakes.get(&channel) {
                wake.notify_one();
            } else if let Some(until) = running.term.clone().filter(|term| !term.is_cancelled()) {
                let wake = running.wakes.entry(channel).or_default().clone();
                drop(running);
                _ = self.sender_leases.send(SenderLease { space: space.clone(), channel, wake, until });
            }
        }
    }
}

impl SenderLease {
    /// Whether `wake` was notified since the last check. This clears the notification.
    pub fn was_woken(&self) -> bool {
        self.wake.notified().now_or_never().is_some()
    }

    /// Gives up the lease. Returns false, and keeps it, if the sender was woken, since that may mean new work.
    pub fn try_to_retire(&self) -> bool {
        let mut running = self.space.senders.running.lock();
        let is_done = !self.was_woken();
        if is_done {
            self.leave(&mut running);
        }
        is_done
    }

    /// Unlists this lease, unless the channel has a newer one by now.
    fn leave(&self, running: &mut Running) {
        if running.wakes.get(&self.channel).is_some_and(|wake| Arc::ptr_eq(wake, &self.wake)) {
            running.wakes.remove(&self.channel);
        }
    }
}

impl Drop for SenderLease {
    fn drop(&mut self) {
        self.leave(&mut self.space.senders.running.lock());
    }
}
