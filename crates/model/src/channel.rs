//! Ways to reach a user who is not connected.

use std::fmt;

use minicbor::{Decode, Encode};

use crate::{ChannelKey, Code, Id, Refusal, Schedule, Time, UserKey};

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
        /// If set, each request's body is a list of up to this many notifications.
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
        /// The URL of the ntfy server.
        #[n(0)]
        url: String,
        #[n(1)]
        topic: Secret,
        #[n(2)]
        token: Option<Secret>,
    },
    #[n(7)]
    Mqtt {
        /// The part after the space's prefix.
        #[n(0)]
        topic: String,
    },
    #[n(8)]
    Nats {
        /// The part after the space's prefix.
        #[n(0)]
        subject: String,
        #[n(1)]
        jetstream: bool,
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
    #[n(7)]
    Mqtt,
    #[n(8)]
    Nats,
}

impl ChannelKind {
    pub const ALL: [Self; 9] = [
        Self::Webhook,
        Self::WebPush,
        Self::Email,
        Self::Sms,
        Self::Fcm,
        Self::Apns,
        Self::Ntfy,
        Self::Mqtt,
        Self::Nats,
    ];

    pub fn name(self) -> &'static str {
        ["webhook", "webpush", "email", "sms", "fcm", "apns", "ntfy", "mqtt", "nats"][self as usize]
    }

    /// Whether it publishes on one of the operator's brokers, which only a service may ask for.
    pub fn is_broker(self) -> bool {
        matches!(self, Self::Mqtt | Self::Nats)
    }

    /// Whether it sends a notification's JSON, and not words for a person.
    pub fn is_for_programs(self) -> bool {
        self == Self::Webhook || self.is_broker()
    }

    /// Whether anyone could enter a stranger's address of this kind, so that its owner must confirm it with a code.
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
            Self::Mqtt { .. } => ChannelKind::Mqtt,
            Self::Nats { .. } => ChannelKind::Nats,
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
    /// The secret in each mail's unsubscribe link. It also keeps a send's id from being guessed.
    #[n(5)]
    pub unsubscribe_key: Secret,
}

impl ChannelRow {
    /// Whether saving the channel with this address keeps its state, verified or not.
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
