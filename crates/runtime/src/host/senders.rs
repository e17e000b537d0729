//! Starts or wakes a sender for each channel that has work. A channel with no work has no task.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use foldhash::HashMap;
use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::sync::{Notify, Semaphore, SemaphorePermit};
use tokio_util::sync::CancellationToken;
use waypost_model::{Change, ChannelKey, CursorRow, Row, RowKey};

use super::{Host, SpaceHandle};

/// Bounds the commands in which senders record their progress, so that an alert to a crowd does not fill the space's
/// queue.
const NOTES_IN_FLIGHT: usize = 256;

/// The senders of one space. Only the server that owns the space runs any.
pub struct Senders {
    running: Mutex<Running>,
    /// A sender takes a permit for each command that records its progress.
    notes: Semaphore,
    /// As `notes`, for senders with critical work, which must not wait behind the others.
    critical_notes: Semaphore,
}

#[derive(Default)]
struct Running {
    /// This server's term as the owner. Cancelled when the server stops, or no longer owns the space.
    term: Option<CancellationToken>,
    wakes: HashMap<ChannelKey, Arc<Wake>>,
}

#[derive(Default)]
struct Wake {
    any: Notify,
    critical: Notify,
    has_critical_work: AtomicBool,
}

impl Default for Senders {
    fn default() -> Self {
        Self {
            running: Mutex::default(),
            notes: Semaphore::new(NOTES_IN_FLIGHT),
            critical_notes: Semaphore::new(NOTES_IN_FLIGHT),
        }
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
    wake: Arc<Wake>,
    pub until: CancellationToken,
}

/// A channel whose sender must wake.
#[derive(Clone, Copy)]
pub(crate) struct Wakeup {
    channel: ChannelKey,
    is_critical: bool,
}

impl Wakeup {
    pub fn of_cursor(cursor: &CursorRow) -> Self {
        Self { channel: cursor.channel, is_critical: cursor.critical.is_some() }
    }

    pub fn after(change: &Change) -> Option<Self> {
        let ordinary = |channel| Some(Self { channel, is_critical: false });
        match change {
            Change::Put(Row::Cursor(cursor)) if cursor.has_work() => Some(Self::of_cursor(cursor)),
            Change::Put(Row::Channel(channel)) => ordinary(channel.key),
            Change::Delete(RowKey::Channel(channel)) => ordinary(*channel),
            _ => None,
        }
    }
}

/// The channels that one commit gave work to.
pub struct Wakeups {
    space: Arc<SpaceHandle>,
    channels: Vec<Wakeup>,
}

impl Wakeups {
    pub fn count(&self) -> usize {
        self.channels.len()
    }

    /// Each step wakes one channel's sender, or gives a lease if it has none. Critical work comes first.
    pub fn steps(&self) -> impl Iterator<Item = Option<SenderLease>> {
        let those = |is_critical| self.channels.iter().filter(move |each| each.is_critical == is_critical);
        those(true).chain(those(false)).map(|each| self.wake(*each))
    }

    fn wake(&self, Wakeup { channel, is_critical }: Wakeup) -> Option<SenderLease> {
        let mut running = self.space.senders.running.lock();
        if let Some(wake) = running.wakes.get(&channel) {
            if is_critical {
                wake.has_critical_work.store(true, Ordering::Release);
                wake.critical.notify_one();
            }
            wake.any.notify_one();
            return None;
        }
        let until = running.term.clone().filter(|term| !term.is_cancelled())?;
        let wake = Arc::new(Wake { has_critical_work: is_critical.into(), ..Wake::default() });
        running.wakes.insert(channel, wake.clone());
        Some(SenderLease { space: self.space.clone(), channel, wake, until })
    }
}

impl Host {
    pub(crate) fn begin_term(&self, space: &Arc<SpaceHandle>, with_work: Vec<Wakeup>) {
        *space.senders.running.lock() = Running { term: Some(self.stopping.child_token()), wakes: HashMap::default() };
        self.wake_senders(space, with_work);
    }

    pub(crate) fn wake_senders(&self, space: &Arc<SpaceHandle>, channels: Vec<Wakeup>) {
        if !channels.is_empty() && space.senders.has_term() {
            _ = self.wakeups.send(Wakeups { space: space.clone(), channels });
        }
    }
}

impl SenderLease {
    /// Completes when the channel or its cursor has changed.
    pub async fn woken(&self) {
        self.wake.any.notified().await;
    }

    /// Whether critical work has come since the sender last took its turn to read the cursor.
    pub fn has_critical_work(&self) -> bool {
        self.wake.has_critical_work.load(Ordering::Acquire)
    }

    /// Completes once [`has_critical_work`](Self::has_critical_work) is true.
    pub async fn critical_work(&self) {
        while !self.has_critical_work() {
            self.wake.critical.notified().await;
        }
    }

    /// Waits for the right to queue a command that records progress and reads the cursor.
    pub async fn turn_to_note(&self, is_critical: bool) -> Option<SemaphorePermit<'_>> {
        let Senders { notes, critical_notes, .. } = &self.space.senders;
        let turn = tokio::select! {
            biased;
            () = self.critical_work() => critical_notes.acquire().await,
            turn = if is_critical { critical_notes } else { notes }.acquire() => turn,
        };
        self.wake.has_critical_work.store(false, Ordering::Release);
        turn.ok()
    }
    /// Whether the sender was woken since the last check. This clears the notification.
    pub fn was_woken(&self) -> bool {
        self.woken().now_or_never().is_some()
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
