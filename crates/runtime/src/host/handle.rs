//! A space as requests see it: a queue into its engine, and its last committed catalog and positions.

use std::{
    marker::PhantomData,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use parking_lot::{Mutex, RwLock};
use tokio::sync::{
    mpsc::{self, error::TrySendError},
    oneshot,
};
use waypost_engine::{Caller, Catalog, LastPosition, Reply, Request, TypedCommand, TypedReply, User};
use waypost_model::{Code, Id, PositionRow, Refusal, Role, SpaceKey, UserKey};

use super::{
    Answerer, Host, Replica,
    activity::Activity,
    actor::Job,
    extensions::Extensions,
    members::Members,
    meter::Meter,
    positions::{Movement, Whereabouts},
    record_locks::Turns,
    senders::Senders,
    syncs::Syncs,
    waiters::{Listeners, Subject},
};

/// Places in the queue that only a revocation may take, so that load never keeps someone visible.
const RESERVED_FOR_REVOCATIONS: usize = 1024;
/// Far more than one person adds to a command's work, so that its answer's time does not tell where they are.
const ANSWER_STEP: Duration = Duration::from_millis(4);
/// In the place of the count of breaks.
const RETIRED: u64 = u64::MAX;

pub struct SpaceHandle {
    /// In this server's store.
    pub key: SpaceKey,
    /// It names the attachments' folder. For a single server it is the key.
    pub number: u64,
    pub id: Id,
    pub listeners: Listeners,
    pub members: Members,
    pub meter: Meter,
    pub senders: Senders,
    pub extensions: Extensions,
    pub(crate) turns: Turns,
    pub activity: Activity,
    /// `None` unless other servers have copies of the space.
    pub replica: Option<Arc<dyn Replica>>,
    pub(super) syncs: Mutex<Syncs>,
    /// How often this node has lost touch with the cluster. Each time ends the sessions.
    breaks: AtomicU64,
    catalog: RwLock<Arc<Catalog>>,
    whereabouts: Mutex<Whereabouts>,
    queue: mpsc::Sender<Job>,
}

/// A command in the queue. It is applied even if this is dropped.
pub struct Pending<R> {
    /// Its answer leaves only at a multiple of [`ANSWER_STEP`] after it was queued.
    is_padded: bool,
    answer: oneshot::Receiver<Result<Reply, Refusal>>,
    queued_at: Instant,
    replica: Option<Arc<dyn Replica>>,
    reply_type: PhantomData<fn() -> R>,
}

impl SpaceHandle {
    pub fn new<'a>(
        host: &Host,
        key: SpaceKey,
        catalog: Catalog,
        positions: impl Iterator<Item = &'a PositionRow>,
    ) -> (Self, mpsc::Receiver<Job>) {
        let (queue, jobs) = mpsc::channel(host.config.limits.max_queued_commands + RESERVED_FOR_REVOCATIONS);
        let catalog = Arc::new(catalog);
        let mut whereabouts = Whereabouts { catalog: catalog.clone(), positions: Default::default() };
        for position in positions.filter_map(LastPosition::of) {
            whereabouts.positions.set(position.user, Some(Arc::new(position)));
        }
        let (id, catalog, whereabouts) = (catalog.space.id.clone(), RwLock::new(catalog), Mutex::new(whereabouts));
        (
            Self {
                key,
                number: key.0,
                replica: None,
                syncs: Mutex::default(),
                breaks: AtomicU64::new(0),
                id,
                listeners: Listeners::default(),
                members: Members::default(),
                meter: Meter::new(host.work_rates, host.load.clone()),
                senders: Senders::default(),
                extensions: Extensions::default(),
                turns: Turns::default(),

                activity: Activity::default(),
                catalog,
                whereabouts,
                queue,
            },
            jobs,
        )
    }

    pub fn into_replica(self, number: u64, replica: Arc<dyn Replica>) -> Self {
        Self { number, replica: Some(replica), ..self }
    }

    /// Whether this copy may lack writes that another server has answered, until it is [synced](Self::sync).
    pub fn is_replica(&self) -> bool {
        self.replica.is_some()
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

    /// Nothing more will happen to this copy.
    pub fn is_over(&self) -> bool {
        self.is_deleted() || self.breaks() == RETIRED
    }

    pub fn breaks(&self) -> u64 {
        self.breaks.load(Ordering::Relaxed)
    }

    /// For a session that began after that many breaks.
    pub fn require_touch(&self, breaks: u64) -> Result<(), Refusal> {
        if breaks == self.breaks() && breaks != RETIRED {
            return Ok(());
        }
        Err(Refusal::new(Code::Unavailable, "this node's copy of the space has fallen behind; connect again"))
    }

    pub fn end_sessions(&self) {
        self.breaks.update(Ordering::SeqCst, Ordering::SeqCst, |breaks| breaks.saturating_add(1));
        self.listeners.wake_all();
    }

    /// Ends the sessions and senders of a copy that this server is dropping.
    pub fn retire(self: &Arc<Self>, host: &Host) {
        if !self.is_deleted() {
            self.breaks.store(RETIRED, Ordering::SeqCst);
        }
        self.senders.end_tenure();
        self.listeners.wake_all();
        (host.on_new_catalog)(self);
    }

    /// Queues a command of the server's own.
    pub fn submit<C: TypedCommand>(&self, host: &Host, command: C) -> Result<Pending<C::Reply>, Refusal> {
        let request = Request { caller: Caller::Administrator, command: command.into(), retry: None, basis: None };
        self.submit_request(host, request, None)
    }

    /// Commands are applied in the order of these calls. `R` is the reply type of the request's command.
    pub(crate) fn submit_request<R>(
        &self,
        host: &Host,
        request: Request,
        metered: Option<UserKey>,
    ) -> Result<Pending<R>, Refusal> {
        let (answerer, answer) = Answerer::new();
        let queued_at = answerer.queued_at;
        let is_member = |user: &User| user.record.role == Role::Member;
        let is_padded = request.command.searches_for_people()
            && self.catalog().viewer(request.caller).is_ok_and(|viewer| viewer.user().is_some_and(is_member));
        self.enqueue(host, Job { request, metered, answerer })?;
        Ok(Pending { answer, is_padded, queued_at, replica: self.replica.clone(), reply_type: PhantomData })
    }

    pub fn enqueue(&self, host: &Host, job: Job) -> Result<(), Refusal> {
        let full = || {
            host.metrics.shed_commands.inc();
            let limit = self.queue.max_capacity() - RESERVED_FOR_REVOCATIONS;
            Refusal::new(Code::Unavailable, format!("the space is busy: its queue of {limit} commands is full"))
        };
        if self.queue.capacity() <= RESERVED_FOR_REVOCATIONS && !job.request.command.may_revoke() {
            return Err(full());
        }
        match self.queue.try_send(job) {
            Ok(()) => Ok(()),
            Err(TrySendError::Full(_)) => Err(full()),
            Err(TrySendError::Closed(_)) => Err(host.unavailable()),
        }
    }
}

impl<R: TypedReply> Pending<R> {
    /// The reply comes once the command, and everything that it read, is on disk.
    pub async fn reply(self, host: &Host) -> Result<R, Refusal> {
        let reply = match &self.replica {
            None => self.answer.await,
            Some(replica) => tokio::select! {
                biased;
                reply = self.answer => reply,
                refusal = replica.time_out(self.queued_at) => Ok(Err(refusal)),
            },
        };
        let reply = reply.unwrap_or_else(|_| Err(host.unavailable()));
        host.metrics.command_seconds.observe(self.queued_at.elapsed().as_secs_f64());
        if self.is_padded {
            Box::pin(host.pacer.next_step(self.queued_at, ANSWER_STEP)).await;
        }
        R::from_reply(reply?)
    }
}
