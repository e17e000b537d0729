//! Key rotation in a cluster. Each step waits until every node has finished the previous one.
//!
//! 1. Every node reads its key file, and must have the new key.
//! 2. The directory makes it the current one, and each node reports once it writes with no other.
//! 3. Each owner reseals its spaces' files, and takes two snapshots.
//! 4. The directory retires the old keys.

use std::{sync::atomic::Ordering, time::Duration};

use futures_util::future::join_all;
use waypost_model::{Code, Refusal};

use waypost_vault::KeyRing;

use crate::{
    nats::DirectoryListing,
    node::{
        Cluster,
        requests::{NodeReply, NodeRequest},
        unavailable,
    },
};

const POLL_INTERVAL: Duration = Duration::from_millis(200);

impl Cluster {
    /// Makes this node's store and its view of the directory use the keys in the key file.
    pub(in crate::node) async fn reload_key_file(&self) -> Result<KeyRing, Refusal> {
        let cluster = self.clone();
        let accept = move |ring: &KeyRing| cluster.directory.take_ring(ring.clone()).map_err(|error| error.to_string());
        self.rotation.reload_key_file(accept).await
    }

    pub async fn rotate(&self) -> Result<(), Refusal> {
        let wanted = self.reload_key_file().await?.ids().next();
        let view = self.membership.view();
        let reports = Vec::from_iter(view.nodes());
        let answers =
            join_all(Vec::from_iter(reports.iter().map(|report| self.ask(report.node, &NodeRequest::ReadKeyFile))))
                .await;
        for (report, answer) in reports.iter().zip(answers) {
            let cause = match answer {
                Ok(NodeReply::Keys(keys)) if keys.first() == wanted.as_ref() => continue,
                Ok(_) => "its key file begins with another key".to_owned(),
                Err(refusal) => refusal.detail,
            };
            return Err(Refusal::new(Code::NotConfigured, format!("the node {}: {cause}", report.name)));
        }
        self.directory.edit(|listing| listing.keys.switch_to(wanted)).await.map_err(unavailable)
    }

    /// The key switch for which owners should now reseal their spaces. `None` if there is none, or some node has not
    /// followed it yet.
    pub(in crate::node) fn switch_to_follow(&self) -> Option<u64> {
        let (listing, view) = (self.directory.listing(), self.view());
        let switches = listing.keys.switches;
        let have_all_switched = || view.is_complete && view.nodes().all(|report| report.key_switches == switches);
        (!listing.keys.is_settled() && have_all_switched()).then_some(switches)
    }
}

pub async fn run(cluster: Cluster) {
    let mut known = cluster.directory.listing().keys.clone();
    loop {
        let keys = cluster.directory.listing().keys.clone();
        if cluster.key_switches.load(Ordering::SeqCst) != keys.switches && cluster.host.store.key_state().is_settled {
            cluster.attachments.wait_for_uploads().await;
            cluster.key_switches.store(keys.switches, Ordering::SeqCst);
        }
        if keys != known && keys.is_settled() {
            // Cached attachments may still be under an old key.
            cluster.attachments.blobs.forget("");
            *cluster.rotation_error.lock() = None;
        }
        known = keys;
        if let Some(switches) = cluster.switch_to_follow().filter(|_| cluster.view().is_coordinator()) {
            settle_if_done(&cluster, switches).await;
        }
        tokio::time::sleep(POLL_INTERVAL).await;
    }
}

async fn settle_if_done(cluster: &Cluster, switches: u64) {
    let view = cluster.view();
    let is_done = |listing: &DirectoryListing| {
        let is_sealed =
            |number: &u64| view.owner(*number).is_some_and(|(.., owner_stats)| owner_stats.sealed_after == switches);
        listing.keys.switches == switches && listing.gone.is_empty() && listing.spaces.values().all(is_sealed)
    };
    if is_done(&cluster.directory.listing()) {
        // If NATS does not answer, the next poll tries again.
        _ = cluster.directory.edit(|listing| is_done(listing).then(|| listing.keys.settle())).await;
    }
}
