//! Sources: feeds that the server polls for a space, and topics that it subscribes to.

use minicbor::{Decode, Encode};

use crate::{Id, Key, Time};

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct SourceRecord {
    #[n(0)]
    pub kind: SourceKind,
    /// A feed's URL, or the template of an MQTT topic.
    #[n(1)]
    pub address: String,
    #[n(2)]
    pub every_s: f64,
    /// How long polls may fail before the source is stale.
    #[n(3)]
    pub stale_after_s: Option<f64>,
}

impl SourceRecord {
    /// By default, three intervals.
    pub fn stale_after_s(&self) -> f64 {
        self.stale_after_s.unwrap_or(3.0 * self.every_s)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum SourceKind {
    /// An Atom or RSS index of CAP messages.
    #[n(0)]
    Cap,
    /// Positions on the operator's MQTT broker.
    #[n(1)]
    Mqtt(#[n(0)] PositionFormat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum PositionFormat {
    #[n(0)]
    OwnTracks,
    #[n(1)]
    Json,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct SourceRow {
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub id: Id,
    #[n(2)]
    pub record: SourceRecord,
    #[n(3)]
    pub health: SourceHealth,
}

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct SourceHealth {
    #[n(0)]
    pub polled_at: Option<Time>,
    #[n(1)]
    pub succeeded_at: Option<Time>,
    /// The first of the polls that have failed in a row, and why the last one did.
    #[n(2)]
    pub failure: Option<(Time, String)>,
    #[n(3)]
    pub is_stale: bool,
    /// How many entries the feed had at the last poll that read it, or how many MQTT messages have come in all.
    #[n(4)]
    pub entries: u64,
    /// Some of those that could not be used.
    #[n(5)]
    pub refused: Vec<RefusedEntry>,
    /// How many MQTT messages and positions could not be used.
    #[n(6)]
    pub dropped: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct RefusedEntry {
    /// A URL, or an MQTT topic.
    #[n(0)]
    pub address: String,
    #[n(1)]
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum SourceEvent {
    #[n(0)]
    Stale,
    #[n(1)]
    Recovered,
}
