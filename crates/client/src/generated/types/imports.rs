// Generated from sdk/openapi.json by tests/generated. Do not edit.

use crate::wire::*;

/// The query parameters of `plan_collection`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlanCollectionParams {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub artists_from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date_from: Option<String>,
    /// If it is not UTF-8, UTF-16 or Windows-1252.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// The column of ids, if it has an unusual name. The same goes for the next five.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id_from: Option<String>,
    /// Tells apart the collections of one space.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Remove the works of earlier imports that the file no longer shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prune: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room_from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title_from: Option<String>,
}

impl PlanCollectionParams {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_artists_from(mut self, artists_from: impl Into<String>) -> Self {
        self.artists_from = Some(artists_from.into());
        self
    }

    pub fn with_date_from(mut self, date_from: impl Into<String>) -> Self {
        self.date_from = Some(date_from.into());
        self
    }

    /// If it is not UTF-8, UTF-16 or Windows-1252.
    pub fn with_encoding(mut self, encoding: impl Into<String>) -> Self {
        self.encoding = Some(encoding.into());
        self
    }

    /// The column of ids, if it has an unusual name. The same goes for the next five.
    pub fn with_id_from(mut self, id_from: impl Into<String>) -> Self {
        self.id_from = Some(id_from.into());
        self
    }

    /// Tells apart the collections of one space.
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Remove the works of earlier imports that the file no longer shows.
    pub fn with_prune(mut self, prune: bool) -> Self {
        self.prune = Some(prune);
        self
    }

    pub fn with_room_from(mut self, room_from: impl Into<String>) -> Self {
        self.room_from = Some(room_from.into());
        self
    }

    pub fn with_text_from(mut self, text_from: impl Into<String>) -> Self {
        self.text_from = Some(text_from.into());
        self
    }

    pub fn with_title_from(mut self, title_from: impl Into<String>) -> Self {
        self.title_from = Some(title_from.into());
        self
    }
}
