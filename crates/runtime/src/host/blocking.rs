//! Blocking work, kept off the threads that serve requests.

use std::sync::Arc;

use tokio::{sync::Semaphore, task::JoinError};
use tokio_util::task::AbortOnDropHandle;
use waypost_model::{Code, Refusal};
use waypost_store::{Store, StoreError};

use super::Host;

/// Limits how many jobs of one kind run at once.
pub struct BlockingPool(Arc<Semaphore>);

impl BlockingPool {
    pub fn new(jobs_at_once: usize) -> Self {
        Self(Arc::new(Semaphore::new(jobs_at_once)))
    }

    /// A panic in `work` becomes a refusal.
    pub async fn run<T: Send + 'static>(
        &self,
        host: &Host,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.queue(work).await.unwrap_or_else(|_| Err(host.note_panic("a read")))
    }

    /// Waits for a permit in a separate task. Otherwise a caller that is not being polled would hold a permit without
    /// using it.
    async fn queue<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, JoinError> {
        let permits = self.0.clone();
        let queued = tokio::spawn(async move {
            // The work keeps the permit, since it goes on even if its client hangs up.
            let permit = permits.acquire_owned().await;
            tokio::task::spawn_blocking(move || (work(), permit).0).await
        });
        AbortOnDropHandle::new(queued).await?
    }
}

impl Host {
    /// Runs work that grows with a space's size, where it delays neither reports nor sockets.
    pub async fn scan<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.scanners.run(self, work).await
    }

    pub async fn read_disk<T: Send + 'static>(
        self: &Arc<Self>,
        read: impl FnOnce(&Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, Refusal> {
        let host = self.clone();
        self.disk_readers.run(self, move || read(&host.store).map_err(unreadable)).await
    }

    /// The metrics in Prometheus' text format, with the gauges brought up to date.
    pub async fn metrics_text(self: &Arc<Self>) -> Result<String, Refusal> {
        self.metrics.spaces.set(self.spaces().len() as i64);
        self.metrics.disk_bytes.set(self.read_disk(Store::disk_bytes).await?.cast_signed());
        Ok(self.metrics.text())
    }
}

/// Logs a failed read, and gives the refusal for its caller.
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
        let pool = BlockingPool::new(0);
        let mut stalled = pin!(pool.queue(|| 1));
        assert!(stalled.as_mut().now_or_never().is_none());
        pool.0.add_permits(1);
        let next = tokio::time::timeout(Duration::from_secs(120), pool.queue(|| 2));
        assert_eq!(next.await.unwrap().unwrap(), 2);
        assert_eq!(stalled.await.unwrap(), 1);
    }
}
