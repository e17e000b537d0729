//! Calls a sender to each channel that has work. A channel with none has no task.

use std::sync::Arc;

use foldhash::HashMap;
use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::sync::{Notify, Semaphore};
use waypost_model::{Change, ChannelKey, Row, RowKey};

use super::{Host, SpaceHandle};

/// So that an alert to a crowd does not fill the space's queue with its senders' notes.
const NOTES_IN_FLIGHT: usize = 256;

/// A space's senders that are running, each with its bell.
pub struct Senders {
    running: Mutex<HashMap<ChannelKey, Arc<Notify>>>,
    pub notes: Semaphore,
}

impl Default for Senders {
    fn default() -> Self {
        Self { running: Mutex::default(), notes: Semaphore::new(NOTES_IN_FLIGHT) }
    }
}

/// The right to send for one channel. There is one at a time.
pub struct Summons {
    pub space: Arc<SpaceHandle>,
    pub channel: ChannelKey,
    /// Its channel or its cursor has changed.
    pub bell: Arc<Notify>,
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
    pub(super) fn summon(&self, space: &Arc<SpaceHandle>, channels: impl IntoIterator<Item = ChannelKey>) {
        for channel in channels {
            let mut running = space.senders.running.lock();
            if let Some(bell) = running.get(&channel) {
                bell.notify_one();
            } else {
                let bell = running.entry(channel).or_default().clone();
                _ = self.summonses.send(Summons { space: space.clone(), channel, bell });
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
        !self.was_rung() && running.remove(&self.channel).is_some()
    }
}
