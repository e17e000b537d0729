//! A rotation in a cluster. Each step waits until every node has made the one before.
//!
//! 1. Every node reads its key file, and must have the new key.
//! 2. The directory makes it the current one, and each node reports once it writes with no other.
//! 3. Each owner reseals its spaces' files, and takes two snapshots.
//! 4. The directory lets go of the old keys.

use std::{sync::atomic::Ordering, time::Duration};

use futures_util::future::join_all;
use waypost_model::{Code, Refusal};
use waypost_runtime::rotation;
use waypost_vault::KeyRing;

use super::{
    Cluster,
    asks::{Ask, Said},
    unavailable,
};
use crate::nats::{KeyState, Listing};

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

impl Cluster {
    pub async fn key_state(&self) -> Result<rotation::State, Refusal> {
        let keys = self.directory.refresh().await.map_err(unavailable)?.keys.clone();
        let census = self.roster.census();
        let error =
            census.nodes().find_map(|report| Some(format!("on {}: {}", report.name, report.rotation_error.as_ref()?)));
        let (is_settled, KeyState { current, in_use, .. }) = (keys.is_settled(), keys);
        Ok(rotation::State { current, in_use, ring: self.nats.vault.ring(), is_settled, error })
    }

    /// Makes this node's store and its view of the directory use the keys in the key file.
    pub(super) async fn reload_key_file(&self) -> Result<KeyRing, Refusal> {
        let cluster = self.clone();
        let accept = move |ring: &KeyRing| cluster.directory.take_ring(ring.clone()).map_err(|error| error.to_string());
        self.rotation.reload_key_file(accept).await
    }

    pub async fn rotate(&self) -> Result<(), Refusal> {
        let wanted = self.reload_key_file().await?.ids().next();
        let census = self.roster.census();
        let reports = Vec::from_iter(census.nodes());
        let answers =
            join_all(Vec::from_iter(reports.iter().map(|report| self.ask(report.node, &Ask::ReadKeyFile)))).await;
        for (report, answer) in reports.iter().zip(answers) {
            let cause = match answer {
                Ok(Said::Keys(keys)) if keys.first() == wanted.as_ref() => continue,
                Ok(_) => "its key file begins with another key".to_owned(),
                Err(refusal) => refusal.detail,
            };
            return Err(Refusal::new(Code::NotConfigured, format!("the node {}: {cause}", report.name)));
        }
        self.directory.edit(|listing| listing.keys.switch_to(wanted)).await.map_err(unavailable)
    }

    /// There while owners are to reseal their spaces.
    pub(super) fn switch_to_follow(&self) -> Option<u64> {
        let (listing, census) = (self.directory.listing(), self.census());
        let switches = listing.keys.switches;
        let have_all_switched = || census.is_sure && census.nodes().all(|report| report.key_switches == switches);
        (!listing.keys.is_settled() && have_all_switched()).then_some(switches)
    }

    /// For an upload that began after so many. If this node was silent meanwhile, no rotation has waited for it.
    pub async fn require_same_key(&self, switches: u64) -> Result<(), Refusal> {
        if self.nats.vault.has_keys() && self.directory.refresh().await.map_err(unavailable)?.keys.switches != switches
        {
            return Err(Refusal::new(Code::Unavailable, "the cluster's key changed meanwhile; send the file again"));
        }
        Ok(())
    }
}

pub async fn run(cluster: Cluster) {
    let mut known = cluster.directory.listing().keys.clone();
    loop {
        let keys = cluster.directory.listing().keys.clone();
        if cluster.key_switches.load(Ordering::SeqCst) != keys.switches && cluster.host.store.key_state().is_settled {
            cluster.attachments.outlast_uploads().await;
            cluster.key_switches.store(keys.switches, Ordering::SeqCst);
        }
        if keys != known && keys.is_settled() {
            // Its copies may be from before.
            cluster.attachments.blobs.forget("");
            *cluster.rotation_error.lock() = None;
        }
        known = keys;
        if let Some(switches) = cluster.switch_to_follow().filter(|_| cluster.census().is_led_by_me()) {
            settle_if_done(&cluster, switches).await;
        }
        tokio::time::sleep(BETWEEN_LOOKS).await;
    }
}

async fn settle_if_done(cluster: &Cluster, switches: u64) {
    let census = cluster.census();
    let is_done = |listing: &Listing| {
        let is_sealed =
            |number: &u64| census.owner(*number).is_some_and(|(.., tenure)| tenure.sealed_after == switches);
        listing.keys.switches == switches && listing.gone.is_empty() && listing.spaces.values().all(is_sealed)
    };
    if is_done(&cluster.directory.listing()) {
        // If NATS does not answer, the next look tries again.
        _ = cluster.directory.edit(|listing| is_done(listing).then(|| listing.keys.settle())).await;
    }
}
