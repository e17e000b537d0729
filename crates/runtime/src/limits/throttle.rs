//! Token buckets, one for each key.

use std::{
    hash::Hash,
    time::{Duration, Instant},
};

use foldhash::HashMap;
use parking_lot::Mutex;

#[derive(Clone, Copy)]
pub struct Rate {
    per_s: f64,
    /// The size of the bucket: how many tokens may be taken at once.
    burst: f64,
}

impl Rate {
    pub const fn of(count: f64, window_s: f64) -> Self {
        Self { per_s: count / window_s, burst: count.max(1.0) }
    }
}

/// A token bucket for each key. All keys must use the same rate, though that rate may change over time.
pub struct Throttle<K>(Mutex<Buckets<K>>);

struct Buckets<K> {
    by_key: HashMap<K, Bucket>,
    /// The size at which full buckets are dropped, since they equal absent ones. That happens whenever the map has
    /// doubled.
    prune_at: usize,
}

struct Bucket {
    left: f64,
    counted_at: Instant,
}

impl Bucket {
    fn left_at(&self, now: Instant, rate: Rate) -> f64 {
        rate.burst.min(self.left + now.saturating_duration_since(self.counted_at).as_secs_f64() * rate.per_s)
    }
}

impl<K> Default for Throttle<K> {
    fn default() -> Self {
        Self(Mutex::new(Buckets { by_key: HashMap::default(), prune_at: 0 }))
    }
}

impl<K: Hash + Eq> Throttle<K> {
    /// Takes one token. The error is the time until one is available.
    pub fn take(&self, key: K, rate: Rate) -> Result<(), Duration> {
        self.take_at(key, rate, Instant::now())
    }

    fn take_at(&self, key: K, rate: Rate, now: Instant) -> Result<(), Duration> {
        let Buckets { by_key, prune_at } = &mut *self.0.lock();
        if by_key.len() > *prune_at {
            by_key.retain(|_, bucket| bucket.left_at(now, rate) < rate.burst);
            *prune_at = 2 * by_key.len() + 64;
        }
        let bucket = by_key.entry(key).or_insert(Bucket { left: rate.burst, counted_at: now });
        match bucket.left_at(now, rate) {
            left @ 1.0.. => *bucket = Bucket { left: left - 1.0, counted_at: now },
            left => return Err(Duration::from_secs_f64(((1.0 - left) / rate.per_s).min(86_400.0))),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bucket_holds_its_burst_and_refills_at_its_rate() {
        let (throttle, start) = (Throttle::default(), Instant::now());
        let admitted = |key, ms, per_s| {
            let now = start + Duration::from_millis(ms);
            (0..100).filter(|_| throttle.take_at(key, Rate::of(per_s, 1.0), now).is_ok()).count()
        };
        assert_eq!(admitted(1, 0, 10.0), 10);
        assert_eq!(admitted(2, 0, 10.0), 10);
        assert_eq!(admitted(1, 350, 10.0), 3);
        assert_eq!(admitted(1, 60_000, 10.0), 10);
        assert_eq!([0, 1900, 2000].map(|ms| admitted(3, ms, 0.5)), [1, 0, 1]);
    }

    #[test]
    fn idle_keys_are_forgotten() {
        let (throttle, start) = (Throttle::default(), Instant::now());
        for key in 0..10_000 {
            assert!(throttle.take_at(key, Rate::of(10.0, 1.0), start + Duration::from_secs(key)).is_ok());
        }
        assert!(throttle.0.lock().by_key.len() < 100);
    }
}
