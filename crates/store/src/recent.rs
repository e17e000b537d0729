//! What was committed since the last checkpoint, folded so that only the latest of each row is kept.

use std::{collections::BTreeMap, sync::Arc};

use foldhash::HashMap;
use waypost_model::{Change, InboxMark, Notification, Row, RowKey, UserKey};

use crate::layout;

#[derive(Debug, Default)]
pub struct Fold {
    /// `None` for one that was deleted.
    rows: HashMap<RowKey, Option<Row>>,
    /// In order, since they are read by publication.
    pub threads: BTreeMap<RowKey, Row>,
    pub inboxes: HashMap<UserKey, Vec<Notification>>,
}

impl Fold {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.threads.is_empty() && self.inboxes.is_empty()
    }

    /// The rows that a space loads, with the head that each inbox's last notification implies.
    pub fn loaded_rows(&self) -> impl Iterator<Item = (RowKey, Option<Row>)> {
        let heads = self.inboxes.iter().filter_map(|(&user, notifications)| {
            let seq = notifications.last()?.seq;
            Some((RowKey::InboxHead(user), Some(Row::InboxHead(InboxMark { user, seq }))))
        });
        self.rows.iter().map(|(key, row)| (*key, row.clone())).chain(heads)
    }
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
            // The first receipt stands, since reading that one is reading the publication.
            Change::Put(row) if layout::is_in_thread(row.key()) => {
                _ = self.filling.threads.entry(row.key()).or_insert(row)
            }
            Change::Put(row) => {
                self.note_marks(&row);
                self.filling.rows.insert(row.key(), Some(row));
            }
            Change::Delete(key) => {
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
