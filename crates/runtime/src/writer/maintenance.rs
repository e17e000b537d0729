//! The store's background work, off the commit path: checkpoints and sweeps.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use waypost_store::StoreError;

use crate::{clock, host::Host};

/// The first sweep comes early, so that a server which is restarted often still sweeps.
const FIRST_SWEEP_WITHIN: Duration = Duration::from_secs(60);

pub fn checkpoint(host: &Host, wanted: &Receiver<()>) -> Result<(), StoreError> {
    while wanted.recv().is_ok() {
        // The request may have come during the last checkpoint, and be out of date.
        if host.store.wants_checkpoint() {
            let started = Instant::now();
            host.store.checkpoint()?;
            host.metrics.checkpoint_seconds.observe(started.elapsed().as_secs_f64());
        }
    }
    Ok(())
}

pub fn sweep(host: &Host, interval: Duration, running: &Receiver<()>) -> Result<(), StoreError> {
    let mut wait = interval.min(FIRST_SWEEP_WITHIN);
    while running.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        if host.store.sweep(clock::now())? {
            tracing::info!("erased data has left the files");
        }
        host.metrics.sweeps.inc();
        wait = interval;
    }
    Ok(())
}
