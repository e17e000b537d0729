//! States: `began` once a filter has been true of a user for `for_s`, and `ended` when it no longer is.
//!
//! A filter is evaluated again only when something that it reads has changed, or when `still_s` or `silent_s` reaches
//! a number that it is compared with. Those times run by the user's [`ReportClock`](waypost_model::ReportClock).

mod index;
mod judge;

use std::{hint::black_box, sync::Arc};

use foldhash::HashMap;
use waypost_model::{
    Opening, ReportClock, Row, RowKey, StateRecord, StateRow, SubscriptionKey, SubscriptionRow, Time, UserKey,
    UserReads,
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

    /// After a restore, `ScheduleUncertain` has everyone judged.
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
            Event::ContextChanged(user) => self.on_report(cx, user, UserReads::CONTEXT),
            Event::Heard(user) => self.on_report(cx, user, UserReads::empty()),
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
            Event::ScheduleUncertain(user) => self.arm(cx, user),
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

/// The time by the user's clock.
fn time_of(view: View<'_>, user: UserKey) -> Time {
    view.users[user].position().report_clock().map_or(view.now(), |clock| clock.time(view.now()))
}

/// When the subscription's window may next open or close.
fn next_turn(view: View<'_>, row: &SubscriptionRow) -> Option<Time> {
    let (record, zone) = (&row.record, view.catalog().zone_of(Some(row.user)));
    let turn = record.schedule.as_ref().and_then(|schedule| schedule.next_turn(view.now(), zone));
    turn.into_iter().chain(record.expires_at).min().filter(|_| !view.now().has_reached(record.expires_at))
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
        let view = cx.view;
        // The timer of a subscription that has stopped is cancelled.
        let row = &self.index.get(key).expect("the subscription is running").row;
        cx.tx.timers.set(next_turn(view, row), Timer::StateTurns(key));
        let window = window_of(view, row);
        self.index.set_window(key, window);
        let mut users = Vec::from_iter(self.holders.of(&key));
        users.extend(window.and(self.index.get(key)).into_iter().flat_map(|each| each.candidates(view)));
        users.sort_unstable();
        users.dedup();
        users.into_iter().for_each(|user| self.judge(cx, user, Scope::One { key, tells_lost }, None));
    }

    /// Sets the timers of the user's own subscriptions, and has the user judged at once if anyone watches them.
    fn arm(&mut self, cx: &mut Context<'_>, user: UserKey) {
        let (view, now) = (cx.view, Some(cx.view.now()));
        for subscription in self.index.owned_by(user).into_iter().filter_map(|key| self.index.get(key)) {
            let has_turned = subscription.window != window_of(view, &subscription.row);
            let due = if has_turned { now } else { next_turn(view, &subscription.row) };
            cx.tx.timers.set(due, Timer::StateTurns(subscription.row.key));
        }
        let (record, mut is_watched) = (&view.catalog().users[user], self.memories.contains_key(&user));
        self.index.each_around(record, |subscription| is_watched |= subscription.record.who.includes(record));
        if is_watched {
            cx.tx.timers.set(now, Timer::StateDue(user));
        }
    }

    pub fn on_user_timer(&mut self, cx: &mut Context<'_>, user: UserKey) {
        let memory = self.memories.get_mut(&user);
        let had_grace = memory.is_some_and(|memory| {
            memory.armed = None;
            memory.has_grace
        });
        let at = (!had_grace).then(|| time_of(cx.view, user));
        self.judge(cx, user, Scope::All, at);
    }

    fn on_move(&mut self, cx: &mut Context<'_>, moved: &Moved) {
        // Only a plain step from one fix to the next surely leaves the user in sight of the same watchers.
        let is_plain = moved.from.is_some() && moved.only_in.is_none();
        let mut changed = if is_plain { UserReads::empty() } else { UserReads::all() };
        changed.set(UserReads::VISITS, !is_plain || moved.changes_visits());
        changed.set(UserReads::CONTEXT, !is_plain || moved.has_new_context);
        if let Some(scope) = self.scope_of_report(cx, moved.user, changed) {
            // A user who is nowhere has the server's time, but `gone` may be a part of a backlog.
            let gone_at = cx.view.users[moved.user].position().reported_at.filter(|_| moved.trigger.is_gone);
            let reached_at = if moved.trigger.is_in_backlog { moved.trigger.counted_at } else { Time::MIN };
            let at = gone_at.unwrap_or_else(|| time_of(cx.view, moved.user).max(reached_at));
            self.judge(cx, moved.user, scope, Some(at));
        }
    }

    fn on_report(&mut self, cx: &mut Context<'_>, user: UserKey, changed: UserReads) {
        if let Some(scope) = self.scope_of_report(cx, user, changed) {
            self.judge(cx, user, scope, None);
        }
    }

    /// Which subscriptions a report concerns. Most fixes change nothing that a filter reads, and only put off what is
    /// due. They concern none.
    #[inline]
    fn scope_of_report(&mut self, cx: &mut Context<'_>, user: UserKey, mut changed: UserReads) -> Option<Scope> {
        if let Some(memory) = self.memories.get_mut(&user) {
            let (position, now) = (cx.view.users[user].position(), cx.view.now());
            let is_still = position.current.as_ref().is_some_and(|current| current.still.is_some());
            changed |= memory.always | if is_still { memory.passed - UserReads::STILL } else { memory.passed };
            let clock = position.report_clock();
            let is_due = |clock: ReportClock| clock.time(now).has_reached(memory.due);
            if clock.is_none_or(|clock| is_due(clock) || Some(clock.last_seen_at) < memory.last_seen_at) {
                return Some(Scope::All);
            }
            memory.arm(cx.tx, user, clock);
        }
        // Only judging them all shows that a time is below all its thresholds again.
        let is_partial = (UserReads::CONTEXT | UserReads::VISITS).contains(changed);
        (!changed.is_empty()).then_some(if is_partial { Scope::Readers(changed) } else { Scope::All })
    }

    /// `at` is the time by the user's clock, if their report or the passing of time is the cause.
    fn judge(&mut self, cx: &mut Context<'_>, user: UserKey, scope: Scope, at: Option<Time>) {
        let (view, now) = (cx.view, cx.view.now());
        let state = view.users.get(user);
        let position = state.map(|state| state.position());
        let (clock, heard_at) = position.map_or((None, None), |position| (position.report_clock(), position.heard_at));
        let is_own = at.is_some() || heard_at == Some(now);
        let at = at.unwrap_or_else(|| clock.map_or(now, |clock| clock.time(now)));
        let grace_ends_at =
            self.started_at.filter(|start| heard_at < Some(*start)).map(|start| start.plus_seconds(GRACE_S));
        let (mut unstored, mut with_rows) = (Memory::default(), Vec::new());
        let memory = self.memories.get_mut(&user).unwrap_or(&mut unstored);
        if let Scope::All = scope {
            with_rows.extend(memory.rows.iter().map(|row| row.subscription));
            *memory = Memory { rows: std::mem::take(&mut memory.rows), armed: memory.armed, ..Memory::default() };
        }
        let mut judge = Judge {
            cx,
            user: &view.catalog().users[user],
            state,
            memory,
            holders: &mut self.holders,
            at,
            date: if is_own { at } else { now },
            grace_ends_at: grace_ends_at.filter(|end| now < *end),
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
        if memory.due.is_some() && state.is_some() {
            memory.last_seen_at = memory.last_seen_at.max(clock.map(|clock| clock.last_seen_at));
            memory.arm(cx.tx, user, clock);
        }
        if unstored != Memory::default() {
            self.memories.insert(user, unstored);
        }
    }
}
