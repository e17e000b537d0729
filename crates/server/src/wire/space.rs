use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use waypost_model::{self as model, Refusal, SpaceRecord, SpaceRow};

use super::{
    json::nested_object,
    values::{Amount, Name, Pattern, Zone, id_set, names},
};

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SpaceFields {
    #[schema(default = "UTC")]
    timezone: Option<Zone>,
    /// A fix that is vaguer moves no one.
    #[schema(default = 500)]
    max_accuracy_m: Option<Amount>,
    /// After this long with no report, a user is nowhere.
    #[schema(default = 43200)]
    presence_ttl_s: Option<Amount>,
    /// How long a notification stays in an inbox.
    #[schema(default = 604800)]
    inbox_retention_s: Option<Amount>,
    /// Must be false.
    guests: Option<bool>,
    /// Calls a second for each member. Zero means no limit.
    #[schema(default = 50)]
    member_rate_per_s: Option<Amount>,
    topic_rules: Option<Vec<TopicRule>>,
}

/// Besides staff, only these groups may publish to the topics that fit.
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct TopicRule {
    topic: Pattern,
    groups: Vec<Name>,
}

nested_object!(TopicRule);

#[derive(Serialize, ToSchema)]
pub struct Space {
    id: Name,
    #[serde(flatten)]
    fields: SpaceFields,
}

impl SpaceFields {
    pub fn checked(self) -> Result<SpaceRecord, Refusal> {
        if self.guests == Some(true) {
            return Err(Refusal::invalid("/guests", "`guests` is not supported, and must be false"));
        }
        let default = SpaceRecord::default();
        let or = |amount: Option<Amount>, default| amount.map_or(default, |amount| amount.0);
        let rule = |rule: TopicRule| model::TopicRule { topic: rule.topic.0, groups: id_set(rule.groups) };
        Ok(SpaceRecord {
            timezone: self.timezone.map_or(default.timezone, |zone| zone.0),
            max_accuracy_m: or(self.max_accuracy_m, default.max_accuracy_m),
            presence_ttl_s: or(self.presence_ttl_s, default.presence_ttl_s),
            inbox_retention_s: or(self.inbox_retention_s, default.inbox_retention_s),
            member_rate_per_s: or(self.member_rate_per_s, default.member_rate_per_s),
            topic_rules: self.topic_rules.into_iter().flatten().map(rule).collect(),
        })
    }
}

impl From<&SpaceRow> for Space {
    fn from(SpaceRow { id, record, .. }: &SpaceRow) -> Self {
        let rule =
            |rule: &model::TopicRule| TopicRule { topic: Pattern(rule.topic.clone()), groups: names(&rule.groups) };
        let fields = SpaceFields {
            timezone: Some(Zone(record.timezone.clone())),
            max_accuracy_m: Some(Amount(record.max_accuracy_m)),
            presence_ttl_s: Some(Amount(record.presence_ttl_s)),
            inbox_retention_s: Some(Amount(record.inbox_retention_s)),
            guests: Some(false),
            member_rate_per_s: Some(Amount(record.member_rate_per_s)),
            topic_rules: Some(record.topic_rules.iter().map(rule).collect()),
        };
        Self { id: id.into(), fields }
    }
}
