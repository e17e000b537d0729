//! Starts a space's actor: for good on a single server, or for one term of ownership in a cluster.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use waypost_engine::Space;
use waypost_model::{Id, Refusal, SpaceRecord};

use super::actor::{Actor, Ending};
use crate::host::Wakeup;
use crate::{
    clock,
    host::{Chunk, Host, Job, SpaceHandle},
};

/// What an actor needs for one term in which its node owns the space.
pub struct OwnerTerm {
    pub space: Space,
    /// Jobs to apply before those in the queue.
    pub first_jobs: Vec<Job>,
    pub jobs: mpsc::Receiver<Job>,
    pub chunks: mpsc::Sender<Chunk>,
    /// Ends the term. The actor then sends off what it has applied, and leaves the other jobs in the queue.
    pub until: CancellationToken,
}

impl Host {
    /// Creates a space and starts its actor. Returns `None` if a space with that id exists.
    pub async fn create_space(
        self: &Arc<Self>,
        id: Id,
        record: SpaceRecord,
    ) -> Result<Option<Arc<SpaceHandle>>, Refusal> {
        let host = self.clone();
        // Run in a separate task, since a client that hangs up must not leave a space stored but unlisted.
        let creation = async move {
            let mut last_key = host.last_space_key.lock().await;
            if host.space(&id).is_some() {
                return Ok(None);
            }
            last_key.0 += 1;
            let space = Space::create(id, record, host.config.quotas, clock::now());
            let mut actor = Actor::new(&host, *last_key, space).ok_or_else(|| host.unavailable())?;
            actor.commit_and_wait().await?;
            Ok(Some(host.run(actor)))
        };
        let (responder, answer) = oneshot::channel();
        self.engines.spawn(self.actors.track_future(async move { _ = responder.send(creation.await) }));
        answer.await.unwrap_or_else(|_| Err(self.unavailable()))
    }

    pub(super) fn run(&self, actor: Actor) -> Arc<SpaceHandle> {
        let handle = actor.handle.clone();
        self.begin_term(&handle, actor.space.cursors_with_work().map(Wakeup::of_cursor).collect());
        self.admit(&handle);
        self.engines.spawn(self.actors.track_future(actor.run()));
        handle
    }

    /// Runs an actor for one term. The receiver gets the queue back when the term ends, or when its chunks are no
    /// longer taken.
    pub fn run_term(
        self: &Arc<Self>,
        handle: &Arc<SpaceHandle>,
        term: OwnerTerm,
    ) -> oneshot::Receiver<mpsc::Receiver<Job>> {
        let (OwnerTerm { space, first_jobs, jobs, chunks, until }, (give_back, given_back)) =
            (term, oneshot::channel());
        // Senders recognise a record by its address in memory, so publish this engine's own catalog.
        handle.publish(Some(space.snapshot()), Vec::new());
        self.begin_term(handle, space.cursors_with_work().map(Wakeup::of_cursor).collect());
        (self.on_new_catalog)(handle);
        let mut actor = Actor::with(self, handle.clone(), space, jobs, chunks, until);
        self.engines.spawn(self.actors.track_future(async move {
            if actor.serve(first_jobs, Ending::AtOnce).await.is_ok() {
                _ = actor.send_to_committer().await;
            }
            _ = give_back.send(actor.jobs);
        }));
        given_back
    }
}
