//! The fences load for one space, at a steady rate, through whichever node answers.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::ensure;
use parking_lot::Mutex;
use serde_json::{Value, json};
use waypost_client::Client;

use crate::fences::work::Work;

const BETWEEN_BATCHES: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_secs(120);

/// What the spaces' drivers share.
#[derive(Default)]
pub struct Traffic {
    /// One for each node that is running.
    pub clients: Mutex<Vec<Client>>,
    pub is_over: AtomicBool,
    tally: Mutex<Tally>,
}

#[derive(Default)]
pub struct Tally {
    pub fixes: usize,
    /// The longest wait for one batch, including its retries.
    pub longest_wait: Duration,
    pub failed_calls: usize,
}

impl Traffic {
    /// The figures since this was last called.
    pub fn take_tally(&self) -> Tally {
        std::mem::take(&mut self.tally.lock())
    }

    /// Gives the work back, with how many events it must have made.
    pub async fn drive(
        self: Arc<Self>,
        number: usize,
        space: String,
        mut work: Work,
        rate: f64,
    ) -> anyhow::Result<(Work, usize)> {
        // The spaces are out of step with each other.
        let mut ticks = tokio::time::interval_at(
            tokio::time::Instant::now() + BETWEEN_BATCHES.mul_f64(rand::random()),
            BETWEEN_BATCHES,
        );
        ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Skip);
        let (mut owed, mut events, mut node) = (work.mover_count() as f64, 0, number);
        loop {
            for batch in work.next_fixes(owed as usize, 1).into_iter().flatten() {
                let reports = batch
                    .fixes
                    .iter()
                    .map(|(mover, at)| json!({"user": format!("m{mover}"), "lat": at.lat, "lon": at.lon}));
                self.send(&space, &mut node, &json!({"reports": Vec::from_iter(reports)})).await?;
                self.tally.lock().fixes += batch.fixes.len();
                events += batch.events.len();
            }
            if self.is_over.load(Ordering::Relaxed) {
                return Ok((work, events));
            }
            ticks.tick().await;
            owed = owed.fract() + rate * BETWEEN_BATCHES.as_secs_f64();
        }
    }

    /// A batch has each mover once, so one that is applied twice makes no more events.
    async fn send(&self, space: &str, node: &mut usize, batch: &Value) -> anyhow::Result<()> {
        let began = Instant::now();
        loop {
            let client = {
                let clients = self.clients.lock();
                clients[*node % clients.len()].in_space(space).without_retries()
            };
            let Err(error) = client.post(&["locations"], batch).await else { break };
            ensure!(error.is_transient() && began.elapsed() < PATIENCE, "a batch for {space} was not taken: {error}");
            self.tally.lock().failed_calls += 1;
            *node += 1;
            tokio::time::sleep(BETWEEN_BATCHES / 5).await;
        }
        let mut tally = self.tally.lock();
        tally.longest_wait = tally.longest_wait.max(began.elapsed());
        Ok(())
    }
}
