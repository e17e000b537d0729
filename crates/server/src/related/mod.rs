//! Runs recommendations' background work: one task for each space that needs it.

mod indexing;

use std::{sync::Arc, time::Duration};

use tokio::sync::mpsc;
use waypost_engine::{Analysis, Caller, Command, Request};
use waypost_model::{Notification, Refusal, UserKey};
use waypost_related::{Analyser, Inboxes};
use waypost_store::InboxQuery;

pub use indexing::catch_up;

use crate::{
    app::{App, unreadable},
    clock,
    host::SpaceHandle,
};

/// So that a stream of changes is taken in batches.
const PAUSE: Duration = Duration::from_millis(10);
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(1);

pub async fn dispatch(app: Arc<App>, mut opened: mpsc::UnboundedReceiver<Arc<SpaceHandle>>) {
    while let Some(Some(space)) = app.host.stopping.run_until_cancelled(opened.recv()).await {
        app.tasks.spawn(app.host.stopping.clone().run_until_cancelled_owned(serve(app.clone(), space)));
    }
}

async fn serve(app: Arc<App>, space: Arc<SpaceHandle>) {
    let mut analyser = Analyser::default();
    while !space.is_over() {
        match step(&app, &space, &mut analyser).await {
            // Its command has changed the catalog, so there may be more.
            Ok(true) => {}
            Ok(false) => {
                space.library.bell.notified().await;
                tokio::time::sleep(PAUSE).await;
            }
            Err(_) => tokio::time::sleep(PAUSE_AFTER_ERROR).await,
        }
    }
}

/// Returns whether there was anything to analyse. After an error the same is analysed again.
async fn step(app: &Arc<App>, space: &Arc<SpaceHandle>, analyser: &mut Analyser) -> Result<bool, Refusal> {
    let catalog = space.catalog();
    catch_up(app, space).await?;
    if !catalog.has_related_subscriptions() || !space.senders.has_tenure() {
        *analyser = Analyser::default();
        return Ok(false);
    }
    // A catalog is shown just before its commit's notifications. Any later answer comes after them.
    suggest(app, space, Analysis::default()).await?;
    let (mut own, inboxes) = (std::mem::take(analyser), SpaceInboxes { app: app.clone(), space: space.clone() });
    let analyse = move || {
        let analysis = own.analyse(&catalog, &inboxes.space.library.index, &inboxes, catalog.time(clock::now()))?;
        Ok((own, analysis))
    };
    let analysis;
    (*analyser, analysis) = app.analyse(analyse).await?;
    match analysis {
        Some(analysis) => suggest(app, space, analysis).await.map(|()| true),
        None => Ok(false),
    }
}

async fn suggest(app: &App, space: &SpaceHandle, analysis: Analysis) -> Result<(), Refusal> {
    space.submit(&app.host, own_request(Command::Suggest(Box::new(analysis))), None)?.reply(&app.host).await.map(drop)
}

fn own_request(command: Command) -> Request {
    Request { caller: Caller::Administrator, command, retry: None, basis: None }
}

/// Its reads block.
pub struct SpaceInboxes {
    pub app: Arc<App>,
    pub space: Arc<SpaceHandle>,
}

impl Inboxes for SpaceInboxes {
    fn last_seq(&self, user: UserKey) -> u64 {
        self.app.host.store.last_seq(self.space.key, user)
    }

    fn read(&self, user: UserKey, after: u64, limit: usize) -> Result<Vec<Notification>, Refusal> {
        let horizon = crate::session::horizon(&self.space.catalog());
        let query = InboxQuery { space: self.space.key, user, after, limit, horizon };
        self.app.host.store.inbox(&query).map(|page| page.notifications).map_err(unreadable)
    }
}
