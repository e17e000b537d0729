//! Brings a node's copy of a space up to date. All who wait share one command, so reads never fill the queue.

use std::sync::Arc;

use tokio::sync::oneshot;
use waypost_engine::{Caller, Command, Request};
use waypost_model::Refusal;

use super::{Host, SpaceHandle, Standing};

#[derive(Default)]
pub struct Syncs {
    /// For the next, since the one under way may have begun before them.
    waiting: Vec<oneshot::Sender<Result<(), Refusal>>>,
    is_under_way: bool,
}

impl SpaceHandle {
    /// Afterwards this copy has every write that any node had answered before the call.
    pub async fn sync(self: &Arc<Self>, host: &Arc<Host>) -> Result<(), Refusal> {
        let Some(standing) = &self.standing else { return Ok(()) };
        let (done, outcome) = oneshot::channel();
        let is_under_way = {
            let mut syncs = standing.syncs.lock();
            syncs.waiting.push(done);
            std::mem::replace(&mut syncs.is_under_way, true)
        };
        if !is_under_way {
            tokio::spawn(run(self.clone(), standing.clone(), host.clone()));
        }
        outcome.await.unwrap_or_else(|_| Err(host.unavailable()))
    }
}

async fn run(space: Arc<SpaceHandle>, standing: Arc<Standing>, host: Arc<Host>) {
    loop {
        let mut waiting = {
            let mut syncs = standing.syncs.lock();
            syncs.is_under_way = !syncs.waiting.is_empty();
            std::mem::take(&mut syncs.waiting)
        };
        if waiting.is_empty() {
            return;
        }
        let request = Request { caller: Caller::Administrator, command: Command::Sync, retry: None, basis: None };
        let reply = async { space.submit(&host, request, None)?.reply(&host).await }.await;
        let outcome = if space.is_deleted() { Ok(()) } else { reply.map(drop) };
        if outcome.is_err() {
            // They would wait as long again for the same.
            waiting.append(&mut standing.syncs.lock().waiting);
        }
        waiting.into_iter().for_each(|done| _ = done.send(outcome.clone()));
    }
}
