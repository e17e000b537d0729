//! What was committed since the last checkpoint, folded so that only the latest of each row is kept.

use std::{collections::BTreeMap, sync::Arc};

use foldhash::HashMap;
use waypost_model::{Change, InboxMark, Notification, PositionUpdate, Row, RowKey, UserKey, VisitCountRow};

use crate::{receipts::Receipts, visit_counts::Counts};

#[derive(Debug, Default)]
pub struct Fold {
    /// `None` for one that was deleted.
    rows: HashMap<RowKey, Option<Row>>,
    /// Each is newer than its user's position among the rows, or else than the one that is stored.
    pub position_updates: HashMap<UserKey, PositionUpdate>,
    pub visit_counts: Counts,
    /// Comments, failures, vectors and the audit log, which no space loads. In order, since they are read by range.
    pub filed: BTreeMap<RowKey, Option<Row>>,
    pub receipts: Receipts,
    pub inboxes: HashMap<UserKey, Vec<Notification>>,
}

impl Fold {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
            && self.position_updates.is_empty()
            && self.visit_counts.is_empty()
            && self.filed.is_empty()
            && self.receipts.is_empty()
            && self.inboxes.is_empty()
    }

    /// `Some(None)` if it was deleted. Not for positions, heads or visit counts.
    pub fn row(&self, key: RowKey) -> Option<Option<&Row>> {
        self.rows.get(&key).or_else(|| self.filed.get(&key)).map(Option::as_ref)
    }

    /// The head that each inbox's last notification implies.
    pub fn inbox_heads(&self) -> Vec<Row> {
        let head = |user, last: &Notification| Row::InboxHead(InboxMark { user, seq: last.seq });
        self.inboxes.iter().filter_map(|(user, notifications)| Some(head(*user, notifications.last()?))).collect()
    }

    /// The rows that a space loads, each once, but for the position updates and visit counts. `heads` are its [own](Self::inbox_heads).
    pub fn loaded_rows<'a>(&'a self, heads: &'a [Row]) -> impl Iterator<Item = (RowKey, Option<&'a Row>)> {
        let is_outdated = |key: &RowKey| matches!(key, RowKey::InboxHead(user) if self.inboxes.contains_key(user));
        let rows = self.rows.iter().filter(move |(key, _)| !is_outdated(key)).map(|(key, row)| (*key, row.as_ref()));
        rows.chain(heads.iter().map(|head| (head.key(), Some(head))))
    }
}

/// The position that follows from an update, and from the row that it had before.
pub fn updated_position(update: PositionUpdate, before: Option<&Row>) -> Row {
    let before = if let Some(Row::Position(position)) = before { Some(&**position) } else { None };
    Row::Position(Arc::new(update.applied_to(before)))
}

/// A user's last `seq`, and how far they have read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    pub last: u64,
    pub read: u64,
}

#[derive(Debug, Default)]
pub struct Recent {
    pub filling: Fold,
    /// What a checkpoint is writing. Whatever is older is on disk.
    pub frozen: Option<Arc<Fold>>,
    pub marks: HashMap<UserKey, Marks>,
}

impl Recent {
    /// Oldest first.
    pub fn folds(&self) -> impl Iterator<Item = &Fold> {
        self.frozen.as_deref().into_iter().chain([&self.filling])
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Notify(notice) => {
                self.marks.entry(notice.user).or_default().last = notice.notification.seq;
                self.filling.inboxes.entry(notice.user).or_default().push(notice.notification);
            }
            Change::Receive(publications, receipt) => self.filling.receipts.add(publications, receipt),
            Change::Put(row @ (Row::Comment(_) | Row::Failure(_) | Row::Vector(_) | Row::Audit(_))) => {
                _ = self.filling.filed.insert(row.key(), Some(row))
            }
            Change::Delete(key @ (RowKey::Comment(..) | RowKey::Failure(..))) => {
                _ = self.filling.filed.insert(key, None)
            }
            Change::PositionUpdate(update) => _ = self.filling.position_updates.insert(update.user, update),
            Change::Put(Row::VisitCount(row)) => self.filling.visit_counts.push(row),
            Change::Delete(RowKey::VisitCount(user, place)) => {
                self.filling.visit_counts.push(VisitCountRow { user, place, count: 0, stamp: None });
            }
            Change::Put(row) => {
                if let Row::Position(position) = &row {
                    self.filling.position_updates.remove(&position.user);
                }
                self.note_marks(&row);
                self.filling.rows.insert(row.key(), Some(row));
            }
            Change::Delete(key) => {
                if let RowKey::Position(user) = key {
                    self.filling.position_updates.remove(&user);
                }
                if let RowKey::InboxHead(user) = key {
                    self.marks.remove(&user);
                    self.filling.inboxes.remove(&user);
                }
                self.filling.rows.insert(key, None);
            }
        }
    }

    pub fn note_marks(&mut self, row: &Row) {
        match row {
            Row::InboxHead(mark) => self.marks.entry(mark.user).or_default().last = mark.seq,
            Row::ReadMark(mark) => self.marks.entry(mark.user).or_default().read = mark.seq,
            _ => {}
        }
    }
}
