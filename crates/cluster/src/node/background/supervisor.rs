//! A node's main loop. Several times a second it reports its state, and claims, drops or hands over spaces according to
//! all nodes' reports.

use std::{
    collections::BTreeMap,
    sync::{Arc, atomic::Ordering},
    time::{Duration, Instant},
};

use futures_util::{StreamExt, future::BoxFuture, stream::FuturesUnordered};
use tokio::time::sleep;
use waypost_model::Id;
use waypost_runtime::clock::system_us;

use super::clock_check;
use crate::{
    nats::{
        ClusterError, ClusterView, DirectoryListing, FORMAT, NodeReport, NodeRole, NodeState, SpaceNumber,
        balance::{Placement, nodes_needed},
    },
    node::{
        Cluster,
        replica::ReplicaStatus,
        replica_task::{OwnershipRequest, ReplicaTask},
    },
};

const BETWEEN_ROUNDS: Duration = Duration::from_millis(100);
/// The least time between reports, so that many changes at once make one report.
const LEAST_BETWEEN_REPORTS: Duration = Duration::from_millis(10);
/// Each successor waits this much longer than the previous one before it claims a space.
const SUCCESSOR_DELAY: Duration = Duration::from_secs(2);
/// A copy that no client has used for this long is dropped, unless this node is the space's standby.
const COPY_IDLES: Duration = Duration::from_secs(600);
/// A space's load is a moving average over about this long.
const LOAD_SPAN_S: f64 = 5.0;
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(2);
const HANDOVERS_AT_ONCE: usize = 8;

struct Supervisor {
    cluster: Cluster,
    /// The spaces that have no owner, and since when.
    unowned: BTreeMap<SpaceNumber, Instant>,
    /// The spaces that are being handed over.
    leaving: Vec<SpaceNumber>,
    handovers: FuturesUnordered<BoxFuture<'static, SpaceNumber>>,
    measured_at: Instant,
    was_reachable: bool,
}

pub async fn run(cluster: Cluster) {
    let reporting = async {
        loop {
            cluster.membership.announce(&report(&cluster, cluster.state())).await;
            sleep(LEAST_BETWEEN_REPORTS).await;
            _ = tokio::time::timeout(cluster.membership.between_reports(), cluster.membership.report_wanted.notified())
                .await;
        }
    };
    let (unowned, leaving, handovers) = Default::default();
    let mut supervisor = Supervisor {
        cluster: cluster.clone(),
        unowned,
        leaving,
        handovers,
        measured_at: Instant::now(),
        was_reachable: true,
    };
    let rounds = async {
        loop {
            supervisor.make_round();
            tokio::select! {
                () = sleep(BETWEEN_ROUNDS) => {}
                Some(number) = supervisor.handovers.next() => {
                    supervisor.leaving.retain(|each| *each != number);
                    sleep(LEAST_BETWEEN_REPORTS).await;
                }
            }
        }
    };
    tokio::join!(reporting, rounds);
}

pub fn report(cluster: &Cluster, state: NodeState) -> NodeReport {
    NodeReport {
        node: cluster.membership.me,
        name: cluster.node_folder.name.clone(),
        version: env!("CARGO_PKG_VERSION").to_owned(),
        may_own: cluster.settings.node_role == NodeRole::All,
        state,
        directory: cluster.directory.version(),
        key_switches: cluster.key_switches.load(Ordering::SeqCst),
        uptime_ms: cluster.membership.uptime_ms(),
        is_unhealthy: cluster.is_unhealthy() || !cluster.is_fit_to_own(),
        format: Some(FORMAT),
        is_nats_full: Some(cluster.nats.is_full()),
        is_clock_right: cluster.clocks.is_right(),
        rotation_error: cluster
            .rotation_error
            .lock()
            .clone()
            .or_else(|| cluster.rotation.error())
            .or_else(|| cluster.directory_error.lock().clone()),
        streams: cluster.host.metrics.streams.get().max(0).cast_unsigned(),
        clock_us: system_us(),
        spaces: cluster.replica_tasks().iter().filter_map(|task| task.copy_report()).collect(),
    }
}

fn is_behind(cluster: &Cluster, view: &ClusterView) -> bool {
    view.nodes().any(|report| report.directory > cluster.directory.version())
}

pub async fn follow_directory(cluster: Cluster) {
    loop {
        if is_behind(&cluster, &cluster.view()) {
            let mut outcome = cluster.directory.refresh().await;
            // This node was silent when a rotation began, and so was not asked to read its key file.
            if matches!(outcome, Err(ClusterError::Key(_))) && cluster.reload_key_file().await.is_ok() {
                outcome = cluster.directory.refresh().await;
            }
            let lasting = outcome.err().filter(|error| !matches!(error, ClusterError::Unreachable(_)));
            *cluster.directory_error.lock() = lasting.as_ref().map(ToString::to_string);
            if let Some(error) = lasting {
                tracing::error!(%error, "the cluster's directory can't be read");
                cluster.note_failure();
                sleep(PAUSE_AFTER_ERROR).await;
            }
        }
        sleep(BETWEEN_ROUNDS).await;
    }
}

impl Supervisor {
    fn make_round(&mut self) {
        let view = Arc::new(self.cluster.membership.view());
        *self.cluster.view.write() = view.clone();
        clock_check::hold_vote(&self.cluster, &view);
        let (listing, replica_tasks) = (self.cluster.directory.listing(), self.cluster.replica_tasks());
        self.end_sessions_if_cut_off(&view, &replica_tasks);
        self.measure(&view, &replica_tasks);
        if view.has_heard_others && self.was_reachable {
            self.claim_unowned_spaces(&view, &listing);
            self.keep_copies(&view, &listing, &replica_tasks);
            if self.cluster.state() != NodeState::Serving || !self.cluster.is_fit_to_own() {
                self.give_away(&view, &replica_tasks);
            }
        }
    }

    /// Ends the sessions of spaces that this node cannot follow, since their clients would wait for notifications that
    /// never come.
    fn end_sessions_if_cut_off(&mut self, view: &ClusterView, replica_tasks: &[Arc<ReplicaTask>]) {
        let is_reachable = self.cluster.nats.is_reachable();
        match (std::mem::replace(&mut self.was_reachable, is_reachable), is_reachable) {
            (true, false) => {
                let cause = self.cluster.nats.write_failure_or("NATS can't be reached, or has no quorum or no room");
                tracing::error!("{cause}; calls get 503 until it is back");
            }
            (false, true) => tracing::info!("NATS is back"),
            _ => {}
        }
        let cut_off = replica_tasks.iter().filter(|task| !is_reachable || view.broken(task.number).is_some());
        cut_off.filter_map(|task| task.handle()).for_each(|space| space.end_sessions());
    }

    fn measure(&mut self, view: &ClusterView, replica_tasks: &[Arc<ReplicaTask>]) {
        let elapsed_s = std::mem::replace(&mut self.measured_at, Instant::now()).elapsed().as_secs_f64().max(1e-6);
        let (weight, mut owned, mut lag) = (1.0 - (-elapsed_s / LOAD_SPAN_S).exp(), 0, 0);
        for task in replica_tasks {
            let commands = task.handle().map_or(0, |space| ReplicaStatus::of(&space).take_commands());
            let mut state = task.state.lock();
            if state.ownership.is_some() {
                state.commands_per_s += weight * (commands as f64 / elapsed_s - state.commands_per_s);
                owned += 1;
            } else if let Some((_, copy, owner_stats)) = view.owner(task.number) {
                state.commands_per_s = owner_stats.commands_per_s;
                lag = copy.seq.saturating_sub(state.position.seq).max(lag);
            }
        }
        let (metrics, settings) = (&self.cluster.host.metrics.cluster, &self.cluster.settings);
        metrics.in_touch.set(self.was_reachable.into());
        metrics.nodes.set(view.nodes().count() as i64);
        metrics.nodes_needed.set(nodes_needed(view, settings.node_commands_per_s, settings.node_streams).cast_signed());
        metrics.owned_spaces.set(owned);
        metrics.unowned_spaces.set(self.unowned.len() as i64);
        metrics.lag_records.set(lag.cast_signed());
    }

    fn claim_unowned_spaces(&mut self, view: &ClusterView, listing: &DirectoryListing) {
        let (before, cluster) = (std::mem::take(&mut self.unowned), &self.cluster);
        for (id, &number) in listing.spaces.iter().filter(|(_, number)| view.owner(**number).is_none()) {
            let since =
                *self.unowned.entry(number).or_insert(before.get(&number).copied().unwrap_or_else(Instant::now));
            let turn = view.successors(number).iter().position(|node| *node == cluster.membership.me);
            // A node with an old directory might write with a key that is no longer in use.
            let may_write =
                view.broken(number).is_none() && !(is_behind(cluster, view) && cluster.nats.vault.has_keys());
            if may_write
                && cluster.is_fit_to_own()
                && turn.is_some_and(|turn| since.elapsed() >= SUCCESSOR_DELAY * turn as u32)
                && let Ok(id) = Id::new(id)
            {
                drop(
                    cluster.replica_task(&id, number).request(|done| OwnershipRequest::Claim { handover: None, done }),
                );
            }
        }
    }

    fn keep_copies(&self, view: &ClusterView, listing: &DirectoryListing, replica_tasks: &[Arc<ReplicaTask>]) {
        let stands_by = |number| view.standby(number) == Some(self.cluster.membership.me);
        for (id, &number) in listing.spaces.iter().filter(|(_, number)| stands_by(**number)) {
            Id::new(id)
                .into_iter()
                .for_each(|id| self.cluster.replica_task(&id, number).state.lock().used_at = Instant::now());
        }
        for task in replica_tasks {
            let is_in_use = task.ownership().is_some() || task.handle().is_none_or(|space| !space.waiters.is_empty());
            let mut state = task.state.lock();
            if is_in_use {
                state.used_at = Instant::now();
            }
            // Keep an unlisted space for a moment, so that a follower can read the deletion itself, which answers its
            // pending calls.
            let is_gone = listing.spaces.get(&*task.id) != Some(&task.number) && !is_behind(&self.cluster, view);
            state.unlisted_at = is_gone.then(|| state.unlisted_at.unwrap_or_else(Instant::now));
            if state.used_at.elapsed() > COPY_IDLES
                || state.unlisted_at.is_some_and(|at| at.elapsed() > SUCCESSOR_DELAY)
            {
                task.retired.cancel();
            }
        }
    }

    /// Hands over this node's spaces, the busiest first, each to the least loaded node.
    fn give_away(&mut self, view: &ClusterView, replica_tasks: &[Arc<ReplicaTask>]) {
        let staying =
            replica_tasks.iter().filter(|task| task.ownership().is_some() && !self.leaving.contains(&task.number));
        let mut owned = Vec::from_iter(staying.map(|task| (task.state.lock().commands_per_s, task)));
        owned.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut placement = Placement::of(view, true);
        for (load, task) in owned.into_iter().take(HANDOVERS_AT_ONCE - self.leaving.len()) {
            let Some(to) = placement.place(task.number, load).filter(|to| *to != self.cluster.membership.me) else {
                return;
            };
            let (number, handover) = (task.number, task.request(move |done| OwnershipRequest::HandOver { to, done }));
            self.leaving.push(number);
            self.handovers.push(Box::pin(async move {
                if !handover.await {
                    sleep(BETWEEN_ROUNDS).await;
                }
                number
            }));
        }
    }
}
