//! What keeps one member from hurting the rest: a rate, and a cap on what they hold open.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use foldhash::HashMap;
use parking_lot::Mutex;
use waypost_model::{Code, Refusal, UserKey};

use super::SpaceHandle;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Use {
    Stream,
    Query,
}

#[derive(Default)]
pub struct Members {
    buckets: Mutex<Buckets>,
    held: Mutex<HashMap<(UserKey, Use), usize>>,
}

impl Members {
    /// Counts one call against a rate, which may be spent a second's worth at a time.
    pub fn admit(&self, member: UserKey, rate_per_s: f64) -> Result<(), Refusal> {
        if self.buckets.lock().take(member, rate_per_s, Instant::now()) {
            return Ok(());
        }
        let detail = format!("over the limit of {rate_per_s} calls a second per member (`member_rate_per_s`)");
        Err(Refusal::new(Code::RateLimited, detail))
    }
}

struct Bucket {
    calls_left: f64,
    counted_at: Instant,
}

impl Bucket {
    fn size(rate_per_s: f64) -> f64 {
        rate_per_s.max(1.0)
    }

    fn calls_left_at(&self, now: Instant, rate_per_s: f64) -> f64 {
        let idle: Duration = now.saturating_duration_since(self.counted_at);
        Self::size(rate_per_s).min(self.calls_left + idle.as_secs_f64() * rate_per_s)
    }
}

#[derive(Default)]
struct Buckets {
    by_member: HashMap<UserKey, Bucket>,
    /// A full bucket is the same as none, so those are dropped whenever the map has doubled.
    prune_at: usize,
}

impl Buckets {
    fn take(&mut self, member: UserKey, rate_per_s: f64, now: Instant) -> bool {
        let size = Bucket::size(rate_per_s);
        if self.by_member.len() > self.prune_at {
            self.by_member.retain(|_, bucket| bucket.calls_left_at(now, rate_per_s) < size);
            self.prune_at = 2 * self.by_member.len() + 64;
        }
        let bucket = self.by_member.entry(member).or_insert(Bucket { calls_left: size, counted_at: now });
        let calls_left = bucket.calls_left_at(now, rate_per_s);
        if calls_left >= 1.0 {
            *bucket = Bucket { calls_left: calls_left - 1.0, counted_at: now };
        }
        calls_left >= 1.0
    }
}

/// One of a member's open streams or queries.
pub struct Hold {
    space: Arc<SpaceHandle>,
    key: (UserKey, Use),
}

impl Hold {
    pub fn take(space: &Arc<SpaceHandle>, member: UserKey, kind: Use, limit: usize) -> Result<Self, Refusal> {
        let (mut held, key) = (space.members.held.lock(), (member, kind));
        if held.get(&key).copied().unwrap_or(0) >= limit {
            return Err(Refusal::over_quota(if kind == Use::Stream { "streams" } else { "queries at once" }, limit));
        }
        *held.entry(key).or_default() += 1;
        Ok(Self { space: space.clone(), key })
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let mut held = self.space.members.held.lock();
        match held.get_mut(&self.key) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = held.remove(&self.key),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bucket_holds_a_second_and_refills_at_its_rate() {
        let (mut buckets, start) = (Buckets::default(), Instant::now());
        let mut admitted = |member, ms, rate| {
            (0..100).filter(|_| buckets.take(UserKey(member), rate, start + Duration::from_millis(ms))).count()
        };
        assert_eq!(admitted(1, 0, 10.0), 10);
        assert_eq!(admitted(2, 0, 10.0), 10);
        assert_eq!(admitted(1, 350, 10.0), 3);
        assert_eq!(admitted(1, 60_000, 10.0), 10);
        assert_eq!([0, 1900, 2000].map(|ms| admitted(3, ms, 0.5)), [1, 0, 1]);
    }

    #[test]
    fn idle_members_are_forgotten() {
        let (mut buckets, start) = (Buckets::default(), Instant::now());
        for member in 0..10_000 {
            assert!(buckets.take(UserKey(member), 10.0, start + Duration::from_secs(member)));
        }
        assert!(buckets.by_member.len() < 100);
    }
}
