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
    /// Replaces `user` and `text` once the comment is deleted, or the reader may no longer see it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withdrawn: bool,
}

/// Publications that match a subscription. It has one of `items`, `count` and `values`, depending on the
/// subscription's `select`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ContentNews {
    /// The reader's address that a standing publication covers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<ListedItem>>,
    /// The place where the publications are. Absent for a broadcast or an area.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// The total number of items. At most 1000 items, or 4 MiB, are listed. With `values`, this is present only if
    /// some values were left out.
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
    /// The most notifications to return: 1 to 1000. By default, 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// The `order` of the notification that `after` names. If you send it, a restore from a backup is always
    /// detected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<i64>,
    /// If there is no notification, wait this many seconds for one. A value above 300 counts as 300.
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

    /// The most notifications to return: 1 to 1000. By default, 100.
    pub fn with_limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
        self
    }

    /// The `order` of the notification that `after` names. If you send it, a restore from a backup is always
    /// detected.
    pub fn with_order(mut self, order: i64) -> Self {
        self.order = Some(order);
        self
    }

    /// If there is no notification, wait this many seconds for one. A value above 300 counts as 300.
    pub fn with_wait_s(mut self, wait_s: f64) -> Self {
        self.wait_s = Some(wait_s);
        self
    }
}

words! {
    GroupEvent {
        Joined = "joined",
    }
}

/// Someone joined a group that the reader made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GroupNews {
    pub event: GroupEvent,
    pub group: String,
    pub user: String,
    /// The user's name, while the two share a group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InboxPage {
    pub notifications: Vec<Notification>,
    /// The value to send as `after` in the next call.
    pub next: u64,
    /// The last `seq` in the inbox.
    pub last_seq: u64,
    /// The `seq` up to which the user has marked the inbox as read.
    pub read_seq: u64,
    /// Some notifications that directly follow `after` have expired, or the inbox was rewound.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gap: bool,
    /// The inbox was restored from a backup that is older than the cursor. `next` may then be below `after`.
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
    #[serde(rename = "state")]
    State(StateNews),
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
    #[serde(rename = "group")]
    Group(GroupNews),
    #[serde(rename = "share")]
    Share(ShareNews),
    #[serde(rename = "source")]
    Source(SourceNews),
    /// A form from a newer server.
    #[serde(untagged)]
    Unknown(Value),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Notification {
    /// The notification's number in the user's inbox: 1, 2, 3 and so on.
    pub seq: u64,
    /// The position of the command that caused the notification. It increases with each command in a space. It is not
    /// a time.
    pub order: i64,
    /// When the notification was created, by the server's clock.
    pub at: Moment,
    /// The subscription's id. The id of a shared subscription starts with `@`. Absent for a comment, an update, a
    /// group or a share.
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

/// A place as it was when the event happened.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlaceDetails {
    pub id: String,
    pub attrs: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PresenceNews {
    pub event: Event,
    pub user: String,
    pub place: String,
    /// The time of the report.
    pub occurred_at: Moment,
    /// What caused an enter or an exit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// With `include`: the user's context then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<Map<String, Value>>,
    /// For an exit: how long the visit lasted, as far as the subscriber could see it. With the cause `lost`, the
    /// visit ends at the last report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration_s: Option<f64>,
    /// With `include`: the user's fix when the event happened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<TimedFix>,
    /// For an exit with the cause `lost`: the time of the user's last report. Only services get it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_seen_at: Option<Moment>,
    /// With `include`: the place then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place_details: Option<PlaceDetails>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProximityNews {
    pub event: Nearness,
    pub user: String,
    /// The distance between the two users. Absent if the location of either was lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance_m: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReadMark {
    /// Marks all notifications up to this `seq` as read. The mark never moves back.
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
    /// One publication, with its `score` and `because`.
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

/// The server was restored from a backup. The reader's shares are paused until they are saved again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShareNews {
    pub event: ShareEvent,
    /// The ids of the first 100 paused shares, sorted.
    pub shares: Vec<String>,
}

words! {
    SourceEvent {
        Stale = "stale",
        Recovered = "recovered",
    }
}

/// For staff and services: a source has gone stale, or has recovered.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourceNews {
    pub event: SourceEvent,
    pub source: String,
}

/// A state subscription's `holds` has become true of a user, or is true no longer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StateNews {
    pub event: Event,
    pub user: String,
    /// When `holds` became true, or ceased to be.
    pub occurred_at: Moment,
    /// Only `lost`: the state has ended because the subscriber no longer sees the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// With `include`: the user's context then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<Map<String, Value>>,
    /// For `ended`: how long `holds` was true.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration_s: Option<f64>,
    /// With `include`: the user's fix when the notification was made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<TimedFix>,
    /// With `include`: the places that the user was then in, outermost first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<PlaceDetails>>,
}

/// A fix, with its time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TimedFix {
    pub at: Moment,
    pub lat: f64,
    pub lon: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy_m: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading_deg: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<f64>,
    /// Only in a track, and if the caller may read the user's context. So are `heading_deg` and `device`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed_mps: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UpdateNews {
    pub event: Revision,
    pub publication: String,
    /// The reader's address that a standing publication covered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
    /// The title of what was cancelled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cancels: Option<String>,
    /// The publication, if it changed. For a cancellation with an all-clear, the publication in those words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<ListedItem>>,
    /// How urgently the update of a standing publication was sent. Absent for `normal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority: Option<Priority>,
}

/// A publication that was deleted, or whose audience no longer includes the reader.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Withdrawn {
    pub withdrawn: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
}
