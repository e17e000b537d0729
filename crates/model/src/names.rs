//! What a filter's names mean in Waypost.

use crate::{Condition, FilterName};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Attribute(Vec<String>),
    PubId,
    PubTitle,
    PubText,
    PubTopics,
    PubPlaces,
    PubCreatedAt,
    PubAddressed,
    PubRadius,
    SourceId,
    SourceGroups,
    SourcePlaces,
    MeId,
    MeGroups,
    MePlaces,
    MePlaceKinds,
    MeAttribute(Vec<String>),
    Context(Vec<String>),
    PlaceId,
    PlaceKind,
    PlaceAttribute(Vec<String>),
    VisitCount,
}

/// The keys of a path such as `frame.width`, in NFC.
pub(crate) fn path_keys(path: &str) -> Vec<String> {
    path.split('.').map(|key| waypost_filter::composed(key).into_owned()).collect()
}

impl FilterName for Name {
    type Reads = Reads;

    fn parse(name: &str) -> Result<Self, String> {
        Ok(match name.split_once('.') {
            Some(("pub", "id")) => Self::PubId,
            Some(("pub", "title")) => Self::PubTitle,
            Some(("pub", "text")) => Self::PubText,
            Some(("pub", "topics")) => Self::PubTopics,
            Some(("pub", "places")) => Self::PubPlaces,
            Some(("pub", "created_at")) => Self::PubCreatedAt,
            Some(("pub", "addressed")) => Self::PubAddressed,
            Some(("pub", "radius_m")) => Self::PubRadius,
            Some(("source", "id")) => Self::SourceId,
            Some(("source", "groups")) => Self::SourceGroups,
            Some(("source", "places")) => Self::SourcePlaces,
            Some(("me", "id")) => Self::MeId,
            Some(("me", "groups")) => Self::MeGroups,
            Some(("me", "places")) => Self::MePlaces,
            Some(("me", "place_kinds")) => Self::MePlaceKinds,
            Some(("me", path)) => Self::MeAttribute(path_keys(path)),
            Some(("context", path)) => Self::Context(path_keys(path)),
            Some(("place", "id")) => Self::PlaceId,
            Some(("place", "kind")) => Self::PlaceKind,
            Some(("place", path)) => Self::PlaceAttribute(path_keys(path)),
            Some(("visit", "count")) => Self::VisitCount,
            Some(("pub" | "source" | "visit", _)) => return Err(format!("there is no name `{name}`")),
            _ => Self::Attribute(path_keys(name)),
        })
    }

    fn reads(&self) -> Reads {
        match self {
            Self::Attribute(_)
            | Self::PubId
            | Self::PubTitle
            | Self::PubText
            | Self::PubTopics
            | Self::PubCreatedAt
            | Self::PubAddressed
            | Self::PubRadius
            | Self::SourceId
            | Self::SourceGroups => Reads::PUBLICATION,
            Self::PubPlaces | Self::SourcePlaces => Reads::PUBLICATION | Reads::SIGHT,
            Self::MeId | Self::MeGroups | Self::MeAttribute(_) => Reads::PROFILE,
            Self::MePlaces | Self::MePlaceKinds => Reads::WHEREABOUTS,
            Self::Context(_) => Reads::CONTEXT,
            Self::PlaceId | Self::PlaceKind | Self::PlaceAttribute(_) => Reads::PLACE,
            Self::VisitCount => Reads::PLACE | Reads::WHEREABOUTS,
        }
    }
}

bitflags::bitflags! {
    /// What a condition's result depends on. That decides whether readers can share the result, and after which changes
    /// it must be evaluated again.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Reads: u8 {
        const PUBLICATION = 1;
        /// The reader's record.
        const PROFILE = 1 << 1;
        /// Which places the reader knows, or what the author shares with them.
        const SIGHT = 1 << 2;
        /// Where the reader is.
        const WHEREABOUTS = 1 << 3;
        const CONTEXT = 1 << 4;
        /// The place where the reader meets the publication.
        const PLACE = 1 << 5;

        /// What users control. A match on any of it reveals something about the user.
        const SITUATION = Self::WHEREABOUTS.bits() | Self::CONTEXT.bits() | Self::PLACE.bits();
        /// All that may differ from one reader to the next.
        const READER = Self::SITUATION.bits() | Self::PROFILE.bits() | Self::SIGHT.bits();
    }
}

impl Reads {
    pub fn of<'a>(conditions: impl IntoIterator<Item = &'a Condition>) -> Self {
        conditions.into_iter().map(Condition::reads).collect()
    }
}
