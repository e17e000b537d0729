//! `max_per`: how many notifications a subscription may send in a window of time.

use std::collections::VecDeque;

use foldhash::HashMap;
use waypost_model::{
    DroppedRow, MaxPer, PublicationKey, Row, RowKey, SentRow, SubscriptionKey, SubscriptionRow, Timeline, UserKey,
};

use crate::transaction::Transaction;

/// How many dropped broadcasts `explain` can name.
const MAX_REMEMBERED_DROPS: usize = 64;

/// By user as well as by subscription, since each user has their own window in a shared subscription.
#[derive(Debug, Default)]
pub struct Caps(HashMap<(UserKey, SubscriptionKey), Window>);

#[derive(Debug, Default)]
struct Window {
    /// Oldest first.
    sent: VecDeque<SentRow>,
    dropped: Option<DroppedRow>,
}

impl Caps {
    /// Takes room in the window for the notification `seq`. Returns whether there was any.
    pub(super) fn take_room(
        &mut self,
        tx: &mut Transaction,
        timeline: &Timeline,
        row: &SubscriptionRow,
        cap: MaxPer,
        seq: u64,
    ) -> bool {
        let (now, sent) = (tx.now(), &mut self.0.entry((row.user, row.key)).or_default().sent);
        while let Some(old) = sent.pop_front_if(|old| timeline.time_of(old.stamp).plus_seconds(cap.window_s) <= now) {
            tx.delete(RowKey::Sent(old.user, old.seq));
        }
        let has_room = (sent.len() as u64) < cap.count;
        if has_room {
            let newest = SentRow { user: row.user, subscription: row.key, seq, stamp: timeline.stamp(now) };
            sent.push_back(newest);
            tx.put(Row::Sent(newest));
        }
        has_room
    }

    /// Counts one dropped notification, and remembers these items of it for `explain`.
    pub(super) fn note_drop(&mut self, tx: &mut Transaction, row: &SubscriptionRow, items: &[PublicationKey]) {
        let none = || DroppedRow { user: row.user, subscription: row.key, count: 0, latest: Vec::new() };
        let dropped = self.0.entry((row.user, row.key)).or_default().dropped.get_or_insert_with(none);
        dropped.count += 1;
        dropped.latest.extend(items);
        dropped.latest.drain(..dropped.latest.len().saturating_sub(MAX_REMEMBERED_DROPS));
        tx.put(Row::Dropped(dropped.clone()));
    }

    pub fn dropped(&self, row: &SubscriptionRow) -> Option<&DroppedRow> {
        self.0.get(&(row.user, row.key))?.dropped.as_ref()
    }

    pub fn all_dropped(&self) -> impl Iterator<Item = &DroppedRow> {
        self.0.values().flat_map(|window| &window.dropped)
    }

    pub fn remove(&mut self, tx: &mut Transaction, user: UserKey, subscription: SubscriptionKey) {
        let Window { sent, dropped } = self.0.remove(&(user, subscription)).unwrap_or_default();
        sent.into_iter().for_each(|sent| tx.delete(RowKey::Sent(user, sent.seq)));
        if dropped.is_some() {
            tx.delete(RowKey::Dropped(user, subscription));
        }
    }

    /// The rows must come in order of `seq`.
    pub fn restore_sent(&mut self, row: SentRow) {
        self.0.entry((row.user, row.subscription)).or_default().sent.push_back(row);
    }

    pub fn restore_dropped(&mut self, row: DroppedRow) {
        let window = self.0.entry((row.user, row.subscription)).or_default();
        window.dropped = Some(row);
    }
}
