// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Area {
    pub geometry: Value,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub radius_m: Option<f64>,
}

impl Area {
    pub fn new(geometry: impl Into<Value>) -> Self {
        Self { geometry: geometry.into(), radius_m: None }
    }

    pub fn with_radius_m(mut self, radius_m: f64) -> Self {
        self.radius_m = Some(radius_m);
        self
    }
}

/// Who may have a publication. With neither list it is everyone for whom `where` holds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Audience {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub users: Option<Vec<String>>,
    /// A filter, such as `me.clearance >= 3`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#where: Option<String>,
}

impl Audience {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_groups(mut self, groups: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.groups = Some(groups.into_iter().map(Into::into).collect());
        self
    }

    pub fn with_users(mut self, users: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.users = Some(users.into_iter().map(Into::into).collect());
        self
    }

    /// A filter, such as `me.clearance >= 3`.
    pub fn with_where(mut self, r#where: impl Into<String>) -> Self {
        self.r#where = Some(r#where.into());
        self
    }
}

/// The query parameters of `delete_publication`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeletePublicationParams {
    /// Tell all who got it as an item and are still in its audience. It needs `track`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notify: Option<bool>,
}

impl DeletePublicationParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Tell all who got it as an item and are still in its audience. It needs `track`.
    pub fn with_notify(mut self, notify: bool) -> Self {
        self.notify = Some(notify);
        self
    }
}

/// A publication as a notification or a query lists it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    pub id: String,
    pub topics: Vec<String>,
    pub attrs: Map<String, Value>,
    pub created_at: Moment,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attachments: Option<Vec<String>>,
    /// Those that the reader knows. Absent for a broadcast or an area.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<String>>,
    /// Absent if it is anonymous, or the administrator's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

/// The query parameters of `patch_publication`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PatchPublicationParams {
    /// Tell all who got it as an item and are still in its audience. It needs `track`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notify: Option<bool>,
}

impl PatchPublicationParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Tell all who got it as an item and are still in its audience. It needs `track`.
    pub fn with_notify(mut self, notify: bool) -> Self {
        self.notify = Some(notify);
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Publication {
    pub id: String,
    pub topics: Vec<String>,
    pub attrs: Map<String, Value>,
    pub created_at: Moment,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attachments: Option<Vec<String>>,
    /// Those that the reader knows. Absent for a broadcast or an area.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<String>>,
    /// Absent if it is anonymous, or the administrator's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Up to ten words of its title, text, attributes and topics, as written. The weightiest come first.
    pub keywords: Vec<String>,
    pub anonymous: bool,
    pub track: bool,
    /// Whether it takes comments.
    pub comments: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
    /// Shown to its author and to staff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audience: Option<Audience>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// A member put it under a topic that is now for staff. It reaches no one until staff save it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub held: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<Repeat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts_at: Option<Moment>,
    /// Shown to its author and to staff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
}

impl From<Publication> for Item {
    fn from(whole: Publication) -> Self {
        Self {
            id: whole.id,
            topics: whole.topics,
            attrs: whole.attrs,
            created_at: whole.created_at,
            attachments: whole.attachments,
            places: whole.places,
            source: whole.source,
            text: whole.text,
            title: whole.title,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PublicationFields {
    /// Such as `art/painting`. A topic exists once it is used.
    pub topics: Vec<String>,
    /// Hides its author.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anonymous: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
    /// The ids of up to 100 files that the caller uploaded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attachments: Option<Vec<String>>,
    /// What filters read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attrs: Option<Map<String, Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audience: Option<Audience>,
    /// Whether it takes comments. By default it does, unless a topic is under `alerts/#`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comments: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// Where it waits. With neither these nor an area, it is a broadcast.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<Repeat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Keeps who got it, for its delivery report. By default, `true`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track: Option<bool>,
    /// A filter that must hold of the subscriber, such as `context.heading_deg < 45`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
}

impl PublicationFields {
    pub fn new(topics: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            topics: topics.into_iter().map(Into::into).collect(),
            anonymous: None,
            area: None,
            attachments: None,
            attrs: None,
            audience: None,
            comments: None,
            expires_at: None,
            places: None,
            repeat: None,
            schedule: None,
            starts_at: None,
            text: None,
            title: None,
            track: None,
            when: None,
        }
    }

    /// Hides its author.
    pub fn with_anonymous(mut self, anonymous: bool) -> Self {
        self.anonymous = Some(anonymous);
        self
    }

    pub fn with_area(mut self, area: impl Into<Area>) -> Self {
        self.area = Some(area.into());
        self
    }

    /// The ids of up to 100 files that the caller uploaded.
    pub fn with_attachments(mut self, attachments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.attachments = Some(attachments.into_iter().map(Into::into).collect());
        self
    }

    /// What filters read.
    pub fn with_attrs(mut self, attrs: impl IntoIterator<Item = (impl Into<String>, impl Into<Value>)>) -> Self {
        self.attrs = Some(attrs.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }

    pub fn with_audience(mut self, audience: impl Into<Audience>) -> Self {
        self.audience = Some(audience.into());
        self
    }

    /// Whether it takes comments. By default it does, unless a topic is under `alerts/#`.
    pub fn with_comments(mut self, comments: bool) -> Self {
        self.comments = Some(comments);
        self
    }

    pub fn with_expires_at(mut self, expires_at: impl Into<Moment>) -> Self {
        self.expires_at = Some(expires_at.into());
        self
    }

    /// Where it waits. With neither these nor an area, it is a broadcast.
    pub fn with_places(mut self, places: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.places = Some(places.into_iter().map(Into::into).collect());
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

    pub fn with_starts_at(mut self, starts_at: impl Into<Moment>) -> Self {
        self.starts_at = Some(starts_at.into());
        self
    }

    pub fn with_text(mut self, text: impl Into<String>) -> Self {
        self.text = Some(text.into());
        self
    }

    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// Keeps who got it, for its delivery report. By default, `true`.
    pub fn with_track(mut self, track: bool) -> Self {
        self.track = Some(track);
        self
    }

    /// A filter that must hold of the subscriber, such as `context.heading_deg < 45`.
    pub fn with_when(mut self, when: impl Into<String>) -> Self {
        self.when = Some(when.into());
        self
    }
}

/// The query parameters of `put_publication`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PutPublicationParams {
    /// Tell all who got it as an item and are still in its audience. It needs `track`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notify: Option<bool>,
}

impl PutPublicationParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Tell all who got it as an item and are still in its audience. It needs `track`.
    pub fn with_notify(mut self, notify: bool) -> Self {
        self.notify = Some(notify);
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Source {
    pub id: String,
}
