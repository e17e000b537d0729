//! What was committed since the last checkpoint, in memory. Only the latest version of each row is kept.

use std::{collections::BTreeMap, sync::Arc};

use foldhash::HashMap;
use waypost_model::{
    Change, InboxMark, MergedUpdates, Notification, PastVisit, Row, RowKey, Time, TrackPoint, UserKey, VisitCountRow,
};

use super::{history::Pending, receipts::Receipts, visit_counts::Counts};
use crate::encoding::layout::{self, Storage};

/// One space's changes between two checkpoints.
#[derive(Debug, Default)]
pub struct Memtable {
    /// The rows that a space loads. `None` is a deletion.
    rows: HashMap<RowKey, Option<Row>>,
    /// Each is newer than its user's position in `rows`, or else than the one in the tables.
    pub position_updates: HashMap<UserKey, MergedUpdates>,
    pub visit_counts: Counts,
    /// The rows that are [`Storage::OnDemand`], in order, since they are read by range. `None` is a deletion.
    pub on_demand: BTreeMap<RowKey, Option<Row>>,
    pub receipts: Receipts,
    pub inboxes: HashMap<UserKey, Vec<Notification>>,
    pub tracks: Pending<TrackPoint>,
    pub visits: Pending<PastVisit>,
}

impl Memtable {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
            && self.position_updates.is_empty()
            && self.visit_counts.is_empty()
            && self.on_demand.is_empty()
            && self.receipts.is_empty()
            && self.inboxes.is_empty()
            && self.tracks.is_empty()
            && self.visits.is_empty()
    }

    /// The `order` of the last command in it.
    pub fn order(&self) -> Time {
        if let Some(Some(Row::Clock(clock))) = self.row(RowKey::Clock) { clock.order } else { Time::default() }
    }

    fn set(&mut self, key: RowKey, row: Option<Row>) {
        if let RowKey::Position(user) = key {
            self.position_updates.remove(&user);
        }
        match layout::locate(key).0 {
            Storage::OwnPage | Storage::SharedPage => _ = self.rows.insert(key, row),
            Storage::OnDemand => _ = self.on_demand.insert(key, row),
            Storage::Runs => self.visit_counts.push(match (key, row) {
                (_, Some(Row::VisitCount(count))) => count,
                (RowKey::VisitCount(user, place), _) => VisitCountRow { user, place, count: 0, stamp: None },
                _ => unreachable!("only visit counts are stored in runs"),
            }),
        }
    }

    /// `Some(None)` if the row was deleted. It is not for positions, inbox heads or visit counts.
    pub fn row(&self, key: RowKey) -> Option<Option<&Row>> {
        self.rows.get(&key).or_else(|| self.on_demand.get(&key)).map(Option::as_ref)
    }

    /// The head that each inbox's last notification implies.
    pub fn inbox_heads(&self) -> Vec<Row> {
        let head = |user, last: &Notification| Row::InboxHead(InboxMark { user, seq: last.seq });
        self.inboxes.iter().filter_map(|(user, notifications)| Some(head(*user, notifications.last()?))).collect()
    }

    /// The rows that a space loads, each once, without position updates and visit counts. Pass it this memtable's
    /// [`inbox_heads`](Self::inbox_heads).
    pub fn loaded_rows<'a>(&'a self, heads: &'a [Row]) -> impl Iterator<Item = (RowKey, Option<&'a Row>)> {
        let is_outdated = |key: &RowKey| matches!(key, RowKey::InboxHead(user) if self.inboxes.contains_key(user));
        let rows = self.rows.iter().filter(move |(key, _)| !is_outdated(key)).map(|(key, row)| (*key, row.as_ref()));
        rows.chain(heads.iter().map(|head| (head.key(), Some(head))))
    }
}

/// The position that follows from some updates, and from the row that it had before.
pub fn updated_position(update: MergedUpdates, before: Option<&Row>) -> Row {
    let before = if let Some(Row::Position(position)) = before { Some(&**position) } else { None };
    Row::Position(Arc::new(update.applied_to(before)))
}

/// A user's last `seq`, and how far they have read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    pub last: u64,
    pub read: u64,
}

/// All that the store holds in memory for one space.
#[derive(Debug, Default)]
pub struct Memtables {
    /// The one that commits go to.
    pub active: Memtable,
    /// The one that a checkpoint is writing. Whatever is older is in the tables.
    pub frozen: Option<Arc<Memtable>>,
    /// For every user, whether or not they have changed since the last checkpoint.
    pub marks: HashMap<UserKey, Marks>,
}

impl Memtables {
    pub fn oldest_first(&self) -> impl DoubleEndedIterator<Item = &Memtable> {
        self.frozen.as_deref().into_iter().chain([&self.active])
    }

    /// The newest version of a row, as [`Memtable::row`] gives it.
    pub fn row(&self, key: RowKey) -> Option<Option<&Row>> {
        self.oldest_first().rev().find_map(|memtable| memtable.row(key))
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Notify(notice) => {
                self.marks.entry(notice.user).or_default().last = notice.notification.seq;
                self.active.inboxes.entry(notice.user).or_default().push(notice.notification);
            }
            Change::Receive(publications, receipt) => self.active.receipts.add(publications, receipt),
            Change::PositionUpdate(update) => {
                let (user, update) = (update.user, update.into());
                self.active.position_updates.entry(user).and_modify(|earlier| earlier.append(update)).or_insert(update);
            }
            Change::Track(user, point) => {
                self.active.tracks.entry(layout::user_page(user)).or_default().push((user, point))
            }
            Change::Visit(user, visit) => {
                self.active.visits.entry(layout::user_page(user)).or_default().push((user, *visit))
            }
            Change::Put(row) => {
                self.note_marks(&row);
                self.active.set(row.key(), Some(row));
            }
            Change::Delete(key) => {
                if let RowKey::InboxHead(user) = key {
                    self.marks.remove(&user);
                    self.active.inboxes.remove(&user);
                }
                self.active.set(key, None);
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
