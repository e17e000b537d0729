//! Publications, whole and as the items of a notification or a query.

use std::{borrow::Cow, collections::BTreeMap, sync::OnceLock};

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{self as engine, Catalog, Viewer};
use waypost_import::collection::attributes;
use waypost_model::{
    self as model, Code, Condition, Id, PublicationKey, PublicationRecord, PublicationTexts, Reading, Refusal,
    Translations,
};
use waypost_related::AttributeRoles;

use super::{
    attachment::Attachment,
    standing::{Cancellation, Priority},
    user::Listed,
};
use crate::{
    common::{
        edit::Shown,
        json::nested_object,
        limits::Limits,
        page::raw,
        values::{Attributes, Language, Name, WireTime, distinct_ids, names},
    },
    fields::{
        selection::{bad_filter, check_topic_count, condition, text_of},
        shape::Area,
        timing::{Repeat, Schedule},
        translations,
    },
};

/// The attributes that keywords and recommendations read in a special way.
pub const ATTRIBUTE_ROLES: &AttributeRoles = &AttributeRoles {
    creators: attributes::ARTISTS,
    credit: attributes::ATTRIBUTION,
    year: attributes::YEAR_FROM,
    language: "language",
    ignored: attributes::CATALOGUING,
};

const MAX_ATTACHMENTS: usize = 100;

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PublicationFields {
    /// The topics, such as `art/painting`. You do not need to create a topic first.
    #[schema(min_items = 1)]
    topics: Vec<Name>,
    title: Option<String>,
    text: Option<String>,
    /// The language of `title` and `text`.
    language: Option<Language>,
    /// The publication in other languages, by language tag.
    #[schema(value_type = Option<BTreeMap<String, Translation>>)]
    translations: Option<BTreeMap<Language, Translation>>,
    /// The publication's attributes, which filters can read.
    attrs: Option<Attributes>,
    /// The ids of up to 100 files that the caller uploaded.
    #[schema(max_items = 100)]
    attachments: Option<Vec<Name>>,
    /// The places where the publication waits for subscribers. With no `places` and no `area`, it is a broadcast.
    #[schema(min_items = 1)]
    places: Option<Vec<Name>>,
    area: Option<Area>,
    audience: Option<Audience>,
    /// A filter that must be true for the subscriber, such as `context.heading_deg < 45`.
    when: Option<String>,
    schedule: Option<Schedule>,
    repeat: Option<Repeat>,
    starts_at: Option<WireTime>,
    expires_at: Option<WireTime>,
    /// Hide the publication's author.
    anonymous: Option<bool>,
    /// Record who received the publication, for its delivery report.
    #[schema(default = true)]
    track: Option<bool>,
    /// Whether the publication accepts comments. By default it does, unless it has a topic under `alerts/#`.
    comments: Option<bool>,
    /// Each person gets the publication once, at the first moment that it concerns them while it is live. One with a
    /// topic under `alerts/#` is always standing.
    standing: Option<bool>,
    /// Only staff may raise it.
    #[schema(default = "normal")]
    priority: Option<Priority>,
    /// Send it only to staff, wherever they are, marked as a drill. This can't be changed later.
    drill: Option<bool>,
}

/// Who may receive a publication. With no `users` and no `groups`, it is everyone for whom `where` is true.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct Audience {
    users: Option<Vec<Name>>,
    groups: Option<Vec<Name>>,
    /// A filter, such as `me.clearance >= 3`.
    #[serde(rename = "where")]
    policy: Option<String>,
}

nested_object!(Audience);

/// A publication in another language. A field that is left out is taken from the original.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
struct Translation {
    title: Option<String>,
    text: Option<String>,
    /// These replace the original's, so list its picture again beside this language's audio.
    #[schema(max_items = 100)]
    attachments: Option<Vec<Name>>,
}

nested_object!(Translation);

impl Translation {
    fn checked(self) -> Result<PublicationTexts, Refusal> {
        let attachments = self.attachments.map(checked_attachments).transpose()?;
        Ok(PublicationTexts { title: self.title, text: self.text, attachments })
    }

    fn all_of(record: &PublicationRecord) -> Option<BTreeMap<Language, Self>> {
        translations::others(record.translations.as_deref(), |texts| Self {
            title: texts.title.clone(),
            text: texts.text.clone(),
            attachments: texts.attachments.as_deref().map(names),
        })
    }
}

fn checked_attachments(ids: Vec<Name>) -> Result<Vec<Id>, Refusal> {
    if ids.len() > MAX_ATTACHMENTS {
        let detail = format!("over the limit of {MAX_ATTACHMENTS} attachments in a publication");
        return Err(Refusal::new(Code::OverLimit, detail).at("/attachments"));
    }
    if ids.is_empty() { Ok(Vec::new()) } else { distinct_ids(ids, "/attachments") }
}

impl PublicationFields {
    pub fn checked(self, limits: &Limits) -> Result<PublicationRecord, Refusal> {
        check_topic_count(self.topics.len(), limits, "/topics")?;
        if let Some(index) = self.topics.iter().position(|topic| topic.0.contains(['+', '#'])) {
            return Err(Refusal::invalid(format!("/topics/{index}"), "a publication's topics can't hold `+` or `#`"));
        }
        let (starts_at, expires_at) = (self.starts_at.map(|time| time.0), self.expires_at.map(|time| time.0));
        if starts_at.is_some_and(|starts_at| starts_at.has_reached(expires_at)) {
            return Err(Refusal::invalid("/expires_at", "`expires_at` must be later than `starts_at`"));
        }
        if self.places.is_some() && self.area.is_some() {
            return Err(Refusal::invalid("/area", "a publication takes `places` or an `area`, not both"));
        }
        let record = PublicationRecord {
            attachments: checked_attachments(self.attachments.unwrap_or_default())?,
            translations: translations::checked(self.language, self.translations, Translation::checked)?,
            topics: distinct_ids(self.topics, "/topics")?,
            title: self.title,
            text: self.text,
            attrs: self.attrs.unwrap_or_default().0,
            places: self.places.map(|places| distinct_ids(places, "/places")).transpose()?.unwrap_or_default(),
            audience: self.audience.map(|audience| audience.checked(limits)).transpose()?.unwrap_or_default(),
            starts_at,
            expires_at,
            anonymous: self.anonymous.unwrap_or(false),
            track: self.track.unwrap_or(true),
            comments: self.comments,
            standing: self.standing,
            priority: self.priority.and_then(Priority::stored),
            drill: self.drill.filter(|drill| *drill),
            area: Area::checked(self.area, "/area")?,
            when: condition(self.when, limits, "/when")?,
            schedule: self.schedule.map(Schedule::checked).transpose()?,
            repeat: self.repeat.map(Repeat::checked).transpose()?,
        };
        crate::fields::filter_names::check_publication(&record)?;
        Ok(record)
    }
}

/// The fields that a PATCH starts from. They may name places that are hidden from the caller, so they must never be
/// shown to a client.
impl From<&PublicationRecord> for PublicationFields {
    fn from(record: &PublicationRecord) -> Self {
        Self {
            topics: names(&record.topics),
            title: record.title.clone(),
            text: record.text.clone(),
            attrs: Some(Attributes(record.attrs.clone())),
            language: record.language().map(Language::from),
            translations: Translation::all_of(record),
            attachments: Some(names(&record.attachments)),
            places: (!record.places.is_empty()).then(|| names(&record.places)),
            area: Area::shown(record.area.as_ref()),
            audience: Audience::shown(&record.audience),
            when: text_of(record.when.as_ref()),
            schedule: record.schedule.as_ref().map(Schedule::from),
            repeat: record.repeat.map(Repeat::from),
            starts_at: record.starts_at.map(WireTime),
            expires_at: record.expires_at.map(WireTime),
            anonymous: Some(record.anonymous),
            track: Some(record.track),
            comments: record.comments,
            standing: record.standing,
            priority: Priority::shown(record.priority()),
            drill: record.drill,
        }
    }
}

impl Audience {
    fn shown(audience: &model::Audience) -> Option<Self> {
        let Listed { users, groups } = (&audience.listing).into();
        (!audience.is_everyone()).then(|| Self { users, groups, policy: text_of(audience.policy.as_ref()) })
    }

    fn checked(self, limits: &Limits) -> Result<model::Audience, Refusal> {
        let policy = self.policy.map(|text| Condition::parse_policy(&text, limits.filters())).transpose();
        let policy = policy.map_err(|error| bad_filter(&error, "/audience/where"))?;
        Ok(model::Audience { listing: Listed { users: self.users, groups: self.groups }.into(), policy })
    }
}

/// A publication as a notification or a query lists it, in the language that suits the reader best.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Item {
    id: Name,
    topics: Vec<Name>,
    title: Option<String>,
    text: Option<String>,
    /// The language of `title` and `text`, if the publication says.
    language: Option<Language>,
    attrs: Attributes,
    attachments: Option<Vec<Name>>,
    /// The type and size of each attachment.
    media: Option<Vec<Attachment>>,
    /// The publication's places that the reader may see. Absent for a broadcast or an area.
    places: Option<Vec<Name>>,
    /// The author. Absent if the publication is anonymous, or the administrator published it.
    source: Option<Source>,
    created_at: WireTime,
    /// In a list of items, only a standing publication has it.
    expires_at: Option<WireTime>,
    /// Absent for `normal`.
    priority: Option<Priority>,
    /// From 1. Present if the publication is standing.
    revision: Option<u32>,
    drill: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct Source {
    id: Name,
}

impl Item {
    pub fn new(catalog: &Catalog, viewer: Viewer<'_>, publication: &engine::Publication) -> Self {
        let reading = publication.record.reading(viewer.language());
        let item = Self::reading(catalog, viewer, publication, reading, reading.attachments.iter());
        Self { expires_at: item.expires_at.filter(|_| publication.is_standing()), ..item }
    }

    fn reading<'a>(
        catalog: &Catalog,
        viewer: Viewer<'_>,
        publication: &engine::Publication,
        reading: Reading<'_>,
        media: impl Iterator<Item = &'a Id>,
    ) -> Self {
        let record = &publication.record;
        let media = Vec::from_iter(
            media.filter_map(|id| catalog.attachments.named(id)).map(|file| Attachment::from(&*file.row)),
        );
        let known = publication.places.iter().filter_map(|place| catalog.known_place(viewer, *place));

        Self {
            id: Name::from(&publication.id),
            topics: names(&record.topics),
            title: reading.title.map(str::to_owned),
            text: reading.text.map(str::to_owned),
            language: reading.language.map(Language::from),
            attrs: Attributes(record.attrs.clone()),
            attachments: (!reading.attachments.is_empty()).then(|| names(reading.attachments)),
            media: (!media.is_empty()).then_some(media),
            places: (!record.places.is_empty()).then(|| known.map(|place| Name::from(&place.id)).collect()),
            source: publication.shown_author().map(|id| Source { id: Name::from(id) }),
            created_at: WireTime(publication.made_at()),
            expires_at: record.expires_at.map(WireTime),
            priority: Priority::shown(record.priority()),
            revision: publication.standing.as_ref().map(|standing| standing.revision),
            drill: record.drill,
        }
    }
}

/// A publication that was deleted, or whose audience no longer includes the reader.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Withdrawn {
    id: Option<Name>,
    withdrawn: bool,
}

impl Withdrawn {
    pub fn new(catalog: &Catalog, key: PublicationKey) -> Self {
        let id = catalog.publications.get(key).map(|publication| &publication.id);
        Self {
            id: id.or_else(|| catalog.tombstones.get(&key).map(|tombstone| &tombstone.id)).map(Name::from),
            withdrawn: true,
        }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum ListedItem<'a> {
    #[schema(value_type = Item)]
    Rendered(Cow<'a, RawValue>),
    Withdrawn(Withdrawn),
}

impl<'a> ListedItem<'a> {
    /// The size of the item's JSON. A withdrawn item is small, and counts as 0.
    pub fn bytes(&self) -> usize {
        if let Self::Rendered(json) = self { json.get().len() } else { 0 }
    }

    /// Readers of one language who may see all of the publication's places get the same item, so that item is rendered
    /// once and cached.
    pub fn of(catalog: &Catalog, viewer: Viewer<'_>, publication: &'a engine::Publication) -> Self {
        let render = || raw(&Item::new(catalog, viewer, publication));
        let all = publication.record.translations.as_deref();
        let position =
            |(all, (best, _)): (&Translations<_>, _)| all.others.keys().position(|language| language == best);
        let cache = match all.and_then(|all| position((all, all.best_for(viewer.language())?))) {
            Some(index) => {
                let empty = || publication.record.translated().map(|_| OnceLock::new()).collect();
                &publication.rendered_translations.get_or_init(empty)[index]
            }
            None => &publication.rendered,
        };
        let is_common = publication.places.iter().all(|place| catalog.known_place(viewer, *place).is_some())
            && publication.record.all_attachments().all(|id| catalog.attachments.named(id).is_some());
        Self::Rendered(if is_common { Cow::Borrowed(cache.get_or_init(render)) } else { Cow::Owned(render()) })
    }
}

/// A publication as it was saved, in its original language. Its `media` covers its translations too.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Publication {
    #[serde(flatten)]
    item: Item,
    #[schema(value_type = Option<BTreeMap<String, Translation>>)]
    translations: Option<BTreeMap<Language, Translation>>,
    /// The key in `translations` that suits the caller's language. Absent if the original does.
    reader_language: Option<Language>,
    /// Up to ten words from the title, text, attributes and topics, as they were written. The most important come
    /// first.
    keywords: Vec<String>,
    /// Shown only to the publication's author and to staff.
    audience: Option<Audience>,
    /// Shown only to the publication's author and to staff.
    when: Option<String>,
    area: Option<Area>,
    schedule: Option<Schedule>,
    repeat: Option<Repeat>,
    starts_at: Option<WireTime>,
    anonymous: bool,
    track: bool,
    /// Whether the publication accepts comments.
    comments: bool,
    /// The publication waits for a review, or is a member's under a topic that is now reserved. No one receives it
    /// until staff approve it or save it.
    held: Option<bool>,
    standing: Option<bool>,
    /// When the present revision was made.
    revised_at: Option<WireTime>,
    cancellation: Option<Cancellation>,
}

impl Shown for Publication {
    const VOLATILE: &[&str] = &["held", "media", "reader_language"];
}

impl Publication {
    pub fn new(catalog: &Catalog, viewer: Viewer<'_>, publication: &engine::Publication) -> Self {
        let (record, mut seen) = (&publication.record, HashSet::default());
        Self {
            item: Item::reading(
                catalog,
                viewer,
                publication,
                record.reading(None),
                record.all_attachments().filter(|id| seen.insert(*id)),
            ),
            translations: Translation::all_of(record),
            reader_language: translations::best(record.translations.as_deref(), viewer),
            keywords: publication
                .keywords
                .get_or_init(|| {
                    waypost_related::keywords(record, ATTRIBUTE_ROLES).into_iter().map(str::to_owned).collect()
                })
                .clone(),
            audience: publication.shown_targeting(viewer).and_then(|(audience, _)| Audience::shown(audience)),
            when: text_of(publication.shown_targeting(viewer).and_then(|(_, when)| when)),
            area: Area::shown(record.area.as_ref()),
            schedule: record.schedule.as_ref().map(Schedule::from),
            repeat: record.repeat.map(Repeat::from),
            starts_at: record.starts_at.map(WireTime),
            anonymous: record.anonymous,
            track: record.track,
            comments: record.takes_comments(),
            held: catalog.is_held(publication).then_some(true),
            standing: publication.is_standing().then_some(true),
            revised_at: publication.standing.as_ref().map(|standing| WireTime(standing.revised_at)),
            cancellation: Cancellation::of(publication),
        }
    }
}
