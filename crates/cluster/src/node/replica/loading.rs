//! Builds a copy of a space from NATS alone: its latest snapshot, and the journal after that.

use std::time::Duration;

use waypost_model::SpaceKey;
use waypost_store::{Batch, Store, StoreError};

use super::{blocking, local};
use crate::{
    nats::{ClusterError, Journal, Position, Snapshot, StepKind, Tail},
    node::shared::Shared,
};

/// Each fails only if the owner takes two snapshots while it runs.
const MAX_TRIES: usize = 5;
const COMMIT_BYTES: usize = 1 << 20;
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

/// A key that has nothing under it yet.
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

/// Each try takes a new destination. Gives the last, with the end of its last whole entry, and the snapshots named there.
pub async fn load_into<D: Destination>(
    shared: &Shared,
    journal: &Journal,
    mut new_destination: impl FnMut() -> D,
) -> Result<(D, Position, Vec<Snapshot>), ClusterError> {
    let (mut end, mut snapshots) = journal.end().await?;
    for _ in 0..MAX_TRIES {
        // The journal is whole until there are two, unless the space came with one.
        let is_whole = snapshots.len() < 2 && snapshots.iter().all(|snapshot| snapshot.at.seq > 0);
        let mut failure = None;
        for start in Vec::from_iter(snapshots.iter().map(Some).chain(is_whole.then_some(None))) {
            let destination = new_destination();
            match load_from(shared, journal, start, end, &destination).await {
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
    Err(local("its journal is trimmed faster than it can be read"))
}

async fn load_from<D: Destination>(
    shared: &Shared,
    journal: &Journal,
    start: Option<&Snapshot>,
    end: u64,
    destination: &D,
) -> Result<(Position, Option<Vec<Snapshot>>), ClusterError> {
    if let Some(snapshot) = start {
        let (pieces, destination) = (shared.snapshots.fetch(journal.number, snapshot).await?, destination.clone());
        let import = move || {
            let (store, key) = destination.store();
            store.import(key, pieces.map(|piece| piece.map_err(ImportError::Cluster))).map_err(|error| match error {
                ImportError::Cluster(error) => error,
                ImportError::Store(error) => local(error),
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
        if !matches!(step.kind, StepKind::Part) {
            (position, named) = (step.position, Some(step.snapshots));
        }
        if let StepKind::Entry(entry) = step.kind {
            bytes += entry.batches.iter().map(|batch| batch.len()).sum::<usize>();
            batches.extend(entry.batches.into_iter().map(Vec::from));
        }
        if bytes >= COMMIT_BYTES || seq == end {
            let (batches, destination) = (std::mem::take(&mut batches), destination.clone());
            blocking(move || commit(&destination, batches).map_err(local)).await?;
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
