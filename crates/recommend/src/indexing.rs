//! Brings a space's index up to its catalog, a batch at a time.

use std::sync::Arc;

use waypost_api::records::publication::ATTRIBUTE_ROLES;
use waypost_engine::{Publication, commands};
use waypost_model::{Refusal, VectorRow};
use waypost_related::{Backlog, Document, Model, Vector};
use waypost_runtime::host::{SpaceHandle, unreadable};

use crate::{recommender::Recommender, space_index::SpaceIndex};

/// Publications per batch. Between batches, other spaces get a turn and a stopping server can stop.
const BATCH: usize = 128;

/// Indexes until the index has every write that was answered before the call. Any caller that waits does the work
/// itself.
pub async fn catch_up(recommender: &Arc<Recommender>, space: &Arc<SpaceHandle>) -> Result<(), Refusal> {
    let mut mark = None;
    loop {
        let mut backlog = SpaceIndex::of(space).backlog.clone().lock_owned().await;
        // Take the catalog under the lock, so that catalogs are followed in order.
        let reached = backlog.follow(&space.catalog());
        if backlog.has_reached(*mark.get_or_insert(reached)) {
            return Ok(());
        }
        let (shared, space) = (recommender.clone(), space.clone());
        let index = move || {
            index_batch(&shared, &space, &mut backlog);
            Ok(())
        };
        recommender.analyse(index).await?;
    }
}

fn index_batch(recommender: &Recommender, space: &SpaceHandle, backlog: &mut Backlog) {
    let changes = backlog.take(BATCH);
    let publications = Vec::from_iter(changes.iter().filter_map(|(_, publication)| publication.clone()));
    let mut vectors =
        recommender.model.as_ref().map(|model| vectors(recommender, space, model, &publications)).unwrap_or_default();
    vectors.resize(publications.len(), None);
    let documents = Vec::from_iter(
        publications.into_iter().zip(vectors).map(|(each, vector)| Document::new(each, vector, ATTRIBUTE_ROLES)),
    );
    let indexed = SpaceIndex::of(space);
    let (mut documents, mut index) = (documents.into_iter(), indexed.index.write());
    for (key, publication) in changes {
        index.set(key, publication.and_then(|_| documents.next()));
    }
}

/// The embedding of each publication. A stored one is reused, unless the text or the model has changed.
fn vectors(
    recommender: &Recommender,
    space: &SpaceHandle,
    model: &Model,
    publications: &[Arc<Publication>],
) -> Vec<Option<Vector>> {
    let passages =
        Vec::from_iter(publications.iter().map(|publication| model.passage(&publication.record, ATTRIBUTE_ROLES)));
    let mut vectors = Vec::from_iter(publications.iter().zip(&passages).map(|(publication, passage)| {
        let stored = recommender.host.store.vector(space.key, publication.key).map_err(unreadable).ok()??;
        (stored.digest == passage.digest).then(|| Vector::from_bytes(&stored.bytes))
    }));
    let missing = Vec::from_iter((0..vectors.len()).filter(|position| vectors[*position].is_none()));
    let made = model.embed(&Vec::from_iter(missing.iter().map(|position| &passages[*position])));
    let made = made.inspect_err(|error| tracing::error!(%error, "some publications are ranked by their words alone"));
    let mut rows = Vec::new();
    for (position, vector) in missing.into_iter().zip(made.unwrap_or_default()) {
        let (publication, digest) = (publications[position].key, passages[position].digest);
        rows.push(Arc::new(VectorRow { publication, digest, bytes: vector.to_bytes() }));
        vectors[position] = Some(vector);
    }
    if !rows.is_empty() {
        recommender.host.metrics.embeddings.inc_by(rows.len() as u64);
        // If the vectors are not stored, as when the queue is full, they are computed again at the next start.
        _ = space.submit(&recommender.host, commands::StoreVectors(rows));
    }
    vectors
}
