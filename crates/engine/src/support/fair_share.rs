//! Shares a rate of work among accounts, so that a crowd gets no more than a few do, and each keeps a little.
//!
//! Work is owed until it is paid off. The accounts that owe share the pool's rate equally, so one level that rises
//! with time pays them all.

use std::{collections::BTreeSet, hash::Hash};

use foldhash::HashMap;

/// The rates and bursts of a [`FairShare`], all in the same unit of work.
#[derive(Clone, Copy, Debug)]
pub struct Allowances {
    pub own_per_s: f64,
    /// What one account may owe.
    pub own_burst: f64,
    pub pool_per_s: f64,
    /// What all may owe together.
    pub pool_burst: f64,
    /// What one account may owe whatever the others do.
    pub floor: f64,
    /// What each account pays off each second, however many others owe.
    pub floor_per_s: f64,
}

impl Allowances {
    /// Each account has its own rate, whatever the others take.
    pub const fn unpooled(per_s: f64, burst: f64) -> Self {
        Self { own_per_s: per_s, own_burst: burst, pool_per_s: 1e18, pool_burst: 1e18, floor: 0.0, floor_per_s: 0.0 }
    }
}

#[derive(Debug)]
pub struct FairShare<K> {
    allowances: Allowances,
    level: f64,
    at_s: f64,
    /// The level at which each account is paid off.
    paid_at: HashMap<K, f64>,
    /// `paid_at` in order of level. The bits of positive floats sort as the floats do.
    queue: BTreeSet<(u64, K)>,
    /// The sum of the levels in `paid_at`.
    sum: f64,
}

impl<K: Copy + Ord + Hash> FairShare<K> {
    pub fn new(allowances: Allowances) -> Self {
        Self { allowances, level: 0.0, at_s: 0.0, paid_at: HashMap::default(), queue: BTreeSet::new(), sum: 0.0 }
    }

    /// How much more the account may take. `now_s` is on any scale.
    pub fn available(&mut self, account: K, now_s: f64) -> f64 {
        self.pay_off(now_s);
        let Allowances { own_burst, floor, .. } = self.allowances;
        let owed = self.owed_by(account);
        (own_burst - owed).min(self.pool_left()).max(floor - owed).max(0.0)
    }

    /// Whether the account may take more than its floor.
    pub fn has_room(&mut self, account: K, now_s: f64) -> bool {
        self.available(account, now_s) > self.allowances.floor
    }

    /// For an account that has nothing available: how long until it has some, if no other accounts come.
    pub fn wait_s(&self, account: K) -> f64 {
        let limit = if self.pool_left() > 0.0 { self.allowances.own_burst } else { self.allowances.floor };
        (self.owed_by(account) - limit).max(0.0) / self.rate_per_s()
    }

    /// How long until the account owes nothing, if no others come.
    pub fn paid_off_in_s(&self, account: K) -> f64 {
        self.owed_by(account) / self.rate_per_s()
    }

    /// If all accounts together owe more than they may: about how long that lasts.
    pub fn overdrawn_for_s(&self) -> Option<f64> {
        let left = self.pool_left();
        (left < 0.0).then(|| -left / self.allowances.pool_per_s)
    }

    pub fn charge(&mut self, account: K, work: f64, now_s: f64) {
        self.pay_off(now_s);
        let from = self.paid_at.get(&account).copied();
        if let Some(from) = from {
            self.queue.remove(&(from.to_bits(), account));
        }
        let to = from.unwrap_or(self.level) + work;
        self.sum += to - from.unwrap_or(0.0);
        self.paid_at.insert(account, to);
        self.queue.insert((to.to_bits(), account));
    }

    fn owed_by(&self, account: K) -> f64 {
        self.paid_at.get(&account).map_or(0.0, |paid_at| paid_at - self.level)
    }

    fn pool_left(&self) -> f64 {
        self.allowances.pool_burst - (self.sum - self.level * self.queue.len() as f64)
    }

    fn rate_per_s(&self) -> f64 {
        let Allowances { own_per_s, pool_per_s, floor_per_s, .. } = self.allowances;
        own_per_s.min(pool_per_s / self.queue.len().max(1) as f64).max(floor_per_s)
    }

    fn pay_off(&mut self, now_s: f64) {
        let mut left_s = (now_s - std::mem::replace(&mut self.at_s, now_s)).max(0.0);
        while let Some(&(bits, account)) = self.queue.first() {
            let (paid_at, rate_per_s) = (f64::from_bits(bits), self.rate_per_s());
            let needed_s = (paid_at - self.level) / rate_per_s;
            if needed_s > left_s {
                self.level += left_s * rate_per_s;
                return;
            }
            (self.level, self.sum, left_s) = (paid_at, self.sum - paid_at, left_s - needed_s);
            self.queue.pop_first();
            self.paid_at.remove(&account);
        }
        (self.level, self.sum) = (0.0, 0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const USUAL: Allowances = Allowances {
        own_per_s: 10.0,
        own_burst: 50.0,
        pool_per_s: 40.0,
        pool_burst: 200.0,
        floor: 1.0,
        floor_per_s: 0.0,
    };

    /// What `count` accounts get in 100 s, each taking all that it may.
    fn taken(share: &mut FairShare<u32>, count: u32) -> f64 {
        let mut total = 0.0;
        for (now_s, account) in (0..=100).flat_map(|now_s| (0..count).map(move |account| (f64::from(now_s), account))) {
            let work = share.available(account, now_s);
            share.charge(account, work, now_s);
            total += work;
        }
        total
    }

    #[test]
    fn one_gets_its_own_rate_and_a_crowd_the_pools_while_a_newcomer_keeps_the_floor() {
        assert_eq!(taken(&mut FairShare::new(USUAL), 1).round(), 50.0 + 100.0 * 10.0);
        let mut share = FairShare::new(USUAL);
        let by_crowd = taken(&mut share, 1000);
        assert!((4000.0..=200.0 + 1000.0 + 4000.0).contains(&by_crowd), "{by_crowd}");
        assert_eq!((share.available(1000, 100.0), share.has_room(1000, 100.0)), (1.0, false));
        assert_eq!(share.available(0, 200.0), 50.0);
    }
}
