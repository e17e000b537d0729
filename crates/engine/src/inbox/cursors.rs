//! Which channels a notification goes to, and the cursors that say how far each channel has got.
//!
//! A sender keeps no state. It asks for its cursor, sends, and reports its [`Progress`].

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{
    Body, ChannelKey, ChannelRow, ChannelState, CursorRow, Evidence, FailureRow, Few, Lane, Notification, Priority,
    Receipt, Route, Row, RowKey, SendOutcome, SendResult, Stretch, SubscriptionRow, Timeline, Trouble,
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
    /// The same for critical notifications.
    last_critical: u64,
}

/// The active channels that a subscription names, or else the user's default ones.
pub fn channels_for(user: &User, subscription: Option<&SubscriptionRow>) -> Few<ChannelKey> {
    if user.channels.is_empty() {
        return Few::new();
    }
    let named = subscription.and_then(|row| row.record.channels.as_ref());
    let active = user.channels.values().filter(|row| row.state == ChannelState::Active);
    active.filter(|row| named.map_or(row.record.is_default, |named| named.has(&row.id))).map(|row| row.key).collect()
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
            ChannelCursor { channel, last_routed: last_seq, last_critical: last_seq }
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

    /// Gives each of the channels the notification `seq` to send. `None` if there is no channel.
    pub(super) fn route(
        &mut self,
        tx: &mut Transaction,
        channels: Few<ChannelKey>,
        seq: u64,
        priority: Priority,
    ) -> Option<Route> {
        let start = Stretch { after: seq - 1, since: tx.order(), through: None };
        for &key in &channels {
            let entry = self.entry(key);
            entry.last_routed = seq;
            if priority == Priority::Critical {
                entry.last_critical = seq;
                // A failing channel is tried again at once.
                let now = tx.now();
                self.edit(tx, key, |cursor| {
                    cursor.critical.get_or_insert(start);
                    cursor.trouble = cursor.trouble.map(|trouble| Trouble { tries: 0, next_try_at: now, ..trouble });
                });
            } else if entry.channel.cursor.backlog.is_none() {
                self.edit(tx, key, |cursor| cursor.backlog = Some(start));
            }
        }
        (!channels.is_empty()).then_some(Route { channels, tracked: Vec::new(), priority: priority.if_raised() })
    }

    /// Writes receipts that say how the notification's tracked items fared on this channel.
    pub(super) fn write_result(
        &self,
        tx: &mut Transaction,
        channel: ChannelKey,
        sent: &Notification,
        result: SendResult,
        sent_revision: Option<u32>,
    ) {
        let row = &self.0[&channel].channel.row;
        let (user, seq) = (row.user, sent.seq);
        let outcome = Some(SendOutcome { channel, kind: row.record.address.kind(), result });
        let evidence = if let Body::Alert(alert) = &*sent.body {
            let (revision, priority, at) = (alert.revision, alert.priority, tx.now());
            Some(Arc::new(Evidence {
                revision,
                at,
                priority,
                is_unaimed: false,
                subscription: None,
                sent_revision,
                address: None,
            }))
        } else {
            None
        };
        for (publications, witnesses) in sent.route.iter().flat_map(|route| &route.tracked) {
            tx.put_receipt(
                publications.clone(),
                Receipt { user, seq, witnesses: witnesses.clone(), outcome, evidence: evidence.clone() },
            );
        }
    }

    /// Records what a sender has done. `is_current` says that it used the channel's present settings.
    pub fn note_progress(&mut self, tx: &mut Transaction, timeline: &Timeline, progress: Progress, is_current: bool) {
        let Progress { channel: key, lane, through, statuses, reworded, error, trouble, .. } = progress;
        let (now, ChannelCursor { last_routed, last_critical, .. }) = (tx.now(), self.entry(key));
        let (last_routed, last_critical) = (*last_routed, *last_critical);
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
            if matches!(lane, Lane::Resend(_)) && result != SendResult::Failed {
                tx.delete(RowKey::Failure(key, notification.seq));
            }
            sent += u64::from(result == SendResult::Sent);
            failed += u64::from(result == SendResult::Failed);
            let revision = reworded.iter().find(|(seq, _)| *seq == notification.seq).map(|(_, revision)| *revision);
            self.write_result(tx, key, &notification, result, revision);
        }
        self.edit(tx, key, |cursor| {
            (cursor.sent, cursor.failed) = (cursor.sent + sent, cursor.failed + failed);
            cursor.last_sent_at = (sent > 0).then_some(now).or(cursor.last_sent_at);
            cursor.last_error = error.map(|error| (now, error)).or(cursor.last_error.take());
            if is_current && (sent > 0 || trouble.is_some()) {
                cursor.trouble = trouble;
            }
            match (through, lane) {
                (Some((after, since)), Lane::Critical) => {
                    cursor.critical = (after < last_critical).then_some(Stretch { after, since, through: None });
                }
                (Some((after, since)), Lane::Backlog) => {
                    cursor.backlog = (after < last_routed).then_some(Stretch { after, since, through: None });
                }
                // If another resend was asked for meanwhile, that one starts from its own beginning.
                (Some((after, _)), Lane::Resend(asked_at))
                    if cursor.resend.is_some_and(|resend| resend.since == asked_at) =>
                {
                    let rest = cursor.resend.map(|resend| Stretch { after, ..resend });
                    cursor.resend = rest.filter(|rest| Some(after) < rest.through);
                }
                _ => {}
            }
        });
    }
}
