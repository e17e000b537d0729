//! How far a channel has got, and what became of its sends.

use std::sync::Arc;

use minicbor::{Decode, Encode};

use crate::{
    Body, ChannelKey, ChannelKind, ChannelRow, Evidence, Few, Id, Notification, Priority, PublicationKeys, Receipt,
    Time, UserKey, Witnesses, few, shared,
};

/// How far a channel has got in its user's inbox, and its health.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct CursorRow {
    #[n(0)]
    pub channel: ChannelKey,
    #[n(1)]
    pub user: UserKey,
    /// The notifications that wait to be sent. `None` if none do.
    #[n(2)]
    pub backlog: Option<Stretch>,
    /// The failures that are being sent again. `None` if none are.
    #[n(3)]
    pub resend: Option<Stretch>,
    /// The failed tries since the last success. `None` for a healthy channel.
    #[n(4)]
    pub trouble: Option<Trouble>,
    #[n(5)]
    pub sent: u64,
    #[n(6)]
    pub failed: u64,
    #[n(7)]
    pub last_sent_at: Option<Time>,
    #[n(8)]
    pub last_error: Option<(Time, String)>,
    /// The critical notifications that wait to be sent. `backlog` passes over them.
    #[n(9)]
    pub critical: Option<Stretch>,
}

impl CursorRow {
    pub fn new(channel: &ChannelRow) -> Self {
        let (channel, user) = (channel.key, channel.user);
        Self {
            channel,
            user,
            backlog: None,
            resend: None,
            trouble: None,
            sent: 0,
            failed: 0,
            last_sent_at: None,
            last_error: None,
            critical: None,
        }
    }

    pub fn has_work(&self) -> bool {
        self.next_work().is_some()
    }

    /// What the channel is to send first.
    pub fn next_work(&self) -> Option<(Lane, Stretch)> {
        let resend = self.resend.map(|resend| (Lane::Resend(resend.since), resend));
        let lane = |lane, stretch: Option<Stretch>| stretch.map(|stretch| (lane, stretch));
        lane(Lane::Critical, self.critical).or(resend).or(lane(Lane::Backlog, self.backlog))
    }
}

/// One of a cursor's stretches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Critical,
    /// With the `order` of the call that asked for it.
    Resend(Time),
    Backlog,
}

/// A range of a user's inbox that a channel has yet to send.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Stretch {
    /// Every notification up to this `seq` has been dealt with.
    #[n(0)]
    pub after: u64,
    /// An `order`. In a backlog, no waiting notification is older. In a resend, it is that of the call that asked for
    /// it.
    #[n(1)]
    pub since: Time,
    /// The last `seq` of a resend. `None` for a backlog.
    #[n(2)]
    pub through: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Trouble {
    #[n(0)]
    pub since: Time,
    #[n(1)]
    pub tries: u32,
    #[n(2)]
    pub next_try_at: Time,
}

/// The channels to which a notification is sent. They are chosen when it is made.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Route {
    #[cbor(n(0), with = "few")]
    pub channels: Few<ChannelKey>,
    /// The notification's receipts, beside which each channel's result is stored.
    #[n(1)]
    pub tracked: Vec<(PublicationKeys, Witnesses)>,
    /// `None` for normal.
    #[n(2)]
    pub priority: Option<Priority>,
}

/// How a notification has fared on one channel. The variants are in order from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
#[cbor(index_only)]
pub enum SendResult {
    #[n(0)]
    Sent,
    #[n(1)]
    Failed,
    /// It was not sent, because the user read it in time or it was withdrawn.
    #[n(2)]
    Skipped,
    #[n(3)]
    Waiting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
pub struct SendOutcome {
    #[n(0)]
    pub channel: ChannelKey,
    #[n(1)]
    pub kind: ChannelKind,
    #[n(2)]
    pub result: SendResult,
}

/// A send that was given up. It has its own copy of the notification, which outlasts the one in the inbox.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct FailureRow {
    #[n(0)]
    pub channel: ChannelKey,
    #[n(1)]
    pub seq: u64,
    #[n(2)]
    pub at: Time,
    #[n(3)]
    pub reason: String,
    #[n(4)]
    pub order: Time,
    #[n(5)]
    pub subscription: Option<Id>,
    #[cbor(n(6), with = "shared")]
    pub body: Arc<Body>,
    #[n(7)]
    pub route: Option<Route>,
    /// The notification's time. In format 1 that is its `order`.
    #[n(8)]
    pub made_at: Option<Time>,
    /// The stamp of `at`. In format 1 that is `at` itself.
    #[n(9)]
    pub stamp: Option<Time>,
}

impl FailureRow {
    pub const KEPT_FOR_S: f64 = 30.0 * 86_400.0;

    pub fn new(channel: ChannelKey, notification: &Notification, (at, stamp): (Time, Time), reason: String) -> Self {
        let Notification { seq, order, at: made_at, subscription, body, route } = notification.clone();
        Self {
            made_at: Some(made_at),
            stamp: Some(stamp),
            channel,
            seq,
            at,
            reason,
            order,
            subscription,
            body,
            route: route.map(Arc::unwrap_or_clone),
        }
    }

    pub fn notification(&self) -> Notification {
        let Self { seq, order, subscription, body, route, .. } = self.clone();
        Notification { seq, order, at: self.made_at.unwrap_or(order), subscription, body, route: route.map(Arc::new) }
    }
}

/// One user's receipts for one revision of a publication, taken together.
#[derive(Clone, Debug, PartialEq)]
pub struct UserDelivery {
    /// The first, which has no outcome.
    pub receipt: Receipt,
    /// The best outcome of each channel.
    pub outcomes: Vec<(SendOutcome, Option<Arc<Evidence>>)>,
    pub is_read: bool,
}

impl UserDelivery {
    /// Sorts receipts by user and revision, and takes them together. None is marked as read.
    pub fn all_of(mut receipts: Vec<Receipt>) -> Vec<Self> {
        let channel = |receipt: &Receipt| receipt.outcome.map(|outcome| outcome.channel);
        let result = |receipt: &Receipt| receipt.outcome.map(|outcome| outcome.result);
        receipts.sort_by_key(|each| (each.user, each.revision(), channel(each), result(each), each.seq));
        receipts.dedup_by_key(|each| (each.user, each.revision(), channel(each)));
        let mut all: Vec<Self> = Vec::with_capacity(receipts.len());
        for receipt in receipts {
            let is_same =
                |last: &&mut Self| (last.receipt.user, last.receipt.revision()) == (receipt.user, receipt.revision());
            match (receipt.outcome, all.last_mut().filter(is_same)) {
                (Some(outcome), Some(last)) => last.outcomes.push((outcome, receipt.evidence)),
                (Some(_), None) => {}
                (None, _) => all.push(Self { receipt, outcomes: Vec::new(), is_read: false }),
            }
        }
        all
    }
}
