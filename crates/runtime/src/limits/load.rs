//! Whether the server is busy: whether any work, in any space, has lately had to wait for other work.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

/// Work that waits longer than this marks the server as busy.
const BUSY_WAIT: Duration = Duration::from_micros(500);
/// The server then counts as busy for this long, which bridges the gaps between a client's batches.
const BUSY_FOR_MS: u64 = 50;

pub struct ServerLoad {
    started_at: Instant,
    busy_until_ms: AtomicU64,
}

impl ServerLoad {
    pub fn new() -> Self {
        Self { started_at: Instant::now(), busy_until_ms: AtomicU64::new(0) }
    }

    /// Records how long a piece of work waited. Call it when the work starts.
    pub fn note_wait(&self, asked_at: Instant) {
        let now = Instant::now();
        if now.duration_since(asked_at) > BUSY_WAIT {
            self.busy_until_ms.store(self.ms_at(now) + BUSY_FOR_MS, Relaxed);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.ms_at(Instant::now()) < self.busy_until_ms.load(Relaxed)
    }

    fn ms_at(&self, time: Instant) -> u64 {
        time.duration_since(self.started_at).as_millis() as u64
    }
}
