//! Which channels a notification goes to, and the cursors that say how far each channel has got.
//!
//! A sender keeps no state. It asks for its cursor, sends, and reports its [`Progress`].

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{
    ChannelKey, ChannelRow, ChannelState, CursorRow, FailureRow, Few, Notification, Receipt, Route, Row, RowKey,
    SendOutcome, SendResult, Stretch, SubscriptionRow, Timeline,
};

use crate::{
    catalog::User,
    command::{Channel, Progress, SendStatus},
    transaction::Transaction,
};

/// Every channel in the catalog has a cursor, and the methods that take a key rely on that.
#[derive(Debug, Default)]
pub struct Cursors(HashMap<ChannelKey, ChannelCursor>);

#[derive(Debug)]
struct ChannelCursor {
    channel: Channel,
    /// No notification with a higher `seq` is routed to the channel.
    last_routed: u64,
}

impl Cursors {
    /// `None` if the channel has been deleted.
    pub fn get(&self, key: ChannelKey) -> Option<&Channel> {
        self.0.get(&key).map(|each| &each.channel)
    }

    pub fn channel(&self, key: ChannelKey) -> Channel {
        self.0[&key].channel.clone()
    }

    pub fn all(&self) -> impl Iterator<Item = &Channel> {
        self.0.values().map(|each| &each.channel)
    }

    pub fn last_routed(&self, key: ChannelKey) -> u64 {
        self.0[&key].last_routed
    }

    fn entry(&mut self, key: ChannelKey) -> &mut ChannelCursor {
        self.0.get_mut(&key).expect("every channel in the catalog has a cursor")
    }

    pub(super) fn put(&mut self, row: Arc<ChannelRow>, last_seq: u64) {
        let new = || {
            let channel = Channel { row: row.clone(), cursor: Arc::new(CursorRow::new(&row)) };
            ChannelCursor { channel, last_routed: last_seq }
        };
        self.0.entry(row.key).or_insert_with(new).channel.row = row.clone();
    }

    pub fn restore(&mut self, row: Arc<CursorRow>) {
        self.0.entry(row.channel).and_modify(|each| each.channel.cursor = row);
    }

    /// The store drops the channel's failures once it finds the channel gone.
    pub fn remove(&mut self, tx: &mut Transaction, key: ChannelKey) {
        self.0.remove(&key);
        tx.delete(RowKey::Cursor(key));
    }

    /// Stores the cursor if `change` alters it.
    pub fn edit(&mut self, tx: &mut Transaction, key: ChannelKey, change: impl FnOnce(&mut CursorRow)) {
        let stored = &mut self.entry(key).channel.cursor;
        let mut cursor = CursorRow::clone(stored);
        change(&mut cursor);
        if cursor != **stored {
            *stored = Arc::new(cursor);
            tx.put(Row::Cursor(stored.clone()));
        }
    }

    /// Picks the channels for the notification `seq`, and gives each a backlog. `None` if it goes to no channel.
    pub(super) fn route(
        &mut self,
        tx: &mut Transaction,
        user: &User,
        subscription: Option<&SubscriptionRow>,
        seq: u64,
    ) -> Option<Route> {
        let named = subscription.and_then(|row| row.record.channels.as_ref());
        let active = user.channels.values().filter(|row| row.state == ChannelState::Active);
        let chosen = active.filter(|row| named.map_or(row.record.is_default, |named| named.has(&row.id)));
        let channels: Few<ChannelKey> = chosen.map(|row| row.key).collect();
        let start = Stretch { after: seq - 1, since: tx.order(), through: None };
        for &key in &channels {
            let entry = self.entry(key);
            entry.last_routed = seq;
            if entry.channel.cursor.backlog.is_none() {
                self.edit(tx, key, |cursor| cursor.backlog = Some(start));
            }
        }
        (!channels.is_empty()).then_some(Route { channels, tracked: Vec::new() })
    }

    /// Writes receipts that say how the notification's tracked items fared on this channel.
    pub(super) fn write_result(
        &self,
        tx: &mut Transaction,
        channel: ChannelKey,
        sent: &Notification,
        result: SendResult,
    ) {
        let row = &self.0[&channel].channel.row;
        let (user, seq) = (row.user, sent.seq);
        let outcome = Some(SendOutcome { channel, kind: row.record.address.kind(), result });
        for (publications, witnesses) in sent.route.iter().flat_map(|route| &route.tracked) {
            tx.put_receipt(publications.clone(), Receipt { user, seq, witnesses: witnesses.clone(), outcome });
        }
    }

    /// Records what a sender has done. `is_current` says that it used the channel's present settings.
    pub fn note_progress(&mut self, tx: &mut Transaction, timeline: &Timeline, progress: Progress, is_current: bool) {
        let Progress { channel: key, resend, through, statuses, error, trouble, .. } = progress;
        let (now, last_routed) = (tx.now(), self.last_routed(key));
        let (mut sent, mut failed) = (0, 0);
        for (notification, status) in statuses {
            let result = match status {
                SendStatus::Sent => SendResult::Sent,
                SendStatus::Skipped => SendResult::Skipped,
                SendStatus::Failed(reason) => {
                    let row = FailureRow::new(key, &notification, (now, timeline.stamp(now)), reason);
                    tx.put(Row::Failure(Arc::new(row)));
                    SendResult::Failed
                }
            };
            if resend.is_some() && result != SendResult::Failed {
                tx.delete(RowKey::Failure(key, notification.seq));
            }
            sent += u64::from(result == SendResult::Sent);
            failed += u64::from(result == SendResult::Failed);
            self.write_result(tx, key, &notification, result);
        }
        self.edit(tx, key, |cursor| {
            (cursor.sent, cursor.failed) = (cursor.sent + sent, cursor.failed + failed);
            cursor.last_sent_at = (sent > 0).then_some(now).or(cursor.last_sent_at);
            cursor.last_error = error.map(|error| (now, error)).or(cursor.last_error.take());
            if is_current && (sent > 0 || trouble.is_some()) {
                cursor.trouble = trouble;
            }
            match (through, resend) {
                (Some((after, since)), None) => {
                    cursor.backlog = (after < last_routed).then_some(Stretch { after, since, through: None });
                }
                // If another resend was asked for meanwhile, that one starts from its own beginning.
                (Some((after, _)), Some(asked_at)) if cursor.resend.is_some_and(|resend| resend.since == asked_at) => {
                    let rest = cursor.resend.map(|resend| Stretch { after, ..resend });
                    cursor.resend = rest.filter(|rest| Some(after) < rest.through);
                }
                _ => {}
            }
        });
    }
}
