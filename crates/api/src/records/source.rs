//! Sources: feeds that the server polls, and topics that it subscribes to.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{self as model, PositionFormat, Refusal, SourceKind, SourceRecord, SourceRow};

use crate::common::{
    edit::Shown,
    json::{check_fields_suit, required},
    values::{Amount, Name, WireTime},
};

const USUAL_EVERY_S: f64 = 60.0;
const LONGEST_EVERY_S: f64 = 86_400.0;

/// The fields of a source. `cap` takes `url`. `mqtt` takes `topic` and `format`, and only a service may save it.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SourceFields {
    #[serde(rename = "type")]
    kind: SourceType,
    /// An Atom or RSS index of CAP messages, or one message.
    url: Option<String>,
    /// An MQTT filter on the server's broker, such as `owntracks/{user}/{device}`. `{user}` and `{device}` each match
    /// one level, and say whose position a message is. `{device}` alone is a device's `external_id`.
    topic: Option<String>,
    format: Option<SourceFormat>,
    /// The time between polls. For `mqtt`, the longest time between two updates of `health`.
    #[schema(default = 60, value_type = Option<f64>, minimum = 1, maximum = 86400)]
    every_s: Option<Amount>,
    /// Staff and services are notified once polls have failed for this long. By default, three times `every_s`.
    stale_after_s: Option<Amount>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum SourceType {
    Cap,
    Mqtt,
}

/// What the messages of an MQTT source hold.
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum SourceFormat {
    Owntracks,
    Json,
}

impl SourceFields {
    pub fn checked(self) -> Result<SourceRecord, Refusal> {
        let every_s = self.every_s.map_or(USUAL_EVERY_S, |every| every.0);
        if !(1.0..=LONGEST_EVERY_S).contains(&every_s) {
            return Err(Refusal::invalid("/every_s", format!("`every_s` must be from 1 to {LONGEST_EVERY_S}")));
        }
        let stale_after_s = self.stale_after_s.map(|after| after.0);
        let fields: [(&str, bool, &[SourceType]); _] = [
            ("url", self.url.is_some(), &[SourceType::Cap]),
            ("topic", self.topic.is_some(), &[SourceType::Mqtt]),
            ("format", self.format.is_some(), &[SourceType::Mqtt]),
        ];
        check_fields_suit(&self.kind, &fields, "a source of this type")?;
        let (kind, address) = match self.kind {
            SourceType::Cap => (SourceKind::Cap, required(self.url, "url")?),
            SourceType::Mqtt => {
                let format = match required(self.format, "format")? {
                    SourceFormat::Owntracks => PositionFormat::OwnTracks,
                    SourceFormat::Json => PositionFormat::Json,
                };
                (SourceKind::Mqtt(format), required(self.topic, "topic")?)
            }
        };
        Ok(SourceRecord { kind, address, every_s, stale_after_s })
    }
}

#[derive(Serialize, ToSchema)]
pub struct PolledSource {
    id: Name,
    #[serde(flatten)]
    pub fields: SourceFields,
    health: SourceHealth,
}

impl Shown for PolledSource {
    const VOLATILE: &[&str] = &["health"];
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct SourceHealth {
    status: SourceStatus,
    polled_at: Option<WireTime>,
    succeeded_at: Option<WireTime>,
    failing_since: Option<WireTime>,
    /// Why the last poll failed.
    error: Option<String>,
    /// How many entries the index had when it was last read. For `mqtt`, how many messages have come in all.
    entries: u64,
    /// For `mqtt`, how many messages and positions could not be used.
    dropped: Option<u64>,
    /// Up to 20 entries that could not be used.
    refused: Vec<RefusedEntry>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum SourceStatus {
    Waiting,
    Ok,
    Failing,
    Stale,
}

/// An entry of a feed has a `url`, and an MQTT message has a `topic`.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct RefusedEntry {
    url: Option<String>,
    topic: Option<String>,
    cause: String,
}

impl From<&SourceRow> for PolledSource {
    fn from(SourceRow { id, record, health, .. }: &SourceRow) -> Self {
        let (kind, format) = match record.kind {
            SourceKind::Cap => (SourceType::Cap, None),
            SourceKind::Mqtt(PositionFormat::OwnTracks) => (SourceType::Mqtt, Some(SourceFormat::Owntracks)),
            SourceKind::Mqtt(PositionFormat::Json) => (SourceType::Mqtt, Some(SourceFormat::Json)),
        };
        let (url, topic) = kind.url_or_topic(&record.address);
        let fields = SourceFields {
            kind,
            url,
            topic,
            format,
            every_s: Some(Amount(record.every_s)),
            stale_after_s: record.stale_after_s.map(Amount),
        };
        Self { id: id.into(), fields, health: SourceHealth::new(kind, health) }
    }
}

impl SourceType {
    fn url_or_topic(self, address: &str) -> (Option<String>, Option<String>) {
        match self {
            Self::Cap => (Some(address.to_owned()), None),
            Self::Mqtt => (None, Some(address.to_owned())),
        }
    }
}

impl SourceHealth {
    fn new(kind: SourceType, health: &model::SourceHealth) -> Self {
        let (failing_since, error) = health.failure.clone().unzip();
        let refused = |each: &model::RefusedEntry| {
            let (url, topic) = kind.url_or_topic(&each.address);
            RefusedEntry { url, topic, cause: each.cause.clone() }
        };
        Self {
            status: match health.polled_at {
                None => SourceStatus::Waiting,
                Some(_) if health.is_stale => SourceStatus::Stale,
                Some(_) if error.is_some() => SourceStatus::Failing,
                Some(_) => SourceStatus::Ok,
            },
            polled_at: health.polled_at.map(WireTime),
            succeeded_at: health.succeeded_at.map(WireTime),
            failing_since: failing_since.map(WireTime),
            error,
            entries: health.entries,
            dropped: health.dropped,
            refused: health.refused.iter().map(refused).collect(),
        }
    }
}
