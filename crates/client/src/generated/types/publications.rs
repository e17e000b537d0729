// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// The words of an all-clear. With none, recipients are only told what was cancelled.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AllClearFields {
    /// The language of `title` and `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The words in other languages, by language tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translations: Option<BTreeMap<String, AllClearTranslation>>,
}

impl AllClearFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// The language of `title` and `text`.
    pub fn with_language(mut self, language: impl Into<String>) -> Self {
        self.language = Some(language.into());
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

    /// The words in other languages, by language tag.
    pub fn with_translations(
        mut self,
        translations: impl IntoIterator<Item = (impl Into<String>, impl Into<AllClearTranslation>)>,
    ) -> Self {
        self.translations = Some(translations.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AllClearTranslation {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

impl AllClearTranslation {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_text(mut self, text: impl Into<String>) -> Self {
        self.text = Some(text.into());
        self
    }

    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }
}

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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attachment {
    pub id: String,
    /// The media type, detected from the file's contents.
    pub media_type: String,
    /// The size of the stored file. An image is stored without its metadata.
    pub bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<u64>,
    /// For an image: the width in pixels, after it was turned upright.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<u64>,
}

/// Who may receive a publication. With no `users` and no `groups`, it is everyone for whom `where` is true.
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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cancellation {
    pub at: Moment,
    /// The language of `title` and `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The words in other languages, by language tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translations: Option<BTreeMap<String, AllClearTranslation>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChannelDelivery {
    pub r#type: String,
    pub outcome: ChannelOutcome,
    /// When that came about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Moment>,
    /// Absent if the channel was deleted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The revision whose words were sent, if the publication changed while the send waited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sent_revision: Option<u64>,
}

words! {
    /// `sent` means that the provider took the message. `skipped` means that it was read in time, that a later
    /// revision took its place, that the publication ended, or that the channel was deleted.
    ChannelOutcome {
        Sent = "sent",
        Failed = "failed",
        Skipped = "skipped",
        Waiting = "waiting",
    }
}

/// The query parameters of `delete_publication`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeletePublicationParams {
    /// Notify the users who received the publication as an item and are still in its audience. The publication must
    /// have `track` on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notify: Option<bool>,
}

impl DeletePublicationParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Notify the users who received the publication as an item and are still in its audience. The publication must
    /// have `track` on.
    pub fn with_notify(mut self, notify: bool) -> Self {
        self.notify = Some(notify);
        self
    }
}

/// One revision of a publication in one user's inbox. Only a standing publication has revisions and times.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Delivery {
    pub user: String,
    pub channels: Vec<ChannelDelivery>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notified_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<u64>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FlagFields {
    /// What is wrong. Only staff read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl FlagFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// What is wrong. Only staff read it.
    pub fn with_reason(mut self, reason: impl Into<String>) -> Self {
        self.reason = Some(reason.into());
        self
    }
}

/// A publication as a notification or a query lists it, in the language that suits the reader best.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    pub id: String,
    pub topics: Vec<String>,
    pub attrs: Map<String, Value>,
    pub created_at: Moment,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attachments: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drill: bool,
    /// In a list of items, only a standing publication has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// The language of `title` and `text`, if the publication says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// The type and size of each attachment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub media: Option<Vec<Attachment>>,
    /// The publication's places that the reader may see. Absent for a broadcast or an area.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<String>>,
    /// Absent for `normal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority: Option<Priority>,
    /// From 1. Present if the publication is standing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<u64>,
    /// The author. Absent if the publication is anonymous, or the administrator published it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

/// The query parameters of `list_publications`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListPublicationsParams {
    /// Only publications by this user, or by the caller with `me`. Another user's anonymous ones are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    /// Only publications that have expired or were cancelled, or only the others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended: Option<bool>,
    /// Only publications that are held, or only those that are not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held: Option<bool>,
    /// Only standing publications, or only the others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standing: Option<bool>,
    /// Sort by urgency, not by id: those that have not ended by priority and then by their last change, and then the
    /// others by their end. The latest come first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub urgent_first: Option<bool>,
}

impl ListPublicationsParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only publications by this user, or by the caller with `me`. Another user's anonymous ones are left out.
    pub fn with_author(mut self, author: impl Into<String>) -> Self {
        self.author = Some(author.into());
        self
    }

    /// Only publications that have expired or were cancelled, or only the others.
    pub fn with_ended(mut self, ended: bool) -> Self {
        self.ended = Some(ended);
        self
    }

    /// Only publications that are held, or only those that are not.
    pub fn with_held(mut self, held: bool) -> Self {
        self.held = Some(held);
        self
    }

    /// Only standing publications, or only the others.
    pub fn with_standing(mut self, standing: bool) -> Self {
        self.standing = Some(standing);
        self
    }

    /// Sort by urgency, not by id: those that have not ended by priority and then by their last change, and then the
    /// others by their end. The latest come first.
    pub fn with_urgent_first(mut self, urgent_first: bool) -> Self {
        self.urgent_first = Some(urgent_first);
        self
    }
}

/// The query parameters of `patch_publication`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PatchPublicationParams {
    /// Notify the users who received the publication as an item and are still in its audience. The publication must
    /// have `track` on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notify: Option<bool>,
}

impl PatchPublicationParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Notify the users who received the publication as an item and are still in its audience. The publication must
    /// have `track` on.
    pub fn with_notify(mut self, notify: bool) -> Self {
        self.notify = Some(notify);
        self
    }
}

words! {
    /// `high` and `critical` use each provider's urgent form. `critical` also passes schedules, `unless_read_s` and
    /// `max_per`, and goes ahead of all waiting sends.
    Priority {
        Normal = "normal",
        High = "high",
        Critical = "critical",
    }
}

/// A publication as it was saved, in its original language. Its `media` covers its translations too.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Publication {
    pub id: String,
    pub topics: Vec<String>,
    pub attrs: Map<String, Value>,
    pub created_at: Moment,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attachments: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drill: bool,
    /// In a list of items, only a standing publication has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// The language of `title` and `text`, if the publication says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// The type and size of each attachment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub media: Option<Vec<Attachment>>,
    /// The publication's places that the reader may see. Absent for a broadcast or an area.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<String>>,
    /// Absent for `normal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority: Option<Priority>,
    /// From 1. Present if the publication is standing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<u64>,
    /// The author. Absent if the publication is anonymous, or the administrator published it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Up to ten words from the title, text, attributes and topics, as they were written. The most important come
    /// first.
    pub keywords: Vec<String>,
    pub anonymous: bool,
    pub track: bool,
    /// Whether the publication accepts comments.
    pub comments: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
    /// Shown only to the publication's author and to staff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audience: Option<Audience>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cancellation: Option<Cancellation>,
    /// The publication waits for a review, or is a member's under a topic that is now reserved. No one receives it
    /// until staff approve it or save it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub held: bool,
    /// The key in `translations` that suits the caller's language. Absent if the original does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reader_language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<Repeat>,
    /// When the present revision was made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revised_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub standing: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translations: Option<BTreeMap<String, Translation>>,
    /// Shown only to the publication's author and to staff.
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
            drill: whole.drill,
            expires_at: whole.expires_at,
            language: whole.language,
            media: whole.media,
            places: whole.places,
            priority: whole.priority,
            revision: whole.revision,
            source: whole.source,
            text: whole.text,
            title: whole.title,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PublicationFields {
    /// The topics, such as `art/painting`. You do not need to create a topic first.
    pub topics: Vec<String>,
    /// Hide the publication's author.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anonymous: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
    /// The ids of up to 100 files that the caller uploaded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attachments: Option<Vec<String>>,
    /// The publication's attributes, which filters can read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attrs: Option<Map<String, Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audience: Option<Audience>,
    /// Whether the publication accepts comments. By default it does, unless it has a topic under `alerts/#`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comments: Option<bool>,
    /// Send it only to staff, wherever they are, marked as a drill. This can't be changed later.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drill: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Moment>,
    /// The language of `title` and `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// The places where the publication waits for subscribers. With no `places` and no `area`, it is a broadcast.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<String>>,
    /// Only staff may raise it. By default, `"normal"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority: Option<Priority>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<Repeat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    /// Each person gets the publication once, at the first moment that it concerns them while it is live. One with a
    /// topic under `alerts/#` is always standing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standing: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts_at: Option<Moment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Record who received the publication, for its delivery report. By default, `true`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track: Option<bool>,
    /// The publication in other languages, by language tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translations: Option<BTreeMap<String, Translation>>,
    /// A filter that must be true for the subscriber, such as `context.heading_deg < 45`.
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
            drill: None,
            expires_at: None,
            language: None,
            places: None,
            priority: None,
            repeat: None,
            schedule: None,
            standing: None,
            starts_at: None,
            text: None,
            title: None,
            track: None,
            translations: None,
            when: None,
        }
    }

    /// Hide the publication's author.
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

    /// The publication's attributes, which filters can read.
    pub fn with_attrs(mut self, attrs: impl IntoIterator<Item = (impl Into<String>, impl Into<Value>)>) -> Self {
        self.attrs = Some(attrs.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }

    pub fn with_audience(mut self, audience: impl Into<Audience>) -> Self {
        self.audience = Some(audience.into());
        self
    }

    /// Whether the publication accepts comments. By default it does, unless it has a topic under `alerts/#`.
    pub fn with_comments(mut self, comments: bool) -> Self {
        self.comments = Some(comments);
        self
    }

    /// Send it only to staff, wherever they are, marked as a drill. This can't be changed later.
    pub fn with_drill(mut self, drill: bool) -> Self {
        self.drill = Some(drill);
        self
    }

    pub fn with_expires_at(mut self, expires_at: impl Into<Moment>) -> Self {
        self.expires_at = Some(expires_at.into());
        self
    }

    /// The language of `title` and `text`.
    pub fn with_language(mut self, language: impl Into<String>) -> Self {
        self.language = Some(language.into());
        self
    }

    /// The places where the publication waits for subscribers. With no `places` and no `area`, it is a broadcast.
    pub fn with_places(mut self, places: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.places = Some(places.into_iter().map(Into::into).collect());
        self
    }

    /// Only staff may raise it. By default, `"normal"`.
    pub fn with_priority(mut self, priority: impl Into<Priority>) -> Self {
        self.priority = Some(priority.into());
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

    /// Each person gets the publication once, at the first moment that it concerns them while it is live. One with a
    /// topic under `alerts/#` is always standing.
    pub fn with_standing(mut self, standing: bool) -> Self {
        self.standing = Some(standing);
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

    /// Record who received the publication, for its delivery report. By default, `true`.
    pub fn with_track(mut self, track: bool) -> Self {
        self.track = Some(track);
        self
    }

    /// The publication in other languages, by language tag.
    pub fn with_translations(
        mut self,
        translations: impl IntoIterator<Item = (impl Into<String>, impl Into<Translation>)>,
    ) -> Self {
        self.translations = Some(translations.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        self
    }

    /// A filter that must be true for the subscriber, such as `context.heading_deg < 45`.
    pub fn with_when(mut self, when: impl Into<String>) -> Self {
        self.when = Some(when.into());
        self
    }
}

/// The query parameters of `put_publication`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PutPublicationParams {
    /// Notify the users who received the publication as an item and are still in its audience. The publication must
    /// have `track` on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notify: Option<bool>,
}

impl PutPublicationParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Notify the users who received the publication as an item and are still in its audience. The publication must
    /// have `track` on.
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

/// A publication in another language. A field that is left out is taken from the original.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Translation {
    /// These replace the original's, so list its picture again beside this language's audio.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attachments: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

impl Translation {
    pub fn new() -> Self {
        Self::default()
    }

    /// These replace the original's, so list its picture again beside this language's audio.
    pub fn with_attachments(mut self, attachments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.attachments = Some(attachments.into_iter().map(Into::into).collect());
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
}
