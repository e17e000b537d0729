// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The user's content subscriptions, and the shared ones that are for them, by id.
    pub subscriptions: Vec<Verdict>,
    /// The user's last point, if it was dropped. They may then not be where the verdicts take them to be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ignored_fix: Option<ReportProblem>,
    /// Whether the user has ever had it as an item. Absent if it has `track` off.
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
    /// As with items.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FoundItems {
    /// Newest first.
    pub items: Vec<Item>,
    /// On all the pages together.
    pub total: u64,
    /// Gives the next page. Null on the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
    /// There if a member's filter ran out of steps on other members' publications, and left the oldest out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FoundValues {
    /// Highest count first, then by value.
    pub values: Vec<ValueCount>,
    /// As with items, or if the values do not fit in 16 MiB.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

/// The query parameters of `list_topics`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListTopicsParams {
    /// Only topics that hold this text, in any case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub q: Option<String>,
    /// Only topics that fit this pattern, such as `photos/#`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
}

impl ListTopicsParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only topics that hold this text, in any case.
    pub fn with_q(mut self, q: impl Into<String>) -> Self {
        self.q = Some(q.into());
        self
    }

    /// Only topics that fit this pattern, such as `photos/#`.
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
    /// Only what waits in these places or their descendants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<At>,
    /// From the page before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
    /// In CQL2 text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    /// At most this many items: 1 to 1000. By default, `100`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub select: Option<Select>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<Topics>,
}

impl QueryFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only what waits in these places or their descendants.
    pub fn with_at(mut self, at: impl Into<At>) -> Self {
        self.at = Some(at.into());
        self
    }

    /// From the page before.
    pub fn with_cursor(mut self, cursor: impl Into<String>) -> Self {
        self.cursor = Some(cursor.into());
        self
    }

    /// In CQL2 text.
    pub fn with_filter(mut self, filter: impl Into<String>) -> Self {
        self.filter = Some(filter.into());
        self
    }

    /// At most this many items: 1 to 1000. By default, `100`.
    pub fn with_limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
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
    /// Only a service may ask about someone else.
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

/// A run of points from one device that were dropped or corrected for one cause. The details are the last
/// point's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReportProblem {
    pub cause: ProblemCause,
    pub outcome: ProblemOutcome,
    /// The cause, for people.
    pub detail: String,
    /// How many points.
    pub count: u64,
    pub first_received_at: Moment,
    pub received_at: Moment,
    /// For `vague`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy_m: Option<f64>,
    /// The time that the point gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Moment>,
    /// For `jump`, from the fix that stood. For `stuck_network`, from the network's place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance_m: Option<f64>,
    /// For a wrong clock: what was added to the point's time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset_s: Option<f64>,
    /// The id of the token that the device used, on a phone's route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Topic {
    pub topic: String,
    /// Of publications.
    pub count: u64,
    /// When the newest was made.
    pub latest_at: Moment,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ValueCount {
    /// A string, a number or a boolean.
    pub value: Value,
    /// How many publications have it.
    pub count: u64,
    /// The attributes of its entity, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entity: Option<Map<String, Value>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// A shared one has `@` before its id.
    pub id: String,
    /// Whether every condition holds now.
    pub matches: bool,
    /// The first condition that fails. If none does, why it is not delivered now.
    pub reason: Reason,
    /// The same, for people.
    pub detail: String,
    /// The part of a `filter`, `when` or `where` that does not hold, if the caller may read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    /// Where the subscription hears the publication.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// What each name in that part stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Value>,
}
