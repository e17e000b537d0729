//! How a node starts and stops.

use std::time::Duration;

use waypost_model::{Id, SpaceRecord};
use waypost_runtime::OpenError;

use super::{
    Cluster,
    background::{balancer, cleanup, clock_check, rotation, supervisor, upgrade},
};
use crate::nats::{ClusterView, NodeState};

/// After this long, a stopping node leaves the spaces that it still owns to be taken over.
const LONGEST_DRAIN: Duration = Duration::from_secs(20);
const POLL_INTERVAL: Duration = Duration::from_millis(20);
const LAST_REPORT_WITHIN: Duration = Duration::from_secs(1);

impl Cluster {
    /// Creates the first space unless it exists, and starts the background tasks.
    pub(super) async fn start_tasks(&self, first_space: Id) -> Result<(), OpenError> {
        if !self.directory.listing().spaces.contains_key(&*first_space) && self.require_own_format().is_ok() {
            self.create_journal(&first_space, SpaceRecord::default()).await?;
        }
        let (listening, answering) = (self.membership.clone().listen().await?, self.clone().answer_others().await?);
        self.spawn(listening);
        self.spawn(answering);
        let membership = self.membership.clone();
        self.spawn(async move { membership.probe_quorum().await });
        self.spawn(supervisor::run(self.clone()));
        self.spawn(supervisor::follow_directory(self.clone()));
        self.spawn(clock_check::follow_nats_clock(self.clone()));
        self.spawn(upgrade::run(self.clone()));
        self.spawn(balancer::run(self.clone()));
        self.spawn(cleanup::run(self.clone()));
        self.spawn(rotation::run(self.clone()));
        self.host.tasks.spawn(self.rotation.clone().run());
        tracing::info!(node = self.node_folder.name, replicas = self.nats.replicas, "joined the cluster");
        _ = tokio::time::timeout(self.settings.node_timeout * 3 / 2, self.all_spaces_owned()).await;
        Ok(())
    }

    /// Waits until every space has an owner, so that the first calls after a restart are not kept waiting.
    async fn all_spaces_owned(&self) {
        let is_so = |view: ClusterView| {
            let is_settled = |number: &u64| view.owner(*number).is_some() || view.broken(*number).is_some();
            view.has_heard_others
                && self.clocks.is_right().is_some()
                && self.directory.listing().spaces.values().all(is_settled)
        };
        while !is_so(self.membership.view()) {
            tokio::time::sleep(POLL_INTERVAL).await;
        }
    }

    fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.leaving.clone().run_until_cancelled_owned(work));
    }

    /// Waits while the supervisor hands this node's spaces over. The node keeps serving meanwhile. Returns at once if
    /// no other node can take them.
    pub(super) async fn give_spaces_away(&self) {
        self.set_state(NodeState::Stopping);
        let has_work = || {
            let has_eligible_owner =
                self.membership.view().eligible_owners().any(|report| report.node != self.membership.me);
            has_eligible_owner
                && self.nats.is_reachable()
                && self.replica_tasks().iter().any(|task| task.ownership().is_some())
        };
        let drained = async {
            while has_work() {
                tokio::time::sleep(POLL_INTERVAL).await;
            }
        };
        _ = tokio::time::timeout(LONGEST_DRAIN, drained).await;
    }

    /// Stops the tasks and sends a last report, which lets other nodes take any remaining spaces without waiting for a
    /// timeout.
    pub(super) async fn announce_departure(&self) {
        self.leaving.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        let last_report = async {
            self.membership.announce(&supervisor::report(self, NodeState::Gone)).await;
            self.membership.flush().await;
        };
        _ = tokio::time::timeout(LAST_REPORT_WITHIN, last_report).await;
    }
}
