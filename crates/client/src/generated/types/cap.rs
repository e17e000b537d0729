// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

words! {
    CapAction {
        Created = "created",
        Updated = "updated",
        Cancelled = "cancelled",
        Unchanged = "unchanged",
        Ignored = "ignored",
    }
}

/// What a CAP message did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CapOutcome {
    /// A message whose infos have different areas makes a publication for each.
    pub publications: Vec<String>,
    pub action: CapAction,
    /// What was repaired or assumed, or why the message was ignored.
    pub warnings: Vec<String>,
    /// The first of `publications`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub publication: Option<String>,
}
