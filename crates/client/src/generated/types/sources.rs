// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PolledSource {
    pub r#type: SourceType,
    pub id: String,
    pub health: SourceHealth,
    /// The time between polls. For `mqtt`, the longest time between two updates of `health`. By default, `60`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every_s: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<SourceFormat>,
    /// Staff and services are notified once polls have failed for this long. By default, three times `every_s`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stale_after_s: Option<f64>,
    /// An MQTT filter on the server's broker, such as `owntracks/{user}/{device}`. `{user}` and `{device}` each match
    /// one level, and say whose position a message is. `{device}` alone is a device's `external_id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    /// An Atom or RSS index of CAP messages, or one message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

/// An entry of a feed has a `url`, and an MQTT message has a `topic`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RefusedEntry {
    pub cause: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

/// The fields of a source. `cap` takes `url`. `mqtt` takes `topic` and `format`, and only a service may save it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourceFields {
    pub r#type: SourceType,
    /// The time between polls. For `mqtt`, the longest time between two updates of `health`. By default, `60`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub every_s: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<SourceFormat>,
    /// Staff and services are notified once polls have failed for this long. By default, three times `every_s`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub stale_after_s: Option<f64>,
    /// An MQTT filter on the server's broker, such as `owntracks/{user}/{device}`. `{user}` and `{device}` each match
    /// one level, and say whose position a message is. `{device}` alone is a device's `external_id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    /// An Atom or RSS index of CAP messages, or one message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

impl SourceFields {
    pub fn new(r#type: impl Into<SourceType>) -> Self {
        Self { r#type: r#type.into(), every_s: None, format: None, stale_after_s: None, topic: None, url: None }
    }

    /// The time between polls. For `mqtt`, the longest time between two updates of `health`. By default, `60`.
    pub fn with_every_s(mut self, every_s: f64) -> Self {
        self.every_s = Some(every_s);
        self
    }

    pub fn with_format(mut self, format: impl Into<SourceFormat>) -> Self {
        self.format = Some(format.into());
        self
    }

    /// Staff and services are notified once polls have failed for this long. By default, three times `every_s`.
    pub fn with_stale_after_s(mut self, stale_after_s: f64) -> Self {
        self.stale_after_s = Some(stale_after_s);
        self
    }

    /// An MQTT filter on the server's broker, such as `owntracks/{user}/{device}`. `{user}` and `{device}` each match
    /// one level, and say whose position a message is. `{device}` alone is a device's `external_id`.
    pub fn with_topic(mut self, topic: impl Into<String>) -> Self {
        self.topic = Some(topic.into());
        self
    }

    /// An Atom or RSS index of CAP messages, or one message.
    pub fn with_url(mut self, url: impl Into<String>) -> Self {
        self.url = Some(url.into());
        self
    }
}

words! {
    /// What the messages of an MQTT source hold.
    SourceFormat {
        Owntracks = "owntracks",
        Json = "json",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourceHealth {
    pub status: SourceStatus,
    /// How many entries the index had when it was last read. For `mqtt`, how many messages have come in all.
    pub entries: u64,
    /// Up to 20 entries that could not be used.
    pub refused: Vec<RefusedEntry>,
    /// For `mqtt`, how many messages and positions could not be used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped: Option<u64>,
    /// Why the last poll failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failing_since: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub polled_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub succeeded_at: Option<Moment>,
}

words! {
    SourceStatus {
        Waiting = "waiting",
        Ok = "ok",
        Failing = "failing",
        Stale = "stale",
    }
}

words! {
    SourceType {
        Cap = "cap",
        Mqtt = "mqtt",
    }
}
