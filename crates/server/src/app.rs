//! What every request can reach.

use std::sync::Arc;

use tokio::{sync::Semaphore, task::JoinError};
use tokio_util::task::{AbortOnDropHandle, TaskTracker};
use waypost_engine::Caller;
use waypost_model::{Code, Refusal, TokenHash};
use waypost_store::{Store, StoreError};

use crate::{Settings, host::Host, secrets};

const DISK_READERS: usize = 8;

pub struct App {
    pub settings: Settings,
    pub host: Arc<Host>,
    /// Sockets outlive the HTTP requests that opened them.
    pub sockets: TaskTracker,
    admin_token: TokenHash,
    scanners: Arc<Semaphore>,
    disk_readers: Arc<Semaphore>,
}

impl App {
    pub fn new(settings: Settings, host: Arc<Host>, admin_token: &str) -> Self {
        Self {
            settings,
            host,
            sockets: TaskTracker::new(),
            admin_token: secrets::hash(admin_token),
            scanners: Arc::new(Semaphore::new(crate::host::cores())),
            disk_readers: Arc::new(Semaphore::new(DISK_READERS)),
        }
    }

    /// Hashes are compared, so the time that it takes says nothing of the token.
    pub fn caller(&self, token: &str) -> Caller {
        let hash = secrets::hash(token);
        if hash == self.admin_token { Caller::Administrator } else { Caller::Token(hash) }
    }

    /// Runs work that grows with a space's size, where it holds up neither moves nor sockets.
    pub async fn scan<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.run_blocking(&self.scanners, work).await
    }

    pub async fn read_disk<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, Refusal> {
        let host = self.host.clone();
        self.run_blocking(&self.disk_readers, move || read(&host.store).map_err(unreadable)).await
    }

    async fn run_blocking<T: Send + 'static>(
        &self,
        lane: &Arc<Semaphore>,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        in_lane(lane.clone(), work).await.unwrap_or_else(|_| Err(self.host.note_panic("a read")))
    }
}

/// It waits in a task of its own, since a caller that is busy elsewhere would sit on a permit that it was handed.
async fn in_lane<T: Send + 'static>(
    lane: Arc<Semaphore>,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, JoinError> {
    let queued = tokio::spawn(async move {
        // The work keeps the permit, since it goes on even if its client hangs up.
        let permit = lane.acquire_owned().await;
        tokio::task::spawn_blocking(move || (work(), permit).0).await
    });
    AbortOnDropHandle::new(queued).await?
}

pub fn unreadable(error: StoreError) -> Refusal {
    tracing::error!(%error, "a read from the store failed");
    Refusal::new(Code::Unavailable, "the server cannot read its disk")
}

#[cfg(test)]
mod tests {
    use std::{pin::pin, time::Duration};

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_caller_that_stops_polling_holds_up_no_other() {
        let lane = Arc::new(Semaphore::new(0));
        let mut stalled = pin!(in_lane(lane.clone(), || 1));
        assert!(stalled.as_mut().now_or_never().is_none());
        lane.add_permits(1);
        let next = tokio::time::timeout(Duration::from_secs(120), in_lane(lane, || 2));
        assert_eq!(next.await.unwrap().unwrap(), 2);
        assert_eq!(stalled.await.unwrap(), 1);
    }
}
