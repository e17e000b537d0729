// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// A reader's report of a publication or a comment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flag {
    pub id: String,
    /// The id of the publication that was flagged, or whose comment was.
    pub publication: String,
    /// That publication.
    pub item: Item,
    /// The user who flagged it.
    pub by: String,
    pub at: Moment,
    /// The comment, if one was flagged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<Comment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl From<Flag> for FlagFields {
    fn from(whole: Flag) -> Self {
        Self { reason: whole.reason }
    }
}
