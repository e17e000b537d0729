//! Files the notifications and receipts of a very large batch apart from the memtable, so that another thread can do it
//! while the log is written.

use std::mem;

use foldhash::HashMap;
use waypost_model::{Change, Notification, Row, RowKey, UserKey};

use super::{memtable::Memtables, receipts::Receipts};

/// A smaller batch is not worth a thread.
const LEAST_CHANGES: usize = 1 << 16;

#[derive(Default)]
pub struct FanOut {
    inboxes: HashMap<UserKey, Vec<Notification>>,
    /// Each notification's user and `seq`, in order.
    heads: Vec<(UserKey, u64)>,
    receipts: Receipts,
}

impl FanOut {
    pub fn suits(changes: &[Change]) -> bool {
        changes.len() >= LEAST_CHANGES
    }

    /// Takes the notifications and receipts out of the changes. It takes nothing if their order among the rest matters.
    pub fn take_from(changes: &mut Vec<Change>) -> Self {
        let (mut fan_out, mut users, mut highest) = (Self::default(), 0, None);
        for change in changes.iter() {
            match change {
                Change::Put(Row::InboxHead(_)) | Change::Delete(RowKey::InboxHead(_)) => return fan_out,
                // A fan-out notifies users in the order of their keys.
                Change::Notify(notice) if Some(notice.user) > highest => {
                    (users, highest) = (users + 1, Some(notice.user))
                }
                _ => {}
            }
        }
        fan_out.inboxes.reserve(users);
        fan_out.heads.reserve(users);
        let (mut left, mut rest) = (changes.len(), Vec::new());
        for change in mem::take(changes) {
            match change {
                Change::Notify(notice) => {
                    fan_out.heads.push((notice.user, notice.notification.seq));
                    fan_out
                        .inboxes
                        .entry(notice.user)
                        .or_insert_with(|| Vec::with_capacity(1))
                        .push(notice.notification);
                }
                Change::Receive(publications, receipt) => {
                    // The first group gets room for all, since an alert's receipts are one group.
                    let room = if fan_out.receipts.is_empty() { left } else { 0 };
                    fan_out.receipts.group(publications, room).push(receipt);
                }
                other => rest.push(other),
            }
            left -= 1;
        }
        *changes = rest;
        fan_out
    }

    pub fn add_to(self, memtables: &mut Memtables) {
        let Memtables { active, marks, .. } = memtables;
        marks.reserve(self.inboxes.len().saturating_sub(marks.len()));
        self.heads.into_iter().for_each(|(user, seq)| marks.entry(user).or_default().last = seq);
        if self.inboxes.len() > active.inboxes.len() {
            for (user, older) in mem::replace(&mut active.inboxes, self.inboxes) {
                active.inboxes.entry(user).or_default().splice(..0, older);
            }
        } else {
            self.inboxes.into_iter().for_each(|(user, newer)| active.inboxes.entry(user).or_default().extend(newer));
        }
        active.receipts.absorb(self.receipts);
    }
}
