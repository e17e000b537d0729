//! Each member's share of the processor. A rate of calls can't tell a report from a query that takes a second.

use std::time::{Duration, Instant};

use foldhash::HashMap;
use parking_lot::Mutex;
use rustix::time::{ClockId, clock_gettime};
use waypost_model::{Refusal, UserKey};

/// A member may spend this long's share at once.
const BURST: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// They are counted apart, so that one slow query does not stop a member's reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Work {
    Commands,
    Reads,
}

pub struct Meter {
    ms_per_s: u32,
    debts: Mutex<Debts>,
}

#[derive(Default)]
struct Debts {
    /// When each will have been paid off.
    until: HashMap<(UserKey, Work), Instant>,
    /// Those that are paid are dropped whenever the map has doubled.
    prune_at: usize,
}

/// Not the clock's time, which would charge a member for others' load.
fn thread_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

impl Meter {
    pub fn new(ms_per_s: u32) -> Self {
        Self { ms_per_s, debts: Mutex::default() }
    }

    /// Does the work, unless it is a member's who has had their share.
    pub fn run<T>(
        &self,
        member: Option<UserKey>,
        kind: Work,
        work: impl FnOnce() -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        member.map_or(Ok(()), |member| self.admit((member, kind), Instant::now()))?;
        self.count(member, kind, work)
    }

    /// Does the work, whatever the member has spent.
    pub fn count<T>(&self, member: Option<UserKey>, kind: Work, work: impl FnOnce() -> T) -> T {
        let Some(member) = member.filter(|_| self.ms_per_s > 0) else { return work() };
        let before = thread_time();
        let result = work();
        self.charge((member, kind), thread_time().saturating_sub(before), Instant::now());
        result
    }

    pub fn wait_left(&self, member: Option<UserKey>, kind: Work) -> Option<Duration> {
        self.wait_at((member?, kind), Instant::now())
    }

    fn wait_at(&self, account: (UserKey, Work), now: Instant) -> Option<Duration> {
        self.debts.lock().until.get(&account)?.checked_duration_since(now + BURST)
    }

    fn admit(&self, account: (UserKey, Work), now: Instant) -> Result<(), Refusal> {
        let Some(wait) = self.wait_at(account, now) else { return Ok(()) };
        Err(Refusal::rate_limited(format_args!("{} ms of work a second per member", self.ms_per_s), wait))
    }

    fn charge(&self, account: (UserKey, Work), spent: Duration, now: Instant) {
        let mut debts = self.debts.lock();
        if debts.until.len() > debts.prune_at {
            debts.until.retain(|_, until| *until > now);
            debts.prune_at = 2 * debts.until.len() + 64;
        }
        let until = debts.until.entry(account).or_insert(now);
        *until = (now.max(*until) + spent * 1000 / self.ms_per_s).min(now + LONGEST_WAIT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_past_the_burst_is_waited_off_by_that_account_alone() {
        let (meter, start) = (Meter::new(100), Instant::now());
        let (reads, ms) = ((UserKey(1), Work::Reads), Duration::from_millis);
        meter.charge(reads, ms(150), start);
        assert!(meter.admit(reads, start).is_ok());
        meter.charge(reads, ms(350), start);
        assert_eq!([0, 2999, 3001].map(|later| meter.admit(reads, start + ms(later)).is_ok()), [false, false, true]);
        assert!(meter.admit((UserKey(1), Work::Commands), start).is_ok());
        assert!(meter.admit((UserKey(2), Work::Reads), start).is_ok());
    }
}
