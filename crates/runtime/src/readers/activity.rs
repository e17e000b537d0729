//! What a space did in the last half hour, in steps, for the console's charts.

use std::{collections::VecDeque, time::Duration};

use parking_lot::Mutex;
use waypost_model::Time;

pub const STEP_S: i64 = 5;
const STEP_US: i64 = STEP_S * 1_000_000;
const STEPS_KEPT: i64 = 360;
/// The resolution of the latency histogram. With this, a quantile is at most 9% too high.
const BUCKETS_PER_DOUBLING: f32 = 8.0;
/// Enough buckets for latencies from a microsecond to an hour.
const BUCKETS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ActivityStep {
    /// The number of steps since 1970.
    number: i64,
    pub moves: u64,
    pub notifications: u64,
    pub p50_ms: Option<f64>,
    pub p99_ms: Option<f64>,
}

impl ActivityStep {
    pub fn start(&self) -> Time {
        Time(self.number * STEP_US)
    }
}

#[derive(Default)]
pub struct Activity(Mutex<Steps>);

#[derive(Default)]
struct Steps {
    /// The steps in which something happened, oldest first.
    busy: VecDeque<ActivityStep>,
    /// The latency histogram of the newest step.
    latencies: Vec<u32>,
}

impl Activity {
    pub fn record(&self, now: Time, moves: usize, notifications: usize, latencies: impl Iterator<Item = Duration>) {
        let (steps, number) = (&mut *self.0.lock(), now.0.div_euclid(STEP_US));
        // If the clock was set back, drop the steps that now lie in the future. The very next step is kept, and goes on
        // counting.
        while steps.busy.pop_back_if(|step| step.number > number + 1).is_some() {}
        if steps.busy.back().is_none_or(|newest| newest.number < number) {
            steps.sum_up_newest();
            steps.busy.retain(|step| step.number > number - STEPS_KEPT);
            steps.busy.push_back(ActivityStep { number, ..ActivityStep::default() });
            steps.latencies = vec![0; BUCKETS];
        }
        if let Some(newest) = steps.busy.back_mut() {
            newest.moves += moves as u64;
            newest.notifications += notifications as u64;
        }
        for latency in latencies {
            let bucket = (latency.as_secs_f32() * 1e6).log2() * BUCKETS_PER_DOUBLING;
            steps.latencies[(bucket as usize).min(BUCKETS - 1)] += 1;
        }
    }

    /// The steps of the last half hour, idle ones included, oldest first. The last is still in progress.
    pub fn until(&self, now: Time) -> Vec<ActivityStep> {
        let (steps, last) = (&mut *self.0.lock(), now.0.div_euclid(STEP_US));
        steps.sum_up_newest();
        let step = |number| match steps.busy.binary_search_by_key(&number, |step| step.number) {
            Ok(position) => steps.busy[position],
            Err(_) => ActivityStep { number, ..ActivityStep::default() },
        };
        (last + 1 - STEPS_KEPT..=last).map(step).collect()
    }
}

impl Steps {
    fn sum_up_newest(&mut self) {
        let quantiles = (self.quantile_ms(0.5), self.quantile_ms(0.99));
        if let Some(newest) = self.busy.back_mut() {
            (newest.p50_ms, newest.p99_ms) = quantiles;
        }
    }

    fn quantile_ms(&self, share: f64) -> Option<f64> {
        let (rank, mut seen) = ((f64::from(self.latencies.iter().sum::<u32>()) * share).max(1.0), 0);
        let bucket = self.latencies.iter().position(|count| {
            seen += count;
            f64::from(seen) >= rank
        })?;
        Some(((bucket + 1) as f64 / f64::from(BUCKETS_PER_DOUBLING)).exp2().ceil() / 1e3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(seconds: i64) -> Time {
        Time(1_800_000_000_000_000 + seconds * 1_000_000)
    }

    #[test]
    fn steps_are_summed_apart_with_idle_ones_between_and_old_ones_dropped() {
        let activity = Activity::default();
        activity.record(at(0), 1, 2, (1..=100).map(Duration::from_millis));
        activity.record(at(4), 10, 20, [].into_iter());
        activity.record(at(10), 5, 0, [Duration::ZERO, Duration::from_secs(1 << 20)].into_iter());
        let [.., first, idle, last] = activity.until(at(12))[..] else { panic!() };
        assert_eq!([first, idle, last].map(|step| (step.moves, step.notifications)), [(11, 22), (0, 0), (5, 0)]);
        assert_eq!((first.start(), idle.p50_ms, last.p50_ms), (at(0), None, Some(0.002)));
        assert!((50.0..55.0).contains(&first.p50_ms.unwrap()) && (99.0..109.0).contains(&first.p99_ms.unwrap()));

        activity.record(at(1805), 7, 0, [].into_iter());
        assert_eq!(activity.until(at(1805)).iter().map(|step| step.moves).sum::<u64>(), 12);
        assert_eq!(activity.0.lock().busy.len(), 2);
    }
}
