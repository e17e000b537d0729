//! States: `began` once a filter has been true of a user for `for_s`, and `ended` when it no longer is.
//!
//! A filter is evaluated again only when something that it reads has changed, or when `still_s` or `silent_s` reaches
//! a number that it is compared with. Those times run by the user's [`ReportClock`](waypost_model::ReportClock).

mod index;
mod judge;

use std::{hint::black_box, sync::Arc};

use foldhash::HashMap;
use waypost_model::{
    Opening, Row, RowKey, StateRecord, StateRow, SubscriptionKey, SubscriptionRow, Time, UserKey, UserReads,
};

use self::{
    index::StateIndex,
    judge::{Judge, Memory},
};
use super::kind::{Context, Event, Kind, View, VisibilityChange};
use crate::{
    catalog::Catalog,
    command::HeldState,
    support::Relation,
    tracking::{Due, Moved},
    transaction::{Timer, Transaction},
};

/// For this long after a start, backlogs may still be on their way.
const GRACE_S: f64 = 300.0;
/// The window of a subscription that has no schedule.
const ALWAYS: Opening = Opening { local_s: 0, at: Time::MIN };

#[derive(Debug, Default)]
pub struct States {
    index: StateIndex,
    memories: HashMap<UserKey, Memory>,
    /// The users for whom each subscription has a row.
    holders: Relation<SubscriptionKey, UserKey>,
    is_restored: bool,
    /// When the server started, if the space is older than that.
    started_at: Option<Time>,
}

/// Which subscriptions are to judge a user.
#[derive(Clone, Copy)]
enum Scope {
    /// Those that read any of this.
    Readers(UserReads),
    All,
    One {
        key: SubscriptionKey,
        tells_lost: bool,
    },
}

impl Kind for States {
    type Record = StateRecord;
    /// The rows already say what each subscription has announced.
    type Seen = ();

    fn start(&mut self, cx: &mut Context<'_>, row: &Arc<SubscriptionRow>, record: &StateRecord) {
        self.restore(cx.view, row, record);
        self.turn(cx, row.key, false);
    }

    /// After a restore, `ScheduleUncertain` has the subscription judge everyone.
    fn restore(&mut self, view: View<'_>, row: &Arc<SubscriptionRow>, record: &StateRecord) {
        self.index.insert(&view.catalog().users[row.user], row.clone(), record.clone());
        self.index.set_window(row.key, window_of(view, row));
    }

    fn stop(&mut self, cx: &mut Context<'_>, _: UserKey, key: SubscriptionKey) {
        if self.index.remove(key).is_none() {
            return;
        }
        cx.tx.timers.cancel(Timer::StateTurns(key));
        for user in self.holders.take(&key) {
            self.memories.entry(user).and_modify(|memory| memory.rows.retain(|row| row.subscription != key));
            cx.tx.delete(RowKey::State(key, user));
        }
        if self.index.is_empty() {
            self.memories = HashMap::default();
        }
    }

    #[inline]
    fn handle(&mut self, cx: &mut Context<'_>, event: Event<'_>) {
        match event {
            Event::Restored => self.is_restored = true,
            _ if self.index.is_empty() => {}
            Event::Moved(moved) => self.on_move(cx, moved),
            Event::ContextChanged(user) => self.on_report(cx, user, UserReads::CONTEXT, None),
            Event::Heard(user) => self.on_report(cx, user, UserReads::empty(), None),
            Event::UserAdded(user) | Event::UserEdited(user) => self.judge(cx, user, Scope::All, None),
            Event::UserErased(user) => {
                self.judge(cx, user, Scope::All, None);
                self.memories.remove(&user);
            }
            Event::Redated { user, micros } => {
                let now = cx.view.now();
                if let Some(memory) = self.memories.get_mut(&user) {
                    edit_times(cx.tx, memory, |time| time.plus_micros(micros).min(now).max(time));
                }
            }
            Event::ClockCorrected(correction) => {
                self.memories.values_mut().for_each(|memory| edit_times(cx.tx, memory, |time| correction.apply(time)));
            }
            Event::ScheduleUncertain(owner) => {
                for key in self.index.owned_by(owner) {
                    cx.tx.timers.set(Some(cx.view.now()), Timer::StateTurns(key));
                }
            }
            // This comes within a change of places, which `after_change` judges as a whole.
            Event::Relocated(_) => {}
            Event::PublicationMoved { .. } | Event::PublicationLive { .. } | Event::ScheduleDue(_) => {}
        }
    }

    fn before_change(&self, _: View<'_>, _: VisibilityChange<'_>) {}

    fn after_change(&mut self, cx: &mut Context<'_>, change: VisibilityChange<'_>, (): ()) {
        if self.index.is_empty() {
            return;
        }
        if let VisibilityChange::Access(owner) = change {
            for key in self.index.owned_by(owner) {
                let old = self.index.remove(key).expect("the owner's subscriptions are running");
                self.restore(cx.view, &old.row, &old.record);
                self.turn(cx, key, true);
            }
        }
        let users = cx.view.users;
        for &user in change.users().iter().filter(|user| users.get(**user).is_some()) {
            self.judge(cx, user, Scope::All, None);
        }
    }

    /// `Timer::StateDue` ends the wait by the server's clock. A report at the very moment of the wait's end comes
    /// first, so that one a minute makes no one silent for more than a minute.
    #[inline]
    fn waits(&self, user: UserKey) -> impl Iterator<Item = Due> {
        self.memories.get(&user).and_then(|memory| memory.due).map(wait).into_iter()
    }

    fn end_waits(&mut self, cx: &mut Context<'_>, user: UserKey, ends: impl Fn(Due) -> bool) {
        if let Some(due) = self.memories.get(&user).and_then(|memory| memory.due).filter(|due| ends(wait(*due))) {
            self.judge(cx, user, Scope::All, Some(due));
        }
    }
}

fn wait(due: Time) -> Due {
    Due { by_server: Time::MAX, by_reports: due.plus_micros(1) }
}

fn window_of(view: View<'_>, row: &SubscriptionRow) -> Option<Opening> {
    let zone = view.catalog().zone_of(Some(row.user));
    let opening = row.record.schedule.as_ref().map_or(Some(ALWAYS), |schedule| schedule.opening(view.now(), zone));
    opening.filter(|_| !view.now().has_reached(row.record.expires_at))
}

/// Changes the times in a user's rows, and has the next report judge them anew.
fn edit_times(tx: &mut Transaction, memory: &mut Memory, edit: impl Fn(Time) -> Time) {
    for row in &mut memory.rows {
        row.since
            .iter_mut()
            .chain(row.anchor.iter_mut().map(|anchor| &mut anchor.since))
            .for_each(|time| *time = edit(*time));
        tx.put(Row::State(Arc::new(*row)));
    }
    (memory.due, memory.armed, memory.always) = (None, None, UserReads::all());
}

impl States {
    pub fn restore_row(&mut self, row: StateRow) {
        if self.index.get(row.subscription).is_some() {
            self.memories.entry(row.user).or_default().rows.push(row);
            self.holders.add(row.subscription, row.user);
        }
    }

    pub fn note_start(&mut self, now: Time) {
        self.started_at = self.is_restored.then_some(now);
    }

    /// Loads the users' entries into the processor's cache.
    pub fn prefetch(&self, users: impl Iterator<Item = UserKey>) {
        if !self.memories.is_empty() {
            users.for_each(|user| _ = black_box(self.memories.get(&user).map(|memory| memory.due)));
        }
    }

    pub fn held_for(&self, catalog: &Catalog, owner: UserKey) -> Vec<HeldState> {
        let mut held = Vec::new();
        for subscription in catalog.users[owner].subscriptions.values() {
            let rows = self.holders.of(&subscription.key).flat_map(|user| &self.memories[&user].rows);
            held.extend(rows.filter(|row| row.subscription == subscription.key && row.has_begun).filter_map(|row| {
                let user = catalog.users[row.user].id.clone();
                Some(HeldState { subscription: subscription.id.clone(), user, since: row.since? })
            }));
        }
        held.sort_unstable();
        held
    }

    /// Works out the subscription's window, and judges everyone whom it may concern.
    pub fn turn(&mut self, cx: &mut Context<'_>, key: SubscriptionKey, tells_lost: bool) {
        let (view, now) = (cx.view, cx.view.now());
        // The timer of a subscription that has stopped is cancelled.
        let row = self.index.get(key).expect("the subscription is running").row.clone();
        let window = window_of(view, &row);
        self.index.set_window(key, window);
        let zone = view.catalog().zone_of(Some(row.user));
        let turn = row.record.schedule.as_ref().and_then(|schedule| schedule.next_turn(now, zone));
        let times = [turn, row.record.expires_at, self.started_at.map(|start| start.plus_seconds(GRACE_S))];
        let next = times.into_iter().flatten().filter(|time| *time > now).min();
        cx.tx.timers.set(next.filter(|_| !now.has_reached(row.record.expires_at)), Timer::StateTurns(key));
        let mut users = Vec::from_iter(self.holders.of(&key));
        users.extend(window.and(self.index.get(key)).into_iter().flat_map(|each| each.candidates(view)));
        users.sort_unstable();
        users.dedup();
        users.into_iter().for_each(|user| self.judge(cx, user, Scope::One { key, tells_lost }, None));
    }

    pub fn on_user_timer(&mut self, cx: &mut Context<'_>, user: UserKey) {
        if let Some(memory) = self.memories.get_mut(&user) {
            memory.armed = None;
            self.judge(cx, user, Scope::All, Some(Time::MIN));
        }
    }

    fn on_move(&mut self, cx: &mut Context<'_>, moved: &Moved) {
        // Only a plain step from one fix to the next surely leaves the user in sight of the same watchers.
        let mut changed =
            if moved.from.is_some() && moved.only_in.is_none() { UserReads::empty() } else { UserReads::all() };
        changed.set(UserReads::VISITS, !changed.is_empty() || moved.changes_visits());
        if moved.has_new_context {
            changed |= UserReads::CONTEXT;
        }
        self.on_report(cx, moved.user, changed, Some(moved.trigger.counted_at));
    }

    /// Most fixes change nothing that a filter reads, and only put off what is due. They evaluate no filter.
    #[inline]
    fn on_report(&mut self, cx: &mut Context<'_>, user: UserKey, mut changed: UserReads, counted_at: Option<Time>) {
        let position = cx.view.users[user].position();
        let (clock, now) = (position.report_clock(), cx.view.now());
        if let Some(memory) = self.memories.get_mut(&user) {
            let is_still = position.current.as_ref().is_some_and(|current| current.still.is_some());
            changed |= memory.always | if is_still { memory.passed - UserReads::STILL } else { memory.passed };
            if clock.is_none_or(|clock| {
                clock.time(now).has_reached(memory.due) || Some(clock.last_seen_at) < memory.last_seen_at
            }) {
                changed = UserReads::all();
            }
            memory.arm(cx.tx, user, clock);
        }
        if !changed.is_empty() {
            // Only judging them all shows that a time is below all its thresholds again.
            let is_partial = (UserReads::CONTEXT | UserReads::VISITS).contains(changed);
            self.judge(cx, user, if is_partial { Scope::Readers(changed) } else { Scope::All }, counted_at);
        }
    }

    /// `reached` is a time that the user's clock has come to. It is `None` if the cause may not be the user's own.
    fn judge(&mut self, cx: &mut Context<'_>, user: UserKey, scope: Scope, reached: Option<Time>) {
        let (view, now) = (cx.view, cx.view.now());
        let state = view.users.get(user);
        let (clock, heard_at) =
            state.map(|state| state.position()).map_or((None, None), |each| (each.report_clock(), each.heard_at));
        let at = clock.map_or(now, |clock| clock.time(now)).max(reached.unwrap_or(Time::MIN));
        let mut unstored = Memory::default();
        let memory = self.memories.get_mut(&user).unwrap_or(&mut unstored);
        let mut with_rows = Vec::new();
        if let Scope::All = scope {
            (memory.due, memory.passed, memory.always) = (None, UserReads::empty(), UserReads::empty());
            with_rows.extend(memory.rows.iter().map(|row| row.subscription));
        }
        let mut judge = Judge {
            cx,
            user: &view.catalog().users[user],
            state,
            memory,
            holders: &mut self.holders,
            at,
            date: if reached.is_some() || heard_at == Some(now) { at } else { now },
            has_grace: self.started_at.is_some_and(|start| now < start.plus_seconds(GRACE_S) && heard_at < Some(start)),
            tells_lost: !matches!(scope, Scope::One { tells_lost: false, .. }),
            last_sight: None,
        };
        match scope {
            Scope::One { key, .. } => with_rows.push(key),
            Scope::Readers(changed) => self.index.each_around(judge.user, |subscription| {
                if subscription.reads.intersects(changed) {
                    judge.judge(subscription);
                }
            }),
            Scope::All => self.index.each_around(judge.user, |subscription| {
                with_rows.retain(|key| *key != subscription.row.key);
                judge.judge(subscription);
            }),
        }
        with_rows.into_iter().filter_map(|key| self.index.get(key)).for_each(|subscription| judge.judge(subscription));
        let Judge { cx, memory, .. } = judge;
        memory.last_seen_at = clock
            .filter(|_| memory.due.is_some())
            .map(|clock| clock.last_seen_at)
            .max(memory.last_seen_at.filter(|_| !matches!(scope, Scope::All)));
        if state.is_some() {
            memory.arm(cx.tx, user, clock);
        }
        if unstored != Memory::default() {
            self.memories.insert(user, unstored);
        }
    }
}
