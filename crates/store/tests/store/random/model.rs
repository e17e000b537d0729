//! What a space should hold, kept in the plainest way.

use std::collections::BTreeMap;

use waypost_model::{
    Change, FixOutcome, Id, Notification, PastVisit, PublicationKey, Receipt, Row, RowKey, Time, TrackPoint, UserKey,
};
use waypost_store::{InboxPage, InboxQuery};

use crate::support::rows::inbox_head;

#[derive(Default)]
pub struct Model {
    pub rows: BTreeMap<RowKey, Row>,
    inboxes: BTreeMap<UserKey, Vec<Notification>>,
    comments: Vec<Row>,
    receipts: Vec<(PublicationKey, Receipt)>,
    fixes: BTreeMap<(UserKey, Time, Option<Id>), TrackPoint>,
    visits: BTreeMap<(UserKey, Time, Time), PastVisit>,
}

impl Model {
    pub fn apply(&mut self, change: &Change) {
        match change.clone() {
            Change::Put(row @ Row::Comment(_)) => self.comments.push(row),
            Change::Receive(keys, receipt) => self.receipts.extend(keys.iter().map(|key| (*key, receipt.clone()))),
            Change::PositionUpdate(update) => {
                let key = RowKey::Position(update.user);
                let before = if let Some(Row::Position(row)) = self.rows.get(&key) { Some(&**row) } else { None };
                self.rows.insert(key, Row::Position(update.applied_to(before).into()));
            }
            Change::Track(user, point) => {
                let key = (user, point.at, point.device.clone());
                if point.outcome == FixOutcome::Applied || !self.fixes.contains_key(&key) {
                    self.fixes.insert(key, point);
                }
            }
            Change::Visit(user, visit) => drop(self.visits.insert((user, visit.to, visit.from), *visit)),
            Change::Put(row) => drop(self.rows.insert(row.key(), row)),
            Change::Delete(key) => {
                self.rows.remove(&key);
                if let RowKey::InboxHead(user) = key {
                    self.inboxes.remove(&user);
                }
            }
            Change::Notify(notice) => {
                self.rows.insert(RowKey::InboxHead(notice.user), inbox_head(notice.user.0, notice.notification.seq));
                self.inboxes.entry(notice.user).or_default().push(notice.notification);
            }
        }
    }

    pub fn history(&self, user: UserKey, times: &std::ops::RangeInclusive<Time>) -> (Vec<TrackPoint>, Vec<PastVisit>) {
        let is_wanted = |of, time| of == user && times.contains(&time);
        let fixes = self.fixes.iter().filter(|(key, _)| is_wanted(key.0, key.1)).map(|(_, point)| point.clone());
        let visits = self.visits.iter().filter(|(key, _)| is_wanted(key.0, key.1)).map(|(_, visit)| visit.clone());
        (fixes.collect(), visits.collect())
    }

    pub fn last_seq(&self, user: u64) -> u64 {
        self.inboxes.get(&UserKey(user)).map_or(0, |inbox| inbox.len() as u64)
    }

    fn read_seq(&self, user: UserKey) -> u64 {
        if let Some(Row::ReadMark(mark)) = self.rows.get(&RowKey::ReadMark(user)) { mark.seq } else { 0 }
    }

    pub fn inbox(&self, query: &InboxQuery) -> InboxPage {
        let all = self.inboxes.get(&query.user).into_iter().flatten();
        let unexpired = all.filter(|one| one.seq > query.after && one.order >= query.horizon);
        let notifications: Vec<_> = unexpired.take(query.limit).cloned().collect();
        let last = self.last_seq(query.user.0);
        let next = notifications.last().map_or(last.max(query.after), |one| one.seq);
        let gap = next - query.after > notifications.len() as u64;
        InboxPage { notifications, next, gap, last, read: self.read_seq(query.user) }
    }

    pub fn comments(&self, publication: u64) -> Vec<Row> {
        let is_on_it = |row: &&Row| matches!(row, Row::Comment(comment) if comment.publication.0 == publication);
        self.comments.iter().filter(is_on_it).cloned().collect()
    }

    pub fn delivery_counts(&self, publication: u64, counts: impl Fn(&Receipt) -> bool) -> (usize, usize) {
        let mut has_read = BTreeMap::new();
        for (key, receipt) in &self.receipts {
            if key.0 == publication && counts(receipt) {
                *has_read.entry(receipt.user).or_insert(false) |= self.read_seq(receipt.user) >= receipt.seq;
            }
        }
        let read = has_read.values().filter(|read| **read).count();
        (has_read.len(), read)
    }
}
