//! Times a matcher on this thread, and records what it found.

use std::time::{Duration, Instant};

use rustix::time::{ClockId, clock_gettime};

use waypost_bench::filters::work::{Item, Work};

/// Publications are made this many at a time, just before they are matched, as a server's have just been parsed.
const BATCH: usize = 50;

pub trait Matcher {
    type Publication;
    type Found<'a>
    where
        Self: 'a;

    fn prepare(&self, item: &Item) -> anyhow::Result<Self::Publication>;
    /// Matches one publication. Only this is timed.
    fn find(&self, publication: &Self::Publication) -> anyhow::Result<Self::Found<'_>>;
    /// The numbers of the subscriptions that were found, in any order.
    fn numbers(&self, found: Self::Found<'_>) -> Vec<u32>;
}

#[derive(Default)]
pub struct Tally {
    /// For each publication, the numbers of its subscriptions, sorted.
    pub answers: Vec<Vec<u32>>,
    latencies: Vec<Duration>,
    cpu_s: f64,
}

impl Tally {
    /// Goes on to publications that it has not yet had, since a repeat would find its part of an index in the cache.
    pub fn time(&mut self, matcher: &impl Matcher, work: &Work, publications: usize) -> anyhow::Result<()> {
        let end = self.answers.len() + publications;
        self.latencies.reserve(publications);
        for start in (self.answers.len()..end).step_by(BATCH) {
            let batch = (start..end.min(start + BATCH)).map(|number| matcher.prepare(&work.item(number)));
            let (batch, mut found) = (batch.collect::<Result<Vec<_>, _>>()?, Vec::with_capacity(BATCH));
            let (cpu_before_s, mut last) = (thread_cpu_s(), Instant::now());
            for publication in &batch {
                found.push(matcher.find(publication)?);
                let before = std::mem::replace(&mut last, Instant::now());
                self.latencies.push(last - before);
            }
            self.cpu_s += thread_cpu_s() - cpu_before_s;
            self.answers.extend(found.into_iter().map(|found| matcher.numbers(found)));
            self.answers[start..].iter_mut().for_each(|numbers| numbers.sort_unstable());
        }
        Ok(())
    }

    /// By the thread's own processor time, which other programs disturb less than they do the clock.
    pub fn rate_per_s(&self) -> f64 {
        self.answers.len() as f64 / self.cpu_s
    }

    pub fn latency_ms(&mut self, quantile: f64) -> Option<f64> {
        self.latencies.sort_unstable();
        Some(self.latencies.get((self.latencies.len() as f64 * quantile) as usize)?.as_secs_f64() * 1000.0)
    }

    pub fn mean_matches(&self) -> f64 {
        self.answers.iter().map(Vec::len).sum::<usize>() as f64 / self.answers.len() as f64
    }
}

fn thread_cpu_s() -> f64 {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}
