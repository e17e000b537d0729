use minicbor::{Decode, Encode};

use crate::{Id, IdSet, Time, TopicPattern};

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
        }
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct TopicRule {
    #[n(0)]
    pub topic: TopicPattern,
    #[n(1)]
    pub groups: IdSet,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct SpaceRow {
    #[n(0)]
    pub id: Id,
    #[n(1)]
    pub record: SpaceRecord,
    /// What had expired when the settings last changed stays expired, even if the retention was raised.
    #[n(2)]
    pub expired_before: Time,
    /// A deleted space keeps this row until the rest of it has left the disk.
    #[n(3)]
    pub deleted: bool,
}

impl SpaceRow {
    /// Notifications older than this have expired.
    pub fn inbox_horizon(&self, now: Time) -> Time {
        self.expired_before.max(now.plus_seconds(-self.record.inbox_retention_s))
    }
}

/// The last `order`, and the last key of each kind. Users count apart so that their pages on disk are full.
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
    /// The time of the last command. A burst of commands can carry `order` a little past it.
    #[n(4)]
    pub now: Time,
}
