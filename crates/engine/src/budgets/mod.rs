//! Bounds the work that a member's subscriptions add to a command, whoever's command it is.
//!
//! Work is counted in steps of about a nanosecond. Staff and services have no budgets. None of this is stored.

use std::{cell::RefCell, collections::VecDeque, time::Duration};

use foldhash::HashMap;
use waypost_model::{Body, Refusal, SubscriptionKey, SubscriptionRow, Time, UserKey};

use crate::{
    catalog::{Account, Author, Publication},
    rules::Rules,
    support::{Allowances, FairShare},
    transaction::CommandInfo,
};

/// The steps that a member is guaranteed for matching all that waits where they are.
pub const ARRIVAL_STEPS: u64 = 2_000_000;
/// In steps: for filters on other members' publications, and as much again for subscriptions to people.
const ALLOWANCES: Allowances =
    Allowances { own_per_s: 5e6, own_burst: 20e6, pool_per_s: 20e6, pool_burst: 80e6, floor: 200e3, floor_per_s: 0.0 };
/// In bytes, for each member: the notifications that their own calls bring them, which stay on the disk.
const OWN_INBOX: Allowances = Allowances::unpooled(2048.0, 16_777_216.0);
/// On members' publications, the guaranteed steps divided by this are free.
const FREE_ON_MEMBERS: u64 = 40;
const REMEMBERED_OVERRUNS: usize = 4096;

/// The steps that a member is guaranteed for one new publication: several passes over its text.
pub fn steps_for(publication: &Publication) -> u64 {
    let record = &publication.record;
    50_000 + 32 * [&record.title, &record.text].into_iter().flatten().map(|text| text.len() as u64).sum::<u64>()
}

/// What members have spent. Matching holds it by shared reference, and spends through a [`Meter`].
#[derive(Debug)]
pub struct Budgets(RefCell<Spending>);

#[derive(Debug)]
struct Spending {
    /// The command that `spent` and `excess` are about.
    order: Time,
    /// Each member's steps on staff's publications, and on members'.
    spent: HashMap<UserKey, [u64; 2]>,
    /// The steps on staff's publications that all members together took beyond their guarantees.
    excess: u64,
    on_members: FairShare<UserKey>,
    on_people: FairShare<UserKey>,
    on_inbox: FairShare<UserKey>,
    /// The subscriptions to pause at the end of the command.
    overdrawn: Vec<(UserKey, SubscriptionKey)>,
    /// The steps that members other than the caller took since the request began.
    for_others: u64,
    /// The recent commands in which a member's filters ran out of steps.
    overruns: VecDeque<(UserKey, Time)>,
}

impl Default for Budgets {
    fn default() -> Self {
        Self(RefCell::new(Spending {
            order: Time::MIN,
            spent: HashMap::default(),
            excess: 0,
            on_members: FairShare::new(ALLOWANCES),
            on_people: FairShare::new(ALLOWANCES),
            on_inbox: FairShare::new(OWN_INBOX),
            overdrawn: Vec::new(),
            for_others: 0,
            overruns: VecDeque::new(),
        }))
    }
}

impl Budgets {
    pub fn meter<'a>(&'a self, rules: &'a Rules, command: CommandInfo) -> Meter<'a> {
        Meter { spending: &self.0, rules, command }
    }

    pub fn begin_request(&mut self) {
        self.0.get_mut().for_others = 0;
    }

    pub fn steps_for_others(&self) -> u64 {
        self.0.borrow().for_others
    }

    /// The subscriptions to people that went over their budget in this command, each once.
    pub fn take_overdrawn(&mut self) -> Vec<(UserKey, SubscriptionKey)> {
        let mut overdrawn = std::mem::take(&mut self.0.get_mut().overdrawn);
        overdrawn.sort_unstable();
        overdrawn.dedup();
        overdrawn
    }
}

/// One member's steps in the current command, from [`Meter::open`] until [`Meter::close`].
pub struct OpenAccount {
    user: UserKey,
    guaranteed: u64,
    pub account: Account,
}

/// Spends from the [`Budgets`] for one command.
#[derive(Clone, Copy)]
pub struct Meter<'a> {
    spending: &'a RefCell<Spending>,
    rules: &'a Rules,
    command: CommandInfo,
}

impl Meter<'_> {
    fn now_s(self) -> f64 {
        self.rules.timeline().stamp(self.command.now).0 as f64 / 1e6
    }

    /// `None` for staff and services. On staff's publications a member has the `guaranteed` steps, and more while the
    /// command has some left for all. On members' publications they have their share of the space's steps.
    pub fn open(self, user: UserKey, guaranteed: u64) -> Option<OpenAccount> {
        if !self.rules.catalog().is_member(user) {
            return None;
        }
        let (spending, most) = (&mut *self.spending.borrow_mut(), self.rules.quotas().filter_steps);
        if std::mem::replace(&mut spending.order, self.command.order) != self.command.order {
            spending.excess = 0;
            // Clearing takes as long as the map is large, so it is kept small.
            spending.spent.clear();
            spending.spent.shrink_to(16);
        }
        let [on_staff, on_members] = spending.spent.get(&user).copied().unwrap_or_default();
        let left = guaranteed.saturating_sub(on_staff).saturating_add(most.saturating_sub(spending.excess));
        let for_members = match self.rules.has_rate_limits() {
            true => {
                spending.on_members.available(user, self.now_s()) as u64
                    + (guaranteed / FREE_ON_MEMBERS).saturating_sub(on_members)
            }
            false => (ALLOWANCES.own_burst as u64).saturating_sub(on_members),
        };
        let account = Account::new(left.min(most.saturating_sub(on_staff)), for_members);
        Some(OpenAccount { user, guaranteed, account })
    }

    /// Charges the member for what the account was used for.
    pub fn close(self, open: Option<OpenAccount>) {
        let Some(OpenAccount { user, guaranteed, account }) = open else { return };
        let spending = &mut *self.spending.borrow_mut();
        let [on_staff, on_members] = [Author::Staff, Author::Member].map(|author| account.spent(author));
        if on_staff + on_members > 0 {
            let spent = spending.spent.entry(user).or_default();
            let beyond = |before: u64, more: u64, free: u64| (before + more).saturating_sub(free.max(before));
            spending.excess += beyond(spent[0], on_staff, guaranteed);
            let owed = beyond(spent[1], on_members, guaranteed / FREE_ON_MEMBERS);
            *spent = [spent[0] + on_staff, spent[1] + on_members];
            if owed > 0 && self.rules.has_rate_limits() {
                spending.on_members.charge(user, owed as f64, self.now_s());
            }
            spending.for_others += on_members + if self.command.cause == Some(user) { 0 } else { on_staff };
        }
        if account.all_overruns() > 0 && spending.overruns.back() != Some(&(user, self.command.order)) {
            spending.overruns.push_back((user, self.command.order));
            if spending.overruns.len() > REMEMBERED_OVERRUNS {
                spending.overruns.pop_front();
            }
        }
    }

    /// Whether the user's filters ran out of steps in a recent command whose `order` passes the test.
    pub fn has_overrun(self, user: UserKey, test: impl Fn(Time) -> bool) -> bool {
        self.spending.borrow().overruns.iter().any(|(each, order)| *each == user && test(*order))
    }

    /// Charges a subscription to people. Call it only about users whom its owner can see, since otherwise a pause
    /// would reveal that hidden users are there.
    pub fn charge_watcher(self, row: &SubscriptionRow, steps: u64) {
        if !self.rules.has_rate_limits() || !self.rules.catalog().is_member(row.user) {
            return;
        }
        let (spending, now_s) = (&mut *self.spending.borrow_mut(), self.now_s());
        let is_own_call = self.command.cause == Some(row.user);
        spending.for_others += if is_own_call { 0 } else { steps };
        if spending.on_people.available(row.user, now_s) <= 0.0 {
            spending.overdrawn.push((row.user, row.key));
        }
        // A new subscription announces everyone who is there. The server charges that to the call that made it.
        if !is_own_call || row.created_at != self.command.order {
            spending.on_people.charge(row.user, steps as f64, now_s);
        }
    }

    /// Whether the member's subscriptions to people have enough budget again for a paused one to resume.
    pub fn may_resume(self, user: UserKey) -> bool {
        self.spending.borrow_mut().on_people.has_room(user, self.now_s())
    }

    /// Charges a member for a notification that their own call brought them.
    pub fn charge_own_inbox(self, user: UserKey, body: &Body) {
        if self.command.cause == Some(user) && self.rules.has_rate_limits() {
            self.spending.borrow_mut().on_inbox.charge(user, rough_stored_bytes(body) as f64, self.now_s());
        }
    }

    /// Refuses the call of a member who has been filling their own inbox.
    pub fn check_own_inbox(self) -> Result<(), Refusal> {
        let Some(member) = self.command.cause.filter(|_| self.rules.has_rate_limits()) else { return Ok(()) };
        let inbox = &mut self.spending.borrow_mut().on_inbox;
        if inbox.available(member, self.now_s()) > 0.0 {
            return Ok(());
        }
        let wait = Duration::from_secs_f64(inbox.wait_s(member));
        Err(Refusal::rate_limited("notifications that a member's calls bring them", wait))
    }
}

fn rough_stored_bytes(body: &Body) -> usize {
    40 + match body {
        Body::Items { items, .. } => 2 * items.len(),
        Body::Values { .. }
        | Body::Presence { included: Some(_), .. }
        | Body::Passing { included: Some(_), .. }
        | Body::State { included: Some(_), .. } => waypost_model::stored_bytes(body),
        _ => 0,
    }
}
