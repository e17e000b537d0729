//! Channels, with their health and their failures.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine as engine;
use waypost_model::{Address, ChannelRecord, ChannelState, FailureRow, Refusal, Secret};

use crate::{
    common::{
        edit::{MergePatch, Shown, object},
        json::{check_fields_suit, nested_object, required},
        values::{Amount, WireTime},
    },
    fields::timing::Schedule,
};

/// The upper bound of `unless_read_s`. A waiting send keeps its notification stored, so the wait must be bounded.
const LONGEST_UNLESS_READ_S: f64 = 30.0 * 86_400.0;

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ChannelType {
    Webhook,
    Webpush,
    Email,
    Sms,
    Fcm,
    Apns,
    Ntfy,
    Mqtt,
    Nats,
}

/// The fields of a channel. Which ones apply depends on `type`. `webhook` takes `url`, `secret`, `cloud_events` and
/// `batch`. `webpush` takes `endpoint` and `keys`. `email` takes `address`, and `sms` takes `number`. `fcm` and `apns`
/// take `token`. `ntfy` takes `topic`, `url` and `token`. `mqtt` takes `topic`, and `nats` takes `subject` and
/// `jetstream`. Only a service may create those two.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ChannelFields {
    #[serde(rename = "type")]
    kind: ChannelType,
    url: Option<String>,
    /// The secret that signs each webhook request: `whsec_`, followed by 24 to 64 bytes in base64.
    secret: Option<String>,
    /// Wrap each notification as a CloudEvent.
    cloud_events: Option<bool>,
    /// Send a list of up to this many notifications at a time: 1 to 100.
    #[schema(minimum = 1, maximum = 100)]
    batch: Option<u32>,
    endpoint: Option<String>,
    keys: Option<PushKeys>,
    /// Ignored. It is accepted so that you can send a browser's push subscription unchanged.
    #[serde(rename = "expirationTime")]
    expiration_time: Option<f64>,
    address: Option<String>,
    /// The phone number in E.164 form, such as `+14125550100`.
    number: Option<String>,
    token: Option<String>,
    /// An ntfy topic, or the part of an MQTT topic that follows `PREFIX/SPACE/`.
    topic: Option<String>,
    /// The part of a NATS subject that follows `PREFIX.SPACE.`.
    subject: Option<String>,
    /// Count a message as sent only when a JetStream stream has stored it.
    jetstream: Option<bool>,
    /// A service can set this if it has already verified the address or number. No code is then sent.
    pub verified: Option<bool>,
    /// A default channel gets comments, updates, and the notifications of subscriptions that list no `channels`.
    default: Option<bool>,
    /// When the channel may send. At other times, messages wait.
    schedule: Option<Schedule>,
    /// Wait this many seconds, and then send only the notifications that are still unread.
    #[schema(value_type = Option<f64>, minimum = 0, maximum = 2592000)]
    unless_read_s: Option<Amount>,
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct PushKeys {
    p256dh: String,
    auth: String,
}

nested_object!(PushKeys);

impl ChannelFields {
    /// Validates the fields. The caller must still have the provider check the address.
    pub fn checked(self, default_ntfy_url: &str) -> Result<ChannelRecord, Refusal> {
        self.check_fields_suit()?;
        if self.unless_read_s.is_some_and(|wait| wait.0 > LONGEST_UNLESS_READ_S) {
            return Err(Refusal::invalid("/unless_read_s", "`unless_read_s` must be 30 days or less"));
        }
        let secret = |value, field| required(value, field).map(Secret);
        let address = match self.kind {
            ChannelType::Webhook => Address::Webhook {
                url: required(self.url, "url")?,
                secret: secret(self.secret, "secret")?,
                cloud_events: self.cloud_events.unwrap_or(false),
                batch: self.batch,
            },
            ChannelType::Webpush => {
                let (endpoint, keys) = (secret(self.endpoint, "endpoint")?, required(self.keys, "keys")?);
                Address::WebPush { endpoint, p256dh: keys.p256dh, auth: Secret(keys.auth) }
            }
            ChannelType::Email => Address::Email { address: required(self.address, "address")? },
            ChannelType::Sms => Address::Sms { number: required(self.number, "number")? },
            ChannelType::Fcm => Address::Fcm { token: secret(self.token, "token")? },
            ChannelType::Apns => Address::Apns { token: secret(self.token, "token")? },
            ChannelType::Ntfy => Address::Ntfy {
                url: self.url.unwrap_or_else(|| default_ntfy_url.to_owned()),
                topic: secret(self.topic, "topic")?,
                token: self.token.map(Secret),
            },
            ChannelType::Mqtt => Address::Mqtt { topic: required(self.topic, "topic")? },
            ChannelType::Nats => Address::Nats {
                subject: required(self.subject, "subject")?,
                jetstream: self.jetstream.unwrap_or(false),
            },
        };
        Ok(ChannelRecord {
            address,
            is_default: self.default.unwrap_or(false),
            schedule: self.schedule.map(Schedule::checked).transpose()?,
            unless_read_s: self.unless_read_s.map(|wait| wait.0),
        })
    }

    fn check_fields_suit(&self) -> Result<(), Refusal> {
        use ChannelType::{Apns, Email, Fcm, Mqtt, Nats, Ntfy, Sms, Webhook, Webpush};
        let fields: [(&str, bool, &[ChannelType]); _] = [
            ("url", self.url.is_some(), &[Webhook, Ntfy]),
            ("secret", self.secret.is_some(), &[Webhook]),
            ("cloud_events", self.cloud_events.is_some(), &[Webhook]),
            ("batch", self.batch.is_some(), &[Webhook]),
            ("endpoint", self.endpoint.is_some(), &[Webpush]),
            ("keys", self.keys.is_some(), &[Webpush]),
            ("expirationTime", self.expiration_time.is_some(), &[Webpush]),
            ("address", self.address.is_some(), &[Email]),
            ("number", self.number.is_some(), &[Sms]),
            ("token", self.token.is_some(), &[Fcm, Apns, Ntfy]),
            ("topic", self.topic.is_some(), &[Ntfy, Mqtt]),
            ("subject", self.subject.is_some(), &[Nats]),
            ("jetstream", self.jetstream.is_some(), &[Nats]),
            ("verified", self.verified.is_some(), &[Email, Sms]),
        ];
        check_fields_suit(&self.kind, &fields, "a channel of this type")
    }
}

#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Health {
    #[default]
    Ok,
    Failing,
    Unverified,
    Ended,
}

/// A channel and its health. Secrets, tokens, push endpoints and ntfy topics are never shown.
#[skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
pub struct Channel {
    id: String,
    #[serde(rename = "type")]
    #[schema(value_type = ChannelType)]
    kind: &'static str,
    url: Option<String>,
    cloud_events: Option<bool>,
    batch: Option<u32>,
    address: Option<String>,
    number: Option<String>,
    /// The topic of an MQTT channel.
    topic: Option<String>,
    subject: Option<String>,
    jetstream: Option<bool>,
    default: bool,
    schedule: Option<Schedule>,
    unless_read_s: Option<Amount>,
    health: Health,
    /// Whether any notification is waiting to be sent.
    waiting: bool,
    sent: u64,
    /// How many sends were given up.
    failed: u64,
    last_sent_at: Option<WireTime>,
    /// The last error. For a channel that has ended, the reason why it ended.
    pub last_error: Option<String>,
    last_error_at: Option<WireTime>,
    next_try_at: Option<WireTime>,
}

impl Shown for Channel {
    const VOLATILE: &[&str] =
        &["health", "waiting", "sent", "failed", "last_sent_at", "last_error", "last_error_at", "next_try_at"];
}

/// The fields that a PATCH starts from. They include the secrets, so they must never be shown to a client.
///
/// An ntfy server receives the topic and the token, so a patch that changes `url` must not keep the stored ones. A
/// patch that changes the channel's type keeps no part of its address.
pub fn fields_to_patch(record: &ChannelRecord, patch: &MergePatch) -> Result<Map<String, Value>, Refusal> {
    let changes = |field: &str, old: &str| patch.0.get(field).is_some_and(|new| new != old);
    let kind = record.address.kind().name();
    let address = match &record.address {
        _ if changes("type", kind) => json!({}),
        Address::Webhook { url, secret, cloud_events, batch } => {
            json!({"url": url, "secret": secret.0, "cloud_events": cloud_events, "batch": batch})
        }
        Address::WebPush { endpoint, p256dh, auth } => {
            json!({"endpoint": endpoint.0, "keys": {"p256dh": p256dh, "auth": auth.0}})
        }
        Address::Email { address } => json!({"address": address}),
        Address::Sms { number } => json!({"number": number}),
        Address::Fcm { token } | Address::Apns { token } => json!({"token": token.0}),
        Address::Ntfy { url, .. } if changes("url", url) && !patch.0.contains_key("topic") => {
            let detail = "a new `url` needs the `topic` again, and any `token`: secrets are not sent to another server";
            return Err(Refusal::invalid("/topic", detail));
        }
        Address::Ntfy { url, .. } if changes("url", url) => json!({}),
        Address::Ntfy { url, topic, token } => {
            json!({"url": url, "topic": topic.0, "token": token.as_ref().map(|token| &token.0)})
        }
        Address::Mqtt { topic } => json!({"topic": topic}),
        Address::Nats { subject, jetstream } => json!({"subject": subject, "jetstream": jetstream}),
    };
    let mut fields = object(&json!({
        "type": kind,
        "default": record.is_default,
        "schedule": record.schedule.as_ref().map(Schedule::from),
        "unless_read_s": record.unless_read_s,
    }));
    fields.extend(object(&address));
    Ok(fields)
}

impl From<&engine::Channel> for Channel {
    fn from(engine::Channel { row, cursor }: &engine::Channel) -> Self {
        let (last_error_at, last_error) = cursor.last_error.clone().unzip();
        let mut shown = Self {
            id: row.id.to_string(),
            kind: row.record.address.kind().name(),
            default: row.record.is_default,
            schedule: row.record.schedule.as_ref().map(Schedule::from),
            unless_read_s: row.record.unless_read_s.map(Amount),
            health: if cursor.trouble.is_some() { Health::Failing } else { Health::Ok },
            waiting: cursor.has_work(),
            sent: cursor.sent,
            failed: cursor.failed,
            last_sent_at: cursor.last_sent_at.map(WireTime),
            last_error,
            last_error_at: last_error_at.map(WireTime),
            next_try_at: cursor.trouble.filter(|_| cursor.has_work()).map(|trouble| WireTime(trouble.next_try_at)),
            ..Self::default()
        };
        match row.state.clone() {
            ChannelState::Active => {}
            ChannelState::Unverified { .. } => shown.health = Health::Unverified,
            ChannelState::Ended(reason) => (shown.health, shown.last_error) = (Health::Ended, Some(reason)),
        }
        match row.record.address.clone() {
            Address::Webhook { url, cloud_events, batch, .. } => {
                (shown.url, shown.cloud_events, shown.batch) = (Some(url), cloud_events.then_some(true), batch);
            }
            Address::Ntfy { url, .. } => shown.url = Some(url),
            Address::Email { address } => shown.address = Some(address),
            Address::Sms { number } => shown.number = Some(number),
            Address::Mqtt { topic } => shown.topic = Some(topic),
            Address::Nats { subject, jetstream } => {
                (shown.subject, shown.jetstream) = (Some(subject), jetstream.then_some(true));
            }
            Address::WebPush { .. } | Address::Fcm { .. } | Address::Apns { .. } => {}
        }
        shown
    }
}

/// A send that was given up.
#[derive(Serialize, ToSchema)]
pub struct Failure {
    /// The `seq` of the notification that was not sent.
    seq: u64,
    at: WireTime,
    reason: String,
}

impl From<&FailureRow> for Failure {
    fn from(row: &FailureRow) -> Self {
        Self { seq: row.seq, at: WireTime(row.at), reason: row.reason.clone() }
    }
}
