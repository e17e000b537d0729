//! A space's settings and its clock.

use std::collections::BTreeMap;

use minicbor::{Decode, Encode};

use crate::{CapFeed, Id, IdSet, PublicPosts, Secret, Time, Timeline, TopicPattern, Translations, UserRecord};

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct SpaceRecord {
    #[n(0)]
    pub timezone: String,
    #[n(1)]
    pub max_accuracy_m: f64,
    #[n(2)]
    pub presence_ttl_s: f64,
    #[n(3)]
    pub inbox_retention_s: f64,
    /// Zero means no limit.
    #[n(4)]
    pub member_rate_per_s: f64,
    #[n(5)]
    pub topic_rules: Vec<TopicRule>,
    #[cbor(n(6), default)]
    pub guests: bool,
    #[n(7)]
    pub guest_idle_s: Option<f64>,
    #[n(8)]
    pub guests_per_minute: Option<f64>,
    /// Wording for channels, by the kind of notification.
    #[cbor(n(9), default)]
    pub templates: BTreeMap<String, Template>,
    #[n(10)]
    pub visit_retention_s: Option<f64>,
    #[n(11)]
    pub public_posts: Option<PublicPosts>,
    /// If set, anyone may read the space's own alerts as CAP.
    #[n(12)]
    pub cap_feed: Option<CapFeed>,
    /// How long history is kept. `None` or zero means that none is.
    #[n(13)]
    pub track_retention_s: Option<f64>,
}

impl SpaceRecord {
    /// The reserved pattern, if any, that keeps a member of these groups from publishing to one of these topics.
    pub fn reserved_against(&self, topics: &[Id], groups: &IdSet) -> Option<&'static TopicPattern> {
        TopicPattern::reserved().iter().filter(|reserved| reserved.fits_any(topics)).find(|reserved| {
            let mut rules = self.topic_rules.iter().filter(|rule| rule.topic == **reserved).peekable();
            rules.peek().is_none() || !rules.all(|rule| rule.admits(groups))
        })
    }

    pub fn guest_idle_s(&self) -> f64 {
        self.guest_idle_s.unwrap_or(30.0 * 86_400.0)
    }

    /// A guest's activity is stored no more often than this, so that their reads write next to nothing.
    pub fn guest_step_s(&self) -> f64 {
        self.guest_idle_s() / 30.0
    }

    pub fn guests_per_minute(&self) -> f64 {
        self.guests_per_minute.unwrap_or(300.0)
    }

    pub fn visit_retention_s(&self) -> f64 {
        self.visit_retention_s.unwrap_or(90.0 * 86_400.0)
    }
}

/// Replaces the built-in wording of one kind of notification.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Template {
    #[n(0)]
    pub title: Option<String>,
    #[n(1)]
    pub line: Option<String>,
    #[n(2)]
    pub translations: Option<Box<Translations<Self>>>,
}

/// Whose JWTs a space takes.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct JwtRecord {
    #[n(0)]
    pub issuer: String,
    #[n(1)]
    pub audience: String,
    #[n(2)]
    pub keys: JwtKeys,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum JwtKeys {
    #[n(0)]
    Secret(#[n(0)] Secret),
    #[n(1)]
    JwksUrl(#[n(0)] String),
}

impl Default for SpaceRecord {
    fn default() -> Self {
        Self {
            timezone: "UTC".to_owned(),
            max_accuracy_m: 500.0,
            presence_ttl_s: 43_200.0,
            inbox_retention_s: 604_800.0,
            member_rate_per_s: 50.0,
            topic_rules: Vec::new(),
            guests: false,
            guest_idle_s: None,
            guests_per_minute: None,
            templates: BTreeMap::new(),
            visit_retention_s: None,
            public_posts: None,
            cap_feed: None,
            track_retention_s: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct TopicRule {
    #[n(0)]
    pub topic: TopicPattern,
    #[n(1)]
    pub groups: IdSet,
    /// `Some(true)` admits every member.
    #[n(2)]
    pub open: Option<bool>,
}

impl TopicRule {
    pub fn admits(&self, groups: &IdSet) -> bool {
        self.open == Some(true) || self.groups.overlaps(groups)
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct SpaceRow {
    #[n(0)]
    pub id: Id,
    #[n(1)]
    pub record: SpaceRecord,
    /// Notifications below this `order` had expired when the settings last changed. They stay expired even if the
    /// retention was raised.
    #[n(2)]
    pub expired_before: Time,
    /// A deleted space keeps this row until the rest of it has left the disk.
    #[n(3)]
    pub deleted: bool,
    /// The JWT settings, with the `order` of the command that saved them. Sessions that earlier settings let in are
    /// refused.
    #[n(4)]
    pub jwt: Option<(JwtRecord, Time)>,
    #[cbor(n(5), default)]
    pub timeline: Timeline,
}

impl SpaceRow {
    /// The user's history from before this time has expired. `None` if none of it is kept.
    pub fn history_horizon(&self, user: &UserRecord, now: Time) -> Option<Time> {
        let retention_s = user.track_retention_s.or(self.record.track_retention_s).filter(|seconds| *seconds > 0.0)?;
        Some(self.timeline.erasure_time(now).plus_seconds(-retention_s))
    }

    /// Notifications whose `order` is below this have expired.
    pub fn inbox_horizon(&self, now: Time) -> Time {
        self.expired_before.max(self.timeline.horizon(now, self.record.inbox_retention_s))
    }
}

/// The last `order`, and the last key of each kind. Users have a counter of their own, so that their pages on disk are
/// full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct ClockRow {
    #[n(0)]
    pub order: Time,
    #[n(1)]
    pub last_user: u64,
    #[n(2)]
    pub last_publication: u64,
    #[n(3)]
    pub last_other: u64,
    /// The time of the last command.
    #[n(4)]
    pub now: Time,
}
