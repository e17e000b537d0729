// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// Where a subscription listens: places by id or by kind, with their descendants, or an area. Give one of
/// `places`, `kind` and `geometry`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Afar {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geometry: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub radius_m: Option<f64>,
}

impl Afar {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_geometry(mut self, geometry: impl Into<Value>) -> Self {
        self.geometry = Some(geometry.into());
        self
    }

    pub fn with_kind(mut self, kind: impl Into<String>) -> Self {
        self.kind = Some(kind.into());
        self
    }

    pub fn with_places(mut self, places: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.places = Some(places.into_iter().map(Into::into).collect());
        self
    }

    pub fn with_radius_m(mut self, radius_m: f64) -> Self {
        self.radius_m = Some(radius_m);
        self
    }
}

/// Selects places by id, or all places of one kind, including those created later. Give either `places` or
/// `kind`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct At {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<String>>,
}

impl At {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_kind(mut self, kind: impl Into<String>) -> Self {
        self.kind = Some(kind.into());
        self
    }

    pub fn with_places(mut self, places: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.places = Some(places.into_iter().map(Into::into).collect());
        self
    }
}

words! {
    Day {
        Mon = "mon",
        Tue = "tue",
        Wed = "wed",
        Thu = "thu",
        Fri = "fri",
        Sat = "sat",
        Sun = "sun",
    }
}

words! {
    Event {
        Enter = "enter",
        Exit = "exit",
        Dwell = "dwell",
        Cross = "cross",
        Reached = "reached",
        Dropped = "dropped",
        Began = "began",
        Ended = "ended",
    }
}

words! {
    /// What a notification about a user may carry: their `fix`, their `context`, or details of the `place`.
    Include {
        Fix = "fix",
        Context = "context",
        Place = "place",
    }
}

/// Allows at most `count` notifications in any period of `window_s` seconds. The rest are dropped, and counted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MaxPer {
    pub count: u64,
    #[serde(serialize_with = "finite")]
    pub window_s: f64,
}

impl MaxPer {
    pub fn new(count: u64, window_s: f64) -> Self {
        Self { count, window_s }
    }
}

/// How often one user may receive the same publication: `"once"`, or `{"after_s": n}` for again after n seconds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a pattern can't look into a box")]
pub enum Repeat {
    AfterS(RepeatAfterS),
    Word(RepeatWord),
    /// A form from a newer server.
    Unknown(Value),
}

impl From<RepeatAfterS> for Repeat {
    fn from(value: RepeatAfterS) -> Self {
        Self::AfterS(value)
    }
}

impl From<RepeatWord> for Repeat {
    fn from(value: RepeatWord) -> Self {
        Self::Word(value)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RepeatAfterS {
    #[serde(serialize_with = "finite")]
    pub after_s: f64,
}

impl RepeatAfterS {
    pub fn new(after_s: f64) -> Self {
        Self { after_s }
    }
}

words! {
    RepeatWord {
        Once = "once",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Schedule {
    pub windows: Vec<Window>,
    /// The time zone of the windows. By default, that of the user who owns the record, or else that of the space.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timezone: Option<String>,
}

impl Schedule {
    pub fn new(windows: impl IntoIterator<Item = impl Into<Window>>) -> Self {
        Self { windows: windows.into_iter().map(Into::into).collect(), timezone: None }
    }

    /// The time zone of the windows. By default, that of the user who owns the record, or else that of the space.
    pub fn with_timezone(mut self, timezone: impl Into<String>) -> Self {
        self.timezone = Some(timezone.into());
        self
    }
}

/// What to return: the items, a count of the items or of the distinct values of `of`, or those values with their
/// counts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Select {
    pub r#as: SelectAs,
    /// Only these values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub among: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<u64>,
    /// Only values with at least this count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<u64>,
    /// The name whose values are counted: an attribute, `pub.places` or `pub.topics`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<String>,
    /// Only this many values with the highest counts, plus any that tie with the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub top: Option<u64>,
}

impl Select {
    pub fn new(r#as: impl Into<SelectAs>) -> Self {
        Self { r#as: r#as.into(), among: None, max: None, min: None, of: None, top: None }
    }

    /// Only these values.
    pub fn with_among(mut self, among: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        self.among = Some(among.into_iter().map(Into::into).collect());
        self
    }

    pub fn with_max(mut self, max: u64) -> Self {
        self.max = Some(max);
        self
    }

    /// Only values with at least this count.
    pub fn with_min(mut self, min: u64) -> Self {
        self.min = Some(min);
        self
    }

    /// The name whose values are counted: an attribute, `pub.places` or `pub.topics`.
    pub fn with_of(mut self, of: impl Into<String>) -> Self {
        self.of = Some(of.into());
        self
    }

    /// Only this many values with the highest counts, plus any that tie with the last.
    pub fn with_top(mut self, top: u64) -> Self {
        self.top = Some(top);
        self
    }
}

words! {
    SelectAs {
        Items = "items",
        Count = "count",
        Values = "values",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Subscription {
    pub id: String,
    /// Required, except for a shared subscription, which is always `content`.
    pub r#type: SubscriptionType,
    /// The places to watch. By default, every place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<At>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<u64>,
    /// The ids of the user's channels that get the notifications. They must exist. By default, the channels marked
    /// `default`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channels: Option<Vec<String>>,
    /// How many notifications `max_per` has dropped. Only a GET returns it. For a shared subscription, only services
    /// get it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped: Option<u64>,
    /// How long a user must remain in a place to cause a `dwell`. Required if `on` has `dwell`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dwell_s: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// A filter that publications must match, in CQL2 text. For `presence`, a filter on `user.*` and `place.*`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    /// For a shared subscription: the users that it applies to. By default, everyone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#for: Option<Who>,
    /// How long `holds` must be true before the state begins. By default, 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub for_s: Option<f64>,
    /// Receive what is published in these places or this area, wherever the subscriber is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Afar>,
    /// The filter on `user.*` that makes the state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds: Option<String>,
    /// What each notification carries besides the ids, as far as the subscriber may see it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub include: Option<Vec<Include>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_per: Option<MaxPer>,
    /// The events to notify about. For `presence`: `enter`, `exit`, `dwell` and `cross`, by default the first two.
    /// For `occupancy`: `reached` and `dropped`, by default both. For `state`: `began` and `ended`, by default both.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<Vec<Event>>,
    /// True while a member's subscription to people is paused because it caused too much work. It resumes by itself.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub paused: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<Repeat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub select: Option<Select>,
    /// The minimum score, from 0 to 1. By default 0.15, or 0.25 with embeddings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threshold: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<Topics>,
    /// The subscription is active only while this filter is true.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
    /// The users to watch. By default, everyone whom the subscriber may see.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub who: Option<Who>,
    /// The radius around the subscriber's fix that the subscription covers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within_m: Option<f64>,
}

impl From<Subscription> for SubscriptionFields {
    fn from(whole: Subscription) -> Self {
        Self {
            at: whole.at,
            at_least: whole.at_least,
            channels: whole.channels,
            dwell_s: whole.dwell_s,
            expires_at: whole.expires_at,
            filter: whole.filter,
            r#for: whole.r#for,
            for_s: whole.for_s,
            from: whole.from,
            holds: whole.holds,
            include: whole.include,
            max_per: whole.max_per,
            on: whole.on,
            repeat: whole.repeat,
            schedule: whole.schedule,
            select: whole.select,
            threshold: whole.threshold,
            topic: whole.topic,
            r#type: Some(whole.r#type),
            when: whole.when,
            who: whole.who,
            within_m: whole.within_m,
        }
    }
}

/// The fields of a subscription. Which ones apply depends on `type`. `content` takes `topic`, `filter`, `select`,
/// `repeat`, and `from` or `within_m`. `presence` takes `at`, `who`, `on`, `dwell_s`, `filter` and `include`.
/// `occupancy` takes `at`, `who`, `on` and `at_least`. `proximity` takes `who` and `within_m`. `related` takes
/// `topic`, `filter` and `threshold`. `state` takes `who`, `holds`, `for_s`, `on` and `include`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SubscriptionFields {
    /// The places to watch. By default, every place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<At>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<u64>,
    /// The ids of the user's channels that get the notifications. They must exist. By default, the channels marked
    /// `default`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channels: Option<Vec<String>>,
    /// How long a user must remain in a place to cause a `dwell`. Required if `on` has `dwell`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub dwell_s: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// A filter that publications must match, in CQL2 text. For `presence`, a filter on `user.*` and `place.*`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    /// For a shared subscription: the users that it applies to. By default, everyone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#for: Option<Who>,
    /// How long `holds` must be true before the state begins. By default, 0.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub for_s: Option<f64>,
    /// Receive what is published in these places or this area, wherever the subscriber is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Afar>,
    /// The filter on `user.*` that makes the state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds: Option<String>,
    /// What each notification carries besides the ids, as far as the subscriber may see it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub include: Option<Vec<Include>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_per: Option<MaxPer>,
    /// The events to notify about. For `presence`: `enter`, `exit`, `dwell` and `cross`, by default the first two.
    /// For `occupancy`: `reached` and `dropped`, by default both. For `state`: `began` and `ended`, by default both.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<Vec<Event>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<Repeat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub select: Option<Select>,
    /// The minimum score, from 0 to 1. By default 0.15, or 0.25 with embeddings.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub threshold: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<Topics>,
    /// Required, except for a shared subscription, which is always `content`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#type: Option<SubscriptionType>,
    /// The subscription is active only while this filter is true.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
    /// The users to watch. By default, everyone whom the subscriber may see.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub who: Option<Who>,
    /// The radius around the subscriber's fix that the subscription covers.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub within_m: Option<f64>,
}

impl SubscriptionFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// The places to watch. By default, every place.
    pub fn with_at(mut self, at: impl Into<At>) -> Self {
        self.at = Some(at.into());
        self
    }

    pub fn with_at_least(mut self, at_least: u64) -> Self {
        self.at_least = Some(at_least);
        self
    }

    /// The ids of the user's channels that get the notifications. They must exist. By default, the channels marked
    /// `default`.
    pub fn with_channels(mut self, channels: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.channels = Some(channels.into_iter().map(Into::into).collect());
        self
    }

    /// How long a user must remain in a place to cause a `dwell`. Required if `on` has `dwell`.
    pub fn with_dwell_s(mut self, dwell_s: f64) -> Self {
        self.dwell_s = Some(dwell_s);
        self
    }

    pub fn with_expires_at(mut self, expires_at: impl Into<Moment>) -> Self {
        self.expires_at = Some(expires_at.into());
        self
    }

    /// A filter that publications must match, in CQL2 text. For `presence`, a filter on `user.*` and `place.*`.
    pub fn with_filter(mut self, filter: impl Into<String>) -> Self {
        self.filter = Some(filter.into());
        self
    }

    /// For a shared subscription: the users that it applies to. By default, everyone.
    pub fn with_for(mut self, r#for: impl Into<Who>) -> Self {
        self.r#for = Some(r#for.into());
        self
    }

    /// How long `holds` must be true before the state begins. By default, 0.
    pub fn with_for_s(mut self, for_s: f64) -> Self {
        self.for_s = Some(for_s);
        self
    }

    /// Receive what is published in these places or this area, wherever the subscriber is.
    pub fn with_from(mut self, from: impl Into<Afar>) -> Self {
        self.from = Some(from.into());
        self
    }

    /// The filter on `user.*` that makes the state.
    pub fn with_holds(mut self, holds: impl Into<String>) -> Self {
        self.holds = Some(holds.into());
        self
    }

    /// What each notification carries besides the ids, as far as the subscriber may see it.
    pub fn with_include(mut self, include: impl IntoIterator<Item = impl Into<Include>>) -> Self {
        self.include = Some(include.into_iter().map(Into::into).collect());
        self
    }

    pub fn with_max_per(mut self, max_per: impl Into<MaxPer>) -> Self {
        self.max_per = Some(max_per.into());
        self
    }

    /// The events to notify about. For `presence`: `enter`, `exit`, `dwell` and `cross`, by default the first two.
    /// For `occupancy`: `reached` and `dropped`, by default both. For `state`: `began` and `ended`, by default both.
    pub fn with_on(mut self, on: impl IntoIterator<Item = impl Into<Event>>) -> Self {
        self.on = Some(on.into_iter().map(Into::into).collect());
        self
    }

    pub fn with_repeat(mut self, repeat: impl Into<Repeat>) -> Self {
        self.repeat = Some(repeat.into());
        self
    }

    pub fn with_schedule(mut self, schedule: impl Into<Schedule>) -> Self {
        self.schedule = Some(schedule.into());
        self
    }

    pub fn with_select(mut self, select: impl Into<Select>) -> Self {
        self.select = Some(select.into());
        self
    }

    /// The minimum score, from 0 to 1. By default 0.15, or 0.25 with embeddings.
    pub fn with_threshold(mut self, threshold: f64) -> Self {
        self.threshold = Some(threshold);
        self
    }

    pub fn with_topic(mut self, topic: impl Into<Topics>) -> Self {
        self.topic = Some(topic.into());
        self
    }

    /// Required, except for a shared subscription, which is always `content`.
    pub fn with_type(mut self, r#type: impl Into<SubscriptionType>) -> Self {
        self.r#type = Some(r#type.into());
        self
    }

    /// The subscription is active only while this filter is true.
    pub fn with_when(mut self, when: impl Into<String>) -> Self {
        self.when = Some(when.into());
        self
    }

    /// The users to watch. By default, everyone whom the subscriber may see.
    pub fn with_who(mut self, who: impl Into<Who>) -> Self {
        self.who = Some(who.into());
        self
    }

    /// The radius around the subscriber's fix that the subscription covers.
    pub fn with_within_m(mut self, within_m: f64) -> Self {
        self.within_m = Some(within_m);
        self
    }
}

words! {
    SubscriptionType {
        Content = "content",
        Presence = "presence",
        Occupancy = "occupancy",
        Proximity = "proximity",
        Related = "related",
        State = "state",
    }
}

/// One topic pattern, or a list of them. The default is `#`, which matches every topic.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a pattern can't look into a box")]
pub enum Topics {
    One(String),
    Many(Vec<String>),
    /// A form from a newer server.
    Unknown(Value),
}

impl From<String> for Topics {
    fn from(value: String) -> Self {
        Self::One(value)
    }
}

impl From<&str> for Topics {
    fn from(value: &str) -> Self {
        Self::One(value.to_owned())
    }
}

impl From<Vec<String>> for Topics {
    fn from(value: Vec<String>) -> Self {
        Self::Many(value)
    }
}

/// Selects users by id, or by group. Give either `users` or `group`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Who {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub users: Option<Vec<String>>,
}

impl Who {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_group(mut self, group: impl Into<String>) -> Self {
        self.group = Some(group.into());
        self
    }

    pub fn with_users(mut self, users: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.users = Some(users.into_iter().map(Into::into).collect());
        self
    }
}

/// A period of a day, which includes `from` but not `to`. A window that passes midnight belongs to the day on
/// which it starts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Window {
    /// The days on which the window starts. By default, every day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<Vec<Day>>,
    /// By default, `"00:00"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// When the window ends. A time at or before `from` means the next day. By default, `"24:00"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

impl Window {
    pub fn new() -> Self {
        Self::default()
    }

    /// The days on which the window starts. By default, every day.
    pub fn with_days(mut self, days: impl IntoIterator<Item = impl Into<Day>>) -> Self {
        self.days = Some(days.into_iter().map(Into::into).collect());
        self
    }

    /// By default, `"00:00"`.
    pub fn with_from(mut self, from: impl Into<String>) -> Self {
        self.from = Some(from.into());
        self
    }

    /// When the window ends. A time at or before `from` means the next day. By default, `"24:00"`.
    pub fn with_to(mut self, to: impl Into<String>) -> Self {
        self.to = Some(to.into());
        self
    }
}
