//! A node's round, several times a second: report, and then take, drop or give away spaces as the others' reports say.

use std::{
    collections::BTreeMap,
    sync::{Arc, atomic::Ordering},
    time::{Duration, Instant},
};

use futures_util::{StreamExt, future::BoxFuture, stream::FuturesUnordered};
use tokio::time::sleep;
use waypost_model::Id;
use waypost_runtime::clock::system_us;

use super::{
    Cluster, clock_check,
    keep::{Keep, Order},
    replica::ReplicaStatus,
};
use crate::nats::{
    Census, ClusterError, FORMAT, Listing, NodeRole, NodeState, Report, SpaceNumber,
    balance::{Layout, nodes_needed},
};

const BETWEEN_ROUNDS: Duration = Duration::from_millis(100);
/// So that many changes at once make one report.
const LEAST_BETWEEN_REPORTS: Duration = Duration::from_millis(10);
/// Each heir waits this much longer than the one before it.
const HEIRS_APART: Duration = Duration::from_secs(2);
/// A copy that no client has used for this long is dropped, unless this node stands by for it.
const COPY_IDLES: Duration = Duration::from_secs(600);
/// A load is the mean over about this long.
const LOAD_SPAN_S: f64 = 5.0;
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(2);
const HANDOVERS_AT_ONCE: usize = 8;

struct Steward {
    cluster: Cluster,
    /// Since when each has had no owner.
    vacant: BTreeMap<SpaceNumber, Instant>,
    /// Those that are being given away.
    leaving: Vec<SpaceNumber>,
    handovers: FuturesUnordered<BoxFuture<'static, SpaceNumber>>,
    measured_at: Instant,
    was_in_touch: bool,
}

pub async fn run(cluster: Cluster) {
    let reporting = async {
        loop {
            cluster.roster.announce(&report(&cluster, cluster.state())).await;
            sleep(LEAST_BETWEEN_REPORTS).await;
            _ = tokio::time::timeout(cluster.roster.between_reports(), cluster.roster.report_wanted.notified()).await;
        }
    };
    let (vacant, leaving, handovers) = Default::default();
    let mut steward = Steward {
        cluster: cluster.clone(),
        vacant,
        leaving,
        handovers,
        measured_at: Instant::now(),
        was_in_touch: true,
    };
    let rounds = async {
        loop {
            steward.make_round();
            tokio::select! {
                () = sleep(BETWEEN_ROUNDS) => {}
                Some(number) = steward.handovers.next() => {
                    steward.leaving.retain(|each| *each != number);
                    sleep(LEAST_BETWEEN_REPORTS).await;
                }
            }
        }
    };
    tokio::join!(reporting, rounds);
}

pub fn report(cluster: &Cluster, state: NodeState) -> Report {
    Report {
        node: cluster.roster.me,
        name: cluster.lodging.name.clone(),
        version: env!("CARGO_PKG_VERSION").to_owned(),
        may_own: cluster.settings.node_role == NodeRole::All,
        state,
        directory: cluster.directory.version(),
        key_switches: cluster.key_switches.load(Ordering::SeqCst),
        uptime_ms: cluster.roster.uptime_ms(),
        is_ailing: cluster.is_ailing() || !cluster.is_fit_to_own(),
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
        spaces: cluster.keeps().iter().filter_map(|keep| keep.holding()).collect(),
    }
}

fn is_behind(cluster: &Cluster, census: &Census) -> bool {
    census.nodes().any(|report| report.directory > cluster.directory.version())
}

pub async fn follow_directory(cluster: Cluster) {
    loop {
        if is_behind(&cluster, &cluster.census()) {
            let mut outcome = cluster.directory.refresh().await;
            // It was silent when a rotation began, and so was not asked to read its key file.
            if matches!(outcome, Err(ClusterError::Key(_))) && cluster.reload_key_file().await.is_ok() {
                outcome = cluster.directory.refresh().await;
            }
            let lasting = outcome.err().filter(|error| !matches!(error, ClusterError::Unreachable(_)));
            *cluster.directory_error.lock() = lasting.as_ref().map(ToString::to_string);
            if let Some(error) = lasting {
                tracing::error!(%error, "the cluster's directory can't be read");
                cluster.note_ailment();
                sleep(PAUSE_AFTER_ERROR).await;
            }
        }
        sleep(BETWEEN_ROUNDS).await;
    }
}

impl Steward {
    fn make_round(&mut self) {
        let census = Arc::new(self.cluster.roster.census());
        *self.cluster.census.write() = census.clone();
        clock_check::hold_vote(&self.cluster, &census);
        let (listing, keeps) = (self.cluster.directory.listing(), self.cluster.keeps());
        self.end_sessions_if_cut_off(&census, &keeps);
        self.measure(&census, &keeps);
        if census.has_met_others && self.was_in_touch {
            self.fill_vacancies(&census, &listing);
            self.keep_copies(&census, &listing, &keeps);
            if self.cluster.state() != NodeState::Serving || !self.cluster.is_fit_to_own() {
                self.give_away(&census, &keeps);
            }
        }
    }

    /// Their clients would wait for news that does not come.
    fn end_sessions_if_cut_off(&mut self, census: &Census, keeps: &[Arc<Keep>]) {
        let is_in_touch = self.cluster.nats.is_in_touch();
        match (std::mem::replace(&mut self.was_in_touch, is_in_touch), is_in_touch) {
            (true, false) => {
                let cause = self.cluster.nats.hindrance_or("NATS can't be reached, or has no quorum or no room");
                tracing::error!("{cause}; calls get 503 until it is back");
            }
            (false, true) => tracing::info!("NATS is back"),
            _ => {}
        }
        let cut_off = keeps.iter().filter(|keep| !is_in_touch || census.broken(keep.number).is_some());
        cut_off.filter_map(|keep| keep.handle()).for_each(|space| space.end_sessions());
    }

    fn measure(&mut self, census: &Census, keeps: &[Arc<Keep>]) {
        let elapsed_s = std::mem::replace(&mut self.measured_at, Instant::now()).elapsed().as_secs_f64().max(1e-6);
        let (weight, mut owned, mut lag) = (1.0 - (-elapsed_s / LOAD_SPAN_S).exp(), 0, 0);
        for keep in keeps {
            let commands = keep.handle().map_or(0, |space| ReplicaStatus::of(&space).take_commands());
            let mut facts = keep.facts.lock();
            if facts.office.is_some() {
                facts.commands_per_s += weight * (commands as f64 / elapsed_s - facts.commands_per_s);
                owned += 1;
            } else if let Some((_, holding, tenure)) = census.owner(keep.number) {
                facts.commands_per_s = tenure.commands_per_s;
                lag = holding.seq.saturating_sub(facts.position.seq).max(lag);
            }
        }
        let (metrics, settings) = (&self.cluster.host.metrics.cluster, &self.cluster.settings);
        metrics.in_touch.set(self.was_in_touch.into());
        metrics.nodes.set(census.nodes().count() as i64);
        metrics
            .nodes_needed
            .set(nodes_needed(census, settings.node_commands_per_s, settings.node_streams).cast_signed());
        metrics.owned_spaces.set(owned);
        metrics.unowned_spaces.set(self.vacant.len() as i64);
        metrics.lag_records.set(lag.cast_signed());
    }

    fn fill_vacancies(&mut self, census: &Census, listing: &Listing) {
        let (before, cluster) = (std::mem::take(&mut self.vacant), &self.cluster);
        for (id, &number) in listing.spaces.iter().filter(|(_, number)| census.owner(**number).is_none()) {
            let since = *self.vacant.entry(number).or_insert(before.get(&number).copied().unwrap_or_else(Instant::now));
            let turn = census.heirs(number).iter().position(|node| *node == cluster.roster.me);
            // One that is behind might write with a key that is no longer in use.
            let may_write =
                census.broken(number).is_none() && !(is_behind(cluster, census) && cluster.nats.vault.has_keys());
            if may_write
                && cluster.is_fit_to_own()
                && turn.is_some_and(|turn| since.elapsed() >= HEIRS_APART * turn as u32)
                && let Ok(id) = Id::new(id)
            {
                drop(cluster.keep(&id, number).order(|done| Order::Claim { handed: None, done }));
            }
        }
    }

    fn keep_copies(&self, census: &Census, listing: &Listing, keeps: &[Arc<Keep>]) {
        let stands_by = |number| census.standby(number) == Some(self.cluster.roster.me);
        for (id, &number) in listing.spaces.iter().filter(|(_, number)| stands_by(**number)) {
            Id::new(id).into_iter().for_each(|id| self.cluster.keep(&id, number).facts.lock().used_at = Instant::now());
        }
        for keep in keeps {
            let is_in_use = keep.office().is_some() || keep.handle().is_none_or(|space| !space.listeners.is_empty());
            let mut facts = keep.facts.lock();
            if is_in_use {
                facts.used_at = Instant::now();
            }
            // A follower first reads the deletion itself if it can, which answers its calls.
            let is_gone = listing.spaces.get(&*keep.id) != Some(&keep.number) && !is_behind(&self.cluster, census);
            facts.unlisted_at = is_gone.then(|| facts.unlisted_at.unwrap_or_else(Instant::now));
            if facts.used_at.elapsed() > COPY_IDLES || facts.unlisted_at.is_some_and(|at| at.elapsed() > HEIRS_APART) {
                keep.retired.cancel();
            }
        }
    }

    /// The busiest first, each to the least loaded.
    fn give_away(&mut self, census: &Census, keeps: &[Arc<Keep>]) {
        let staying = keeps.iter().filter(|keep| keep.office().is_some() && !self.leaving.contains(&keep.number));
        let mut owned = Vec::from_iter(staying.map(|keep| (keep.facts.lock().commands_per_s, keep)));
        owned.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut layout = Layout::of(census, true);
        for (load, keep) in owned.into_iter().take(HANDOVERS_AT_ONCE - self.leaving.len()) {
            let Some(to) = layout.place(keep.number, load).filter(|to| *to != self.cluster.roster.me) else { return };
            let (number, handover) = (keep.number, keep.order(move |done| Order::HandOver { to, done }));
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
