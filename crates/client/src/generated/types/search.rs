// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// One verdict for each of the user's content subscriptions, and each shared subscription that applies to the
    /// user. Sorted by id.
    pub subscriptions: Vec<Verdict>,
    /// How each channel fared with that version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channels: Option<Vec<ChannelDelivery>>,
    /// Present if the user's last fix was dropped. The user may then be somewhere other than the verdicts assume.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ignored_fix: Option<ReportProblem>,
    /// Whether a channel has sent the latest version that the user got. `received` alone means only the inbox.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reached: bool,
    /// Whether the user has read that version.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub read: bool,
    /// Whether the user has ever received the publication as an item. Absent if the publication has `track` off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub received: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a pattern can't look into a box")]
pub enum Found {
    Items(FoundItems),
    Count(FoundCount),
    Values(FoundValues),
    /// A form from a newer server.
    Unknown(Value),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FoundCount {
    pub count: u64,
    /// Present if a member's filter reached its limit of work, so that the oldest publications were not counted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FoundItems {
    /// The matching publications: newest first, or with `q`, best first.
    pub items: Vec<Item>,
    /// The number of matches on all pages together.
    pub total: u64,
    /// Send this as `cursor` to get the next page. Null on the last page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
    /// Present if a member's filter reached its limit of work on other members' publications. The oldest were then
    /// left out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FoundValues {
    /// The distinct values, sorted by highest count and then by value.
    pub values: Vec<ValueCount>,
    /// Present if a member's filter reached its limit of work, or if the values do not fit in 16 MiB.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

/// The query parameters of `list_topics`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListTopicsParams {
    /// Only topics that contain this text, ignoring case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub q: Option<String>,
    /// Only topics that match this pattern, such as `photos/#`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
}

impl ListTopicsParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only topics that contain this text, ignoring case.
    pub fn with_q(mut self, q: impl Into<String>) -> Self {
        self.q = Some(q.into());
        self
    }

    /// Only topics that match this pattern, such as `photos/#`.
    pub fn with_topic(mut self, topic: impl Into<String>) -> Self {
        self.topic = Some(topic.into());
        self
    }
}

words! {
    ProblemCause {
        Malformed = "malformed",
        TooLarge = "too_large",
        Encrypted = "encrypted",
        BadCoordinates = "bad_coordinates",
        ZeroCoordinates = "zero_coordinates",
        BadTime = "bad_time",
        ContextFull = "context_full",
        InvalidFix = "invalid_fix",
        Stale = "stale",
        Vague = "vague",
        Jump = "jump",
        StuckNetwork = "stuck_network",
        FastClock = "fast_clock",
        SlowClock = "slow_clock",
        ImpossibleDate = "impossible_date",
        WeekRollover = "week_rollover",
    }
}

words! {
    ProblemOutcome {
        Dropped = "dropped",
        Corrected = "corrected",
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct QueryFields {
    /// Only publications in these places or their descendants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<At>,
    /// The `cursor` of the previous page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
    /// A filter that publications must match, in CQL2 text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    /// The most items to return: 1 to 1000. By default, `100`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// Words to search for in titles, texts, translations, attributes and ids. Each must start a word of the
    /// publication, ignoring case and accents. The best matches come first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub q: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub select: Option<Select>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<Topics>,
}

impl QueryFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only publications in these places or their descendants.
    pub fn with_at(mut self, at: impl Into<At>) -> Self {
        self.at = Some(at.into());
        self
    }

    /// The `cursor` of the previous page.
    pub fn with_cursor(mut self, cursor: impl Into<String>) -> Self {
        self.cursor = Some(cursor.into());
        self
    }

    /// A filter that publications must match, in CQL2 text.
    pub fn with_filter(mut self, filter: impl Into<String>) -> Self {
        self.filter = Some(filter.into());
        self
    }

    /// The most items to return: 1 to 1000. By default, `100`.
    pub fn with_limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
        self
    }

    /// Words to search for in titles, texts, translations, attributes and ids. Each must start a word of the
    /// publication, ignoring case and accents. The best matches come first.
    pub fn with_q(mut self, q: impl Into<String>) -> Self {
        self.q = Some(q.into());
        self
    }

    pub fn with_select(mut self, select: impl Into<Select>) -> Self {
        self.select = Some(select.into());
        self
    }

    pub fn with_topic(mut self, topic: impl Into<Topics>) -> Self {
        self.topic = Some(topic.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Question {
    /// The user to ask about. Only a service may ask about another user.
    pub user: String,
    pub publication: String,
}

impl Question {
    pub fn new(user: impl Into<String>, publication: impl Into<String>) -> Self {
        Self { user: user.into(), publication: publication.into() }
    }
}

words! {
    Reason {
        Audience = "audience",
        NotLive = "not_live",
        Topic = "topic",
        Filter = "filter",
        When = "when",
        NotInPlace = "not_in_place",
        Expired = "expired",
        Schedule = "schedule",
        SubscriptionWhen = "subscription_when",
        AlreadyDelivered = "already_delivered",
        Repeat = "repeat",
        Capped = "capped",
        Summary = "summary",
        SubscribedLater = "subscribed_later",
        MatchedOnce = "matched_once",
        Due = "due",
        OverBudget = "over_budget",
    }
}

/// A series of points from one device that were dropped or corrected for the same cause. The details are those of
/// the last point.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReportProblem {
    pub cause: ProblemCause,
    pub outcome: ProblemOutcome,
    /// The cause, as a sentence for people to read.
    pub detail: String,
    /// How many points had this problem.
    pub count: u64,
    pub first_received_at: Moment,
    pub received_at: Moment,
    /// For `vague`: the accuracy of the fix.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy_m: Option<f64>,
    /// The time that the device gave for the point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Moment>,
    /// For `jump`: the distance from the previous fix. For `stuck_network`: the distance from the Wi-Fi network's
    /// place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance_m: Option<f64>,
    /// For a wrong clock: the seconds that were added to the point's time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset_s: Option<f64>,
    /// For a phone app: the id of the token that the device used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Topic {
    pub topic: String,
    /// How many publications have this topic.
    pub count: u64,
    /// When the newest of those publications was created.
    pub latest_at: Moment,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ValueCount {
    /// A string, a number or a boolean.
    pub value: Value,
    /// How many publications have this value.
    pub count: u64,
    /// The attributes of the value's entity, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entity: Option<Map<String, Value>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The subscription's id. The id of a shared subscription starts with `@`.
    pub id: String,
    /// Whether every condition holds now.
    pub matches: bool,
    /// The first condition that fails. If none fails, the reason why the publication is not delivered now.
    pub reason: Reason,
    /// The reason, as a sentence for people to read.
    pub detail: String,
    /// The part of a `filter`, `when` or `where` that does not hold, if the caller may read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    /// The place in which the subscription receives the publication.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// The value of each name in `part`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Value>,
}
