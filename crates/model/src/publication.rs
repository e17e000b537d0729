//! Publications, their comments, and the receipts for their deliveries.

use std::{borrow::Cow, sync::Arc};

use minicbor::{Decode, Encode};

use crate::{
    AllClear, Area, Attrs, CommentKey, Condition, Evidence, Id, IdSet, Language, Listing, PlaceKey, Priority,
    PublicationKey, Repeat, Schedule, SendOutcome, Standing, Time, Titles, TopicPattern, Translations, UserKey,
};

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Audience {
    #[n(0)]
    pub listing: Listing,
    #[n(1)]
    pub policy: Option<Condition>,
}

impl Audience {
    pub fn is_everyone(&self) -> bool {
        self.listing.is_open() && self.policy.is_none()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct PublicationRecord {
    #[n(0)]
    pub topics: Vec<Id>,
    #[n(1)]
    pub title: Option<String>,
    #[n(2)]
    pub text: Option<String>,
    #[n(3)]
    pub attrs: Attrs,
    /// Empty for a broadcast, and for a publication that has an area.
    #[n(4)]
    pub places: Vec<Id>,
    #[n(5)]
    pub audience: Audience,
    #[n(6)]
    pub starts_at: Option<Time>,
    #[n(7)]
    pub expires_at: Option<Time>,
    #[n(8)]
    pub anonymous: bool,
    #[n(9)]
    pub track: bool,
    #[n(10)]
    pub area: Option<Area>,
    #[n(11)]
    pub when: Option<Condition>,
    #[n(12)]
    pub schedule: Option<Schedule>,
    #[n(13)]
    pub repeat: Option<Repeat>,
    #[cbor(n(14), default)]
    pub attachments: Vec<Id>,
    /// Whether it takes comments. With `None` its topics decide: see [`Self::takes_comments`].
    #[n(15)]
    pub comments: Option<bool>,
    #[n(16)]
    pub translations: Option<Box<Translations<PublicationTexts>>>,
    /// `Some(true)` makes it standing, although no topic is under `alerts/#`.
    #[n(17)]
    pub standing: Option<bool>,
    /// `None` for normal.
    #[n(18)]
    pub priority: Option<Priority>,
    /// `Some(true)` if it goes only to staff, wherever they are.
    #[n(19)]
    pub drill: Option<bool>,
}

/// One translation of a publication. What it leaves out is taken from the original.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct PublicationTexts {
    #[n(0)]
    pub title: Option<String>,
    #[n(1)]
    pub text: Option<String>,
    #[n(2)]
    pub attachments: Option<Vec<Id>>,
}

/// A publication's texts and files, as a reader of one language gets them.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub language: Option<&'a Language>,
    pub title: Option<&'a str>,
    pub text: Option<&'a str>,
    pub attachments: &'a [Id],
}

impl PublicationRecord {
    pub fn language(&self) -> Option<&Language> {
        self.translations.as_ref()?.original.as_ref()
    }

    pub fn translated(&self) -> impl Iterator<Item = &PublicationTexts> {
        self.translations.iter().flat_map(|translations| translations.others.values())
    }

    /// With no `reader`, it is the original.
    pub fn reading(&self, reader: Option<&Language>) -> Reading<'_> {
        let (language, texts) = self.translations.as_ref().and_then(|all| all.best_for(reader)).unzip();
        Reading {
            language: language.or(self.language()),
            title: texts.and_then(|texts| texts.title.as_deref()).or(self.title.as_deref()),
            text: texts.and_then(|texts| texts.text.as_deref()).or(self.text.as_deref()),
            attachments: texts.and_then(|texts| texts.attachments.as_deref()).unwrap_or(&self.attachments),
        }
    }

    /// The attachments of the original and of every translation. One may come several times.
    pub fn all_attachments(&self) -> impl Iterator<Item = &Id> {
        self.attachments.iter().chain(self.translated().flat_map(|texts| texts.attachments.iter().flatten()))
    }

    /// The titles and texts in all languages.
    pub fn all_texts(&self) -> impl Iterator<Item = &String> {
        let translated = self.translated().flat_map(|texts| [&texts.title, &texts.text]);
        [&self.title, &self.text].into_iter().chain(translated).flatten()
    }

    /// The title and the text in NFC, each only if it was saved in another form.
    pub fn composed_texts(&self) -> [Option<String>; 2] {
        [&self.title, &self.text].map(|text| match waypost_filter::composed(text.as_deref()?) {
            Cow::Owned(composed) => Some(composed),
            Cow::Borrowed(_) => None,
        })
    }

    /// By default an alert takes none, and any other publication does.
    pub fn takes_comments(&self) -> bool {
        self.comments.unwrap_or_else(|| !self.is_alert())
    }

    pub fn is_alert(&self) -> bool {
        TopicPattern::alerts().fits_any(&self.topics)
    }

    /// Whether it is a real alert whose audience is everyone.
    pub fn is_public_alert(&self) -> bool {
        self.is_alert() && self.audience.is_everyone() && !self.is_drill()
    }

    /// Whether it reaches its readers wherever they are, as a broadcast and a drill do.
    pub fn reaches_anywhere(&self) -> bool {
        self.is_broadcast() || self.is_drill()
    }

    /// Whether saving the record makes a standing publication.
    pub fn asks_to_stand(&self) -> bool {
        self.standing == Some(true) || self.is_alert()
    }

    pub fn priority(&self) -> Priority {
        self.priority.unwrap_or_default()
    }

    /// Whether it is a CAP message that says that the danger is over.
    pub fn is_all_clear(&self) -> bool {
        let responses = self.attrs.as_map().and_then(|attrs| attrs.get("response_type")?.as_array());
        responses.is_some_and(|responses| responses.len() == 1 && responses[0] == "AllClear")
    }

    pub fn is_drill(&self) -> bool {
        self.drill == Some(true)
    }

    /// `None` if the original has no title.
    pub fn titles(&self) -> Option<Titles> {
        let translations = self.translations.as_ref().map(|all| Translations {
            original: all.original.clone(),
            others: all.others.iter().map(|(language, texts)| (language.clone(), texts.title.clone())).collect(),
        });
        Some(Titles { original: self.title.clone()?, translations })
    }

    pub fn has_started(&self, now: Time) -> bool {
        self.starts_at.is_none_or(|starts_at| now >= starts_at)
    }

    pub fn is_broadcast(&self) -> bool {
        self.places.is_empty() && self.area.is_none()
    }

    /// The radius of its area, if that is a circle.
    pub fn radius_m(&self) -> Option<f64> {
        self.area.as_ref().filter(|area| area.vertex_count() == 1)?.radius_m()
    }

    /// The audience's `where` and the publication's `when`.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.audience.policy.iter().chain(&self.when)
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct PublicationRow {
    #[n(0)]
    pub key: PublicationKey,
    #[n(1)]
    pub id: Id,
    #[n(2)]
    pub record: PublicationRecord,
    /// `record.places`, resolved, in the same order.
    #[n(3)]
    pub places: Vec<PlaceKey>,
    /// The author, as they were when they published. `None` for the administrator.
    #[n(4)]
    pub source: Option<Source>,
    /// The `order` of the command that made it, so no two are equal.
    #[n(5)]
    pub created_at: Time,
    /// The `order` of the command in which it first was live. A broadcast is matched only then.
    #[n(6)]
    pub first_live: Option<Time>,
    /// The publication has had a `where` or a `when`, so its delivery report could reveal who passes that condition.
    #[n(7)]
    pub was_conditional: bool,
    /// The time of the command that made it. In format 1 that is `created_at`.
    #[n(9)]
    pub made_at: Option<Time>,
    /// The time of the command `first_live`. In format 1 that is `first_live` itself.
    #[n(10)]
    pub first_live_at: Option<Time>,
    /// `Some(true)` if it had expired when the clock went back, until it is saved again.
    #[n(11)]
    pub ended: Option<bool>,
    /// Whether staff saved this version. `None` in rows from before that was recorded.
    #[n(8)]
    pub by_staff: Option<bool>,
    /// `Some(true)` while this version waits for staff to approve it.
    #[n(12)]
    pub in_review: Option<bool>,
    /// `None` unless it is standing. An alert from format 1 is not, until it is saved again.
    #[n(13)]
    pub standing: Option<Box<Standing>>,
}

impl PublicationRow {
    pub fn is_standing(&self) -> bool {
        self.standing.is_some()
    }

    /// 0 unless it is standing.
    pub fn revision(&self) -> u32 {
        self.standing.as_ref().map_or(0, |standing| standing.revision)
    }

    pub fn cancellation(&self) -> Option<&AllClear> {
        self.standing.as_ref()?.cancellation.as_ref()
    }

    /// When the present revision was made. For one that is not standing, when it was first saved.
    pub fn revised_at(&self) -> Time {
        self.standing.as_ref().map_or(self.made_at(), |standing| standing.revised_at)
    }

    /// When it was cancelled, or else when it expires.
    pub fn ends_at(&self) -> Option<Time> {
        self.cancellation().map(|_| self.revised_at()).or(self.record.expires_at)
    }

    /// Whether it has expired or was cancelled.
    pub fn has_ended(&self, now: Time) -> bool {
        now.has_reached(self.record.expires_at) || self.cancellation().is_some()
    }

    pub fn is_in_review(&self) -> bool {
        self.in_review == Some(true)
    }

    pub fn made_at(&self) -> Time {
        self.made_at.unwrap_or(self.created_at)
    }

    pub fn author(&self) -> Option<UserKey> {
        self.source.as_ref().map(|source| source.user)
    }
}

/// An author at the moment of publishing.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Source {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub id: Id,
    #[n(2)]
    pub groups: IdSet,
    #[n(3)]
    pub places: Vec<SourcePlace>,
    /// The author's shares that showed them at that moment.
    #[n(4)]
    pub shares: Vec<SourceShare>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct SourcePlace {
    #[n(0)]
    pub key: PlaceKey,
    #[n(1)]
    pub owner: Option<UserKey>,
    #[n(2)]
    pub audience: Listing,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct SourceShare {
    #[n(0)]
    pub public: bool,
    #[n(1)]
    pub with: Listing,
    /// The author's places that the share showed.
    #[n(2)]
    pub shows: Vec<PlaceKey>,
}

/// The id of a deleted publication, kept while an inbox may still list it.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct TombstoneRow {
    #[n(0)]
    pub key: PublicationKey,
    #[n(1)]
    pub id: Id,
    /// The stamp of the deletion.
    #[n(2)]
    pub deleted_at: Time,
    /// The member whose quota it counts against.
    #[n(3)]
    pub author: Option<UserKey>,
    /// Set if recipients were told of the deletion, unless a member wrote the publication.
    #[n(4)]
    pub titles: Option<Box<Titles>>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct CommentRow {
    #[n(0)]
    pub publication: PublicationKey,
    #[n(1)]
    pub key: CommentKey,
    #[n(2)]
    pub id: Id,
    /// `None` for the administrator.
    #[n(3)]
    pub writer: Option<UserKey>,
    #[n(4)]
    pub text: String,
    /// When the comment was written. In format 1 that is its key.
    #[n(5)]
    pub at: Option<Time>,
}

/// Records that a user got some tracked publications. Of the receipts with the same user, witnesses and
/// revision, the first counts.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Receipt {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub seq: u64,
    #[n(2)]
    pub witnesses: Witnesses,
    /// If set, the receipt tells how the delivery fared on one channel. Of several for one channel, the best counts.
    #[n(3)]
    pub outcome: Option<SendOutcome>,
    /// Set for a standing publication. The receipts of one command share it.
    #[cbor(n(4), with = "crate::shared::optional", has_nil)]
    pub evidence: Option<Arc<Evidence>>,
}

impl Receipt {
    /// 0 unless its publication is standing.
    pub fn revision(&self) -> u32 {
        self.evidence.as_ref().map_or(0, |evidence| evidence.revision)
    }
}

/// Whose delivery report may count a receipt, besides a service's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
pub enum Witnesses {
    #[n(0)]
    Anyone,
    /// Sorted.
    #[n(1)]
    Only(#[cbor(n(0), with = "crate::few")] crate::Few<UserKey>),
}

impl Witnesses {
    pub fn include(&self, user: UserKey) -> bool {
        match self {
            Self::Anyone => true,
            Self::Only(users) => users.binary_search(&user).is_ok(),
        }
    }
}
