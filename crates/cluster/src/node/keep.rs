//! This node's hold on one space: a task that loads a copy, and then follows or owns it.

use std::{
    panic::AssertUnwindSafe,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot, watch};
use tokio_util::sync::CancellationToken;
use waypost_engine::Catalog;
use waypost_model::{Code, Id, Refusal};
use waypost_runtime::host::SpaceHandle;

use super::{
    Cluster,
    replica::{End, Replica},
    unavailable,
};
use crate::nats::{ClusterError, Holding, Journal, NodeId, Position, SpaceNumber, Tenure};

const MAX_WAITING_ORDERS: usize = 4;
/// So that a node which can't load a space does not try without rest.
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(1);

pub struct Keep {
    pub id: Id,
    pub number: SpaceNumber,
    pub retired: CancellationToken,
    phase: watch::Sender<Phase>,
    orders: mpsc::Sender<Order>,
    pub facts: Mutex<Facts>,
}

#[derive(Clone)]
enum Phase {
    Loading,
    Ready(Arc<SpaceHandle>),
    Deleted,
    /// It stays so until the node is restarted, unless it was found in loading and a new snapshot comes.
    Broken(String),
    Failed(Refusal),
}

pub struct Facts {
    pub position: Position,
    /// There while this node owns the space.
    pub office: Option<Office>,
    /// The owner's, so a new owner starts from the last one's.
    pub commands_per_s: f64,
    pub used_at: Instant,
    /// Since when the directory has not had it.
    pub unlisted_at: Option<Instant>,
}

#[derive(Clone, Copy)]
pub struct Office {
    pub since: Instant,
    pub came_from: NodeId,
    pub sealed_after: u64,
}

/// Dropping `done` says that it was not carried out.
pub enum Order {
    /// With no handover, only if the space has no owner.
    Claim {
        handed: Option<Handed>,
        done: oneshot::Sender<()>,
    },
    HandOver {
        to: NodeId,
        done: oneshot::Sender<()>,
    },
}

/// The owner has stopped here, for this node to go on.
#[derive(Clone, Copy, minicbor::Encode, minicbor::Decode)]
pub struct Handed {
    #[n(0)]
    pub epoch: u64,
    #[n(1)]
    pub seq: u64,
}

impl Keep {
    pub fn handle(&self) -> Option<Arc<SpaceHandle>> {
        if let Phase::Ready(handle) = &*self.phase.borrow() { Some(handle.clone()) } else { None }
    }

    pub fn office(&self) -> Option<Office> {
        self.facts.lock().office
    }

    /// `None` if the space was deleted.
    pub async fn ready(&self) -> Result<Option<Arc<SpaceHandle>>, Refusal> {
        self.facts.lock().used_at = Instant::now();
        let mut phases = self.phase.subscribe();
        let phase = phases.wait_for(|phase| !matches!(phase, Phase::Loading)).await.map(|phase| phase.clone());
        match phase {
            Ok(Phase::Ready(handle)) => Ok(Some(handle)),
            Ok(Phase::Broken(cause)) => Err(stopped(&cause)),
            Ok(Phase::Failed(refusal)) => Err(refusal),
            Ok(Phase::Deleted | Phase::Loading) | Err(_) => Ok(None),
        }
    }

    /// Ends with whether it was carried out. It is given even if that is not waited for.
    pub fn order<F>(&self, order: F) -> impl Future<Output = bool> + use<F>
    where
        F: FnOnce(oneshot::Sender<()>) -> Order,
    {
        let (done, was_done) = oneshot::channel();
        _ = self.orders.try_send(order(done));
        async { was_done.await.is_ok() }
    }

    /// `None` while it has nothing to say.
    pub fn holding(&self) -> Option<Holding> {
        let broken = match &*self.phase.borrow() {
            Phase::Ready(_) => None,
            Phase::Broken(cause) => Some(cause.clone()),
            Phase::Loading | Phase::Deleted | Phase::Failed(_) => return None,
        };
        let Facts { position, office, commands_per_s, .. } = *self.facts.lock();
        let tenure = office.map(|Office { since, came_from, sealed_after }| Tenure {
            commands_per_s,
            held_s: since.elapsed().as_secs(),
            records: self.handle().map_or(0, |space| record_count(&space.catalog())),
            came_from,
            sealed_after,
        });
        Some(Holding { number: self.number, seq: position.seq, epoch: position.epoch, tenure, broken })
    }
}

fn record_count(catalog: &Catalog) -> u64 {
    (catalog.users.count() + catalog.places.count() + catalog.publications.count()) as u64
}

pub fn stopped(cause: &str) -> Refusal {
    Refusal::new(Code::Unavailable, format!("the space is stopped: {cause}"))
}

impl Cluster {
    /// It begins to load if it is new.
    pub(super) fn keep(&self, id: &Id, number: SpaceNumber) -> Arc<Keep> {
        let mut keeps = self.keeps.lock();
        if let Some(keep) = keeps.get(&number).filter(|keep| !keep.retired.is_cancelled()) {
            return keep.clone();
        }
        let (orders, given) = mpsc::channel(MAX_WAITING_ORDERS);
        let facts = Facts {
            position: Position::default(),
            office: None,
            commands_per_s: 0.0,
            used_at: Instant::now(),
            unlisted_at: None,
        };
        let (retired, phase) = (self.leaving.child_token(), watch::Sender::new(Phase::Loading));
        let keep = Arc::new(Keep { id: id.clone(), number, retired, phase, orders, facts: Mutex::new(facts) });
        keeps.insert(number, keep.clone());
        self.tasks.spawn(run(self.clone(), keep.clone(), given));
        keep
    }
}

async fn run(cluster: Cluster, keep: Arc<Keep>, orders: mpsc::Receiver<Order>) {
    let work = AssertUnwindSafe(hold(&cluster, &keep, orders)).catch_unwind();
    if let Some(Err(_)) = keep.retired.run_until_cancelled(work).await {
        cluster.host.note_panic("keeping a space");
    }
    keep.retired.cancel();
    let is_unfinished = matches!(*keep.phase.borrow(), Phase::Loading | Phase::Ready(_));
    if is_unfinished {
        let refusal = Refusal::new(Code::Unavailable, "this node has just dropped its copy of the space");
        enter(&cluster, &keep, Phase::Failed(refusal));
    }
    cluster.keeps.lock().retain(|_, listed| !Arc::ptr_eq(listed, &keep));
    cluster.attachments.blobs.forget(&format!("{}/", keep.number));
}

async fn hold(cluster: &Cluster, keep: &Arc<Keep>, mut orders: mpsc::Receiver<Order>) {
    let end = loop {
        let end = match Replica::load(cluster, keep).await {
            Ok(replica) => {
                enter(cluster, keep, Phase::Ready(replica.handle.clone()));
                replica.serve(&mut orders).await
            }
            Err(End::Failed(ClusterError::Broken(cause))) => {
                stop(cluster, keep, cause);
                wait_for_newer_snapshot(&Journal::new(&cluster.nats, keep.number)).await;
                continue;
            }
            Err(end) => end,
        };
        match end {
            End::Failed(ClusterError::Trimmed) => enter(cluster, keep, Phase::Loading),
            end => break end,
        }
    };
    drop(orders);
    match end {
        End::Closed => {}
        End::Deleted => {
            enter(cluster, keep, Phase::Deleted);
            _ = cluster.unlist(&keep.id, keep.number).await;
        }
        End::Failed(ClusterError::Broken(cause)) => {
            stop(cluster, keep, cause);
            std::future::pending().await
        }
        End::Failed(error) => {
            tracing::warn!(space = keep.number, %error, "this node has no copy of a space");
            if !matches!(error, ClusterError::Unreachable(_)) {
                cluster.note_ailment();
            }
            enter(cluster, keep, Phase::Failed(unavailable(error)));
            tokio::time::sleep(PAUSE_AFTER_ERROR).await;
        }
    }
}

fn stop(cluster: &Cluster, keep: &Keep, cause: String) {
    tracing::error!(space = keep.number, cause, "a space is stopped");
    enter(cluster, keep, Phase::Broken(cause));
}

/// An owner whose copy is whole takes one, and that mends what this node could not load.
async fn wait_for_newer_snapshot(journal: &Journal) {
    let mut known = None;
    loop {
        if let Ok((_, snapshots)) = journal.end().await
            && *known.get_or_insert_with(|| snapshots.clone()) != snapshots
        {
            return;
        }
        tokio::time::sleep(PAUSE_AFTER_ERROR).await;
    }
}

fn enter(cluster: &Cluster, keep: &Keep, phase: Phase) {
    let host = &cluster.host;
    keep.facts.lock().office = None;
    if let Phase::Ready(handle) = &phase {
        host.admit(handle);
    }
    if let Phase::Ready(old) = keep.phase.send_replace(phase) {
        host.forget(&old);
        old.retire(host);
    }
    cluster.roster.report_wanted.notify_one();
}
