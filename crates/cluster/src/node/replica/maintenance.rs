//! An owner's background work: snapshots, trimming the journal, key rotation, and removing orphaned files.

use std::{
    collections::BTreeSet,
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use tokio::time::sleep;
use waypost_runtime::{attachments, host::SpaceHandle, session::LONGEST_UPLOAD};

use super::{ReplicaStatus, blocking, local_error};
use crate::{
    nats::{Journal, SnapshotRef},
    node::{Cluster, replica_task::ReplicaTask},
};

const POLL_INTERVAL: Duration = Duration::from_millis(250);
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(5);
/// The time between snapshots while some node reports the journal broken. A snapshot of an intact copy repairs that.
const REPAIR_INTERVAL_S: u64 = 60;
const BETWEEN_SEARCHES: Duration = Duration::from_secs(86_400);

type Error = Box<dyn std::error::Error + Send + Sync>;

pub struct OwnerMaintenance<'a> {
    cluster: &'a Cluster,
    task: &'a ReplicaTask,
    space: &'a Arc<SpaceHandle>,
    epoch: u64,
    /// The space's snapshots, newest first. Each appended record lists them.
    snapshots: &'a Mutex<Vec<SnapshotRef>>,
    began: Instant,
    next_search: Instant,
    /// The files that were orphans at the last search.
    suspects: BTreeSet<String>,
}

impl<'a> OwnerMaintenance<'a> {
    pub fn new(
        cluster: &'a Cluster,
        task: &'a ReplicaTask,
        space: &'a Arc<SpaceHandle>,
        epoch: u64,
        snapshots: &'a Mutex<Vec<SnapshotRef>>,
    ) -> Self {
        let (began, suspects) = (Instant::now(), BTreeSet::new());
        let next_search = began + cluster.host.config.sweep_interval;
        Self { cluster, task, space, epoch, snapshots, began, next_search, suspects }
    }

    pub async fn run(mut self) -> Infallible {
        loop {
            sleep(POLL_INTERVAL).await;
            if let Err(error) = self.do_what_is_due().await {
                tracing::warn!(space = self.task.number, %error, "a space's upkeep is held up");
                sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }

    async fn do_what_is_due(&mut self) -> Result<(), Error> {
        if self.is_snapshot_due() {
            self.take_snapshot().await?;
        }
        let sealed_after = self.task.ownership().map(|ownership| ownership.sealed_after);
        if let Some(switches) = self.cluster.switch_to_follow().filter(|switches| sealed_after != Some(*switches)) {
            let outcome = self.reseal(switches).await;
            *self.cluster.rotation_error.lock() = outcome.as_ref().err().map(Error::to_string);
            outcome?;
        }
        if Instant::now() >= self.next_search {
            self.remove_orphans().await?;
        }
        Ok(())
    }

    /// A snapshot is due by the journal's growth, so that snapshots cost no more to write than the journal does. It is
    /// also due by age, so that erased data leaves NATS.
    fn is_snapshot_due(&self) -> bool {
        let (settings, weight) = (&self.cluster.host.config, self.task.state.lock().position.weight);
        let is_broken = self.cluster.view().broken(self.task.number).is_some();
        let Some(newest) = self.snapshots.lock().first().cloned() else {
            return weight >= self.cluster.settings.snapshot_bytes
                || self.began.elapsed() >= settings.sweep_interval
                || is_broken;
        };
        let longest_s = settings.purge_interval.max(settings.sweep_interval).as_secs().max(1);
        weight - newest.at.weight >= self.cluster.settings.snapshot_bytes.max(newest.bytes)
            || newest.age_s() >= if is_broken { REPAIR_INTERVAL_S.min(longest_s) } else { longest_s }
    }

    async fn take_snapshot(&self) -> Result<(), Error> {
        let (cluster, number, _turn) = (self.cluster, self.task.number, self.cluster.exports.acquire().await);
        let (host, space) = (cluster.host.clone(), self.space.clone());
        // Sync first, so that no record after the snapshot is under an older key.
        space.sync(&host).await?;
        let mut draft = cluster.snapshots.draft(number)?;
        let export = move || {
            let position = || ReplicaStatus::of(&space).position();
            let at = host.store.export(space.key, position, |piece| draft.push(piece)).map_err(local_error)?;
            Ok((draft, at))
        };
        let (draft, at) = blocking(export).await?;
        let snapshot = cluster.snapshots.store(draft, at).await?;
        let kept = Vec::from_iter([snapshot].into_iter().chain(self.snapshots.lock().first().cloned()));
        self.snapshots.lock().clone_from(&kept);
        // Remove nothing until a record lists the new snapshot. A deposed owner cannot append that record.
        self.space.sync(&cluster.host).await?;
        if let Some(older) = kept.get(1) {
            Journal::new(&cluster.nats, number).trim_behind(older).await?;
        }
        cluster.snapshots.remove_others(number, &kept, self.epoch).await?;
        cluster.host.metrics.cluster.snapshots.inc();
        Ok(())
    }

    async fn reseal(&self, switches: u64) -> Result<(), Error> {
        let cluster = self.cluster;
        for name in self.find_orphans().await? {
            // An orphan under the current key may belong to an upload in progress.
            if cluster.attachments.blobs.is_under_old_key(&name).await? {
                cluster.attachments.blobs.remove(&name).await?;
            }
        }
        cluster.rotation.reseal_files_of(self.space).await?;
        // Take two snapshots, since the previous one is kept too, with the records after it.
        self.take_snapshot().await?;
        self.take_snapshot().await?;
        self.task.state.lock().ownership.iter_mut().for_each(|ownership| ownership.sealed_after = switches);
        Ok(())
    }

    async fn find_orphans(&self) -> Result<BTreeSet<String>, Error> {
        let names = self.cluster.attachments.blobs.names_in(&self.task.number.to_string()).await?;
        self.space.sync(&self.cluster.host).await?;
        let catalog = self.space.catalog();
        let is_orphan = |name: &String| {
            attachments::parse_name(name).is_some_and(|(_, id)| catalog.attachments.named(id).is_none())
        };
        Ok(names.into_iter().filter(is_orphan).collect())
    }

    /// Removes the files that were orphans at two searches far apart. One search is not enough, since an upload on
    /// another node writes its file before its row.
    async fn remove_orphans(&mut self) -> Result<(), Error> {
        let (cluster, orphans) = (self.cluster, self.find_orphans().await?);
        for name in orphans.intersection(&self.suspects) {
            cluster.attachments.blobs.remove(name).await?;
        }
        self.suspects = &orphans - &self.suspects;
        self.next_search =
            Instant::now() + if self.suspects.is_empty() { BETWEEN_SEARCHES } else { 2 * LONGEST_UPLOAD };
        Ok(())
    }
}
