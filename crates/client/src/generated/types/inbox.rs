// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

words! {
    Cause {
        Moved = "moved",
        PlaceChanged = "place_changed",
        Appeared = "appeared",
        Lost = "lost",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CommentNews {
    pub publication: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    /// In place of `user` and `text`, once the comment is gone or is no longer the reader's to see.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withdrawn: bool,
}

/// It has one of `items`, `count` and `values`, as its subscription selects.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ContentNews {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<ListedItem>>,
    /// Absent for a broadcast or an area.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// How many items there are, of which 1000, or 4 MiB, are listed at most. With `values`, only if some were left
    /// out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<ValueCount>>,
}

/// The query parameters of `get_inbox`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GetInboxParams {
    /// The last `seq` that the reader has. By default, 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<u64>,
    /// At most this many: 1 to 1000, and 100 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// The `order` of that notification. With it, a restore from a backup is always noticed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<i64>,
    /// If there is none, wait this long for one. More than 300 counts as 300.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub wait_s: Option<f64>,
}

impl GetInboxParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// The last `seq` that the reader has. By default, 0.
    pub fn with_after(mut self, after: u64) -> Self {
        self.after = Some(after);
        self
    }

    /// At most this many: 1 to 1000, and 100 by default.
    pub fn with_limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
        self
    }

    /// The `order` of that notification. With it, a restore from a backup is always noticed.
    pub fn with_order(mut self, order: i64) -> Self {
        self.order = Some(order);
        self
    }

    /// If there is none, wait this long for one. More than 300 counts as 300.
    pub fn with_wait_s(mut self, wait_s: f64) -> Self {
        self.wait_s = Some(wait_s);
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InboxPage {
    pub notifications: Vec<Notification>,
    /// The `after` to send next.
    pub next: u64,
    /// The end of the inbox.
    pub last_seq: u64,
    /// How far the user has read.
    pub read_seq: u64,
    /// Some notifications right past `after` have expired, or the inbox was rewound.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gap: bool,
    /// The inbox was restored from a backup that is older than the cursor. `next` may be below `after`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rewound: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a pattern can't look into a box")]
pub enum ListedItem {
    Item(Item),
    Withdrawn(Withdrawn),
    /// A form from a newer server.
    Unknown(Value),
}

words! {
    Nearness {
        Near = "near",
        Far = "far",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a pattern can't look into a box")]
pub enum News {
    #[serde(rename = "content")]
    Content(ContentNews),
    #[serde(rename = "presence")]
    Presence(PresenceNews),
    #[serde(rename = "occupancy")]
    Occupancy(OccupancyNews),
    #[serde(rename = "proximity")]
    Proximity(ProximityNews),
    #[serde(rename = "update")]
    Update(UpdateNews),
    #[serde(rename = "related")]
    Related(RelatedNews),
    #[serde(rename = "comment")]
    Comment(CommentNews),
    #[serde(rename = "share")]
    Share(ShareNews),
    /// A form from a newer server.
    #[serde(untagged)]
    Unknown(Value),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Notification {
    /// 1, 2, 3… in one user's inbox.
    pub seq: u64,
    /// Of the command that caused it. It rises strictly within a space, and is not a time.
    pub order: i64,
    /// The server's time.
    pub at: Moment,
    /// A shared one has `@` before its id. Absent for a comment, an update or a share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subscription: Option<String>,
    #[serde(flatten)]
    pub news: News,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OccupancyNews {
    pub event: Event,
    pub place: String,
    pub count: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PresenceNews {
    pub event: Event,
    pub user: String,
    pub place: String,
    /// The report's time.
    pub occurred_at: Moment,
    /// Of an enter or an exit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// Of the visit that an exit ends, as far as the subscriber saw it. A `lost` one ends at the last report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration_s: Option<f64>,
    /// Of a `lost` exit, for a service: the time of the user's last report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_seen_at: Option<Moment>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProximityNews {
    pub event: Nearness,
    pub user: String,
    /// Absent if either was lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance_m: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReadMark {
    /// All up to here is read. The mark never moves back.
    pub seq: u64,
}

impl ReadMark {
    pub fn new(seq: u64) -> Self {
        Self { seq }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a pattern can't look into a box")]
pub enum RelatedItem {
    Recommendation(Recommendation),
    Withdrawn(Withdrawn),
    /// A form from a newer server.
    Unknown(Value),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RelatedNews {
    /// One, with its `score` and `because`.
    pub items: Vec<RelatedItem>,
}

words! {
    Revision {
        Changed = "changed",
        Cancelled = "cancelled",
    }
}

words! {
    ShareEvent {
        Paused = "paused",
    }
}

/// The server was restored from a backup, and the reader's shares show nothing until they are saved again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShareNews {
    pub event: ShareEvent,
    /// The first 100, by id.
    pub shares: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UpdateNews {
    pub event: Revision,
    pub publication: String,
    /// The publication, if it changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<ListedItem>>,
}

/// A publication that was deleted, or whose audience no longer holds the reader.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Withdrawn {
    pub withdrawn: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
}
