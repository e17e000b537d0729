//! Delays replies until exact times. Tokio's timers count whole milliseconds from when they were set, so they would
//! leak how long the work took.

use std::{
    collections::BTreeMap,
    io,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use tokio::sync::oneshot;

type Wait = (Instant, oneshot::Sender<()>);

/// A timer thread, which ends when this is dropped.
pub struct Pacer(Sender<Wait>);

impl Pacer {
    pub fn start() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().name("pacer".to_owned()).spawn(move || run(&receiver)).map(|_| Self(sender))
    }

    /// Waits until the next multiple of `step` after `start`.
    pub async fn next_step(&self, start: Instant, step: Duration) {
        let (steps, (wake, woken)) = (start.elapsed().div_duration_f64(step) as u32 + 1, oneshot::channel());
        _ = self.0.send((start + step * steps, wake));
        _ = woken.await;
    }
}

/// The timer thread's loop. It wakes a task by dropping the task's sender.
fn run(waits: &Receiver<Wait>) {
    let mut waiting: BTreeMap<Instant, Vec<oneshot::Sender<()>>> = BTreeMap::new();
    loop {
        let left = waiting.keys().next().map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
        match waits.recv_timeout(left) {
            Ok((due, wake)) => waiting.entry(due).or_default().push(wake),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        waiting = waiting.split_off(&Instant::now());
    }
}
