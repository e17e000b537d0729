//! Sources: feeds that the server polls.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{self as model, Refusal, SourceKind, SourceRecord, SourceRow};

use crate::common::{
    edit::Shown,
    values::{Amount, Name, WireTime},
};

const USUAL_EVERY_S: f64 = 60.0;
const LONGEST_EVERY_S: f64 = 86_400.0;

#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SourceFields {
    #[serde(rename = "type")]
    kind: SourceType,
    /// An Atom or RSS index of CAP messages, or one message.
    url: String,
    /// The time between polls.
    #[schema(default = 60, value_type = Option<f64>, minimum = 1, maximum = 86400)]
    every_s: Option<Amount>,
    /// Staff and services are notified once polls have failed for this long. By default, three times `every_s`.
    stale_after_s: Option<Amount>,
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum SourceType {
    Cap,
}

impl SourceFields {
    pub fn checked(self) -> Result<SourceRecord, Refusal> {
        let every_s = self.every_s.map_or(USUAL_EVERY_S, |every| every.0);
        if !(1.0..=LONGEST_EVERY_S).contains(&every_s) {
            return Err(Refusal::invalid("/every_s", format!("`every_s` must be from 1 to {LONGEST_EVERY_S}")));
        }
        let stale_after_s = self.stale_after_s.map(|after| after.0);
        let kind = match self.kind {
            SourceType::Cap => SourceKind::Cap,
        };
        Ok(SourceRecord { kind, url: self.url, every_s, stale_after_s })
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
    /// How many entries the index had when it was last read.
    entries: u64,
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

#[derive(Serialize, ToSchema)]
struct RefusedEntry {
    url: String,
    cause: String,
}

impl From<&SourceRow> for PolledSource {
    fn from(SourceRow { id, record, health, .. }: &SourceRow) -> Self {
        let fields = SourceFields {
            kind: match record.kind {
                SourceKind::Cap => SourceType::Cap,
            },
            url: record.url.clone(),
            every_s: Some(Amount(record.every_s)),
            stale_after_s: record.stale_after_s.map(Amount),
        };
        Self { id: id.into(), fields, health: health.into() }
    }
}

impl From<&model::SourceHealth> for SourceHealth {
    fn from(health: &model::SourceHealth) -> Self {
        let (failing_since, error) = health.failure.clone().unzip();
        let refused = |each: &model::RefusedEntry| RefusedEntry { url: each.url.clone(), cause: each.cause.clone() };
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
            refused: health.refused.iter().map(refused).collect(),
        }
    }
}
