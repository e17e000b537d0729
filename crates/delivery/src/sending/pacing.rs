//! Keeps the sends to each ntfy server within its rate limit, which counts everything from one IP address.
//!
//! Channels that must wait form a queue, and send one message in each turn. So a long backlog holds up no other
//! channel.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use foldhash::HashMap;
use parking_lot::Mutex;
use tokio::{
    sync::{Notify, OwnedMutexGuard},
    time::{sleep, timeout},
};
use waypost_channels::{SendError, ntfy_server_of};
use waypost_model::Address;

use super::Delivery;

/// ntfy's default limits, which ntfy.sh also uses.
const USUAL_PACE: Pace = Pace { burst: 60, interval: Duration::from_secs(5) };
/// The longest that a send is assumed to take to arrive. The ntfy server counts a send when it arrives.
const LONGEST_TRANSIT: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(900);

#[derive(Clone, Copy)]
struct Pace {
    burst: u32,
    interval: Duration,
}

impl Pace {
    /// Divides the limit among a cluster's nodes, which may all send from one IP address.
    fn shared_by(self, nodes: u32) -> Self {
        Self { burst: (self.burst / nodes).max(1), interval: self.interval * nodes }
    }
}

/// What is left of one server's limit.
struct Allowance {
    /// When a whole burst will be allowed again.
    full_at: Instant,
    pause: Option<Pause>,
}

/// A pause after a 429, which may mean that the day's quota is used up. It holds back only sends without an access
/// token, because an account can have its own quota.
#[derive(Clone, Copy)]
struct Pause {
    since: Instant,
    length: Duration,
    next_probe_at: Instant,
}

impl Allowance {
    fn wait(&self, pace: Pace, now: Instant) -> Duration {
        self.full_at.saturating_duration_since(now).saturating_sub(pace.interval * (pace.burst - 1))
    }

    fn pause_left(&self, now: Instant) -> Duration {
        self.pause.map_or(Duration::ZERO, |pause| pause.next_probe_at.saturating_duration_since(now))
    }

    fn take(&mut self, pace: Pace, heeds_pause: bool, now: Instant) -> bool {
        if !self.wait(pace, now).is_zero() || (heeds_pause && !self.pause_left(now).is_zero()) {
            return false;
        }
        let start = if self.full_at <= now { now + LONGEST_TRANSIT.min(pace.interval / 2) } else { self.full_at };
        self.full_at = start + pace.interval;
        if let Some(pause) = self.pause.as_mut().filter(|_| heeds_pause) {
            pause.next_probe_at = now + pace.interval;
        }
        true
    }

    fn use_up(&mut self, pace: Pace, now: Instant) {
        self.full_at = self.full_at.max(now + pace.interval * pace.burst);
    }

    /// Starts or doubles the pause. Refusals that arrive during one pause count once.
    fn lengthen_pause(&mut self, pace: Pace, asked: Option<Duration>, now: Instant) {
        if self.pause.is_none_or(|pause| now >= pause.since + pause.length) {
            let doubled = self.pause.map_or(pace.interval, |pause| pause.length * 2);
            let length = doubled.max(asked.unwrap_or_default()).min(LONGEST_PAUSE);
            self.pause = Some(Pause { since: now, length, next_probe_at: now + length });
        }
    }
}

struct NtfyServer {
    allowance: Mutex<Allowance>,
    /// Held by the channel whose turn is next. Tokio's lock is first come, first served.
    queue: Arc<tokio::sync::Mutex<()>>,
    /// As `queue`, for critical sends. No other send goes while this is held.
    critical_queue: Arc<tokio::sync::Mutex<()>>,
    pause_ended: Notify,
}

/// The ntfy servers that were used recently.
#[derive(Default)]
pub struct NtfyServers(Mutex<ServerMap>);

#[derive(Default)]
struct ServerMap {
    by_name: HashMap<String, Arc<NtfyServer>>,
    /// Idle servers are forgotten whenever the map has doubled.
    prune_at: usize,
}

impl NtfyServers {
    fn get(&self, name: String) -> Arc<NtfyServer> {
        let (ServerMap { by_name, prune_at }, now) = (&mut *self.0.lock(), Instant::now());
        if by_name.len() > *prune_at {
            by_name.retain(|_, server| {
                Arc::strong_count(server) > 1 || server.allowance.lock().full_at + LONGEST_PAUSE > now
            });
            *prune_at = 2 * by_name.len() + 64;
        }
        let new = || {
            let allowance = Mutex::new(Allowance { full_at: now, pause: None });
            Arc::new(NtfyServer {
                allowance,
                queue: Arc::default(),
                critical_queue: Arc::default(),
                pause_ended: Notify::new(),
            })
        };
        by_name.entry(name).or_insert_with(new).clone()
    }
}

/// One channel's handle on the rate limit of its ntfy server.
pub struct Pacer {
    server: Arc<NtfyServer>,
    pace: Pace,
    has_token: bool,
    heeds_pause: bool,
    is_critical: bool,
    turn: Option<OwnedMutexGuard<()>>,
}

impl Pacer {
    /// `None` if sends to this address are not paced.
    pub fn of(delivery: &Delivery, address: &Address, is_critical: bool) -> Option<Self> {
        let Address::Ntfy { url, token, .. } = address else { return None };
        let (name, settings) = (ntfy_server_of(url), &delivery.config.channels);
        let own = Pace { burst: settings.ntfy_burst, interval: settings.ntfy_interval };
        let pace = if name == ntfy_server_of(&settings.ntfy_url) { own } else { USUAL_PACE };
        (!pace.interval.is_zero()).then(|| Self {
            server: delivery.ntfy_servers.get(name),
            pace: pace.shared_by(delivery.deployment.sending_servers()),
            has_token: token.is_some(),
            heeds_pause: token.is_none() && !is_critical,
            is_critical,
            turn: None,
        })
    }

    fn queue(&self) -> Arc<tokio::sync::Mutex<()>> {
        if self.is_critical { &self.server.critical_queue } else { &self.server.queue }.clone()
    }

    /// Counts one send and returns true, if a send is allowed now. Either way, the turn passes to the next channel.
    pub fn take(&mut self) -> bool {
        let turn = self.turn.take().or_else(|| self.queue().try_lock_owned().ok());
        turn.is_some()
            && (self.is_critical || self.server.critical_queue.try_lock().is_ok())
            && self.server.allowance.lock().take(self.pace, self.heeds_pause, Instant::now())
    }

    /// Ignores the pause, for a manual test or retry. That is how a user finds out that the limit was lifted.
    pub fn skip_pause(&mut self) {
        self.heeds_pause = false;
    }

    /// Waits until a test may go, and counts it.
    pub async fn take_for_test(&mut self) {
        self.skip_pause();
        while !self.take() {
            self.wait_for_turn().await;
        }
    }

    pub fn has_turn(&self) -> bool {
        self.turn.is_some()
    }

    /// Waits for this channel's turn. Other channels then wait until `take` is called, or the pacer is dropped.
    pub async fn wait_for_turn(&mut self) {
        let NtfyServer { allowance, critical_queue, pause_ended, .. } = &*self.server;
        self.turn = None;
        if self.heeds_pause {
            let ended = pause_ended.notified();
            let left = allowance.lock().pause_left(Instant::now());
            _ = timeout(left, ended).await;
        }
        let turn = self.queue().lock_owned().await;
        if !self.is_critical {
            drop(critical_queue.lock().await);
        }
        let wait = allowance.lock().wait(self.pace, Instant::now());
        sleep(wait).await;
        self.turn = Some(turn);
    }

    /// Updates the limit from the ntfy server's response to a send.
    pub fn record_response(&self, outcome: &Result<(), SendError>) {
        let (mut allowance, now) = (self.server.allowance.lock(), Instant::now());
        match outcome {
            Err(SendError::Limited { after, .. }) => {
                allowance.use_up(self.pace, now);
                if !self.has_token {
                    allowance.lengthen_pause(self.pace, *after, now);
                }
            }
            Ok(()) if !self.has_token && allowance.pause.take().is_some() => self.server.pause_ended.notify_waiters(),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds at which sends are allowed, if as many as possible are tried each second. With `is_refused`, the
    /// server refuses them all.
    fn sends(pace: Pace, seconds: u64, is_refused: bool) -> Vec<u64> {
        let start = Instant::now();
        let (mut allowance, mut sent) = (Allowance { full_at: start, pause: None }, Vec::new());
        for second in 0..seconds {
            let (now, before) = (start + Duration::from_secs(second), sent.len());
            while allowance.take(pace, true, now) {
                sent.push(second);
            }
            for _ in sent[before..].iter().filter(|_| is_refused) {
                allowance.use_up(pace, now);
                allowance.lengthen_pause(pace, None, now);
            }
        }
        sent
    }

    #[test]
    fn sixty_go_at_once_and_then_one_in_five_seconds() {
        assert_eq!(sends(USUAL_PACE, 20, false)[58..], [0, 1, 6, 11, 16]);
        assert_eq!(sends(USUAL_PACE.shared_by(3), 40, false)[18..], [0, 1, 16, 31]);
    }

    #[test]
    fn a_server_that_refuses_gets_single_probes_ever_further_apart() {
        assert_eq!(sends(USUAL_PACE, 3600, true)[58..], [0, 5, 15, 35, 75, 155, 315, 635, 1275, 2175, 3075]);
    }

    #[test]
    fn a_pause_does_not_hold_back_a_send_with_a_token() {
        let start = Instant::now();
        let mut allowance = Allowance { full_at: start, pause: None };
        allowance.lengthen_pause(USUAL_PACE, Some(Duration::from_secs(60)), start);
        let later = start + Duration::from_secs(59);
        assert_eq!([true, false].map(|heeds_pause| allowance.take(USUAL_PACE, heeds_pause, later)), [false, true]);
    }
}
