//! Builds a copy of a space from NATS alone: its latest snapshot, and the journal after that.

use std::time::Duration;

use waypost_model::SpaceKey;
use waypost_store::{Batch, Store, StoreError};

use super::{blocking, local_error};
use crate::nats::{ClusterError, Journal, JournalPosition, SnapshotRef, Snapshots, Tail, TailRecordKind};

/// An attempt to load must be repeated only if the owner takes two snapshots while it runs.
const MAX_TRIES: usize = 5;
const COMMIT_BYTES: usize = 1 << 20;
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

/// A store, and an unused key in it to load a space under.
pub trait Destination: Clone + Send + Sync + 'static {
    fn store(&self) -> (&Store, SpaceKey);
}

enum ImportError {
    Cluster(ClusterError),
    Store(StoreError),
}

impl From<StoreError> for ImportError {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

/// Loads a space, into a new destination for each attempt. Returns the last destination, the position after the last
/// complete entry, and the snapshots listed there.
pub async fn load_into<D: Destination>(
    snapshot_store: &Snapshots,
    journal: &Journal,
    mut new_destination: impl FnMut() -> D,
) -> Result<(D, JournalPosition, Vec<SnapshotRef>), ClusterError> {
    let (mut end, mut snapshots) = journal.end().await?;
    for _ in 0..MAX_TRIES {
        // The journal is not trimmed until it has two snapshots. An imported space starts with one, and needs it.
        let is_whole = snapshots.len() < 2 && snapshots.iter().all(|snapshot| snapshot.at.seq > 0);
        let mut failure = None;
        for start in Vec::from_iter(snapshots.iter().map(Some).chain(is_whole.then_some(None))) {
            let destination = new_destination();
            match load_from(snapshot_store, journal, start, end, &destination).await {
                Ok((position, named)) => return Ok((destination, position, named.unwrap_or(snapshots))),
                Err(error @ (ClusterError::Broken(_) | ClusterError::Trimmed)) => _ = failure.get_or_insert(error),
                Err(error) => return Err(error),
            }
        }
        let (later_end, later) = journal.end().await?;
        match failure {
            Some(error @ ClusterError::Broken(_)) if later == snapshots => return Err(error),
            _ if later == snapshots => {
                let seq = snapshots.first().map_or(0, |snapshot| snapshot.at.seq) + 1;
                return Err(ClusterError::broken_at(seq, "it was removed, and no snapshot covers it"));
            }
            _ => (end, snapshots) = (later_end, later),
        }
    }
    Err(local_error("its journal is trimmed faster than it can be read"))
}

async fn load_from<D: Destination>(
    snapshot_store: &Snapshots,
    journal: &Journal,
    start: Option<&SnapshotRef>,
    end: u64,
    destination: &D,
) -> Result<(JournalPosition, Option<Vec<SnapshotRef>>), ClusterError> {
    if let Some(snapshot) = start {
        let (pieces, destination) = (snapshot_store.fetch(journal.number, snapshot).await?, destination.clone());
        let import = move || {
            let (store, key) = destination.store();
            store.import(key, pieces.map(|piece| piece.map_err(ImportError::Cluster))).map_err(|error| match error {
                ImportError::Cluster(error) => error,
                ImportError::Store(error) => local_error(error),
            })
        };
        blocking(import).await?;
    }
    let mut position = start.map(|snapshot| snapshot.at).unwrap_or_default();
    let (mut tail, mut seq, mut named) = (Tail::new(journal, position), position.seq, None);
    let (mut batches, mut bytes) = (Vec::<Vec<u8>>::new(), 0);
    while seq < end {
        let silent = |_| ClusterError::Unreachable("the journal could not be read".to_owned());
        let step = tokio::time::timeout(LONGEST_SILENCE, tail.next()).await.map_err(silent)??;
        seq = step.position.seq;
        if !matches!(step.kind, TailRecordKind::Part) {
            (position, named) = (step.position, Some(step.snapshots));
        }
        if let TailRecordKind::Entry(entry) = step.kind {
            bytes += entry.batches.iter().map(|batch| batch.len()).sum::<usize>();
            batches.extend(entry.batches.into_iter().map(Vec::from));
        }
        if bytes >= COMMIT_BYTES || seq == end {
            let (batches, destination) = (std::mem::take(&mut batches), destination.clone());
            blocking(move || commit(&destination, batches).map_err(local_error)).await?;
            bytes = 0;
        }
    }
    Ok((position, named))
}

fn commit(destination: &impl Destination, batches: Vec<Vec<u8>>) -> Result<(), StoreError> {
    let (store, key) = destination.store();
    let batches = batches.into_iter().map(|bytes| Batch::unpack(key, bytes)).collect::<Result<_, _>>()?;
    store.commit(batches, || ()).map(drop)
}
