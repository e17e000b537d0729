// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ban {
    pub id: String,
    pub at: Moment,
    /// Absent for the author of an anonymous publication.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

/// Whom to ban. Give one of the two fields.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BanFields {
    /// Ban the author of this publication. An anonymous author stays unnamed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author_of: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

impl BanFields {
    pub fn new() -> Self {
        Self::default()
    }

    /// Ban the author of this publication. An anonymous author stays unnamed.
    pub fn with_author_of(mut self, author_of: impl Into<String>) -> Self {
        self.author_of = Some(author_of.into());
        self
    }

    pub fn with_user(mut self, user: impl Into<String>) -> Self {
        self.user = Some(user.into());
        self
    }
}
