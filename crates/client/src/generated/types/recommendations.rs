// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// The query parameters of `get_recommendations`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GetRecommendationsParams {
    /// Only what passes this filter, in CQL2 text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    /// At most this many items: 1 to 1000, and 10 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// Only what waits in this place or its descendants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// Only what has a topic that fits this pattern.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    /// From 0, the default, to 1: how much closeness to give up for items that differ from each other.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub variety: Option<f64>,
}

impl GetRecommendationsParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only what passes this filter, in CQL2 text.
    pub fn with_filter(mut self, filter: impl Into<String>) -> Self {
        self.filter = Some(filter.into());
        self
    }

    /// At most this many items: 1 to 1000, and 10 by default.
    pub fn with_limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
        self
    }

    /// Only what waits in this place or its descendants.
    pub fn with_place(mut self, place: impl Into<String>) -> Self {
        self.place = Some(place.into());
        self
    }

    /// Only what has a topic that fits this pattern.
    pub fn with_topic(mut self, topic: impl Into<String>) -> Self {
        self.topic = Some(topic.into());
        self
    }

    /// From 0, the default, to 1: how much closeness to give up for items that differ from each other.
    pub fn with_variety(mut self, variety: f64) -> Self {
        self.variety = Some(variety);
        self
    }
}

/// The query parameters of `get_related`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GetRelatedParams {
    /// Only what passes this filter, in CQL2 text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    /// At most this many items: 1 to 1000, and 10 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// Only what waits in this place or its descendants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// Only what has a topic that fits this pattern.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    /// From 0, the default, to 1: how much closeness to give up for items that differ from each other.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub variety: Option<f64>,
}

impl GetRelatedParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only what passes this filter, in CQL2 text.
    pub fn with_filter(mut self, filter: impl Into<String>) -> Self {
        self.filter = Some(filter.into());
        self
    }

    /// At most this many items: 1 to 1000, and 10 by default.
    pub fn with_limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
        self
    }

    /// Only what waits in this place or its descendants.
    pub fn with_place(mut self, place: impl Into<String>) -> Self {
        self.place = Some(place.into());
        self
    }

    /// Only what has a topic that fits this pattern.
    pub fn with_topic(mut self, topic: impl Into<String>) -> Self {
        self.topic = Some(topic.into());
        self
    }

    /// From 0, the default, to 1: how much closeness to give up for items that differ from each other.
    pub fn with_variety(mut self, variety: f64) -> Self {
        self.variety = Some(variety);
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Profile {
    /// What pulls most, as it was written. Heaviest first.
    pub terms: Vec<ProfileTerm>,
    /// Newest first.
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
    /// From 0 to 1.
    pub score: f64,
    /// Its words that the profile has too. If there are none, the title of `like`.
    pub because: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
    /// The closest of those that the reader liked or was sent.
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
            places: whole.places,
            source: whole.source,
            text: whole.text,
            title: whole.title,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recommendations {
    /// Best first.
    pub items: Vec<Recommendation>,
}
