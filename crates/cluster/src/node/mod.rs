//! One node of a cluster. `docs/internals/cluster-design.md` has the reasons.
//!
//! - A `keep` is this node's hold on one space, and its `replica` follows the journal or owns it.
//! - `spaces` is how requests come by one.
//! - The `steward` reports to the others, and takes, drops and gives away spaces. The `balancer` evens out the load.
//! - `asks` is what nodes want of each other.

mod asks;
mod balancer;
mod clock_check;
mod deployment;
mod folder;
mod janitor;
mod keep;
mod keys;
mod replica;
mod shared;
mod spaces;
mod steward;
mod transfer;
mod upgrade;

use std::{
    collections::BTreeMap,
    ops::Deref,
    sync::{Arc, atomic::AtomicU64},
    time::{Duration, Instant},
};

use parking_lot::{Mutex, RwLock};
use tokio::sync::Semaphore;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use waypost_model::{Code, Id, Refusal, SpaceKey, SpaceRecord};
use waypost_runtime::{OpenError, attachments::Attachments, clock, host::Host, rotation::Rotation};

use self::{keep::Keep, shared::Shared};
use crate::nats::{Census, Clocks, ClusterError, ClusterSettings, NodeId, NodeState, Roster, SpaceNumber};

pub use folder::{Lodging, check_folder, prepare_folder};
pub use transfer::{move_in, move_out};

const LOADS_AT_ONCE: usize = 4;
const SNAPSHOTS_AT_ONCE: usize = 2;
/// Past this a stopping node leaves what it still owns to be taken over.
const LONGEST_DRAIN: Duration = Duration::from_secs(20);
/// For this long after a failure of its own, a node is given no space.
const AILMENT_LASTS: Duration = Duration::from_secs(30);
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
const FAREWELL_WITHIN: Duration = Duration::from_secs(1);

pub struct Node {
    pub settings: ClusterSettings,
    host: Arc<Host>,
    attachments: Arc<Attachments>,
    rotation: Arc<Rotation>,
    pub lodging: Lodging,
    pub shared: Shared,
    pub roster: Arc<Roster>,
    pub clocks: Arc<Clocks>,
    state: Mutex<NodeState>,
    /// As of the steward's last round.
    census: RwLock<Arc<Census>>,
    keeps: Mutex<BTreeMap<SpaceNumber, Arc<Keep>>>,
    /// As it reports them.
    key_switches: AtomicU64,
    ailed_at: Mutex<Option<Instant>>,
    /// Why a space of this node's can't be moved to the current key.
    rotation_error: Mutex<Option<String>>,
    /// Why the directory can't be read, if that will not pass by itself.
    directory_error: Mutex<Option<String>>,
    last_key: AtomicU64,
    vacated: Arc<Mutex<Vec<SpaceKey>>>,
    loads: Semaphore,
    exports: Semaphore,
    /// They outlast the requests, which need them to end.
    tasks: TaskTracker,
    leaving: CancellationToken,
}

impl Deref for Node {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.shared
    }
}

impl Node {
    async fn join(
        host: &Arc<Host>,
        settings: ClusterSettings,
        lodging: Lodging,
        shares_vapid_key: bool,
    ) -> Result<Self, OpenError> {
        let (config, folder) = (&host.config, host.config.store_folder());
        let shared = Shared::open(config, &settings, &folder).await?;
        if shares_vapid_key {
            shared.fetch_vapid_key(&folder).await?;
        }
        let attachments = Arc::new(Attachments::new(host, shared.blobs(config, &settings, &folder)?));
        let roster = Roster::open(&shared.nats, NodeId::new(&lodging.name), settings.node_timeout).await?;
        let lead_us = shared.directory.listing().clock_lead_us.unwrap_or(0);
        let clocks = Arc::new(Clocks::new(shared.directory.nats_time_us().await?, lead_us));
        let agreed = clocks.clone();
        clock::set_source(move || agreed.now_us());
        Ok(Self {
            settings,
            host: host.clone(),
            rotation: Arc::new(Rotation::new(host, &attachments)),
            attachments,
            clocks,
            lodging,
            shared,
            roster: Arc::new(roster),
            state: Mutex::default(),
            census: RwLock::default(),
            keeps: Mutex::default(),
            key_switches: AtomicU64::new(0),
            ailed_at: Mutex::default(),
            rotation_error: Mutex::default(),
            directory_error: Mutex::default(),
            last_key: AtomicU64::new(1),
            vacated: Arc::default(),
            loads: Semaphore::new(LOADS_AT_ONCE),
            exports: Semaphore::new(SNAPSHOTS_AT_ONCE),
            tasks: TaskTracker::new(),
            leaving: CancellationToken::new(),
        })
    }

    fn census(&self) -> Arc<Census> {
        self.census.read().clone()
    }

    fn keeps(&self) -> Vec<Arc<Keep>> {
        self.keeps.lock().values().cloned().collect()
    }

    fn state(&self) -> NodeState {
        *self.state.lock()
    }

    /// A node that is stopping stays so.
    fn set_state(&self, new: NodeState) {
        let mut state = self.state.lock();
        if *state != NodeState::Stopping {
            *state = new;
        }
        self.roster.report_wanted.notify_one();
    }

    fn note_ailment(&self) {
        *self.ailed_at.lock() = Some(Instant::now());
    }

    fn is_ailing(&self) -> bool {
        self.ailed_at.lock().is_some_and(|at| at.elapsed() < AILMENT_LASTS)
    }

    /// Whatever its role: its clock has been found right, and no older release would read what it writes.
    fn is_fit_to_own(&self) -> bool {
        self.clocks.is_right() == Some(true) && self.require_own_format().is_ok()
    }

    fn require_touch(&self) -> Result<(), Refusal> {
        let refusal = || {
            Refusal::new(
                Code::Unavailable,
                self.nats.hindrance_or("this node cannot reach NATS, or NATS has no quorum or no room"),
            )
        };
        self.nats.is_in_touch().then_some(()).ok_or_else(refusal)
    }

    pub fn require_ready(&self) -> Result<(), Refusal> {
        self.require_touch()?;
        if let Some(cause) = &*self.directory_error.lock() {
            return Err(Refusal::new(Code::Unavailable, cause.clone()));
        }
        let refusal = || Refusal::new(Code::Unavailable, "this node is draining");
        (self.state() == NodeState::Serving).then_some(()).ok_or_else(refusal)
    }
}

/// This server's membership of a cluster. Clones share one [`Node`].
#[derive(Clone)]
pub struct Cluster {
    node: Arc<Node>,
}

impl Deref for Cluster {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.node
    }
}

impl Cluster {
    /// Connects to NATS. With `shares_vapid_key`, the node signs Web Push with the cluster's key.
    pub async fn join(
        host: &Arc<Host>,
        settings: ClusterSettings,
        lodging: Lodging,
        shares_vapid_key: bool,
    ) -> Result<Self, OpenError> {
        Ok(Self { node: Arc::new(Node::join(host, settings, lodging, shares_vapid_key).await?) })
    }

    /// Makes the first space unless it is there, and takes up this node's part.
    async fn start_tasks(&self, first_space: Id) -> Result<(), OpenError> {
        if !self.directory.listing().spaces.contains_key(&*first_space) && self.require_own_format().is_ok() {
            self.found_space(&first_space, SpaceRecord::default()).await?;
        }
        let (listening, answering) = (self.roster.clone().listen().await?, self.clone().answer_others().await?);
        self.spawn(listening);
        self.spawn(answering);
        let roster = self.roster.clone();
        self.spawn(async move { roster.keep_pulse().await });
        self.spawn(steward::run(self.clone()));
        self.spawn(steward::follow_directory(self.clone()));
        self.spawn(clock_check::follow_nats_clock(self.clone()));
        self.spawn(upgrade::run(self.clone()));
        self.spawn(balancer::run(self.clone()));
        self.spawn(janitor::run(self.clone()));
        self.spawn(keys::run(self.clone()));
        self.host.tasks.spawn(self.rotation.clone().run());
        tracing::info!(node = self.lodging.name, replicas = self.nats.replicas, "joined the cluster");
        _ = tokio::time::timeout(self.settings.node_timeout * 3 / 2, self.all_spaces_owned()).await;
        Ok(())
    }

    /// So that the first calls after a restart are not kept waiting.
    async fn all_spaces_owned(&self) {
        let is_so = |census: Census| {
            let is_settled = |number: &u64| census.owner(*number).is_some() || census.broken(*number).is_some();
            census.has_met_others
                && self.clocks.is_right().is_some()
                && self.directory.listing().spaces.values().all(is_settled)
        };
        while !is_so(self.roster.census()) {
            tokio::time::sleep(BETWEEN_LOOKS).await;
        }
    }

    fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.leaving.clone().run_until_cancelled_owned(work));
    }

    /// It serves on meanwhile. It ends at once if no other node can take them.
    async fn give_spaces_away(&self) {
        self.set_state(NodeState::Stopping);
        let has_work = || {
            let has_taker = self.roster.census().takers().any(|report| report.node != self.roster.me);
            has_taker && self.nats.is_in_touch() && self.keeps().iter().any(|keep| keep.office().is_some())
        };
        let drained = async {
            while has_work() {
                tokio::time::sleep(BETWEEN_LOOKS).await;
            }
        };
        _ = tokio::time::timeout(LONGEST_DRAIN, drained).await;
    }

    /// The farewell lets others take what it still owns with no wait.
    async fn say_farewell(&self) {
        self.leaving.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        let farewell = async {
            self.roster.announce(&steward::report(self, NodeState::Gone)).await;
            self.roster.flush().await;
        };
        _ = tokio::time::timeout(FAREWELL_WITHIN, farewell).await;
    }
}

fn unavailable(error: impl Into<ClusterError>) -> Refusal {
    Refusal::new(Code::Unavailable, error.into().to_string())
}
