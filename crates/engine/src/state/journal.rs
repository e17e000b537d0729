use std::sync::Arc;

use waypost_model::{
    Change, ClockRow, Key, Notice, PositionRow, PositionUpdate, PublicationKey, PublicationKeys, Receipt, Row, RowKey,
    Time, UserKey,
};

/// Hands out orders and keys, and collects the changes that are yet to be stored.
#[derive(Debug, Default)]
pub struct Journal {
    clock: ClockRow,
    changes: Vec<Change>,
    catalog_changed: bool,
    /// How many of the changes the quotas have counted.
    counted: usize,
}

impl Journal {
    pub fn resume(clock: ClockRow) -> Self {
        Self { clock, ..Self::default() }
    }

    pub fn begin_command(&mut self, now: Time, stamp: Time) {
        self.clock.now = now;
        self.clock.order = stamp.max(Time(self.clock.order.0.saturating_add(1)));
    }

    pub fn now(&self) -> Time {
        self.clock.now
    }

    /// Of the present command.
    pub fn order(&self) -> Time {
        self.clock.order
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

    pub fn put(&mut self, row: Row) {
        self.catalog_changed |= is_in_catalog(row.key());
        self.changes.push(Change::Put(row));
    }

    pub fn put_position(&mut self, position: &PositionRow) {
        self.changes.push(Change::Put(Row::Position(Arc::new(position.clone()))));
    }

    pub fn update_position(&mut self, update: PositionUpdate) {
        self.changes.push(Change::PositionUpdate(update));
    }

    pub fn delete(&mut self, key: RowKey) {
        self.catalog_changed |= is_in_catalog(key);
        self.changes.push(Change::Delete(key));
    }

    pub fn notify(&mut self, notice: Notice) {
        self.changes.push(Change::Notify(notice));
    }

    pub fn receive(&mut self, publications: PublicationKeys, receipt: Receipt) {
        self.changes.push(Change::Receive(publications, receipt));
    }

    /// Those since the last call.
    pub fn uncounted(&mut self) -> &[Change] {
        &self.changes[std::mem::replace(&mut self.counted, self.changes.len())..]
    }

    pub fn pending(&self) -> usize {
        self.changes.len()
    }

    /// The changes, and whether the catalog is among what they changed.
    pub fn take(&mut self) -> (Vec<Change>, bool) {
        self.counted = 0;
        if !self.changes.is_empty() {
            self.put(Row::Clock(self.clock));
        }
        (std::mem::take(&mut self.changes), std::mem::take(&mut self.catalog_changed))
    }
}

pub fn is_in_catalog(key: RowKey) -> bool {
    match key {
        RowKey::Space
        | RowKey::User(_)
        | RowKey::Token(_)
        | RowKey::Share(_)
        | RowKey::Subscription(_)
        | RowKey::Place(_)
        | RowKey::Entity(_)
        | RowKey::Publication(_)
        | RowKey::Tombstone(_)
        | RowKey::Channel(_)
        | RowKey::Attachment(_)
        | RowKey::Group(_)
        | RowKey::Rating(..)
        | RowKey::ProfileStart(_)
        | RowKey::Analysed
        | RowKey::Shared(_) => true,
        RowKey::Clock
        | RowKey::Cursor(_)
        | RowKey::Vector(_)
        | RowKey::Audit(_)
        | RowKey::Failure(..)
        | RowKey::Commenter(..)
        | RowKey::Appearance(..)
        | RowKey::Answer(_)
        | RowKey::Position(_)
        | RowKey::Delivered(..)
        | RowKey::InboxHead(_)
        | RowKey::ReadMark(_)
        | RowKey::Comment(..)
        | RowKey::Context(_)
        | RowKey::Reporting(_)
        | RowKey::VisitCount(..)
        | RowKey::Repeat(..)
        | RowKey::Sent(..)
        | RowKey::Dropped(..)
        | RowKey::Near(..) => false,
    }
}
