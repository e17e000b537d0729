// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PolledSource {
    pub r#type: SourceType,
    /// An Atom or RSS index of CAP messages, or one message.
    pub url: String,
    pub id: String,
    pub health: SourceHealth,
    /// The time between polls. By default, `60`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every_s: Option<f64>,
    /// Staff and services are notified once polls have failed for this long. By default, three times `every_s`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stale_after_s: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RefusedEntry {
    pub url: String,
    pub cause: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourceFields {
    pub r#type: SourceType,
    /// An Atom or RSS index of CAP messages, or one message.
    pub url: String,
    /// The time between polls. By default, `60`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub every_s: Option<f64>,
    /// Staff and services are notified once polls have failed for this long. By default, three times `every_s`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub stale_after_s: Option<f64>,
}

impl SourceFields {
    pub fn new(r#type: impl Into<SourceType>, url: impl Into<String>) -> Self {
        Self { r#type: r#type.into(), url: url.into(), every_s: None, stale_after_s: None }
    }

    /// The time between polls. By default, `60`.
    pub fn with_every_s(mut self, every_s: f64) -> Self {
        self.every_s = Some(every_s);
        self
    }

    /// Staff and services are notified once polls have failed for this long. By default, three times `every_s`.
    pub fn with_stale_after_s(mut self, stale_after_s: f64) -> Self {
        self.stale_after_s = Some(stale_after_s);
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourceHealth {
    pub status: SourceStatus,
    /// How many entries the index had when it was last read.
    pub entries: u64,
    /// Up to 20 entries that could not be used.
    pub refused: Vec<RefusedEntry>,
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
    }
}
