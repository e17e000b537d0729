//! What members use of their quotas: memory for their records, and disk space for their attachments and comments.

use foldhash::HashMap;
use waypost_model::{Attrs, Change, Row, RowKey, UserKey};

use super::Rules;
use crate::{
    catalog::{Catalog, attachment_charge},
    transaction::Transaction,
};

/// What each member may use whatever the others do. It does not count against the space's quota.
pub const OWN_BYTES: u64 = 16 << 10;
/// A context that takes no more memory than this is not counted, since a service may give everyone one.
const USUAL_CONTEXT_BYTES: usize = 4096;

pub fn context_bytes(context: &Attrs) -> usize {
    context.footprint().saturating_sub(USUAL_CONTEXT_BYTES)
}

#[derive(Debug, Default)]
pub struct Usage {
    pub memory: Ledger,
    pub disk: Ledger,
    /// The part of `disk` that is comments.
    pub comments: Ledger,
    /// The memory of every version of a record that members have stored since the start.
    bytes_written: u64,
}

impl Usage {
    /// Kinds of row that no member holds are skipped at once, since every fix makes some.
    fn count(&mut self, catalog: &Catalog, row: &Row) {
        let memory = match row {
            Row::Context(row) => Some((Some(row.user), context_bytes(&row.context))),
            row => row.holder_and_footprint(),
        };
        let Some((holder, bytes)) = memory else { return };
        // The tombstones of an erased member's publications outlast the member.
        let is_counted = |user: &UserKey| bytes > 0 && (matches!(row, Row::Tombstone(_)) || catalog.is_member(*user));
        let (key, member) = (row.key(), holder.filter(is_counted));
        self.memory.set(key, member.map(|member| (member, bytes as u64)));
        self.bytes_written += member.map_or(0, |_| bytes as u64);
        match row {
            Row::Attachment(row) => self.disk.set(key, member.map(|member| (member, attachment_charge(row)))),
            Row::Commenter(_, _, bytes) => {
                self.disk.set(key, member.zip(*bytes));
                self.comments.set(key, member.zip(*bytes));
            }
            _ => {}
        }
    }
}

impl Rules {
    /// Counts a stored row while the space is restored.
    pub fn count_row(&mut self, row: &Row) {
        self.usage.count(&self.catalog, row);
    }

    /// Counts the changes that the transaction has gathered since the last call.
    pub fn count_changes(&mut self, tx: &mut Transaction) {
        for change in tx.take_uncounted() {
            match change {
                Change::Put(row) => self.usage.count(&self.catalog, row),
                Change::Delete(RowKey::Delivered(..) | RowKey::Appearance(..) | RowKey::Told(..)) => {}
                Change::Delete(key) => {
                    let Usage { memory, disk, comments, .. } = &mut self.usage;
                    [memory, disk, comments].into_iter().for_each(|ledger| ledger.set(*key, None));
                }
                _ => {}
            }
        }
    }

    pub fn bytes_written_by_members(&self) -> u64 {
        self.usage.bytes_written
    }

    /// The bytes that one member's comments on one publication count for. `commenter` is a [`RowKey::Commenter`].
    pub fn comment_bytes(&self, commenter: RowKey) -> u64 {
        self.usage.comments.bytes_of(commenter)
    }
}

/// Bytes by row and by the member who holds the row.
#[derive(Debug, Default)]
pub struct Ledger {
    each: HashMap<RowKey, (UserKey, u64)>,
    totals: HashMap<UserKey, u64>,
    /// The sum over all members of what exceeds [`OWN_BYTES`].
    pooled: u64,
}

impl Ledger {
    /// `None` removes the row.
    fn set(&mut self, row: RowKey, held: Option<(UserKey, u64)>) {
        let old = match held {
            Some(held) => self.each.insert(row, held),
            None if self.each.is_empty() => None,
            None => self.each.remove(&row),
        };
        if let Some((holder, bytes)) = old {
            self.set_total(holder, self.total(holder) - bytes);
        }
        if let Some((holder, bytes)) = held {
            self.set_total(holder, self.total(holder) + bytes);
        }
    }

    fn set_total(&mut self, holder: UserKey, total: u64) {
        let old = if total == 0 { self.totals.remove(&holder) } else { self.totals.insert(holder, total) };
        self.pooled = self.pooled + total.saturating_sub(OWN_BYTES) - old.unwrap_or(0).saturating_sub(OWN_BYTES);
    }

    pub fn total(&self, holder: UserKey) -> u64 {
        self.totals.get(&holder).copied().unwrap_or(0)
    }

    pub fn bytes_of(&self, row: RowKey) -> u64 {
        self.each.get(&row).map_or(0, |(_, bytes)| *bytes)
    }

    /// Whether the member may hold `growth` more bytes, under a `quota` for all members together.
    pub fn has_room(&self, holder: UserKey, growth: u64, quota: u64) -> bool {
        self.total(holder) + growth <= OWN_BYTES || self.pooled + growth <= quota
    }
}
