//! Ratings, profiles and recommendations.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_with::skip_serializing_none;
use utoipa::{IntoParams, ToSchema};
use waypost_engine::{Catalog, Publication, Viewer};
use waypost_model::{Id, Likeness, PlaceSelector, Refusal, Selection, Time};

use crate::{
    common::{
        limits::Limits,
        page::checked_limit,
        values::{Name, Pattern, check_fraction},
    },
    fields::{
        selection::{Topics, selection},
        shape::Area,
    },
    records::publication::{ATTRIBUTE_ROLES, Item, Withdrawn},
};

const DEFAULT_LIMIT: usize = 10;
const MAX_SHORT_NAME_CHARS: usize = 80;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Feedback {
    pub liked: bool,
    /// The user whose rating this is. Only a service may name another user. By default, the caller.
    pub user: Option<Name>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct RecommendationParams {
    /// The most items to return: 1 to 1000. By default, 10.
    limit: Option<usize>,
    /// Only publications with a topic that matches this pattern.
    #[param(value_type = Option<String>, min_length = 1, max_length = 256)]
    topic: Option<Pattern>,
    /// Only publications that match this filter, in CQL2 text.
    filter: Option<String>,
    /// Only publications in this place or its descendants.
    #[param(value_type = Option<String>, min_length = 1, max_length = 256)]
    place: Option<Name>,
    /// From 0, the default, to 1. A higher value prefers items that differ from each other over the most similar ones.
    #[param(minimum = 0, maximum = 1)]
    variety: Option<f32>,
}

pub struct RecommendationQuery {
    pub limit: usize,
    pub selection: Selection,
    pub place: Option<Id>,
    pub variety: f32,
}

impl RecommendationParams {
    pub fn checked(self, limits: &Limits) -> Result<RecommendationQuery, Refusal> {
        Ok(RecommendationQuery {
            limit: checked_limit(self.limit.or(Some(DEFAULT_LIMIT)))?,
            selection: selection(self.topic.map(Topics::One), self.filter, None, limits)?,
            place: self.place.map(|place| place.0),
            variety: check_fraction(self.variety.unwrap_or(0.0).into(), "variety")? as f32,
        })
    }
}

impl RecommendationQuery {
    pub fn at(&self) -> PlaceSelector {
        self.place.clone().map_or(PlaceSelector::Everywhere, |place| PlaceSelector::Places(vec![place]))
    }
}

/// Rounds a score to four decimals. More digits would only be noise.
pub fn rounded(score: f32) -> f64 {
    (f64::from(score) * 1e4).round() / 1e4
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Recommendation {
    #[serde(flatten)]
    item: Item,
    area: Option<Area>,
    /// How similar the publication is, from 0 to 1.
    score: f64,
    /// The words that the publication shares with the profile. If there are none, the title of `like`.
    pub because: Vec<String>,
    /// The id of the most similar publication that the reader liked or received.
    like: Option<Name>,
}

impl Recommendation {
    pub fn new(
        catalog: &Catalog,
        viewer: Viewer<'_>,
        publication: &Publication,
        likeness: &Likeness,
        now: Time,
    ) -> Self {
        let like = likeness.like.and_then(|key| catalog.shown_reason(viewer, key, now));
        let mut because = likeness.because.clone();
        // A notification stores these words, and an edit may since have removed them from the publication.
        waypost_related::keep_written(&mut because, &publication.record, ATTRIBUTE_ROLES);
        because.extend(like.filter(|_| because.is_empty()).map(|like| short_name(viewer, like)));
        Self {
            item: Item::new(catalog, viewer, publication),
            area: Area::shown(publication.record.area.as_ref()),
            score: rounded(likeness.score),
            because,
            like: like.map(|like| Name::from(&like.id)),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum RelatedItem {
    Recommended(Box<Recommendation>),
    Withdrawn(Withdrawn),
}

/// A short name for a publication: its title, or else the start of its text, or else its id.
fn short_name(viewer: Viewer<'_>, publication: &Publication) -> String {
    let reading = publication.record.reading(viewer.language());
    let texts = [reading.title, reading.text].into_iter().flatten().map(|text| text.trim());
    let name = texts.chain([publication.id.as_str()]).find(|text| !text.is_empty()).unwrap_or_default();
    name.char_indices()
        .nth(MAX_SHORT_NAME_CHARS)
        .map_or_else(|| name.to_owned(), |(end, _)| format!("{}…", &name[..end]))
}

#[derive(Serialize, ToSchema)]
pub struct Recommendations {
    /// The recommendations, best first.
    #[schema(value_type = Vec<Recommendation>)]
    pub items: Vec<Box<RawValue>>,
}

#[derive(Serialize, ToSchema)]
pub struct Profile {
    /// The terms with the most weight in the profile, as they were written. The highest weight comes first.
    pub terms: Vec<ProfileTerm>,
    /// The ids of the publications that the user liked, newest first.
    pub liked: Vec<Name>,
    pub disliked: Vec<Name>,
}

#[derive(Serialize, ToSchema)]
pub struct ProfileTerm {
    pub term: String,
    pub weight: f64,
}
