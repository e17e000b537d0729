//! What a command writes besides the state in memory: changes for the store, new keys, and timers.

mod timers;

use std::sync::Arc;

use waypost_model::{
    Change, ClockRow, Key, Notice, PastVisit, PositionRow, PositionUpdate, PublicationKey, PublicationKeys, Receipt,
    Row, RowKey, Time, Timeline, TrackPoint, UserKey,
};

pub use self::timers::{Timer, Timers};
use crate::catalog::is_in_catalog;

/// The facts about the current command that any rule may read.
#[derive(Clone, Copy, Debug)]
pub struct CommandInfo {
    pub now: Time,
    /// The command's place among all of the space's commands. It only rises, even when the clock steps back.
    pub order: Time,
    /// The member whose call, or whose publication's start, set off the command. Limits on members go by this.
    pub cause: Option<UserKey>,
}

/// Collects the changes that are yet to be stored, hands out keys, and holds the space's time and timers.
///
/// Call [`begin_command`](Self::begin_command) before each command, and [`take`](Self::take) to commit any number of
/// them together. Nothing is rolled back, so a command makes all its checks before its first change.
#[derive(Debug, Default)]
pub struct Transaction {
    now: Time,
    cause: Option<UserKey>,
    clock: ClockRow,
    changes: Vec<Change>,
    has_catalog_changes: bool,
    /// How many of `changes` have been counted towards the quotas.
    counted: usize,
    pub timers: Timers,
}

impl Transaction {
    pub fn resume(clock: ClockRow) -> Self {
        Self { now: clock.now, clock, ..Self::default() }
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn set_now(&mut self, now: Time) {
        self.now = now;
    }

    pub fn order(&self) -> Time {
        self.clock.order
    }

    pub fn command(&self) -> CommandInfo {
        CommandInfo { now: self.now, order: self.clock.order, cause: self.cause }
    }

    pub fn set_cause(&mut self, member: Option<UserKey>) {
        self.cause = member;
    }

    /// Gives the next command its `order`.
    pub fn begin_command(&mut self, timeline: &Timeline) {
        self.begin_command_dated(timeline, self.now);
    }

    /// Begins a command whose notifications carry `date` and not the space's time.
    pub fn begin_command_dated(&mut self, timeline: &Timeline, date: Time) {
        self.clock.now = date;
        self.clock.order = self.next_order(timeline);
    }

    pub fn next_order(&self, timeline: &Timeline) -> Time {
        timeline.stamp(self.now).max(Time(self.clock.order.0.saturating_add(1)))
    }

    /// The time that the current command's notifications carry.
    pub fn date(&self) -> Time {
        self.clock.now
    }

    pub fn new_user_key(&mut self) -> UserKey {
        self.clock.last_user += 1;
        UserKey(self.clock.last_user)
    }

    pub fn new_publication_key(&mut self) -> PublicationKey {
        self.clock.last_publication += 1;
        PublicationKey(self.clock.last_publication)
    }

    pub fn new_key(&mut self) -> Key {
        self.clock.last_other += 1;
        Key(self.clock.last_other)
    }

    /// Stores a row. A row of the catalog goes through `Rules::store`, which also indexes it.
    pub fn put(&mut self, row: Row) {
        self.has_catalog_changes |= is_in_catalog(row.key());
        self.changes.push(Change::Put(row));
    }

    /// Makes room for this many more changes.
    pub fn reserve(&mut self, changes: usize) {
        self.changes.reserve(changes);
    }

    pub fn put_position(&mut self, position: &PositionRow) {
        self.changes.push(Change::Put(Row::Position(Arc::new(position.clone()))));
    }

    pub fn update_position(&mut self, update: PositionUpdate) {
        self.changes.push(Change::PositionUpdate(update));
    }

    pub fn add_to_track(&mut self, user: UserKey, point: TrackPoint) {
        self.changes.push(Change::Track(user, point));
    }

    pub fn add_past_visit(&mut self, user: UserKey, visit: PastVisit) {
        self.changes.push(Change::Visit(user, Box::new(visit)));
    }

    pub fn delete(&mut self, key: RowKey) {
        self.has_catalog_changes |= is_in_catalog(key);
        self.changes.push(Change::Delete(key));
    }

    pub fn notify(&mut self, notice: Notice) {
        self.changes.push(Change::Notify(notice));
    }

    pub fn put_receipt(&mut self, publications: PublicationKeys, receipt: Receipt) {
        self.changes.push(Change::Receive(publications, receipt));
    }

    /// The changes since the last call.
    pub fn take_uncounted(&mut self) -> &[Change] {
        &self.changes[std::mem::replace(&mut self.counted, self.changes.len())..]
    }

    pub fn pending(&self) -> usize {
        self.changes.len()
    }

    /// Returns all pending changes, and whether any of them changed the catalog.
    pub fn take(&mut self) -> (Vec<Change>, bool) {
        self.counted = 0;
        if !self.changes.is_empty() {
            self.put(Row::Clock(self.clock));
        }
        (std::mem::take(&mut self.changes), std::mem::take(&mut self.has_catalog_changes))
    }
}
