//! The server's time: the system's, watched for steps against a monotonic clock.
//!
//! A step forward is believed only once it has lasted a while, so that one wrong reading lifts no embargo. Until then
//! the time runs on from where it was. A step back is followed at once, since it may put the clock right.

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
const BELIEVED_AFTER: Duration = Duration::from_secs(10);
const LOOK_EVERY: Duration = Duration::from_millis(500);

static CLOCK: LazyLock<Clock> = LazyLock::new(|| Clock::new(Instant::now(), system_time()));
static SOURCE: OnceLock<Box<dyn Fn() -> i64 + Send + Sync>> = OnceLock::new();

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub now: Time,
    /// The difference between two readings' is how far the clock stepped in between.
    pub offset_us: i64,
}

struct Clock {
    started: Instant,
    /// The time that is believed, less the time since `started`.
    offset_us: AtomicI64,
    /// Where the clock was before it went behind. A step forward to about there is a return.
    left_at_us: AtomicI64,
    /// A step forward that is not believed yet: when it was first seen, and its offset.
    doubt: Mutex<Option<(Instant, i64)>>,
    jumps: AtomicU64,
    steps: watch::Sender<()>,
}

/// The system's clock, in microseconds since 1970.
pub fn system_us() -> i64 {
    jiff::Timestamp::now().as_microsecond()
}

/// The source's reading, whether or not it is believed.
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

pub fn read() -> Reading {
    CLOCK.read(|| (Instant::now(), system_time()))
}

/// It changes with each step that is believed.
pub fn steps() -> watch::Receiver<()> {
    CLOCK.steps.subscribe()
}

/// A step forward to about this time is then followed at once.
pub fn note_step_back_from(time: Time) {
    CLOCK.left_at_us.fetch_max(time.0, Ordering::Relaxed);
}

/// Notices steps while the server is idle, and counts them. It never ends.
pub async fn watch(jumps: Counter) {
    let mut counted = 0;
    loop {
        read();
        let seen = CLOCK.jumps.load(Ordering::Relaxed);
        jumps.inc_by(seen - std::mem::replace(&mut counted, seen));
        if seen > 0 {
            CLOCK.drop_disproved_doubt((Instant::now(), system_time()));
        }
        tokio::time::sleep(LOOK_EVERY).await;
    }
}

impl Clock {
    fn new(started: Instant, time: Time) -> Self {
        Self {
            started,
            offset_us: AtomicI64::new(time.0),
            left_at_us: AtomicI64::new(i64::MIN),
            doubt: Mutex::default(),
            jumps: AtomicU64::new(0),
            steps: watch::Sender::new(()),
        }
    }

    fn offset_of(&self, (instant, time): (Instant, Time)) -> i64 {
        time.0 - instant.duration_since(self.started).as_micros() as i64
    }

    fn read(&self, look: impl Fn() -> (Instant, Time)) -> Reading {
        let (offset_us, seen) = (self.offset_us.load(Ordering::Relaxed), look());
        if (self.offset_of(seen) - offset_us).abs() <= SHORTEST_STEP_US {
            return Reading { now: seen.1, offset_us };
        }
        // It looks again, since the thread may only have been paused between the two clocks.
        let mut doubt = self.doubt.lock();
        let (believed_us, seen @ (instant, time)) = (self.offset_us.load(Ordering::Relaxed), look());
        let (offset_us, step_us) = (self.offset_of(seen), self.offset_of(seen) - believed_us);
        let steady = Reading { now: time.plus_micros(-step_us), offset_us: believed_us };
        if step_us.abs() <= SHORTEST_STEP_US {
            return Reading { now: time, ..steady };
        }
        let known = doubt.filter(|(_, doubted_us)| (offset_us - doubted_us).abs() <= SHORTEST_STEP_US);
        let (since, _) = *doubt.insert(known.unwrap_or_else(|| {
            tracing::warn!(by_s = step_us / 1_000_000, to = %time, "the system clock jumped");
            self.jumps.fetch_add(1, Ordering::Relaxed);
            (instant, offset_us)
        }));
        let is_return = time <= Time(self.left_at_us.load(Ordering::Relaxed)).plus_seconds(LONGEST_TRUSTED_GAP_S);
        if step_us > 0 && !is_return && instant < since + BELIEVED_AFTER {
            return steady;
        }
        self.left_at_us.store(i64::MIN, Ordering::Relaxed);
        self.offset_us.store(offset_us, Ordering::Relaxed);
        *doubt = None;
        self.steps.send_replace(());
        Reading { now: time, offset_us }
    }

    /// Otherwise the same wrong reading would be believed at once when it came again.
    fn drop_disproved_doubt(&self, seen: (Instant, Time)) {
        let is_right = (self.offset_of(seen) - self.offset_us.load(Ordering::Relaxed)).abs() <= SHORTEST_STEP_US;
        if self.doubt.lock().take_if(|_| is_right).is_some() {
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
            clock.drop_disproved_doubt(seen);
            now.0 / 1_000_000
        };
        assert_eq!([read_s(1, 1), read_s(2, 9002), read_s(3, 3)], [1, 2, 3]);
        assert_eq!([read_s(20, 9020), read_s(29, 9029), read_s(30, 9030)], [20, 29, 9030]);
        assert_eq!([read_s(31, 31), read_s(32, 9032), read_s(33, -9000)], [31, 32, -9000]);
        clock.left_at_us.store(33_000_000, Ordering::Relaxed);
        assert_eq!((read_s(34, 34), clock.jumps.load(Ordering::Relaxed)), (34, 6));
    }
}
