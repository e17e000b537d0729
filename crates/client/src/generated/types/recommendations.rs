// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// The query parameters of `get_recommendations`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GetRecommendationsParams {
    /// Only publications that match this filter, in CQL2 text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    /// The most items to return: 1 to 1000. By default, 10.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// Only publications in this place or its descendants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// Only publications with a topic that matches this pattern.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    /// From 0, the default, to 1. A higher value prefers items that differ from each other over the most similar
    /// ones.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub variety: Option<f64>,
}

impl GetRecommendationsParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only publications that match this filter, in CQL2 text.
    pub fn with_filter(mut self, filter: impl Into<String>) -> Self {
        self.filter = Some(filter.into());
        self
    }

    /// The most items to return: 1 to 1000. By default, 10.
    pub fn with_limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
        self
    }

    /// Only publications in this place or its descendants.
    pub fn with_place(mut self, place: impl Into<String>) -> Self {
        self.place = Some(place.into());
        self
    }

    /// Only publications with a topic that matches this pattern.
    pub fn with_topic(mut self, topic: impl Into<String>) -> Self {
        self.topic = Some(topic.into());
        self
    }

    /// From 0, the default, to 1. A higher value prefers items that differ from each other over the most similar
    /// ones.
    pub fn with_variety(mut self, variety: f64) -> Self {
        self.variety = Some(variety);
        self
    }
}

/// The query parameters of `get_related`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GetRelatedParams {
    /// Only publications that match this filter, in CQL2 text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    /// The most items to return: 1 to 1000. By default, 10.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// Only publications in this place or its descendants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// Only publications with a topic that matches this pattern.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    /// From 0, the default, to 1. A higher value prefers items that differ from each other over the most similar
    /// ones.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub variety: Option<f64>,
}

impl GetRelatedParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only publications that match this filter, in CQL2 text.
    pub fn with_filter(mut self, filter: impl Into<String>) -> Self {
        self.filter = Some(filter.into());
        self
    }

    /// The most items to return: 1 to 1000. By default, 10.
    pub fn with_limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
        self
    }

    /// Only publications in this place or its descendants.
    pub fn with_place(mut self, place: impl Into<String>) -> Self {
        self.place = Some(place.into());
        self
    }

    /// Only publications with a topic that matches this pattern.
    pub fn with_topic(mut self, topic: impl Into<String>) -> Self {
        self.topic = Some(topic.into());
        self
    }

    /// From 0, the default, to 1. A higher value prefers items that differ from each other over the most similar
    /// ones.
    pub fn with_variety(mut self, variety: f64) -> Self {
        self.variety = Some(variety);
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Profile {
    /// The terms with the most weight in the profile, as they were written. The highest weight comes first.
    pub terms: Vec<ProfileTerm>,
    /// The ids of the publications that the user liked, newest first.
    pub liked: Vec<String>,
    pub disliked: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProfileTerm {
    pub term: String,
    pub weight: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recommendation {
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
    /// How similar the publication is, from 0 to 1.
    pub score: f64,
    /// The words that the publication shares with the profile. If there are none, the title of `like`.
    pub because: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
    /// The id of the most similar publication that the reader liked or received.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub like: Option<String>,
}

impl From<Recommendation> for Item {
    fn from(whole: Recommendation) -> Self {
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
pub struct Recommendations {
    /// The recommendations, best first.
    pub items: Vec<Recommendation>,
}
