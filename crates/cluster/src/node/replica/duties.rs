//! What an owner does beside its engine: snapshots, trimming, a rotation's pass, and the search for stray files.

use std::{
    collections::BTreeSet,
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use tokio::time::sleep;
use waypost_runtime::{attachments, host::SpaceHandle, session::LONGEST_UPLOAD};

use super::{ReplicaStatus, blocking, local};
use crate::{
    nats::{Journal, Snapshot},
    node::{Cluster, keep::Keep},
};

const BETWEEN_LOOKS: Duration = Duration::from_millis(250);
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(5);
/// While some node says that the journal is broken. A copy that is whole can then mend it.
const BETWEEN_MENDINGS_S: u64 = 60;
const BETWEEN_SEARCHES: Duration = Duration::from_secs(86_400);

type Error = Box<dyn std::error::Error + Send + Sync>;

pub struct Duties<'a> {
    cluster: &'a Cluster,
    keep: &'a Keep,
    space: &'a Arc<SpaceHandle>,
    epoch: u64,
    /// Newest first. Each record that is appended names them.
    snapshots: &'a Mutex<Vec<Snapshot>>,
    began: Instant,
    next_search: Instant,
    /// The files that no attachment named at the last search.
    suspects: BTreeSet<String>,
}

impl<'a> Duties<'a> {
    pub fn new(
        cluster: &'a Cluster,
        keep: &'a Keep,
        space: &'a Arc<SpaceHandle>,
        epoch: u64,
        snapshots: &'a Mutex<Vec<Snapshot>>,
    ) -> Self {
        let (began, suspects) = (Instant::now(), BTreeSet::new());
        let next_search = began + cluster.host.config.sweep_interval;
        Self { cluster, keep, space, epoch, snapshots, began, next_search, suspects }
    }

    pub async fn run(mut self) -> Infallible {
        loop {
            sleep(BETWEEN_LOOKS).await;
            if let Err(error) = self.do_what_is_due().await {
                tracing::warn!(space = self.keep.number, %error, "a space's upkeep is held up");
                sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }

    async fn do_what_is_due(&mut self) -> Result<(), Error> {
        if self.is_snapshot_due() {
            self.take_snapshot().await?;
        }
        let sealed_after = self.keep.office().map(|office| office.sealed_after);
        if let Some(switches) = self.cluster.switch_to_follow().filter(|switches| sealed_after != Some(*switches)) {
            let outcome = self.reseal(switches).await;
            *self.cluster.rotation_error.lock() = outcome.as_ref().err().map(Error::to_string);
            outcome?;
        }
        if Instant::now() >= self.next_search {
            self.remove_strays().await?;
        }
        Ok(())
    }

    /// By size, so that writing them costs no more than the journal does. And by age, so that what was erased leaves.
    fn is_snapshot_due(&self) -> bool {
        let (settings, weight) = (&self.cluster.host.config, self.keep.facts.lock().position.weight);
        let is_broken = self.cluster.census().broken(self.keep.number).is_some();
        let Some(newest) = self.snapshots.lock().first().cloned() else {
            return weight >= self.cluster.settings.snapshot_bytes
                || self.began.elapsed() >= settings.sweep_interval
                || is_broken;
        };
        let longest_s = settings.purge_interval.max(settings.sweep_interval).as_secs().max(1);
        weight - newest.at.weight >= self.cluster.settings.snapshot_bytes.max(newest.bytes)
            || newest.age_s() >= if is_broken { BETWEEN_MENDINGS_S.min(longest_s) } else { longest_s }
    }

    async fn take_snapshot(&self) -> Result<(), Error> {
        let (cluster, number, _turn) = (self.cluster, self.keep.number, self.cluster.exports.acquire().await);
        let (host, space) = (cluster.host.clone(), self.space.clone());
        // Then no record after the snapshot is under an older key.
        space.sync(&host).await?;
        let mut draft = cluster.snapshots.draft(number)?;
        let export = move || {
            let position = || ReplicaStatus::of(&space).position();
            let at = host.store.export(space.key, position, |piece| draft.push(piece)).map_err(local)?;
            Ok((draft, at))
        };
        let (draft, at) = blocking(export).await?;
        let snapshot = cluster.snapshots.store(draft, at).await?;
        let kept = Vec::from_iter([snapshot].into_iter().chain(self.snapshots.lock().first().cloned()));
        self.snapshots.lock().clone_from(&kept);
        // Nothing is removed until a record names the new one, which a deposed owner's can't.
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
        for name in self.find_strays().await? {
            // Any other may be an upload's.
            if cluster.attachments.blobs.is_under_old_key(&name).await? {
                cluster.attachments.blobs.remove(&name).await?;
            }
        }
        cluster.rotation.reseal_files_of(self.space).await?;
        // Two, since the one before is kept, with the records after it.
        self.take_snapshot().await?;
        self.take_snapshot().await?;
        self.keep.facts.lock().office.iter_mut().for_each(|office| office.sealed_after = switches);
        Ok(())
    }

    async fn find_strays(&self) -> Result<BTreeSet<String>, Error> {
        let names = self.cluster.attachments.blobs.names_in(&self.keep.number.to_string()).await?;
        self.space.sync(&self.cluster.host).await?;
        let catalog = self.space.catalog();
        let is_stray = |name: &String| {
            attachments::parse_name(name).is_some_and(|(_, id)| catalog.attachments.named(id).is_none())
        };
        Ok(names.into_iter().filter(is_stray).collect())
    }

    /// An upload on another node has its file before its row, so a file must be a stray at two searches far apart.
    async fn remove_strays(&mut self) -> Result<(), Error> {
        let (cluster, strays) = (self.cluster, self.find_strays().await?);
        for name in strays.intersection(&self.suspects) {
            cluster.attachments.blobs.remove(name).await?;
        }
        self.suspects = &strays - &self.suspects;
        self.next_search =
            Instant::now() + if self.suspects.is_empty() { BETWEEN_SEARCHES } else { 2 * LONGEST_UPLOAD };
        Ok(())
    }
}
