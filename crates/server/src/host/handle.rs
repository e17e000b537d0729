//! A space as requests see it: a queue into its engine, and its last committed catalog.

use std::{sync::Arc, time::Instant};

use parking_lot::RwLock;
use tokio::sync::{
    mpsc::{self, error::TrySendError},
    oneshot,
};
use waypost_engine::{Catalog, Reply, Request};
use waypost_model::{Code, Id, Refusal, SpaceKey};

use super::{Host, actor::Job, listeners::Listeners, members::Members};

/// Places in the queue that only a revocation may take, so that load never keeps someone visible.
const RESERVED_FOR_REVOCATIONS: usize = 1024;

pub struct SpaceHandle {
    pub key: SpaceKey,
    pub id: Id,
    pub listeners: Listeners,
    pub members: Members,
    catalog: RwLock<Arc<Catalog>>,
    queue: mpsc::Sender<Job>,
}

/// A command in the queue. It is applied even if this is dropped.
pub struct Pending {
    answer: oneshot::Receiver<Result<Reply, Refusal>>,
    queued_at: Instant,
}

impl SpaceHandle {
    pub(super) fn new(key: SpaceKey, catalog: Catalog, max_queued: usize) -> (Self, mpsc::Receiver<Job>) {
        let (queue, jobs) = mpsc::channel(max_queued + RESERVED_FOR_REVOCATIONS);
        let (id, catalog) = (catalog.space.id.clone(), RwLock::new(Arc::new(catalog)));
        (Self { key, id, listeners: Listeners::default(), members: Members::default(), catalog, queue }, jobs)
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.catalog.read().clone()
    }

    pub(super) fn publish(&self, catalog: Catalog) {
        let is_deleted = catalog.space.deleted;
        // Freeing the old one can take a while, so it happens after the lock is let go.
        let _old = std::mem::replace(&mut *self.catalog.write(), Arc::new(catalog));
        if is_deleted {
            self.listeners.wake_all();
        }
    }

    pub(super) fn is_deleted(&self) -> bool {
        self.catalog.read().space.deleted
    }

    /// Commands are applied in the order of these calls.
    pub fn submit(&self, host: &Host, request: Request) -> Result<Pending, Refusal> {
        let full = || {
            host.metrics.shed_commands.inc();
            let limit = self.queue.max_capacity() - RESERVED_FOR_REVOCATIONS;
            Refusal::new(Code::Unavailable, format!("the space is busy: its queue of {limit} commands is full"))
        };
        if self.queue.capacity() <= RESERVED_FOR_REVOCATIONS && !request.command.may_revoke() {
            return Err(full());
        }
        let (answerer, answer) = oneshot::channel();
        match self.queue.try_send(Job { request, answerer }) {
            Ok(()) => Ok(Pending { answer, queued_at: Instant::now() }),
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
