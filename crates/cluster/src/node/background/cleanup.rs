//! Removes the data that deleted spaces, deleted attachments and dropped copies leave behind.

use std::{collections::BTreeSet, time::Duration};

use tokio::time::sleep;
use waypost_blobs::BlobError;
use waypost_runtime::attachments;

use crate::{
    nats::{Journal, SpaceNumber},
    node::{
        Cluster,
        replica::{ReplicaStatus, blocking, local_error},
    },
};

/// A deleted space's stream is kept for one round, so followers have this long to read the deletion.
const BETWEEN_ROUNDS: Duration = Duration::from_secs(5);

pub async fn run(cluster: Cluster) {
    let mut gone_before = BTreeSet::new();
    loop {
        sleep(BETWEEN_ROUNDS).await;
        let gone = cluster.directory.listing().gone.clone();
        let round = async {
            clear_freed_slots(&cluster).await?;
            remove_deleted_attachments(&cluster).await?;
            if cluster.view().is_coordinator() {
                for &number in gone.intersection(&gone_before) {
                    remove_space(&cluster, number).await?;
                }
            }
            Ok::<(), BlobError>(())
        };
        if let Err(error) = round.await {
            tracing::warn!(%error, "what was deleted could not be cleared away yet");
        }
        gone_before = gone;
    }
}

async fn clear_freed_slots(cluster: &Cluster) -> Result<(), BlobError> {
    let (keys, host) = (std::mem::take(&mut *cluster.freed_slots.lock()), cluster.host.clone());
    Ok(blocking(move || host.store.discard(keys).map_err(local_error)).await?)
}

/// Removes the files of recently deleted attachments. Any that this misses are found later, as orphans.
async fn remove_deleted_attachments(cluster: &Cluster) -> Result<(), BlobError> {
    let blobs = &cluster.attachments.blobs;
    for task in cluster.replica_tasks() {
        let rows = task.handle().map(|space| ReplicaStatus::of(&space).take_deleted_attachments());
        let parts = rows.into_iter().flatten().flat_map(|row| attachments::parts_of(task.number, &row));
        let names = Vec::from_iter(parts.map(|(name, _)| name));
        names.iter().for_each(|name| blobs.forget(name));
        if task.ownership().is_some() {
            for name in &names {
                blobs.remove(name).await?;
            }
        }
    }
    Ok(())
}

async fn remove_space(cluster: &Cluster, number: SpaceNumber) -> Result<(), BlobError> {
    Journal::new(&cluster.nats, number).delete().await?;
    cluster.snapshots.remove_others(number, &[], u64::MAX).await?;
    for name in cluster.attachments.blobs.names_in(&number.to_string()).await? {
        cluster.attachments.blobs.remove(&name).await?;
    }
    Ok(cluster.directory.edit(|listing| _ = listing.gone.remove(&number)).await?)
}
