//! Turns a command's drafts into numbered notifications.
//!
//! Rules put a [`Draft`] in the [`Outbox`]. At the end of the command, [`Dispatch::send`] sorts the drafts, applies the
//! delivery caps, gives each a `seq`, routes it to channels and writes its receipts. The notifications themselves are
//! only on disk.

mod alerts;
mod caps;
mod cursors;
mod delivery;
mod dispatch;
mod draft;
mod receipts;
mod repeats;
mod strangers;

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{ChannelRow, InboxMark, ReadTimeRow, Row, RowKey, UserKey};

use self::{caps::Caps, repeats::Repeats};
use crate::transaction::Transaction;

pub use self::{
    alerts::{AlertDrafts, Followup, Match},
    cursors::{Cursors, channels_for},
    delivery::Delivery,
    dispatch::{Dispatch, Stays},
    draft::{Draft, Items, Outbox},
    strangers::{StrangerCaps, are_strangers},
};
/// What is kept in memory about everyone's inbox.
#[derive(Debug, Default)]
pub struct Inbox {
    recipients: HashMap<UserKey, UserInbox>,
    pub caps: Caps,
    pub repeats: Repeats,
    pub strangers: StrangerCaps,
    pub cursors: Cursors,
}

#[derive(Debug, Default)]
struct UserInbox {
    last_seq: u64,
    read_seq: u64,
    /// No notification of a standing publication has a higher `seq`.
    last_alert_seq: u64,
    /// Saves a look at the catalog for each notification to a user who has never had a channel.
    has_channels: bool,
}

impl Inbox {
    pub fn add_user(&mut self, user: UserKey) {
        self.recipients.insert(user, UserInbox::default());
    }

    /// The store drops the user's notifications with their `InboxHead`.
    pub fn remove_user(&mut self, tx: &mut Transaction, user: UserKey) {
        self.recipients.remove(&user);
        self.repeats.remove_user(tx, user);
        tx.delete(RowKey::ReadMark(user));
        tx.delete(RowKey::InboxHead(user));
    }

    fn recipient(&mut self, user: UserKey) -> &mut UserInbox {
        self.recipients.get_mut(&user).expect("every user in the catalog has an inbox")
    }

    pub fn last_seq(&self, user: UserKey) -> u64 {
        self.recipients.get(&user).expect("every user in the catalog has an inbox").last_seq
    }

    /// Loads the user's entry into the processor's cache.
    pub fn prefetch(&self, user: UserKey) {
        std::hint::black_box(self.recipients.get(&user).map(|recipient| recipient.last_seq));
    }

    /// The read mark never moves back, nor past the last notification.
    pub fn mark_read(&mut self, tx: &mut Transaction, user: UserKey, seq: u64) {
        let recipient = self.recipient(user);
        let seq = seq.min(recipient.last_seq);
        if seq > recipient.read_seq {
            if std::mem::replace(&mut recipient.read_seq, seq) < recipient.last_alert_seq {
                tx.put(Row::ReadTime(ReadTimeRow { user, seq, at: tx.now() }));
            }
            tx.put(Row::ReadMark(InboxMark { user, seq }));
        }
    }

    /// Takes in a new channel, or a new version of one.
    pub fn put_channel(&mut self, row: Arc<ChannelRow>) {
        let recipient = self.recipient(row.user);
        recipient.has_channels = true;
        let last_seq = recipient.last_seq;
        self.cursors.put(row, last_seq);
    }

    pub fn restore_head(&mut self, mark: InboxMark) {
        self.recipient(mark.user).last_seq = mark.seq;
    }

    /// After a restore, any unread notification may be of a standing publication, if the space has one.
    pub fn assume_unread_alerts(&mut self) {
        self.recipients.values_mut().for_each(|recipient| recipient.last_alert_seq = recipient.last_seq);
    }

    pub fn restore_read_mark(&mut self, mark: InboxMark) {
        self.recipient(mark.user).read_seq = mark.seq;
    }
}
