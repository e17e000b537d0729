//! Clears away what deleted spaces, deleted attachments and dropped copies leave behind.

use std::{collections::BTreeSet, time::Duration};

use tokio::time::sleep;
use waypost_blobs::BlobError;
use waypost_runtime::attachments;

use super::{
    Cluster,
    replica::{ReplicaStatus, blocking, local},
};
use crate::nats::{Journal, SpaceNumber};

/// Followers have this long to read a space's deletion before its stream goes.
const BETWEEN_ROUNDS: Duration = Duration::from_secs(5);

pub async fn run(cluster: Cluster) {
    let mut gone_before = BTreeSet::new();
    loop {
        sleep(BETWEEN_ROUNDS).await;
        let gone = cluster.directory.listing().gone.clone();
        let round = async {
            clear_berths(&cluster).await?;
            remove_deleted_attachments(&cluster).await?;
            if cluster.census().is_led_by_me() {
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

async fn clear_berths(cluster: &Cluster) -> Result<(), BlobError> {
    let (keys, host) = (std::mem::take(&mut *cluster.vacated.lock()), cluster.host.clone());
    Ok(blocking(move || host.store.discard(keys).map_err(local)).await?)
}

/// Any that this misses are found later, as strays.
async fn remove_deleted_attachments(cluster: &Cluster) -> Result<(), BlobError> {
    let blobs = &cluster.attachments.blobs;
    for keep in cluster.keeps() {
        let rows = keep.handle().map(|space| ReplicaStatus::of(&space).take_deleted_attachments());
        let parts = rows.into_iter().flatten().flat_map(|row| attachments::parts_of(keep.number, &row));
        let names = Vec::from_iter(parts.map(|(name, _)| name));
        names.iter().for_each(|name| blobs.forget(name));
        if keep.office().is_some() {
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
