//! A space as requests see it: a queue into its engine, and its last committed catalog and positions.

use std::{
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
use waypost_engine::{Catalog, LastPosition, Reply, Request, User};
use waypost_model::{Code, Id, PositionRow, Refusal, Role, SpaceKey, UserKey};

use super::{
    Answerer, Host, Standing,
    activity::Activity,
    actor::Job,
    library::Library,
    listeners::{Listeners, Subject},
    members::Members,
    meter::Meter,
    summons::Senders,
    turns::Turns,
    whereabouts::{Movement, Whereabouts},
};
use crate::jwt::Jwks;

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
    pub jwks: Jwks,
    pub turns: Turns,
    pub library: Library,
    pub activity: Activity,
    pub standing: Option<Arc<Standing>>,
    /// How often this node has lost touch with the cluster. Each time ends the sessions.
    breaks: AtomicU64,
    catalog: RwLock<Arc<Catalog>>,
    whereabouts: Mutex<Whereabouts>,
    queue: mpsc::Sender<Job>,
}

/// A command in the queue. It is applied even if this is dropped.
pub struct Pending {
    /// Its answer leaves only at a multiple of [`ANSWER_STEP`] after it was queued.
    is_padded: bool,
    answer: oneshot::Receiver<Result<Reply, Refusal>>,
    queued_at: Instant,
    standing: Option<Arc<Standing>>,
}

impl SpaceHandle {
    pub fn new<'a>(
        host: &Host,
        key: SpaceKey,
        catalog: Catalog,
        positions: impl Iterator<Item = &'a PositionRow>,
    ) -> (Self, mpsc::Receiver<Job>) {
        let (queue, jobs) = mpsc::channel(host.max_queued_commands + RESERVED_FOR_REVOCATIONS);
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
                standing: None,
                breaks: AtomicU64::new(0),
                id,
                listeners: Listeners::default(),
                members: Members::default(),
                meter: Meter::new(host.work_rates, host.load.clone()),
                senders: Senders::default(),
                jwks: Jwks::default(),
                turns: Turns::default(),
                library: Library::default(),
                activity: Activity::default(),
                catalog,
                whereabouts,
                queue,
            },
            jobs,
        )
    }

    pub fn in_cluster(self, number: u64, standing: Standing) -> Self {
        Self { number, standing: Some(Arc::new(standing)), ..self }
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

    pub fn retire(&self) {
        if !self.is_deleted() {
            self.breaks.store(RETIRED, Ordering::SeqCst);
        }
        self.senders.end_tenure();
        self.listeners.wake_all();
        self.library.bell.notify_one();
    }

    /// Commands are applied in the order of these calls.
    pub fn submit(&self, host: &Host, request: Request, metered: Option<UserKey>) -> Result<Pending, Refusal> {
        let (answerer, answer) = Answerer::new();
        let queued_at = answerer.queued_at;
        let is_member = |user: &User| user.record.role == Role::Member;
        let is_padded = request.command.searches_for_people()
            && self.catalog().viewer(request.caller).is_ok_and(|viewer| viewer.user().is_some_and(is_member));
        self.enqueue(host, Job { request, metered, answerer })?;
        Ok(Pending { answer, is_padded, queued_at, standing: self.standing.clone() })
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

impl Pending {
    /// It comes once the command, and all that it saw, is on disk.
    pub async fn reply(self, host: &Host) -> Result<Reply, Refusal> {
        let reply = match &self.standing {
            None => self.answer.await,
            // Boxed, so that a single server's calls have no room for a timer.
            Some(standing) => tokio::select! {
                biased;
                reply = self.answer => reply,
                refusal = Box::pin(standing.lose_patience(self.queued_at)) => Ok(Err(refusal)),
            },
        };
        let reply = reply.unwrap_or_else(|_| Err(host.unavailable()));
        host.metrics.command_seconds.observe(self.queued_at.elapsed().as_secs_f64());
        if self.is_padded {
            Box::pin(host.pacer.next_step(self.queued_at, ANSWER_STEP)).await;
        }
        reply
    }
}
