//! How far a channel has got, and what became of its sends.

use std::sync::Arc;

use minicbor::{Decode, Encode};

use crate::{
    Body, ChannelKey, ChannelKind, ChannelRow, Few, Id, Notification, PublicationKeys, Time, UserKey, Witnesses, few,
    shared,
};

/// A channel's place in its user's inbox, and its health.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct CursorRow {
    #[n(0)]
    pub channel: ChannelKey,
    #[n(1)]
    pub user: UserKey,
    /// There while something waits.
    #[n(2)]
    pub backlog: Option<Stretch>,
    /// There while failures are being sent again.
    #[n(3)]
    pub resend: Option<Stretch>,
    /// There since the last success.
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
        }
    }

    pub fn has_work(&self) -> bool {
        self.backlog.is_some() || self.resend.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Stretch {
    /// All up to this `seq` is dealt with.
    #[n(0)]
    pub after: u64,
    /// An `order`. For a backlog, nothing that waits is older. For a resend, that of the call which asked for it.
    #[n(1)]
    pub since: Time,
    /// Where a resend ends. A backlog has none.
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

/// Where a notification is to be sent, as settled when it was made.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Route {
    #[cbor(n(0), with = "few")]
    pub channels: Few<ChannelKey>,
    /// Its receipts, beside which the outcomes are filed.
    #[n(1)]
    pub tracked: Vec<(PublicationKeys, Witnesses)>,
}

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
#[cbor(index_only)]
pub enum SendResult {
    #[n(0)]
    Sent,
    #[n(1)]
    Failed,
    /// It was read in time, or withdrawn.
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

/// A send that was given up. It has its own copy of the notification, which outlasts the inbox's.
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
    /// Of `at`. In format 1 they are the same.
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
