//! A space as requests see it: a queue into its engine, and its last committed catalog and positions.

use std::sync::{
    Arc,
    atomic::{AtomicI64, AtomicU64, Ordering},
};

use parking_lot::{Mutex, RwLock};
use tokio::sync::mpsc;
use waypost_engine::Catalog;
use waypost_model::{Code, Id, Refusal, SpaceKey, Time};

use super::{
    Host, Job, ReplicaHooks, extensions::Extensions, queue::RESERVED_FOR_REVOCATIONS, record_locks::RecordLocks,
    senders::Senders, syncs::Syncs,
};
use crate::{
    clock,
    limits::{Members, Meter},
    readers::FixIndex,
    readers::{Activity, PositionChange, Positions, Waiters, WakeEvent},
};

/// The `generation` of a copy that this server has dropped.
const RETIRED: u64 = u64::MAX;

/// One space on this server.
///
/// To change the space, [`submit`](Self::submit) a command and await its reply. To read it, take its
/// [`catalog`](Self::catalog) or its [`positions`](Self::positions): both are immutable snapshots of committed state,
/// and neither waits for the engine. To learn of changes, add a waiter to `waiters`. A handle checks no one's rights,
/// so calls from clients go through a [`Session`](crate::session::Session).
pub struct SpaceHandle {
    /// The space's key in this server's store.
    pub key: SpaceKey,
    /// The number in the names of the space's attachment files. On a single server it equals the key.
    pub number: u64,
    pub id: Id,
    pub waiters: Waiters,
    pub members: Members,
    pub meter: Meter,
    pub senders: Senders,
    pub extensions: Extensions,
    pub(crate) record_locks: RecordLocks,
    pub activity: Activity,
    /// `None` unless other servers have copies of the space.
    pub replica: Option<Arc<dyn ReplicaHooks>>,
    pub(super) syncs: Mutex<Syncs>,
    /// Raised to end all open sessions, as when this node loses contact with the cluster.
    generation: AtomicU64,
    /// The time until which the snapshots are exact. A timer that is due then may end a share or a visit.
    next_timer: AtomicI64,
    catalog: RwLock<Arc<Catalog>>,
    positions: Mutex<Positions>,
    pub(crate) fix_index: FixIndex,
    pub(super) queue: mpsc::Sender<Job>,
}

impl SpaceHandle {
    pub fn new(host: &Host, key: SpaceKey, positions: Positions) -> (Self, mpsc::Receiver<Job>) {
        let (queue, jobs) = mpsc::channel(host.config.limits.max_queued_commands + RESERVED_FOR_REVOCATIONS);
        let catalog = positions.catalog.clone();
        let (id, catalog, positions) = (catalog.space.id.clone(), RwLock::new(catalog), Mutex::new(positions));
        (
            Self {
                key,
                number: key.0,
                replica: None,
                syncs: Mutex::default(),
                generation: AtomicU64::new(0),
                next_timer: AtomicI64::new(Time::MIN.0),
                id,
                waiters: Waiters::default(),
                members: Members::default(),
                meter: Meter::new(host.work_rates, host.load.clone()),
                senders: Senders::default(),
                extensions: Extensions::default(),
                record_locks: RecordLocks::default(),
                activity: Activity::default(),
                fix_index: FixIndex::default(),
                catalog,
                positions,
                queue,
            },
            jobs,
        )
    }

    pub fn into_replica(self, number: u64, replica: Arc<dyn ReplicaHooks>) -> Self {
        Self { number, replica: Some(replica), ..self }
    }

    /// Whether this copy may lack writes that another server has answered, until it is [synced](Self::sync).
    pub fn is_replica(&self) -> bool {
        self.replica.is_some()
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.catalog.read().clone()
    }

    pub fn positions(&self) -> Positions {
        self.positions.lock().clone()
    }

    pub(crate) fn publish(&self, catalog: Option<Catalog>, position_changes: Vec<PositionChange>) {
        // Freeing the old catalog can take a while, so it is dropped after the locks are released.
        let old = catalog.map(|catalog| std::mem::replace(&mut *self.catalog.write(), Arc::new(catalog)));
        if old.is_none() && position_changes.is_empty() {
            return;
        }
        let mut positions = self.positions.lock();
        positions.catalog = self.catalog();
        positions.apply(position_changes);
        drop(positions);
        if self.is_deleted() {
            self.waiters.wake_all();
        } else {
            self.waiters.wake(&[WakeEvent::Positions]);
        }
    }

    pub(super) fn set_next_timer(&self, due: Time) {
        self.next_timer.store(due.0, Ordering::Release);
    }

    /// Whether a timer may be due whose changes the snapshots do not have yet.
    pub(crate) fn may_lack_timers(&self) -> bool {
        clock::now().0 >= self.next_timer.load(Ordering::Acquire)
    }

    pub fn is_deleted(&self) -> bool {
        self.catalog.read().space.deleted
    }

    /// Whether this copy will never change again: the space was deleted, or the copy was retired.
    pub fn is_over(&self) -> bool {
        self.is_deleted() || self.generation() == RETIRED
    }

    pub fn generation(&self) -> u64 {
        self.generation.load(Ordering::Relaxed)
    }

    /// Refuses a session that was opened in an earlier generation, or on a retired copy.
    pub fn require_generation(&self, generation: u64) -> Result<(), Refusal> {
        if generation == self.generation() && generation != RETIRED {
            return Ok(());
        }
        Err(Refusal::new(Code::Unavailable, "this node's copy of the space has fallen behind; connect again"))
    }

    pub fn end_sessions(&self) {
        self.generation.update(Ordering::SeqCst, Ordering::SeqCst, |generation| generation.saturating_add(1));
        self.waiters.wake_all();
    }

    /// Ends the sessions and senders of a copy that this server is dropping.
    pub fn retire(self: &Arc<Self>, host: &Host) {
        if !self.is_deleted() {
            self.generation.store(RETIRED, Ordering::SeqCst);
        }
        self.senders.end_term();
        self.waiters.wake_all();
        (host.on_new_catalog)(self);
    }
}
