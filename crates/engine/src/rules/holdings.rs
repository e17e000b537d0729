//! Counts the rows that members hold towards their quotas.

use waypost_model::{Attrs, Change, Row, RowKey, UserKey};

use crate::{Catalog, Space, catalog::attachment_charge, state::Holdings};

/// A context that takes no more memory than this is not counted, since a service may give everyone one.
const USUAL_CONTEXT_BYTES: usize = 4096;

pub(crate) fn context_bytes(context: &Attrs) -> usize {
    context.footprint().saturating_sub(USUAL_CONTEXT_BYTES)
}

impl Holdings {
    /// Rows of a kind that no member holds are passed over at once, since every fix makes some.
    pub(crate) fn count(&mut self, catalog: &Catalog, row: &Row) {
        let memory = match row {
            Row::Context(row) => Some((Some(row.user), context_bytes(&row.context))),
            row => row.holder_and_footprint(),
        };
        let Some((holder, bytes)) = memory else { return };
        // The ids of a deleted member's publications outlast them.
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

impl Space {
    /// It only rises. What a command adds to it tells how much that command gave the store to write for members.
    pub fn bytes_written_by_members(&self) -> u64 {
        self.holdings.bytes_written
    }

    /// Brings the holdings up to date with what has been stored.
    pub(crate) fn count_holdings(&mut self) {
        for change in self.journal.uncounted() {
            match change {
                Change::Put(row) => self.holdings.count(&self.catalog, row),
                Change::Delete(RowKey::Delivered(..) | RowKey::Appearance(..)) => {}
                Change::Delete(key) => {
                    let Holdings { memory, disk, comments, .. } = &mut self.holdings;
                    [memory, disk, comments].into_iter().for_each(|ledger| ledger.set(*key, None));
                }
                _ => {}
            }
        }
    }
}
