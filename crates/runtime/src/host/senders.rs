//! Calls a sender to each channel that has work. A channel with none has no task.

use std::sync::Arc;

use foldhash::HashMap;
use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::sync::{Notify, Semaphore};
use tokio_util::sync::CancellationToken;
use waypost_model::{Change, ChannelKey, Row, RowKey};

use super::{Host, SpaceHandle};

/// So that an alert to a crowd does not fill the space's queue with its senders' notes.
const NOTES_IN_FLIGHT: usize = 256;

/// A space's senders. Only its owner has any.
pub struct Senders {
    running: Mutex<Running>,
    pub notes: Semaphore,
}

#[derive(Default)]
struct Running {
    /// It ends when the server stops, or no longer owns the space.
    tenure: Option<CancellationToken>,
    bells: HashMap<ChannelKey, Arc<Notify>>,
}

impl Default for Senders {
    fn default() -> Self {
        Self { running: Mutex::default(), notes: Semaphore::new(NOTES_IN_FLIGHT) }
    }
}

impl Senders {
    pub fn has_tenure(&self) -> bool {
        self.running.lock().tenure.as_ref().is_some_and(|tenure| !tenure.is_cancelled())
    }

    /// Each ends the send that it is making, and tells how far it got.
    pub fn end_tenure(&self) {
        self.running.lock().tenure.iter().for_each(CancellationToken::cancel);
    }

    pub fn is_idle(&self) -> bool {
        self.running.lock().bells.is_empty()
    }
}

/// The right to send for one channel. There is one at a time.
pub struct Summons {
    pub space: Arc<SpaceHandle>,
    pub channel: ChannelKey,
    /// Its channel or its cursor has changed.
    pub bell: Arc<Notify>,
    pub until: CancellationToken,
}

/// The channel whose sender must look again after this change.
pub(super) fn concerned(change: &Change) -> Option<ChannelKey> {
    match change {
        Change::Put(Row::Cursor(cursor)) if cursor.has_work() => Some(cursor.channel),
        Change::Put(Row::Channel(channel)) => Some(channel.key),
        Change::Delete(RowKey::Channel(channel)) => Some(*channel),
        _ => None,
    }
}

impl Host {
    pub(super) fn begin_tenure(&self, space: &Arc<SpaceHandle>, with_work: impl Iterator<Item = ChannelKey>) {
        *space.senders.running.lock() =
            Running { tenure: Some(self.stopping.child_token()), bells: HashMap::default() };
        self.summon(space, with_work);
    }

    pub(super) fn summon(&self, space: &Arc<SpaceHandle>, channels: impl IntoIterator<Item = ChannelKey>) {
        for channel in channels {
            let mut running = space.senders.running.lock();
            if let Some(bell) = running.bells.get(&channel) {
                bell.notify_one();
            } else if let Some(until) = running.tenure.clone().filter(|tenure| !tenure.is_cancelled()) {
                let bell = running.bells.entry(channel).or_default().clone();
                drop(running);
                _ = self.summonses.send(Summons { space: space.clone(), channel, bell, until });
            }
        }
    }
}

impl Summons {
    /// Whether the bell has rung since the last look.
    pub fn was_rung(&self) -> bool {
        self.bell.notified().now_or_never().is_some()
    }

    /// It fails if the bell has rung, since that may mean new work.
    pub fn try_to_retire(&self) -> bool {
        let mut running = self.space.senders.running.lock();
        let is_done = !self.was_rung();
        if is_done {
            self.leave(&mut running);
        }
        is_done
    }

    /// The channel may have a later sender by now.
    fn leave(&self, running: &mut Running) {
        if running.bells.get(&self.channel).is_some_and(|bell| Arc::ptr_eq(bell, &self.bell)) {
            running.bells.remove(&self.channel);
        }
    }
}

impl Drop for Summons {
    fn drop(&mut self) {
        self.leave(&mut self.space.senders.running.lock());
    }
}
