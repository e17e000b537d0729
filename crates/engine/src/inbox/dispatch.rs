//! Sends a command's drafts. Caps act on the drafts in order, so of two subscriptions the first gets a `once`.

use std::sync::Arc;

use waypost_model::{
    Body, Notice, Notification, Priority, PublicationKey, Route, SendResult, SubscriptionRow, UserKey, Withheld,
};

use super::{Delivery, Draft, Inbox, Items, Outbox, channels_for, repeats::repeat_rules, strangers::stranger_behind};
use crate::{budgets::Meter, rules::Rules, tracking::Users, transaction::Transaction};

/// The content subscriptions' record of what each user has had where they are.
pub trait Stays {
    /// Notes why these items were not sent after all. Returns whether a stay listed any of them.
    fn withhold(
        &mut self,
        tx: &mut Transaction,
        row: &SubscriptionRow,
        items: &[PublicationKey],
        why: Withheld,
    ) -> bool;
}

/// The state that sending needs.
pub struct Dispatch<'a> {
    pub inbox: &'a mut Inbox,
    pub rules: &'a Rules,
    pub users: &'a Users,
    pub meter: Meter<'a>,
    pub stays: &'a mut dyn Stays,
    pub tx: &'a mut Transaction,
}

impl Dispatch<'_> {
    /// Empties the outbox into the inboxes.
    pub fn send(&mut self, outbox: &mut Outbox) {
        for (row, publication, place) in outbox.earlier_deliveries.drain(..) {
            self.count_as_delivered(&row, &publication, Some(place));
        }
        outbox.drafts.sort_unstable_by(|a, b| a.user.cmp(&b.user).then_with(|| a.sort_key().cmp(&b.sort_key())));
        for draft in outbox.drafts.drain(..) {
            if let Some(draft) = self.apply_caps(draft) {
                self.notify(draft);
            }
        }
        outbox.alerts.drain(..).for_each(|drafts| self.send_alerts(drafts));
    }

    fn notify(&mut self, Draft { user, subscription, body, items, priority, channels, .. }: Draft) {
        let seq = self.next_seq(user, &body);
        let mut route = match self.inbox.recipient(user).has_channels {
            true => {
                let usual = || channels_for(&self.rules.catalog().users[user], subscription.as_deref());
                self.inbox.cursors.route(self.tx, channels.map_or_else(usual, |channels| *channels), seq, priority)
            }
            false => None,
        };
        if let (Some(subscription), Some(items)) = (&subscription, items) {
            self.write_receipts(subscription, seq, &items, route.as_mut());
        }
        self.store(user, seq, subscription.as_deref(), body, route);
    }

    pub(super) fn next_seq(&mut self, user: UserKey, body: &Body) -> u64 {
        self.meter.charge_own_inbox(user, body);
        let recipient = self.inbox.recipient(user);
        recipient.last_seq += 1;
        if matches!(body, Body::Alert(_)) {
            recipient.last_alert_seq = recipient.last_seq;
        }
        recipient.last_seq
    }

    pub(super) fn store(
        &mut self,
        user: UserKey,
        seq: u64,
        subscription: Option<&SubscriptionRow>,
        body: Arc<Body>,
        route: Option<Route>,
    ) {
        let (order, at, id) = (self.tx.order(), self.tx.date(), subscription.map(|row| row.id.clone()));
        let notification = Notification { seq, order, at, subscription: id, body, route: route.map(Arc::new) };
        for channel in notification.route.iter().flat_map(|route| &route.channels) {
            self.inbox.cursors.write_result(self.tx, *channel, &notification, SendResult::Waiting, None);
        }
        self.tx.notify(Notice { user, notification });
    }

    /// Returns what is left of the draft, which then counts as sent.
    fn apply_caps(&mut self, draft: Draft) -> Option<Draft> {
        let stranger = stranger_behind(self.rules, self.tx.command(), &draft);
        if stranger.is_some_and(|stranger| !self.inbox.strangers.has_room(stranger, draft.user)) {
            if let Some((row, items)) = draft.subscription.as_ref().zip(draft.items.as_ref()) {
                self.stays.withhold(self.tx, row, &items.all, Withheld::MaxPer);
            }
            return None;
        }
        let draft = self.apply_subscription_caps(draft)?;
        self.count_stranger(stranger, draft.user);
        Some(draft)
    }

    pub(super) fn count_stranger(&mut self, stranger: Option<UserKey>, user: UserKey) {
        if let Some(stranger) = stranger {
            self.inbox.strangers.add(stranger, user, self.rules.timeline().stamp(self.tx.now()));
        }
    }

    /// Takes room under the subscription's `max_per`, and returns whether there was any. A critical notification needs
    /// none.
    pub(super) fn take_room(&mut self, row: &SubscriptionRow, priority: Priority) -> bool {
        row.record.max_per.filter(|_| priority != Priority::Critical).is_none_or(|cap| {
            let seq = self.inbox.last_seq(row.user) + 1;
            self.inbox.caps.take_room(self.tx, self.rules.timeline(), row, cap, seq)
        })
    }

    /// Applies `repeat`, and then `max_per`.
    fn apply_subscription_caps(&mut self, mut draft: Draft) -> Option<Draft> {
        let Some(row) = &draft.subscription else { return Some(draft) };
        let mut under_repeat = Vec::new();
        if let Some(items) = draft.items.as_mut().filter(|items| items.has_repeat || row.record.repeat.is_some()) {
            under_repeat = self.drop_repeated(row, &mut draft.body, items)?;
        }
        if !self.take_room(row, draft.priority) {
            let items = draft.items.as_ref().map_or(&[][..], |items| &items.all);
            let has_stay = self.stays.withhold(self.tx, row, items, Withheld::MaxPer);
            self.inbox.caps.note_drop(self.tx, row, if has_stay { &[] } else { items });
            return None;
        }
        for publication in under_repeat {
            self.inbox.repeats.note_sent(self.rules, self.tx, row.user, publication);
        }
        Some(draft)
    }

    /// Takes out the items that may not come again yet. Returns the remaining ones that are under a `repeat`, or `None`
    /// if no item remains.
    fn drop_repeated(
        &mut self,
        row: &SubscriptionRow,
        body: &mut Arc<Body>,
        items: &mut Items,
    ) -> Option<Vec<PublicationKey>> {
        let (catalog, timeline, now) = (self.rules.catalog(), self.rules.timeline(), self.tx.now());
        let publications = items.all.iter().filter_map(|key| catalog.publications.get(*key));
        let (allowed, stopped): (Vec<_>, Vec<_>) =
            publications.partition(|each| self.inbox.repeats.allows(timeline, now, row, each));
        if !stopped.is_empty() {
            let keys = Vec::from_iter(stopped.iter().map(|each| each.key));
            self.stays.withhold(self.tx, row, &keys, Withheld::Repeat);
            if !items.is_revealing {
                stopped.iter().for_each(|each| self.count_as_delivered(row, each, items.place));
            }
            // A suggestion has a single item, so nothing of it remains.
            let Body::Items { place, .. } = &**body else { return None };
            let rest = Delivery::of_items(catalog, place.as_ref(), &allowed)?;
            (*body, items.all, items.tracked) = (rest.body, rest.items, rest.tracked);
        }
        Some(allowed.iter().filter(|each| repeat_rules(row, each).next().is_some()).map(|each| each.key).collect())
    }
}
