//! One node of a cluster. `docs/internals/cluster-design.md` has the reasons.
//!
//! - `deployment` is the trait that the rest of the server calls, and `spaces` finds, creates and lists spaces for it.
//! - A `replica_task` keeps this node's copy of one space. Its `replica` either follows the journal or owns it.
//! - `background` has the tasks that report to the other nodes, and that claim, drop and balance spaces.
//! - `requests` is what one node asks of another.

mod background;
mod deployment;
mod lifecycle;
pub(crate) mod replica;
mod replica_task;
mod requests;
mod spaces;

use std::{
    collections::BTreeMap,
    ops::Deref,
    sync::{Arc, atomic::AtomicU64},
    time::{Duration, Instant},
};

use parking_lot::{Mutex, RwLock};
use tokio::sync::Semaphore;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use waypost_model::{Code, Refusal, SpaceKey};
use waypost_runtime::{OpenError, attachments::Attachments, clock, host::Host, rotation::Rotation};

use self::replica_task::ReplicaTask;
use crate::{
    folder::NodeFolder,
    nats::{
        Clocks, ClusterError, ClusterSettings, ClusterView, Directory, Membership, Nats, NodeId, NodeState, Snapshots,
        SpaceNumber,
    },
    storage::ClusterStorage,
};

const LOADS_AT_ONCE: usize = 4;
const SNAPSHOTS_AT_ONCE: usize = 2;
/// For this long after a failure of its own, a node is given no space.
const UNHEALTHY_FOR: Duration = Duration::from_secs(30);

/// This server's membership of a cluster.
///
/// [`join`](Self::join) connects to NATS. The server then uses it as its [`Deployment`](waypost_runtime::Deployment):
/// `start` begins the background tasks, and a stop calls `hand_over_spaces` and then `leave`. Clones share one `Node`.
#[derive(Clone)]
pub struct Cluster(Arc<Node>);

impl Deref for Cluster {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

/// The state behind a [`Cluster`].
pub struct Node {
    pub settings: ClusterSettings,
    host: Arc<Host>,
    attachments: Arc<Attachments>,
    rotation: Arc<Rotation>,
    pub node_folder: NodeFolder,
    pub nats: Nats,
    pub directory: Directory,
    snapshots: Snapshots,
    pub membership: Arc<Membership>,
    pub clocks: Arc<Clocks>,
    state: Mutex<NodeState>,
    /// The nodes' reports, as of the supervisor's last round.
    view: RwLock<Arc<ClusterView>>,
    replica_tasks: Mutex<BTreeMap<SpaceNumber, Arc<ReplicaTask>>>,
    /// The number of key switches that this node has followed, for its report.
    key_switches: AtomicU64,
    failed_at: Mutex<Option<Instant>>,
    /// Why one of this node's spaces cannot be moved to the current key.
    rotation_error: Mutex<Option<String>>,
    /// Why the directory cannot be read, if the cause is not temporary.
    directory_error: Mutex<Option<String>>,
    /// The next key in the local store for a copy of a space.
    last_key: AtomicU64,
    /// The keys of dropped copies, whose rows are still to be removed from the local store.
    freed_slots: Arc<Mutex<Vec<SpaceKey>>>,
    loads: Semaphore,
    exports: Semaphore,
    /// The cluster's own tasks. They outlive the requests, which need them in order to finish.
    tasks: TaskTracker,
    leaving: CancellationToken,
}

impl Cluster {
    /// Connects to NATS. With `shares_vapid_key`, the node signs Web Push with the cluster's key.
    pub async fn join(
        host: &Arc<Host>,
        settings: ClusterSettings,
        node_folder: NodeFolder,
        shares_vapid_key: bool,
    ) -> Result<Self, OpenError> {
        let (config, folder) = (&host.config, host.config.store_folder());
        let storage = ClusterStorage::open(config, &settings, &folder).await?;
        if shares_vapid_key {
            storage.fetch_vapid_key(&folder).await?;
        }
        let attachments = Arc::new(Attachments::new(host, storage.blobs(config, &settings, &folder)?));
        let membership = Membership::open(&storage.nats, NodeId::new(&node_folder.name), settings.node_timeout).await?;
        let lead_us = storage.directory.listing().clock_lead_us.unwrap_or(0);
        let clocks = Arc::new(Clocks::new(storage.directory.nats_time_us().await?, lead_us));
        let agreed = clocks.clone();
        clock::set_source(move || agreed.now_us());
        let ClusterStorage { nats, directory, snapshots, .. } = storage;
        Ok(Self(Arc::new(Node {
            settings,
            host: host.clone(),
            rotation: Arc::new(Rotation::new(host, &attachments)),
            attachments,
            clocks,
            node_folder,
            nats,
            directory,
            snapshots,
            membership: Arc::new(membership),
            state: Mutex::default(),
            view: RwLock::default(),
            replica_tasks: Mutex::default(),
            key_switches: AtomicU64::new(0),
            failed_at: Mutex::default(),
            rotation_error: Mutex::default(),
            directory_error: Mutex::default(),
            last_key: AtomicU64::new(1),
            freed_slots: Arc::default(),
            loads: Semaphore::new(LOADS_AT_ONCE),
            exports: Semaphore::new(SNAPSHOTS_AT_ONCE),
            tasks: TaskTracker::new(),
            leaving: CancellationToken::new(),
        })))
    }

    fn view(&self) -> Arc<ClusterView> {
        self.view.read().clone()
    }

    fn replica_tasks(&self) -> Vec<Arc<ReplicaTask>> {
        self.replica_tasks.lock().values().cloned().collect()
    }

    fn state(&self) -> NodeState {
        *self.state.lock()
    }

    /// Changes the node's state, unless it is already stopping.
    fn set_state(&self, new: NodeState) {
        let mut state = self.state.lock();
        if *state != NodeState::Stopping {
            *state = new;
        }
        self.membership.report_wanted.notify_one();
    }

    fn note_failure(&self) {
        *self.failed_at.lock() = Some(Instant::now());
    }

    fn is_unhealthy(&self) -> bool {
        self.failed_at.lock().is_some_and(|at| at.elapsed() < UNHEALTHY_FOR)
    }

    /// Whether this node could own a space, if its role allows: its clock was found right, and no older release would
    /// have to read what it writes.
    fn is_fit_to_own(&self) -> bool {
        self.clocks.is_right() == Some(true) && self.require_own_format().is_ok()
    }

    fn require_nats(&self) -> Result<(), Refusal> {
        let refusal = || {
            Refusal::new(
                Code::Unavailable,
                self.nats.write_failure_or("this node cannot reach NATS, or NATS has no quorum or no room"),
            )
        };
        self.nats.is_reachable().then_some(()).ok_or_else(refusal)
    }
}

fn unavailable(error: impl Into<ClusterError>) -> Refusal {
    Refusal::new(Code::Unavailable, error.into().to_string())
}
