//! Ways to reach a user who is not connected, and how far each has got.

use std::{fmt, sync::Arc};

use minicbor::{Decode, Encode};

use crate::{
    Body, ChannelKey, Code, Few, Id, Notification, PublicationKeys, Refusal, Schedule, Time, UserKey, Witnesses, few,
    shared,
};

/// Text that must never be shown or logged.
#[derive(Clone, PartialEq, Eq, Encode, Decode)]
#[cbor(transparent)]
pub struct Secret(#[n(0)] pub String);

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("(secret)")
    }
}

/// Where a channel's sends go.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum Address {
    #[n(0)]
    Webhook {
        #[n(0)]
        url: String,
        #[n(1)]
        secret: Secret,
        #[n(2)]
        cloud_events: bool,
        /// With it, a body is a list of up to this many.
        #[n(3)]
        batch: Option<u32>,
    },
    /// The keys are in base64url, as a browser gives them.
    #[n(1)]
    WebPush {
        #[n(0)]
        endpoint: Secret,
        #[n(1)]
        p256dh: String,
        #[n(2)]
        auth: Secret,
    },
    #[n(2)]
    Email {
        #[n(0)]
        address: String,
    },
    #[n(3)]
    Sms {
        #[n(0)]
        number: String,
    },
    #[n(4)]
    Fcm {
        #[n(0)]
        token: Secret,
    },
    #[n(5)]
    Apns {
        #[n(0)]
        token: Secret,
    },
    #[n(6)]
    Ntfy {
        /// Of the ntfy server.
        #[n(0)]
        url: String,
        #[n(1)]
        topic: Secret,
        #[n(2)]
        token: Option<Secret>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
#[cbor(index_only)]
pub enum ChannelKind {
    #[n(0)]
    Webhook,
    #[n(1)]
    WebPush,
    #[n(2)]
    Email,
    #[n(3)]
    Sms,
    #[n(4)]
    Fcm,
    #[n(5)]
    Apns,
    #[n(6)]
    Ntfy,
}

impl ChannelKind {
    pub const ALL: [Self; 7] =
        [Self::Webhook, Self::WebPush, Self::Email, Self::Sms, Self::Fcm, Self::Apns, Self::Ntfy];

    pub fn name(self) -> &'static str {
        ["webhook", "webpush", "email", "sms", "fcm", "apns", "ntfy"][self as usize]
    }

    /// Anyone can type a stranger's address of this kind.
    pub fn needs_verifying(self) -> bool {
        matches!(self, Self::Email | Self::Sms)
    }
}

impl Address {
    pub fn kind(&self) -> ChannelKind {
        match self {
            Self::Webhook { .. } => ChannelKind::Webhook,
            Self::WebPush { .. } => ChannelKind::WebPush,
            Self::Email { .. } => ChannelKind::Email,
            Self::Sms { .. } => ChannelKind::Sms,
            Self::Fcm { .. } => ChannelKind::Fcm,
            Self::Apns { .. } => ChannelKind::Apns,
            Self::Ntfy { .. } => ChannelKind::Ntfy,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct ChannelRecord {
    #[n(0)]
    pub address: Address,
    #[n(1)]
    pub is_default: bool,
    #[n(2)]
    pub schedule: Option<Schedule>,
    #[n(3)]
    pub unless_read_s: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum ChannelState {
    #[n(0)]
    Active,
    #[n(1)]
    Unverified {
        #[n(0)]
        code: Secret,
        #[n(1)]
        expires_at: Time,
        #[n(2)]
        tries_left: u8,
    },
    /// The receiver wants no more, for this reason.
    #[n(2)]
    Ended(#[n(0)] String),
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct ChannelRow {
    #[n(0)]
    pub key: ChannelKey,
    #[n(1)]
    pub user: UserKey,
    #[n(2)]
    pub id: Id,
    #[n(3)]
    pub record: ChannelRecord,
    #[n(4)]
    pub state: ChannelState,
    /// In the link of each mail. It also keeps a send's id from being guessed.
    #[n(5)]
    pub unsubscribe_key: Secret,
}

impl ChannelRow {
    /// Whether saving it with this address leaves it as verified, or not, as it is.
    pub fn stands_for(&self, address: &Address) -> bool {
        self.record.address == *address && !matches!(self.state, ChannelState::Ended(_))
    }

    pub fn awaits_code(&self) -> bool {
        matches!(self.state, ChannelState::Unverified { .. })
    }

    pub fn require_active(&self) -> Result<(), Refusal> {
        let detail = match &self.state {
            ChannelState::Active => return Ok(()),
            ChannelState::Unverified { .. } => "the channel's address is not verified".to_owned(),
            ChannelState::Ended(reason) => format!("the channel has ended: {reason}"),
        };
        Err(Refusal::new(Code::ChannelInactive, detail))
    }
}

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
    /// For a backlog, nothing that waits is older. For a resend, when it was asked for.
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
}

impl FailureRow {
    pub const KEPT_FOR_S: f64 = 30.0 * 86_400.0;

    pub fn new(channel: ChannelKey, notification: &Notification, at: Time, reason: String) -> Self {
        let Notification { seq, order, subscription, body, route } = notification.clone();
        Self { channel, seq, at, reason, order, subscription, body, route: route.map(Arc::unwrap_or_clone) }
    }

    pub fn notification(&self) -> Notification {
        let Self { seq, order, subscription, body, route, .. } = self.clone();
        Notification { seq, order, subscription, body, route: route.map(Arc::new) }
    }
}
