//! A space as requests see it: a queue into its engine, and its last committed catalog and positions.

use std::{sync::Arc, time::Instant};

use parking_lot::{Mutex, RwLock};
use tokio::sync::{
    mpsc::{self, error::TrySendError},
    oneshot,
};
use waypost_engine::{Catalog, Reply, Request, Space, Whereabout};
use waypost_model::{Code, Id, Refusal, SpaceKey, UserKey};

use super::{
    Host,
    activity::Activity,
    actor::Job,
    committer::Answerer,
    library::Library,
    listeners::{Listeners, Subject},
    members::Members,
    meter::Meter,
    summons::Senders,
    whereabouts::{Movement, Whereabouts},
};
use crate::jwt::Jwks;

/// Places in the queue that only a revocation may take, so that load never keeps someone visible.
const RESERVED_FOR_REVOCATIONS: usize = 1024;

pub struct SpaceHandle {
    pub key: SpaceKey,
    pub id: Id,
    pub listeners: Listeners,
    pub members: Members,
    pub meter: Meter,
    pub senders: Senders,
    pub jwks: Jwks,
    pub library: Library,
    pub activity: Activity,
    catalog: RwLock<Arc<Catalog>>,
    whereabouts: Mutex<Whereabouts>,
    queue: mpsc::Sender<Job>,
}

/// A command in the queue. It is applied even if this is dropped.
pub struct Pending {
    answer: oneshot::Receiver<Result<Reply, Refusal>>,
    queued_at: Instant,
}

impl SpaceHandle {
    pub(super) fn new(key: SpaceKey, space: &Space, host: &Host) -> (Self, mpsc::Receiver<Job>) {
        let (queue, jobs) = mpsc::channel(host.max_queued_commands + RESERVED_FOR_REVOCATIONS);
        let catalog = Arc::new(space.snapshot());
        let mut whereabouts = Whereabouts { catalog: catalog.clone(), positions: Default::default() };
        for position in space.positions().filter_map(Whereabout::of) {
            whereabouts.positions.set(position.user, Some(Arc::new(position)));
        }
        let (id, catalog, whereabouts) = (catalog.space.id.clone(), RwLock::new(catalog), Mutex::new(whereabouts));
        (
            Self {
                key,
                id,
                listeners: Listeners::default(),
                members: Members::default(),
                meter: Meter::new(host.member_work_ms_per_s),
                senders: Senders::default(),
                jwks: Jwks::default(),
                library: Library::default(),
                activity: Activity::default(),
                catalog,
                whereabouts,
                queue,
            },
            jobs,
        )
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.catalog.read().clone()
    }

    pub fn whereabouts(&self) -> Whereabouts {
        self.whereabouts.lock().clone()
    }

    pub(super) fn publish(&self, catalog: Option<Catalog>, movements: Vec<Movement>) {
        // Freeing the old one can take a while, so it happens after the locks are let go.
        let old = catalog.map(|catalog| std::mem::replace(&mut *self.catalog.write(), Arc::new(catalog)));
        if old.is_none() && movements.is_empty() {
            return;
        }
        let mut whereabouts = self.whereabouts.lock();
        whereabouts.catalog = self.catalog();
        whereabouts.apply(movements);
        drop(whereabouts);
        if self.is_deleted() {
            self.listeners.wake_all();
        } else {
            self.listeners.wake(&[Subject::Whereabouts]);
        }
    }

    pub fn is_deleted(&self) -> bool {
        self.catalog.read().space.deleted
    }

    /// Commands are applied in the order of these calls.
    pub fn submit(&self, host: &Host, request: Request, metered: Option<UserKey>) -> Result<Pending, Refusal> {
        let full = || {
            host.metrics.shed_commands.inc();
            let limit = self.queue.max_capacity() - RESERVED_FOR_REVOCATIONS;
            Refusal::new(Code::Unavailable, format!("the space is busy: its queue of {limit} commands is full"))
        };
        if self.queue.capacity() <= RESERVED_FOR_REVOCATIONS && !request.command.may_revoke() {
            return Err(full());
        }
        let (answerer, answer) = Answerer::new();
        let queued_at = answerer.queued_at;
        match self.queue.try_send(Job { request, metered, answerer }) {
            Ok(()) => Ok(Pending { answer, queued_at }),
            Err(TrySendError::Full(_)) => Err(full()),
            Err(TrySendError::Closed(_)) => Err(host.unavailable()),
        }
    }
}

impl Pending {
    /// It comes once the command, and all that it saw, is on disk.
    pub async fn reply(self, host: &Host) -> Result<Reply, Refusal> {
        let reply = self.answer.await.unwrap_or_else(|_| Err(host.unavailable()));
        host.metrics.command_seconds.observe(self.queued_at.elapsed().as_secs_f64());
        reply
    }
}
