//! Brings a node's copy of a space up to date. Concurrent callers share one `Sync` command, so reads never fill the
//! queue.

use std::sync::Arc;

use tokio::sync::oneshot;
use waypost_engine::commands;
use waypost_model::Refusal;

use super::{Host, SpaceHandle};

#[derive(Default)]
pub struct Syncs {
    /// The callers who wait for the next sync. The one in progress may have begun before they came.
    waiting: Vec<oneshot::Sender<Result<(), Refusal>>>,
    is_under_way: bool,
}

impl SpaceHandle {
    /// Waits until this copy has every write that any node answered before the call.
    pub async fn sync(self: &Arc<Self>, host: &Arc<Host>) -> Result<(), Refusal> {
        if !self.is_replica() {
            return Ok(());
        }
        let (done, outcome) = oneshot::channel();
        let is_under_way = {
            let mut syncs = self.syncs.lock();
            syncs.waiting.push(done);
            std::mem::replace(&mut syncs.is_under_way, true)
        };
        if !is_under_way {
            tokio::spawn(run(self.clone(), host.clone()));
        }
        outcome.await.unwrap_or_else(|_| Err(host.unavailable()))
    }
}

async fn run(space: Arc<SpaceHandle>, host: Arc<Host>) {
    loop {
        let mut waiting = {
            let mut syncs = space.syncs.lock();
            syncs.is_under_way = !syncs.waiting.is_empty();
            std::mem::take(&mut syncs.waiting)
        };
        if waiting.is_empty() {
            return;
        }
        let reply = async { space.submit(&host, commands::Sync)?.reply(&host).await }.await;
        let outcome = if space.is_deleted() { Ok(()) } else { reply };
        if outcome.is_err() {
            // Fail the callers who came meanwhile too. They would only wait as long again for the same error.
            waiting.append(&mut space.syncs.lock().waiting);
        }
        waiting.into_iter().for_each(|done| _ = done.send(outcome.clone()));
    }
}
