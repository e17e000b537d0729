//! One channel's sender task. It reads the cursor, waits until a send is allowed, sends one round, and stores the
//! result.

use std::time::Duration;

use waypost_engine::{Channel, Progress, commands};
use waypost_model::{Lane, Time};
use waypost_runtime::{clock, host::SenderLease};

use super::{
    Delivery,
    backoff::{self, Backoff},
    pacing::Pacer,
    round::{Round, Wait},
};

/// A sleeping sender checks again this often, because the time zone of its schedule may have changed.
const LONGEST_SLEEP: Duration = Duration::from_secs(600);
const PAUSE_WHEN_BUSY: Duration = Duration::from_millis(200);
const PAUSE_AFTER_DISK_ERROR_S: f64 = 5.0;

pub struct Sender<'a> {
    delivery: &'a Delivery,
    lease: &'a SenderLease,
    /// The last `seq` of a batch that failed. The retry sends the same batch, so that the message keeps its id.
    batch_end: Option<u64>,
    /// The lane of the last round, which `batch_end` is in.
    lane: Lane,
}

impl<'a> Sender<'a> {
    pub fn new(delivery: &'a Delivery, lease: &'a SenderLease) -> Self {
        Self { delivery, lease, batch_end: None, lane: Lane::Backlog }
    }

    pub async fn run(mut self) {
        let (key, stopping) = (self.lease.channel, &self.lease.until);
        let mut progress = Progress::none(key);
        loop {
            self.lease.was_woken();
            let channel = self.store_progress(std::mem::replace(&mut progress, Progress::none(key))).await;
            if stopping.is_cancelled() {
                return;
            }
            let Some(channel) = channel.filter(|channel| channel.cursor.has_work()) else {
                if self.lease.try_to_retire() {
                    return;
                }
                continue;
            };
            let mut clock_steps = clock::steps();
            match self.work(&channel).await {
                Ok(made) => progress = made,
                Err(until) => {
                    let left = Duration::from_micros(until.micros_since(clock::now())).min(LONGEST_SLEEP);
                    tokio::select! {
                        () = stopping.cancelled() => {}
                        () = self.lease.woken() => {}
                        () = tokio::time::sleep(left) => {}
                        _ = clock_steps.changed() => {}
                    }
                }
            }
            if stopping.is_cancelled() && progress.version.is_none() {
                return;
            }
        }
    }

    /// Stores the progress, and returns the channel with its new cursor. `None` if the channel or its space is gone.
    async fn store_progress(&self, progress: Progress) -> Option<Channel> {
        let (host, space) = (&self.delivery.host, &self.lease.space);
        // Recording a critical send that has gone is not urgent.
        let _turn = self.lease.turn_to_note(self.lane == Lane::Critical && progress.through.is_none()).await;
        loop {
            let command = commands::NoteSends(Box::new(progress.clone()));
            match async { space.submit(host, command)?.reply(host).await }.await {
                Ok(mut found) => return found.pop(),
                _ if space.is_deleted() || self.lease.until.is_cancelled() => return None,
                _ => tokio::time::sleep(PAUSE_WHEN_BUSY).await,
            }
        }
    }

    /// Runs one round. `Err` holds the time until which there is nothing to do.
    async fn work(&mut self, channel: &Channel) -> Result<Progress, Time> {
        let lane = channel.cursor.next_work().map_or(Lane::Backlog, |(lane, _)| lane);
        if std::mem::replace(&mut self.lane, lane) != lane {
            self.batch_end = None;
        }
        let mut pacer = Pacer::of(self.delivery, &channel.row.record.address, lane == Lane::Critical);
        // `tries` is 0 after a manual retry.
        if channel.cursor.trouble.is_some_and(|trouble| trouble.tries == 0) {
            pacer.iter_mut().for_each(Pacer::skip_pause);
        }
        loop {
            match self.try_round(channel, pacer.as_mut()).await {
                Ok(progress) => return Ok(progress),
                Err(Wait::Until(time)) => return Err(time),
                Err(Wait::Turn) => {}
            }
            let Some(pacer) = &mut pacer else { continue };
            tokio::select! {
                () = Box::pin(pacer.wait_for_turn()) => {}
                () = self.lease.until.cancelled() => return Err(clock::now()),
                () = self.lease.woken() => return Err(clock::now()),
            }
        }
    }

    async fn try_round(&mut self, channel: &Channel, pacer: Option<&mut Pacer>) -> Result<Progress, Wait> {
        let (Channel { row, cursor }, now) = (channel, clock::now());
        let is_critical = self.lane == Lane::Critical;
        // A channel that has ended only records failures, so it has no reason to wait.
        if row.require_active().is_ok() {
            let backoff = Backoff::of(&self.delivery.config, &self.lease.space);
            let gives_up_at = cursor.trouble.map(|trouble| backoff.gives_up_at(trouble.since));
            if let Some(until) =
                backoff::next_try_at(cursor, &self.lease.space).min(gives_up_at).filter(|until| *until > now)
            {
                return Err(Wait::Until(until));
            }
            let catalog = self.lease.space.catalog();
            let zone = catalog.zone_of(Some(row.user));
            if let Some(schedule) =
                row.record.schedule.as_ref().filter(|schedule| !is_critical && !schedule.is_open(now, zone))
            {
                return Err(Wait::Until(schedule.next_turn(now, zone).unwrap_or(Time(i64::MAX))));
            }
        }
        // A send that has its ntfy turn skips the concurrency limit. Pacing already bounds it, and a wait here would
        // hold up every channel behind it in the queue.
        let _permit = if pacer.as_ref().is_some_and(|pacer| pacer.has_turn()) {
            None
        } else {
            let kind = row.record.address.kind();
            tokio::select! {
                permit = self.delivery.concurrency.acquire(kind, cursor.trouble.is_some(), is_critical) => permit,
                () = self.lease.until.cancelled() => return Err(Wait::Until(now)),
                () = self.lease.critical_work(), if !is_critical => return Err(Wait::Until(now)),
            }
        };
        // Boxed, so that the many senders that are only waiting take little memory.
        let round = Box::pin(Round::run(self.delivery, self.lease, channel, pacer, &mut self.batch_end));
        round.await.unwrap_or_else(|_| Err(Wait::Until(clock::now().plus_seconds(PAUSE_AFTER_DISK_ERROR_S))))
    }
}
