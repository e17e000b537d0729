//! Runs recommendations' background work: one task for each space that needs it.

use std::{sync::Arc, time::Duration};

use tokio::sync::mpsc;
use waypost_engine::{Analysis, commands};
use waypost_model::{Notification, Refusal, UserKey};
use waypost_related::{Analyser, Inboxes};
use waypost_runtime::{
    clock,
    host::{SpaceHandle, StoredSpace},
};

use crate::{indexing::catch_up, recommender::Recommender, space_index::SpaceIndex};

/// The pause after a change of the catalog, so that a stream of changes is handled in batches.
const PAUSE: Duration = Duration::from_millis(10);
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(1);

impl Recommender {
    /// Starts a task for each space that needs an index, until the server stops.
    pub async fn run(self: Arc<Self>, mut spaces: mpsc::UnboundedReceiver<Arc<SpaceHandle>>) {
        while let Some(Some(space)) = self.host.stopping.run_until_cancelled(spaces.recv()).await {
            self.host.tasks.spawn(self.host.stopping.clone().run_until_cancelled_owned(serve(self.clone(), space)));
        }
    }
}

async fn serve(recommender: Arc<Recommender>, space: Arc<SpaceHandle>) {
    let mut analyser = Analyser::default();
    while !space.is_over() {
        match step(&recommender, &space, &mut analyser).await {
            // The analysis changed the catalog, so there may be more to do.
            Ok(true) => {}
            Ok(false) => {
                SpaceIndex::of(&space).catalog_changed.notified().await;
                tokio::time::sleep(PAUSE).await;
            }
            Err(_) => tokio::time::sleep(PAUSE_AFTER_ERROR).await,
        }
    }
}

/// Runs one analysis, and returns whether there was anything to analyse. After an error, the next step analyses the
/// same again.
async fn step(
    recommender: &Arc<Recommender>,
    space: &Arc<SpaceHandle>,
    analyser: &mut Analyser,
) -> Result<bool, Refusal> {
    let catalog = space.catalog();
    catch_up(recommender, space).await?;
    if !catalog.has_related_subscriptions() || !space.senders.has_term() {
        *analyser = Analyser::default();
        return Ok(false);
    }
    // A catalog is published just before its commit's notifications. Wait for an empty command, whose reply comes after
    // them.
    suggest(recommender, space, Analysis::default()).await?;
    let (mut own, inboxes) = (std::mem::take(analyser), SpaceInboxes(StoredSpace::new(&recommender.host, space)));
    let indexed = SpaceIndex::of(space);
    let analyse = move || {
        let analysis = own.analyse(&catalog, &indexed.index, &inboxes, catalog.time(clock::now()))?;
        Ok((own, analysis))
    };
    let analysis;
    (*analyser, analysis) = recommender.analyse(analyse).await?;
    match analysis {
        Some(analysis) => suggest(recommender, space, analysis).await.map(|()| true),
        None => Ok(false),
    }
}

async fn suggest(recommender: &Recommender, space: &SpaceHandle, analysis: Analysis) -> Result<(), Refusal> {
    space.submit(&recommender.host, commands::Suggest(Box::new(analysis)))?.reply(&recommender.host).await
}

/// A space's inboxes, for the analyser. Its reads block.
pub struct SpaceInboxes(pub StoredSpace);

impl Inboxes for SpaceInboxes {
    fn last_seq(&self, user: UserKey) -> u64 {
        self.0.last_seq(user)
    }

    fn read(&self, user: UserKey, after: u64, limit: usize) -> Result<Vec<Notification>, Refusal> {
        self.0.notifications(user, after, limit)
    }
}
