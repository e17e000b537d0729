//! Each member's share of the processor. A rate of calls can't tell a report from a query that takes a second.
//!
//! Members also share an allowance for costly work, so that a crowd takes no more than a few do. Only work that others
//! had to wait for counts against it, so a server with time to spare refuses no one for that.

use std::time::{Duration, Instant};

use foldhash::HashMap;
use parking_lot::Mutex;
use rustix::time::{ClockId, clock_gettime};
use waypost_engine::{Allowances, FairShare};
use waypost_model::{Refusal, UserKey};

/// A member may spend this long's share at once.
const BURST: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(600);
/// All members may spend this long's share at once.
const POOL_BURST_S: f64 = 4.0;
/// What one member may owe the pool, whatever the others do.
const POOL_FLOOR_S: f64 = 0.002;
/// What storing one of a command's changes takes of the other threads.
const CHANGE_COST: Duration = Duration::from_micros(2);
/// The same for finding a publication's keywords.
const TEXT_BYTE_COST: Duration = Duration::from_nanos(60);
/// In calls: a flood of cheap commands costs little in the engine, and much on the way there.
const CALLS: Allowances = Allowances {
    own_per_s: 1000.0,
    own_burst: 2000.0,
    pool_per_s: 1000.0,
    pool_burst: 2000.0,
    floor: 5.0,
    floor_per_s: 1.5,
};
/// Work that has waited longer than this found the server busy.
const BUSY_WAIT: Duration = Duration::from_micros(500);
/// A command that searches for people is charged in such steps, so that the meter does not tell where one of them is.
const CHARGE_STEP: Duration = Duration::from_micros(500);

/// They are counted apart, so that one slow query does not stop a member's reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Work {
    Commands,
    Reads,
}

impl Work {
    /// So much of each call is ordinary, and costs the pool nothing.
    fn ordinary(self) -> Duration {
        Duration::from_micros(if self == Self::Commands { 100 } else { 300 })
    }
}

pub struct Meter {
    ms_per_s: u32,
    debts: Mutex<Debts>,
    pool_ms_per_s: u32,
    /// In seconds, by kind of work.
    pools: [Mutex<FairShare<UserKey>>; 2],
    calls: Mutex<FairShare<UserKey>>,
    made_at: Instant,
}

pub struct Stopwatch {
    member: UserKey,
    asked_at: Instant,
    thread_time: Duration,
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
    pub fn new([ms_per_s, pool_ms_per_s]: [u32; 2]) -> Self {
        let pool = |share: f64| {
            let per_s = share * f64::from(pool_ms_per_s) / 1e3;
            let burst = per_s * POOL_BURST_S;
            Mutex::new(FairShare::new(Allowances {
                own_per_s: per_s,
                own_burst: burst,
                pool_per_s: per_s,
                pool_burst: burst,
                floor: POOL_FLOOR_S,
                floor_per_s: 0.0,
            }))
        };
        Self {
            ms_per_s,
            debts: Mutex::default(),
            pool_ms_per_s,
            pools: [1.0, 2.0].map(pool),
            calls: Mutex::new(FairShare::new(CALLS)),
            made_at: Instant::now(),
        }
    }

    /// `None` for work that is not metered.
    pub fn start(&self, member: Option<UserKey>, asked_at: Instant) -> Option<Stopwatch> {
        Some(Stopwatch { member: member.filter(|_| self.ms_per_s > 0)?, asked_at, thread_time: thread_time() })
    }

    /// `for_others` is what other members' subscriptions took of it, which they pay for.
    pub fn charge_command(
        &self,
        stopwatch: Stopwatch,
        for_others: Duration,
        (changes, text_bytes): (usize, usize),
        is_rounded: bool,
    ) {
        let spent = thread_time().saturating_sub(stopwatch.thread_time).saturating_sub(for_others)
            + CHANGE_COST * changes as u32
            + TEXT_BYTE_COST * text_bytes as u32;
        let own = if is_rounded { CHARGE_STEP * (spent.div_duration_f64(CHARGE_STEP) as u32 + 1) } else { spent };
        self.charge((stopwatch.member, Work::Commands), own, Instant::now());
        self.charge_pool(&stopwatch, Work::Commands, if is_rounded { own - CHARGE_STEP } else { spent });
    }

    /// Does the work, unless it is a member's who has had their share.
    pub fn read<T>(
        &self,
        member: Option<UserKey>,
        asked_at: Instant,
        work: impl FnOnce() -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.admit(member, Work::Reads)?;
        self.count_read(member, asked_at, work)
    }

    /// Does the work, whatever the member has spent.
    pub fn count_read<T>(&self, member: Option<UserKey>, asked_at: Instant, work: impl FnOnce() -> T) -> T {
        let (stopwatch, result) = (self.start(member, asked_at), work());
        if let Some(stopwatch) = stopwatch {
            let spent = thread_time().saturating_sub(stopwatch.thread_time);
            self.charge((stopwatch.member, Work::Reads), spent, Instant::now());
            self.charge_pool(&stopwatch, Work::Reads, spent);
        }
        result
    }

    fn charge_pool(&self, stopwatch: &Stopwatch, kind: Work, spent: Duration) {
        if self.pool_ms_per_s == 0 || stopwatch.asked_at.elapsed() + stopwatch.thread_time <= thread_time() + BUSY_WAIT
        {
            return;
        }
        let (costly, now_s) = (spent.saturating_sub(kind.ordinary()), self.made_at.elapsed().as_secs_f64());
        if !costly.is_zero() {
            self.pools[kind as usize].lock().charge(stopwatch.member, costly.as_secs_f64(), now_s);
        }
        if kind == Work::Commands {
            self.calls.lock().charge(stopwatch.member, 1.0, now_s);
        }
    }

    fn wait_for_pool(&self, member: UserKey, kind: Work) -> Option<Duration> {
        let now_s = self.made_at.elapsed().as_secs_f64();
        let wait = |pool: &Mutex<FairShare<UserKey>>| {
            let pool = &mut *pool.lock();
            (pool.available(member, now_s) <= 0.0)
                .then(|| Duration::from_secs_f64(pool.wait_s(member).min(LONGEST_WAIT.as_secs_f64())))
        };
        wait(&self.pools[kind as usize]).max((kind == Work::Commands).then(|| wait(&self.calls)).flatten())
    }

    pub fn admit(&self, member: Option<UserKey>, kind: Work) -> Result<(), Refusal> {
        let Some(member) = member else { return Ok(()) };
        self.admit_at((member, kind), Instant::now())?;
        let refuse = |wait| Refusal::rate_limited("work that this space's members may ask for together", wait);
        self.wait_for_pool(member, kind).map(refuse).map_or(Ok(()), Err)
    }

    pub fn wait_left(&self, member: Option<UserKey>, kind: Work) -> Option<Duration> {
        self.wait_at((member?, kind), Instant::now()).max(self.wait_for_pool(member?, kind))
    }

    fn wait_at(&self, account: (UserKey, Work), now: Instant) -> Option<Duration> {
        self.debts.lock().until.get(&account)?.checked_duration_since(now + BURST)
    }

    fn admit_at(&self, account: (UserKey, Work), now: Instant) -> Result<(), Refusal> {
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
        let (meter, start) = (Meter::new([100, 0]), Instant::now());
        let (reads, ms) = ((UserKey(1), Work::Reads), Duration::from_millis);
        meter.charge(reads, ms(150), start);
        assert!(meter.admit_at(reads, start).is_ok());
        meter.charge(reads, ms(350), start);
        assert_eq!([0, 2999, 3001].map(|later| meter.admit_at(reads, start + ms(later)).is_ok()), [false, false, true]);
        assert!(meter.admit_at((UserKey(1), Work::Commands), start).is_ok());
        assert!(meter.admit_at((UserKey(2), Work::Reads), start).is_ok());
    }
}
