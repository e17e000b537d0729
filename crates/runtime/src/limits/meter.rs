//! Meters each member's processor time. A rate of calls is not enough, since it treats a report and a one-second query
//! alike.
//!
//! A space's members also share a pool of time for costly work, so that a crowd takes no more than a few members could.
//! Only work on a busy server is charged to the pool, so an idle server refuses no one because of it.

use std::{
    hash::Hash,
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use rustix::time::{ClockId, clock_gettime};
use waypost_engine::{Allowances, FairShare};
use waypost_model::{Refusal, UserKey};

use super::load::ServerLoad;

/// A member's burst, in seconds' worth of their rate.
const OWN_BURST_S: f64 = 2.0;
const LONGEST_WAIT_S: f64 = 600.0;
/// The pool's burst, in seconds' worth of its rate.
const POOL_BURST_S: f64 = 2.0;
/// The debt to the pool that any member is allowed, whatever the others do.
const POOL_FLOOR_S: f64 = 0.002;
/// The time that other threads spend on storing one change.
const CHANGE_COST: Duration = Duration::from_micros(2);
/// The time spent on writing one byte of a member's record, and on rewriting it in checkpoints.
const STORED_BYTE_COST: Duration = Duration::from_nanos(20);
/// The time spent on finding keywords in one byte of a publication's text.
const TEXT_BYTE_COST: Duration = Duration::from_nanos(60);
/// Allowances counted in calls, not time: a flood of cheap commands costs little in the engine, but much before it.
const CALLS: Allowances = Allowances {
    own_per_s: 1000.0,
    own_burst: 1000.0,
    pool_per_s: 1000.0,
    pool_burst: 1000.0,
    floor: 4.0,
    floor_per_s: 1.5,
};

/// A refusal costs about as much as a call, so a crowd is told to stay away for about this long.
const CROWD_WAIT_S: f64 = 4.0;
/// A command that searches for people is charged in multiples of this, so that the meter does not reveal where anyone
/// is.
const CHARGE_STEP: Duration = Duration::from_micros(500);

/// Commands and reads are counted apart, so that one slow query does not stop a member's reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WorkKind {
    Commands,
    Reads,
}

impl WorkKind {
    /// The time that an ordinary call takes. Only time beyond this is charged to the pool.
    fn ordinary(self) -> Duration {
        Duration::from_micros(if self == Self::Commands { 100 } else { 300 })
    }
}

/// Processor time in ms a second, or 0 for no limit.
#[derive(Clone, Copy)]
pub struct WorkRates {
    pub own_ms_per_s: u32,
    pub pool_ms_per_s: u32,
}

type Account = (UserKey, WorkKind);

pub struct Meter {
    rates: WorkRates,
    load: Arc<ServerLoad>,
    /// Each member's own time, in seconds.
    own: Mutex<FairShare<Account>>,
    /// The time that members share, in seconds, by kind of work.
    pools: [Mutex<FairShare<UserKey>>; 2],
    calls: Mutex<FairShare<UserKey>>,
    made_at: Instant,
}

/// What a command produced. Other threads spend time on it, which is charged too.
pub struct CommandOutput {
    pub changes: usize,
    pub stored_bytes: u64,
    pub text_bytes: usize,
}

pub struct Stopwatch {
    member: UserKey,
    was_busy: bool,
    thread_time: Duration,
}

/// This thread's processor time. Wall-clock time would charge a member for other people's load.
fn thread_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

fn capped_wait(wait_s: f64) -> Duration {
    Duration::from_secs_f64(wait_s.min(LONGEST_WAIT_S))
}

/// How long the account must wait. `None` if it may proceed now.
fn wait_in<K: Copy + Ord + Hash>(share: &mut FairShare<K>, account: K, now_s: f64) -> Option<Duration> {
    (share.available(account, now_s) <= 0.0).then(|| capped_wait(share.wait_s(account)))
}

impl Meter {
    pub(crate) fn new(rates: WorkRates, load: Arc<ServerLoad>) -> Self {
        let pool = |share: f64| {
            let per_s = share * f64::from(rates.pool_ms_per_s) / 1e3;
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
        let own_per_s = f64::from(rates.own_ms_per_s) / 1e3;
        Self {
            rates,
            load,
            own: Mutex::new(FairShare::new(Allowances::unpooled(own_per_s, own_per_s * OWN_BURST_S))),
            pools: [1.0, 2.0].map(pool),
            calls: Mutex::new(FairShare::new(CALLS)),
            made_at: Instant::now(),
        }
    }

    /// Starts timing a piece of work. `None` if the work is not metered.
    pub fn start(&self, member: Option<UserKey>, asked_at: Instant) -> Option<Stopwatch> {
        self.load.note_wait(asked_at);
        Some(Stopwatch { member: self.metered(member)?, was_busy: self.load.is_busy(), thread_time: thread_time() })
    }

    /// Charges a member for a command. `for_others` is the time that other members' subscriptions took, which those
    /// members pay for.
    pub fn charge_command(&self, stopwatch: Stopwatch, for_others: Duration, output: CommandOutput, is_rounded: bool) {
        let spent = stopwatch.taken().saturating_sub(for_others)
            + CHANGE_COST * output.changes as u32
            + STORED_BYTE_COST * output.stored_bytes as u32
            + TEXT_BYTE_COST * output.text_bytes as u32;
        let own = if is_rounded { CHARGE_STEP * (spent.div_duration_f64(CHARGE_STEP) as u32 + 1) } else { spent };
        let (account, now_s) = ((stopwatch.member, WorkKind::Commands), self.now_s());
        self.charge_own(account, own, now_s);
        if stopwatch.was_busy {
            self.charge_pool(account, if is_rounded { own - CHARGE_STEP } else { spent }, now_s);
        }
    }

    /// Runs a read and charges it, or refuses it if the member has used up their share.
    pub fn read<T>(
        &self,
        member: Option<UserKey>,
        asked_at: Instant,
        work: impl FnOnce() -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.admit(member, WorkKind::Reads, || false)?;
        self.count_read(member, asked_at, work)
    }

    /// Runs a read and charges it, even if the member has used up their share.
    pub fn count_read<T>(&self, member: Option<UserKey>, asked_at: Instant, work: impl FnOnce() -> T) -> T {
        let (stopwatch, result) = (self.start(member, asked_at), work());
        if let Some(stopwatch) = stopwatch {
            let (spent, account, now_s) = (stopwatch.taken(), (stopwatch.member, WorkKind::Reads), self.now_s());
            self.charge_own(account, spent, now_s);
            if stopwatch.was_busy {
                self.charge_pool(account, spent, now_s);
            }
        }
        result
    }

    /// Refuses a member who has used up their own time, or their part of the pool.
    ///
    /// `may_be_costly` is called only when the pool is spent. Costly work then waits even if its member owes nothing,
    /// since a crowd's first commands would otherwise all run, however long each takes.
    pub fn admit(
        &self,
        member: Option<UserKey>,
        kind: WorkKind,
        may_be_costly: impl FnOnce() -> bool,
    ) -> Result<(), Refusal> {
        let Some(member) = self.metered(member) else { return Ok(()) };
        let (account, now_s) = ((member, kind), self.now_s());
        if let Some(wait) = self.own_wait(account, now_s) {
            let limit = format_args!("{} ms of work a second per member", self.rates.own_ms_per_s);
            return Err(Refusal::rate_limited(limit, wait));
        }
        let refuse = |wait| Refusal::rate_limited("work that this space's members may ask for together", wait);
        self.pool_wait(account, may_be_costly, now_s).map(refuse).map_or(Ok(()), Err)
    }

    pub fn wait_left(&self, member: Option<UserKey>, kind: WorkKind) -> Option<Duration> {
        let (account, now_s) = ((self.metered(member)?, kind), self.now_s());
        self.own_wait(account, now_s).max(self.pool_wait(account, || false, now_s))
    }

    fn metered(&self, member: Option<UserKey>) -> Option<UserKey> {
        member.filter(|_| self.rates.own_ms_per_s > 0)
    }

    fn now_s(&self) -> f64 {
        self.made_at.elapsed().as_secs_f64()
    }

    fn charge_own(&self, account: Account, spent: Duration, now_s: f64) {
        self.own.lock().charge(account, spent.as_secs_f64(), now_s);
    }

    fn own_wait(&self, account: Account, now_s: f64) -> Option<Duration> {
        wait_in(&mut self.own.lock(), account, now_s)
    }

    fn charge_pool(&self, (member, kind): Account, spent: Duration, now_s: f64) {
        if self.rates.pool_ms_per_s == 0 {
            return;
        }
        let costly = spent.saturating_sub(kind.ordinary());
        if !costly.is_zero() {
            self.pools[kind as usize].lock().charge(member, costly.as_secs_f64(), now_s);
        }
        if kind == WorkKind::Commands {
            self.calls.lock().charge(member, 1.0, now_s);
        }
    }

    fn pool_wait(&self, (member, kind): Account, may_be_costly: impl FnOnce() -> bool, now_s: f64) -> Option<Duration> {
        let pool = &mut *self.pools[kind as usize].lock();
        let for_own_debt = wait_in(pool, member, now_s);
        let for_all_debts =
            pool.overdrawn_for_s().filter(|_| may_be_costly()).map(|wait_s| capped_wait(wait_s + CROWD_WAIT_S));
        let for_calls = (kind == WorkKind::Commands).then(|| self.calls_wait(member, now_s)).flatten();
        for_own_debt.max(for_all_debts).max(for_calls)
    }

    /// The wait for a member who made too many calls. It lasts until their allowance is restored, not only until one
    /// more call fits.
    fn calls_wait(&self, member: UserKey, now_s: f64) -> Option<Duration> {
        let calls = &mut *self.calls.lock();
        (calls.available(member, now_s) <= 0.0).then(|| capped_wait(calls.paid_off_in_s(member).min(CROWD_WAIT_S)))
    }
}

impl Stopwatch {
    fn taken(&self) -> Duration {
        thread_time().saturating_sub(self.thread_time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: fn(u64) -> Duration = Duration::from_millis;

    #[test]
    fn work_past_the_burst_is_waited_off_by_that_account_alone() {
        let meter = Meter::new(WorkRates { own_ms_per_s: 100, pool_ms_per_s: 0 }, Arc::new(ServerLoad::new()));
        let reads = (UserKey(1), WorkKind::Reads);
        meter.charge_own(reads, MS(150), 0.0);
        assert_eq!(meter.own_wait(reads, 0.0), None);
        meter.charge_own(reads, MS(350), 0.0);
        assert_eq!([0.0, 2.999, 3.001].map(|now_s| meter.own_wait(reads, now_s).is_some()), [true, true, false]);
        assert_eq!(meter.own_wait((UserKey(1), WorkKind::Commands), 0.0), None);
        assert_eq!(meter.own_wait((UserKey(2), WorkKind::Reads), 0.0), None);
    }

    #[test]
    fn a_spent_pool_holds_back_newcomers_only_if_their_filters_are_costly() {
        let meter = Meter::new(WorkRates { own_ms_per_s: 100, pool_ms_per_s: 40 }, Arc::new(ServerLoad::new()));
        let waits = |is_costly, now_s| meter.pool_wait((UserKey(2), WorkKind::Commands), || is_costly, now_s).is_some();
        assert!(!waits(true, 0.0));
        meter.charge_pool((UserKey(1), WorkKind::Commands), MS(120), 0.0);
        assert_eq!(
            [waits(false, 0.0), waits(true, 0.0), waits(true, 0.9), waits(true, 1.1)],
            [false, true, true, false]
        );
    }
}
