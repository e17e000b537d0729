//! Which channels a notification goes to, and the cursors that say how far each has got.
//!
//! The senders keep nothing. They ask for their cursor, send, and tell what came of it.

use std::sync::Arc;

use waypost_model::{
    ChannelKey, ChannelState, CursorRow, FailureRow, Few, Notification, Receipt, Refusal, Route, Row, RowKey,
    SendOutcome, SendResult, Stretch, SubscriptionRow, UserKey,
};

use crate::{Channel, Progress, Reply, SendStatus, Space, Viewer};

impl Space {
    /// `None` if it goes to no channel. Those that it goes to have a backlog from now on.
    pub(crate) fn route(&mut self, user: UserKey, subscription: Option<&SubscriptionRow>, seq: u64) -> Option<Route> {
        let named = subscription.and_then(|row| row.record.channels.as_ref());
        let active = self.catalog.users.get(user)?.channels.values().filter(|row| row.state == ChannelState::Active);
        let chosen = active.filter(|row| named.map_or(row.record.is_default, |named| named.has(&row.id)));
        let channels: Few<ChannelKey> = chosen.map(|row| row.key).collect();
        let start = Stretch { after: seq - 1, since: self.journal.order(), through: None };
        for key in &channels {
            let Some(outlet) = self.outlets.get_mut(key) else { continue };
            outlet.last_routed = seq;
            if outlet.channel.cursor.backlog.is_none() {
                self.edit_cursor(*key, |cursor| cursor.backlog = Some(start));
            }
        }
        (!channels.is_empty()).then_some(Route { channels, tracked: Vec::new() })
    }

    pub(crate) fn write_outcome(&mut self, channel: ChannelKey, notification: &Notification, result: SendResult) {
        let Some(Channel { row, .. }) = self.outlets.get(&channel).map(|outlet| &outlet.channel) else { return };
        let (user, seq) = (row.user, notification.seq);
        let outcome = Some(SendOutcome { channel, kind: row.record.address.kind(), result });
        for (publications, witnesses) in notification.route.iter().flat_map(|route| &route.tracked) {
            self.journal.receive(publications.clone(), Receipt { user, seq, witnesses: witnesses.clone(), outcome });
        }
    }

    pub(crate) fn note_sends(&mut self, viewer: Viewer<'_>, progress: Progress) -> Result<Reply, Refusal> {
        if viewer.user().is_some() {
            return Err(Refusal::forbidden("only the server may say what it has sent"));
        }
        Ok(Reply::Channels(Vec::from_iter(self.note_progress(progress))))
    }

    fn note_progress(&mut self, progress: Progress) -> Option<Channel> {
        let Progress { channel: key, version, resend, through, statuses, error, trouble, has_ended } = progress;
        let (outlet, now) = (self.outlets.get(&key)?, self.now);
        let (row, last_routed) = (outlet.channel.row.clone(), outlet.last_routed);
        let is_current = version.is_some_and(|version| version == row);
        let (mut sent, mut failed) = (0, 0);
        for (notification, status) in statuses {
            let result = match status {
                SendStatus::Sent => SendResult::Sent,
                SendStatus::Skipped => SendResult::Skipped,
                SendStatus::Failed(reason) => {
                    self.journal.put(Row::Failure(Arc::new(FailureRow::new(
                        key,
                        &notification,
                        (now, self.stamp()),
                        reason,
                    ))));
                    SendResult::Failed
                }
            };
            if resend.is_some() && result != SendResult::Failed {
                self.journal.delete(RowKey::Failure(key, notification.seq));
            }
            (sent, failed) =
                (sent + u64::from(result == SendResult::Sent), failed + u64::from(result == SendResult::Failed));
            self.write_outcome(key, &notification, result);
        }
        self.edit_cursor(key, |cursor| {
            (cursor.sent, cursor.failed) = (cursor.sent + sent, cursor.failed + failed);
            cursor.last_sent_at = (sent > 0).then_some(now).or(cursor.last_sent_at);
            cursor.last_error = error.clone().map(|error| (now, error)).or(cursor.last_error.take());
            if is_current && (sent > 0 || trouble.is_some()) {
                cursor.trouble = trouble;
            }
            match (through, resend) {
                (Some((after, since)), None) => {
                    cursor.backlog = (after < last_routed).then_some(Stretch { after, since, through: None });
                }
                // One that was asked for meanwhile starts from its own beginning.
                (Some((after, _)), Some(asked_at)) if cursor.resend.is_some_and(|resend| resend.since == asked_at) => {
                    let rest = cursor.resend.map(|resend| Stretch { after, ..resend });
                    cursor.resend = rest.filter(|rest| Some(after) < rest.through);
                }
                _ => {}
            }
        });
        if has_ended && is_current {
            self.set_channel_state(&row, ChannelState::Ended(error.unwrap_or_default()));
        }
        Some(self.outlets.get(&key)?.channel.clone())
    }

    pub(crate) fn edit_cursor(&mut self, channel: ChannelKey, change: impl FnOnce(&mut CursorRow)) {
        let Some(stored) = self.outlets.get_mut(&channel).map(|outlet| &mut outlet.channel.cursor) else { return };
        let mut cursor = CursorRow::clone(stored);
        change(&mut cursor);
        if cursor != **stored {
            *stored = Arc::new(cursor);
            self.journal.put(Row::Cursor(stored.clone()));
        }
    }

    pub(crate) fn restore_cursor(&mut self, row: Arc<CursorRow>) {
        if let Some(outlet) = self.outlets.get_mut(&row.channel) {
            outlet.channel.cursor = row;
        }
    }

    /// Those that need a sender. Later ones come as cursors in an [`Outcome`](crate::Outcome).
    pub fn channels_with_work(&self) -> impl Iterator<Item = ChannelKey> {
        self.outlets.iter().filter(|(_, outlet)| outlet.channel.cursor.has_work()).map(|(key, _)| *key)
    }
}
