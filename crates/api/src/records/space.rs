//! A space's settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{self as model, Refusal, SpaceRecord, SpaceRow};

use crate::{
    common::{
        edit::Shown,
        json::nested_object,
        values::{Amount, Language, Name, Pattern, Zone, id_set, names},
    },
    fields::translations,
};

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SpaceFields {
    #[schema(default = "UTC")]
    timezone: Option<Zone>,
    /// A fix whose `accuracy_m` is above this does not move the user.
    #[schema(default = 500)]
    max_accuracy_m: Option<Amount>,
    /// After this long without a report, a user is no longer anywhere.
    #[schema(default = 43200)]
    presence_ttl_s: Option<Amount>,
    /// How long a notification stays in an inbox.
    #[schema(default = 604800)]
    inbox_retention_s: Option<Amount>,
    /// How long `visit.count` remembers a user's visits to a place, from the last visit.
    #[schema(default = 7776000)]
    visit_retention_s: Option<Amount>,
    /// How long users' fixes and visits are kept as history. By default, or with zero, none is kept. A PUT
    /// without it keeps it.
    #[serde(skip_serializing_if = "Option::is_none")]
    track_retention_s: Option<Amount>,
    /// Whether anyone may sign up as a guest.
    guests: Option<bool>,
    /// A guest who makes no call for this long is deleted.
    #[schema(default = 2592000, value_type = Option<f64>, exclusive_minimum = 0)]
    guest_idle_s: Option<Amount>,
    /// The limit on new guests in a minute.
    #[schema(default = 300, value_type = Option<f64>, exclusive_minimum = 0)]
    guests_per_minute: Option<Amount>,
    /// Templates for the text of messages to people, by kind of notification.
    templates: Option<BTreeMap<String, Template>>,
    /// The limit on calls per second for each member. Zero means no limit.
    #[schema(default = 50)]
    member_rate_per_s: Option<Amount>,
    topic_rules: Option<Vec<TopicRule>>,
    #[schema(default = "open")]
    public_posts: Option<PublicPosts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cap_feed: Option<CapFeed>,
}

/// Lets anyone read the space's own public alerts as CAP, with no token.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct CapFeed {
    /// CAP's `sender`, such as `alerts@county.example`. It can't hold a space, a comma, `<` or `&`.
    sender: Name,
    /// The office's name, for people.
    name: Option<String>,
}

nested_object!(CapFeed);

impl CapFeed {
    fn checked(self) -> Result<model::CapFeed, Refusal> {
        if self.sender.0.contains(|c: char| c.is_whitespace() || ",<&".contains(c)) {
            return Err(Refusal::invalid("/cap_feed/sender", "`sender` can't hold a space, a comma, `<` or `&`"));
        }
        Ok(model::CapFeed { sender: self.sender.0.to_string(), name: self.name })
    }

    fn shown(feed: &model::CapFeed) -> Option<Self> {
        Some(Self { sender: Name(model::Id::new(&feed.sender).ok()?), name: feed.name.clone() })
    }
}

/// What happens to a member's publication whose audience lists no users and no groups. With `review`, it is held until
/// staff approve it. With `off`, it is refused, and so are members' comments on such publications.
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum PublicPosts {
    Open,
    Review,
    Off,
}

/// Only staff and these groups may publish to the topics that match the pattern. `alerts/#` and `art/#` are reserved
/// for staff, unless a rule has exactly that pattern.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct TopicRule {
    topic: Pattern,
    #[serde(default)]
    #[schema(required = true)]
    groups: Vec<Name>,
    /// Every member may publish to these topics. `groups` must then be empty.
    open: Option<bool>,
}

nested_object!(TopicRule);

/// The text of a message. `{name}` is replaced by a value. Text in `[…]` is left out if a value in it is missing.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct Template {
    title: Option<String>,
    line: Option<String>,
    /// The template in other languages, by language tag.
    #[schema(value_type = Option<BTreeMap<String, TemplateTranslation>>)]
    translations: Option<BTreeMap<Language, TemplateTranslation>>,
}

#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct TemplateTranslation {
    title: Option<String>,
    line: Option<String>,
}

nested_object!(Template);
nested_object!(TemplateTranslation);

impl Template {
    fn checked(self) -> Result<model::Template, Refusal> {
        let plain = |TemplateTranslation { title, line }| Ok(model::Template { title, line, translations: None });
        Ok(model::Template {
            title: self.title,
            line: self.line,
            translations: translations::checked(None, self.translations, plain)?,
        })
    }
}

impl From<&model::Template> for Template {
    fn from(template: &model::Template) -> Self {
        let plain = |each: &model::Template| TemplateTranslation { title: each.title.clone(), line: each.line.clone() };
        let TemplateTranslation { title, line } = plain(template);
        Self { title, line, translations: translations::others(template.translations.as_deref(), plain) }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Space {
    id: Name,
    #[serde(flatten)]
    pub fields: SpaceFields,
}

impl Shown for Space {}

impl SpaceFields {
    /// `check_templates` is passed in, because the `delivery` crate defines what a template may contain.
    pub fn checked(
        self,
        check_templates: fn(&BTreeMap<String, model::Template>) -> Result<(), Refusal>,
    ) -> Result<SpaceRecord, Refusal> {
        let counts = [("guest_idle_s", self.guest_idle_s), ("guests_per_minute", self.guests_per_minute)];
        if let Some((field, _)) = counts.iter().find(|(_, amount)| amount.is_some_and(|amount| amount.0 == 0.0)) {
            return Err(Refusal::invalid(format!("/{field}"), format!("`{field}` must be more than 0")));
        }
        let template = |(kind, template): (String, Template)| template.checked().map(|template| (kind, template));
        let templates = self.templates.into_iter().flatten().map(template).collect::<Result<_, _>>()?;
        check_templates(&templates)?;
        let default = SpaceRecord::default();
        let or = |amount: Option<Amount>, default| amount.map_or(default, |amount| amount.0);
        let is_ambiguous = |rule: &TopicRule| rule.open == Some(true) && !rule.groups.is_empty();
        if let Some(index) = self.topic_rules.iter().flatten().position(is_ambiguous) {
            let detail = "a rule that is `open` admits every member, so it can't list `groups`";
            return Err(Refusal::invalid(format!("/topic_rules/{index}/open"), detail));
        }
        let rule = |TopicRule { topic, groups, open }| model::TopicRule {
            topic: topic.0,
            groups: id_set(groups),
            open: open.filter(|open| *open),
        };
        Ok(SpaceRecord {
            timezone: self.timezone.map_or(default.timezone, |zone| zone.0),
            max_accuracy_m: or(self.max_accuracy_m, default.max_accuracy_m),
            presence_ttl_s: or(self.presence_ttl_s, default.presence_ttl_s),
            inbox_retention_s: or(self.inbox_retention_s, default.inbox_retention_s),
            member_rate_per_s: or(self.member_rate_per_s, default.member_rate_per_s),
            guests: self.guests.unwrap_or(false),
            cap_feed: self.cap_feed.map(CapFeed::checked).transpose()?,
            public_posts: match self.public_posts {
                None | Some(PublicPosts::Open) => None,
                Some(PublicPosts::Review) => Some(model::PublicPosts::Review),
                Some(PublicPosts::Off) => Some(model::PublicPosts::Off),
            },
            visit_retention_s: self.visit_retention_s.map(|retention| retention.0),
            track_retention_s: self.track_retention_s.map(|retention| retention.0),
            guest_idle_s: self.guest_idle_s.map(|idle| idle.0),
            guests_per_minute: self.guests_per_minute.map(|rate| rate.0),
            templates,
            topic_rules: self.topic_rules.into_iter().flatten().map(rule).collect(),
        })
    }
}

impl From<&SpaceRow> for Space {
    fn from(SpaceRow { id, record, .. }: &SpaceRow) -> Self {
        let rule = |rule: &model::TopicRule| TopicRule {
            topic: Pattern(rule.topic.clone()),
            groups: names(&rule.groups),
            open: rule.open,
        };

        let fields = SpaceFields {
            timezone: Some(Zone(record.timezone.clone())),
            max_accuracy_m: Some(Amount(record.max_accuracy_m)),
            presence_ttl_s: Some(Amount(record.presence_ttl_s)),
            inbox_retention_s: Some(Amount(record.inbox_retention_s)),
            visit_retention_s: Some(Amount(record.visit_retention_s())),
            track_retention_s: record.track_retention_s.map(Amount),
            guests: Some(record.guests),
            cap_feed: record.cap_feed.as_ref().and_then(CapFeed::shown),
            public_posts: Some(match record.public_posts.unwrap_or_default() {
                model::PublicPosts::Open => PublicPosts::Open,
                model::PublicPosts::Review => PublicPosts::Review,
                model::PublicPosts::Off => PublicPosts::Off,
            }),
            guest_idle_s: Some(Amount(record.guest_idle_s())),
            guests_per_minute: Some(Amount(record.guests_per_minute())),
            templates: Some(record.templates.iter().map(|(kind, template)| (kind.clone(), template.into())).collect()),
            member_rate_per_s: Some(Amount(record.member_rate_per_s)),
            topic_rules: Some(record.topic_rules.iter().map(rule).collect()),
        };
        Self { id: id.into(), fields }
    }
}
