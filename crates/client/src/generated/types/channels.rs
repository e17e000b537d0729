// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// A channel and its health. Secrets, tokens, push endpoints and ntfy topics are never shown.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Channel {
    pub id: String,
    pub r#type: ChannelType,
    pub default: bool,
    pub health: Health,
    /// Whether any notification is waiting to be sent.
    pub waiting: bool,
    pub sent: u64,
    /// How many sends were given up.
    pub failed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub batch: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cloud_events: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub jetstream: bool,
    /// The last error. For a channel that has ended, the reason why it ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_error_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_sent_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_try_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// The topic of an MQTT channel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unless_read_s: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

/// The fields of a channel. Which ones apply depends on `type`. `webhook` takes `url`, `secret`, `cloud_events`
/// and `batch`. `webpush` takes `endpoint` and `keys`. `email` takes `address`, and `sms` takes `number`. `fcm`
/// and `apns` take `token`. `ntfy` takes `topic`, `url` and `token`. `mqtt` takes `topic`, and `nats` takes
/// `subject` and `jetstream`. Only a service may create those two.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChannelFields {
    pub r#type: ChannelType,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
    /// Send a list of up to this many notifications at a time: 1 to 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub batch: Option<u64>,
    /// Wrap each notification as a CloudEvent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cloud_events: Option<bool>,
    /// A default channel gets comments, updates, and the notifications of subscriptions that list no `channels`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub endpoint: Option<String>,
    /// Ignored. It is accepted so that you can send a browser's push subscription unchanged.
    #[serde(skip_serializing_if = "Option::is_none", rename = "expirationTime", serialize_with = "finite")]
    pub expiration_time: Option<f64>,
    /// Count a message as sent only when a JetStream stream has stored it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jetstream: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keys: Option<PushKeys>,
    /// The phone number in E.164 form, such as `+14125550100`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    /// When the channel may send. At other times, messages wait.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    /// The secret that signs each webhook request: `whsec_`, followed by 24 to 64 bytes in base64.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
    /// The part of a NATS subject that follows `PREFIX.SPACE.`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
    /// An ntfy topic, or the part of an MQTT topic that follows `PREFIX/SPACE/`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    /// Wait this many seconds, and then send only the notifications that are still unread.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub unless_read_s: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// A service can set this if it has already verified the address or number. No code is then sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified: Option<bool>,
}

impl ChannelFields {
    pub fn new(r#type: impl Into<ChannelType>) -> Self {
        Self {
            r#type: r#type.into(),
            address: None,
            batch: None,
            cloud_events: None,
            default: None,
            endpoint: None,
            expiration_time: None,
            jetstream: None,
            keys: None,
            number: None,
            schedule: None,
            secret: None,
            subject: None,
            token: None,
            topic: None,
            unless_read_s: None,
            url: None,
            verified: None,
        }
    }

    pub fn with_address(mut self, address: impl Into<String>) -> Self {
        self.address = Some(address.into());
        self
    }

    /// Send a list of up to this many notifications at a time: 1 to 100.
    pub fn with_batch(mut self, batch: u64) -> Self {
        self.batch = Some(batch);
        self
    }

    /// Wrap each notification as a CloudEvent.
    pub fn with_cloud_events(mut self, cloud_events: bool) -> Self {
        self.cloud_events = Some(cloud_events);
        self
    }

    /// A default channel gets comments, updates, and the notifications of subscriptions that list no `channels`.
    pub fn with_default(mut self, default: bool) -> Self {
        self.default = Some(default);
        self
    }

    pub fn with_endpoint(mut self, endpoint: impl Into<String>) -> Self {
        self.endpoint = Some(endpoint.into());
        self
    }

    /// Ignored. It is accepted so that you can send a browser's push subscription unchanged.
    pub fn with_expiration_time(mut self, expiration_time: f64) -> Self {
        self.expiration_time = Some(expiration_time);
        self
    }

    /// Count a message as sent only when a JetStream stream has stored it.
    pub fn with_jetstream(mut self, jetstream: bool) -> Self {
        self.jetstream = Some(jetstream);
        self
    }

    pub fn with_keys(mut self, keys: impl Into<PushKeys>) -> Self {
        self.keys = Some(keys.into());
        self
    }

    /// The phone number in E.164 form, such as `+14125550100`.
    pub fn with_number(mut self, number: impl Into<String>) -> Self {
        self.number = Some(number.into());
        self
    }

    /// When the channel may send. At other times, messages wait.
    pub fn with_schedule(mut self, schedule: impl Into<Schedule>) -> Self {
        self.schedule = Some(schedule.into());
        self
    }

    /// The secret that signs each webhook request: `whsec_`, followed by 24 to 64 bytes in base64.
    pub fn with_secret(mut self, secret: impl Into<String>) -> Self {
        self.secret = Some(secret.into());
        self
    }

    /// The part of a NATS subject that follows `PREFIX.SPACE.`.
    pub fn with_subject(mut self, subject: impl Into<String>) -> Self {
        self.subject = Some(subject.into());
        self
    }

    pub fn with_token(mut self, token: impl Into<String>) -> Self {
        self.token = Some(token.into());
        self
    }

    /// An ntfy topic, or the part of an MQTT topic that follows `PREFIX/SPACE/`.
    pub fn with_topic(mut self, topic: impl Into<String>) -> Self {
        self.topic = Some(topic.into());
        self
    }

    /// Wait this many seconds, and then send only the notifications that are still unread.
    pub fn with_unless_read_s(mut self, unless_read_s: f64) -> Self {
        self.unless_read_s = Some(unless_read_s);
        self
    }

    pub fn with_url(mut self, url: impl Into<String>) -> Self {
        self.url = Some(url.into());
        self
    }

    /// A service can set this if it has already verified the address or number. No code is then sent.
    pub fn with_verified(mut self, verified: bool) -> Self {
        self.verified = Some(verified);
        self
    }
}

words! {
    ChannelType {
        Webhook = "webhook",
        Webpush = "webpush",
        Email = "email",
        Sms = "sms",
        Fcm = "fcm",
        Apns = "apns",
        Ntfy = "ntfy",
        Mqtt = "mqtt",
        Nats = "nats",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChannelTypes {
    /// The types of channel that the server has a provider for.
    pub types: Vec<ChannelType>,
    /// A browser's `applicationServerKey`, in base64url.
    pub vapid_public_key: String,
}

/// A send that was given up.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    /// The `seq` of the notification that was not sent.
    pub seq: u64,
    pub at: Moment,
    pub reason: String,
}

words! {
    Health {
        Ok = "ok",
        Failing = "failing",
        Unverified = "unverified",
        Ended = "ended",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PushKeys {
    pub p256dh: String,
    pub auth: String,
}

impl PushKeys {
    pub fn new(p256dh: impl Into<String>, auth: impl Into<String>) -> Self {
        Self { p256dh: p256dh.into(), auth: auth.into() }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Resend {
    /// Resend only the notification with this `seq`. By default, all that were given up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seq: Option<u64>,
}

impl Resend {
    pub fn new() -> Self {
        Self::default()
    }

    /// Resend only the notification with this `seq`. By default, all that were given up.
    pub fn with_seq(mut self, seq: u64) -> Self {
        self.seq = Some(seq);
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TestResult {
    pub sent: bool,
    /// Why the test was not sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Troubled {
    pub user: String,
    pub channel: Channel,
    /// How many sends were given up and can be resent, counted up to 100.
    pub given_up: u64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verification {
    /// The code that was sent to the address. Leave it out to have a new code sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
}

impl Verification {
    pub fn new() -> Self {
        Self::default()
    }

    /// The code that was sent to the address. Leave it out to have a new code sent.
    pub fn with_code(mut self, code: impl Into<String>) -> Self {
        self.code = Some(code.into());
        self
    }
}
