//! The server's time: the system's, watched for steps against a monotonic clock.
//!
//! A step forward is trusted only after it has lasted a while, so that one wrong reading cannot release embargoed
//! content. Until then the time runs on from where it was. A step back is followed at once, since it may be correcting
//! the clock.

use std::{
    sync::{
        LazyLock, OnceLock,
        atomic::{AtomicI64, AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;
use tokio::sync::watch;
use waypost_engine::SHORTEST_STEP_BACK_S;
use waypost_model::{LONGEST_TRUSTED_GAP_S, Time};

const SHORTEST_STEP_US: i64 = (SHORTEST_STEP_BACK_S * 1e6) as i64;
const TRUSTED_AFTER: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(500);

static CLOCK: LazyLock<Clock> = LazyLock::new(|| Clock::new(Instant::now(), system_time()));
static SOURCE: OnceLock<Box<dyn Fn() -> i64 + Send + Sync>> = OnceLock::new();

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClockReading {
    pub now: Time,
    /// The time minus the monotonic clock. The difference between two readings' offsets is how far the clock stepped.
    pub offset_us: i64,
}

struct Clock {
    started: Instant,
    /// The trusted time, minus the time elapsed since `started`.
    offset_us: AtomicI64,
    /// The time before the clock stepped back. A step forward to about this time is trusted at once.
    left_at_us: AtomicI64,
    /// A step forward that is not trusted yet: when it was first seen, and its offset.
    pending_step: Mutex<Option<(Instant, i64)>>,
    jumps: AtomicU64,
    steps: watch::Sender<()>,
}

/// The system's clock, in microseconds since 1970.
pub fn system_us() -> i64 {
    jiff::Timestamp::now().as_microsecond()
}

/// The reading of the time source, whether or not it is trusted.
pub fn system_time() -> Time {
    Time(SOURCE.get().map_or_else(system_us, |read_us| read_us()))
}

/// Replaces the system's clock as the source of the time. Call it before any space is loaded.
pub fn set_source(read_us: impl Fn() -> i64 + Send + Sync + 'static) {
    // If the system's clock was behind the new source, the time then steps forward at once.
    note_step_back_from(Time(read_us()));
    _ = SOURCE.set(Box::new(read_us));
}

pub fn now() -> Time {
    read().now
}

pub fn read() -> ClockReading {
    CLOCK.read(|| (Instant::now(), system_time()))
}

/// A receiver that is notified of each step of the clock that is followed.
pub fn steps() -> watch::Receiver<()> {
    CLOCK.steps.subscribe()
}

/// Records that the clock stepped back from `time`, so that a step forward to about that time is followed at once.
pub fn note_step_back_from(time: Time) {
    CLOCK.left_at_us.fetch_max(time.0, Ordering::Relaxed);
}

/// Detects steps even while the server is idle, and counts them. Never returns.
pub async fn watch(jumps: Counter) {
    let mut counted = 0;
    loop {
        read();
        let seen = CLOCK.jumps.load(Ordering::Relaxed);
        jumps.inc_by(seen - std::mem::replace(&mut counted, seen));
        if seen > 0 {
            CLOCK.drop_undone_step((Instant::now(), system_time()));
        }
        tokio::time::sleep(POLL_INTERVAL).await;
    }
}

impl Clock {
    fn new(started: Instant, time: Time) -> Self {
        Self {
            started,
            offset_us: AtomicI64::new(time.0),
            left_at_us: AtomicI64::new(i64::MIN),
            pending_step: Mutex::default(),
            jumps: AtomicU64::new(0),
            steps: watch::Sender::new(()),
        }
    }

    fn offset_of(&self, (instant, time): (Instant, Time)) -> i64 {
        time.0 - instant.duration_since(self.started).as_micros() as i64
    }

    fn read(&self, sample: impl Fn() -> (Instant, Time)) -> ClockReading {
        let (offset_us, seen) = (self.offset_us.load(Ordering::Relaxed), sample());
        if (self.offset_of(seen) - offset_us).abs() <= SHORTEST_STEP_US {
            return ClockReading { now: seen.1, offset_us };
        }
        // Sample again, since the thread may only have been paused between reading the two clocks.
        let mut pending_step = self.pending_step.lock();
        let (trusted_us, seen @ (instant, time)) = (self.offset_us.load(Ordering::Relaxed), sample());
        let (offset_us, step_us) = (self.offset_of(seen), self.offset_of(seen) - trusted_us);
        let steady = ClockReading { now: time.plus_micros(-step_us), offset_us: trusted_us };
        if step_us.abs() <= SHORTEST_STEP_US {
            return ClockReading { now: time, ..steady };
        }
        let known = pending_step.filter(|(_, pending_us)| (offset_us - pending_us).abs() <= SHORTEST_STEP_US);
        let (since, _) = *pending_step.insert(known.unwrap_or_else(|| {
            tracing::warn!(by_s = step_us / 1_000_000, to = %time, "the system clock jumped");
            self.jumps.fetch_add(1, Ordering::Relaxed);
            (instant, offset_us)
        }));
        let is_return = time <= Time(self.left_at_us.load(Ordering::Relaxed)).plus_seconds(LONGEST_TRUSTED_GAP_S);
        if step_us > 0 && !is_return && instant < since + TRUSTED_AFTER {
            return steady;
        }
        self.left_at_us.store(i64::MIN, Ordering::Relaxed);
        self.offset_us.store(offset_us, Ordering::Relaxed);
        *pending_step = None;
        self.steps.send_replace(());
        ClockReading { now: time, offset_us }
    }

    /// Forgets a pending step once the clock is right again. Otherwise the same wrong reading would be trusted at once
    /// when it came back.
    fn drop_undone_step(&self, seen: (Instant, Time)) {
        let is_right = (self.offset_of(seen) - self.offset_us.load(Ordering::Relaxed)).abs() <= SHORTEST_STEP_US;
        if self.pending_step.lock().take_if(|_| is_right).is_some() {
            tracing::info!("the system clock is right again, and its jump was never followed");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_forward_is_believed_once_it_lasts_and_a_step_back_or_a_return_at_once() {
        let start = Instant::now();
        let clock = Clock::new(start, Time(0));
        let read_s = |elapsed_s: u64, system_s: i64| {
            let seen = (start + Duration::from_secs(elapsed_s), Time(system_s * 1_000_000));
            let now = clock.read(|| seen).now;
            clock.drop_undone_step(seen);
            now.0 / 1_000_000
        };
        assert_eq!([read_s(1, 1), read_s(2, 9002), read_s(3, 3)], [1, 2, 3]);
        assert_eq!([read_s(20, 9020), read_s(29, 9029), read_s(30, 9030)], [20, 29, 9030]);
        assert_eq!([read_s(31, 31), read_s(32, 9032), read_s(33, -9000)], [31, 32, -9000]);
        clock.left_at_us.store(33_000_000, Ordering::Relaxed);
        assert_eq!((read_s(34, 34), clock.jumps.load(Ordering::Relaxed)), (34, 6));
    }
}
