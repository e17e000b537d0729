// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Activity {
    pub step_s: i64,
    /// The intervals, oldest first. The last one is still in progress.
    pub items: Vec<Step>,
}

/// Lets anyone read the space's own public alerts as CAP, with no token.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CapFeed {
    /// CAP's `sender`, such as `alerts@county.example`. It can't hold a space, a comma, `<` or `&`.
    pub sender: String,
    /// The office's name, for people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl CapFeed {
    pub fn new(sender: impl Into<String>) -> Self {
        Self { sender: sender.into(), name: None }
    }

    /// The office's name, for people.
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }
}

/// Which JWTs a space accepts. Give either a `secret` or a `jwks_url`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JwtFields {
    /// The value that the `iss` claim must have.
    pub issuer: String,
    /// The value that the `aud` claim must have or contain.
    pub audience: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jwks_url: Option<String>,
    /// The shared secret: 32 bytes or more, used without decoding. It is never shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
}

impl JwtFields {
    pub fn new(issuer: impl Into<String>, audience: impl Into<String>) -> Self {
        Self { issuer: issuer.into(), audience: audience.into(), jwks_url: None, secret: None }
    }

    pub fn with_jwks_url(mut self, jwks_url: impl Into<String>) -> Self {
        self.jwks_url = Some(jwks_url.into());
        self
    }

    /// The shared secret: 32 bytes or more, used without decoding. It is never shown.
    pub fn with_secret(mut self, secret: impl Into<String>) -> Self {
        self.secret = Some(secret.into());
        self
    }
}

words! {
    /// What happens to a member's publication whose audience lists no users and no groups. With `review`, it is held
    /// until staff approve it. With `off`, it is refused, and so are members' comments on such publications.
    PublicPosts {
        Open = "open",
        Review = "review",
        Off = "off",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Site {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map_attribution: Option<String>,
    /// The URL template for map tiles, with `{z}`, `{x}` and `{y}`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map_tiles: Option<String>,
    /// The base URL for links and QR codes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub public_url: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Space {
    /// A guest who makes no call for this long is deleted. By default, `2592000`.
    pub guest_idle_s: f64,
    /// Whether anyone may sign up as a guest.
    pub guests: bool,
    /// The limit on new guests in a minute. By default, `300`.
    pub guests_per_minute: f64,
    pub id: String,
    /// How long a notification stays in an inbox. By default, `604800`.
    pub inbox_retention_s: f64,
    /// A fix whose `accuracy_m` is above this does not move the user. By default, `500`.
    pub max_accuracy_m: f64,
    /// The limit on calls per second for each member. Zero means no limit. By default, `50`.
    pub member_rate_per_s: f64,
    /// After this long without a report, a user is no longer anywhere. By default, `43200`.
    pub presence_ttl_s: f64,
    /// By default, `"open"`.
    pub public_posts: PublicPosts,
    /// Templates for the text of messages to people, by kind of notification.
    pub templates: BTreeMap<String, Template>,
    /// By default, `"UTC"`.
    pub timezone: String,
    pub topic_rules: Vec<TopicRule>,
    /// How long `visit.count` remembers a user's visits to a place, from the last visit. By default, `7776000`.
    pub visit_retention_s: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cap_feed: Option<CapFeed>,
    /// How long users' fixes and visits are kept as history. By default, or with zero, none is kept. A PUT without it
    /// keeps it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track_retention_s: Option<f64>,
}

impl From<Space> for SpaceFields {
    fn from(whole: Space) -> Self {
        Self {
            cap_feed: whole.cap_feed,
            guest_idle_s: Some(whole.guest_idle_s),
            guests: Some(whole.guests),
            guests_per_minute: Some(whole.guests_per_minute),
            inbox_retention_s: Some(whole.inbox_retention_s),
            max_accuracy_m: Some(whole.max_accuracy_m),
            member_rate_per_s: Some(whole.member_rate_per_s),
            presence_ttl_s: Some(whole.presence_ttl_s),
            public_posts: Some(whole.public_posts),
            templates: Some(whole.templates),
            timezone: Some(whole.timezone),
            topic_rules: Some(whole.topic_rules),
            track_retention_s: whole.track_retention_s,
            visit_retention_s: Some(whole.visit_retention_s),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SpaceFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cap_feed: Option<CapFeed>,
    /// A guest who makes no call for this long is deleted. By default, `2592000`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub guest_idle_s: Option<f64>,
    /// Whether anyone may sign up as a guest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guests: Option<bool>,
    /// The limit on new guests in a minute. By default, `300`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub guests_per_minute: Option<f64>,
    /// How long a notification stays in an inbox. By default, `604800`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub inbox_retention_s: Option<f64>,
    /// A fix whose `accuracy_m` is above this does not move the user. By default, `500`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub max_accuracy_m: Option<f64>,
    /// The limit on calls per second for each member. Zero means no limit. By default, `50`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub member_rate_per_s: Option<f64>,
    /// After this long without a report, a user is no longer anywhere. By default, `43200`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub presence_ttl_s: Option<f64>,
    /// By default, `"open"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub public_posts: Option<PublicPosts>,
    /// Templates for the text of messages to people, by kind of notification.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub templates: Option<BTreeMap<String, Template>>,
    /// By default, `"UTC"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timezone: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic_rules: Option<Vec<TopicRule>>,
    /// How long users' fixes and visits are kept as history. By default, or with zero, none is kept. A PUT without it
    /// keeps it.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub track_retention_s: Option<f64>,
    /// How long `visit.count` remembers a user's visits to a place, from the last visit. By default, `7776000`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub visit_retention_s: Option<f64>,
}

impl SpaceFields {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_cap_feed(mut self, cap_feed: impl Into<CapFeed>) -> Self {
        self.cap_feed = Some(cap_feed.into());
        self
    }

    /// A guest who makes no call for this long is deleted. By default, `2592000`.
    pub fn with_guest_idle_s(mut self, guest_idle_s: f64) -> Self {
        self.guest_idle_s = Some(guest_idle_s);
        self
    }

    /// Whether anyone may sign up as a guest.
    pub fn with_guests(mut self, guests: bool) -> Self {
        self.guests = Some(guests);
        self
    }

    /// The limit on new guests in a minute. By default, `300`.
    pub fn with_guests_per_minute(mut self, guests_per_minute: f64) -> Self {
        self.guests_per_minute = Some(guests_per_minute);
        self
    }

    /// How long a notification stays in an inbox. By default, `604800`.
    pub fn with_inbox_retention_s(mut self, inbox_retention_s: f64) -> Self {
        self.inbox_retention_s = Some(inbox_retention_s);
        self
    }

    /// A fix whose `accuracy_m` is above this does not move the user. By default, `500`.
    pub fn with_max_accuracy_m(mut self, max_accuracy_m: f64) -> Self {
        self.max_accuracy_m = Some(max_accuracy_m);
        self
    }

    /// The limit on calls per second for each member. Zero means no limit. By default, `50`.
    pub fn with_member_rate_per_s(mut self, member_rate_per_s: f64) -> Self {
        self.member_rate_per_s = Some(member_rate_per_s);
        self
    }

    /// After this long without a report, a user is no longer anywhere. By default, `43200`.
    pub fn with_presence_ttl_s(mut self, presence_ttl_s: f64) -> Self {
        self.presence_ttl_s = Some(presence_ttl_s);
        self
    }

    /// By default, `"open"`.
    pub fn with_public_posts(mut self, public_posts: impl Into<PublicPosts>) -> Self {
        self.public_posts = Some(public_posts.into());
        self
    }

    /// Templates for the text of messages to people, by kind of notification.
    pub fn with_templates(
        mut self,
        templates: impl IntoIterator<Item = (impl Into<String>, impl Into<Template>)>,
    ) -> Self {
        self.templates = Some(templates.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }

    /// By default, `"UTC"`.
    pub fn with_timezone(mut self, timezone: impl Into<String>) -> Self {
        self.timezone = Some(timezone.into());
        self
    }

    pub fn with_topic_rules(mut self, topic_rules: impl IntoIterator<Item = impl Into<TopicRule>>) -> Self {
        self.topic_rules = Some(topic_rules.into_iter().map(Into::into).collect());
        self
    }

    /// How long users' fixes and visits are kept as history. By default, or with zero, none is kept. A PUT without it
    /// keeps it.
    pub fn with_track_retention_s(mut self, track_retention_s: f64) -> Self {
        self.track_retention_s = Some(track_retention_s);
        self
    }

    /// How long `visit.count` remembers a user's visits to a place, from the last visit. By default, `7776000`.
    pub fn with_visit_retention_s(mut self, visit_retention_s: f64) -> Self {
        self.visit_retention_s = Some(visit_retention_s);
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// When the interval began.
    pub at: Moment,
    pub moves: u64,
    pub notifications: u64,
    /// The median time from a command's arrival until it was on disk.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p50_ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p99_ms: Option<f64>,
}

/// The text of a message. `{name}` is replaced by a value. Text in `[…]` is left out if a value in it is missing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Template {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The template in other languages, by language tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translations: Option<BTreeMap<String, TemplateTranslation>>,
}

impl Template {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_line(mut self, line: impl Into<String>) -> Self {
        self.line = Some(line.into());
        self
    }

    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// The template in other languages, by language tag.
    pub fn with_translations(
        mut self,
        translations: impl IntoIterator<Item = (impl Into<String>, impl Into<TemplateTranslation>)>,
    ) -> Self {
        self.translations = Some(translations.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TemplateTranslation {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

impl TemplateTranslation {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_line(mut self, line: impl Into<String>) -> Self {
        self.line = Some(line.into());
        self
    }

    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }
}

/// Only staff and these groups may publish to the topics that match the pattern. `alerts/#` and `art/#` are
/// reserved for staff, unless a rule has exactly that pattern.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TopicRule {
    pub topic: String,
    pub groups: Vec<String>,
    /// Every member may publish to these topics. `groups` must then be empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub open: Option<bool>,
}

impl TopicRule {
    pub fn new(topic: impl Into<String>, groups: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { topic: topic.into(), groups: groups.into_iter().map(Into::into).collect(), open: None }
    }

    /// Every member may publish to these topics. `groups` must then be empty.
    pub fn with_open(mut self, open: bool) -> Self {
        self.open = Some(open);
        self
    }
}
