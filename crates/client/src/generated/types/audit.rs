// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

words! {
    AuditAction {
        UserCreated = "user_created",
        UserChanged = "user_changed",
        UserDeleted = "user_deleted",
        TokenMade = "token_made",
        TokenRevoked = "token_revoked",
        JwtSet = "jwt_set",
        JwtRemoved = "jwt_removed",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AuditEntry {
    pub at: Moment,
    pub action: AuditAction,
    /// The service that took the action. Absent if the administrator did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// The id of that service's token.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_token: Option<String>,
    /// For `user_changed`: the names of the fields that changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fields: Option<Vec<String>>,
    /// The user's previous role, if the role changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_role: Option<Role>,
    /// The user's role after the action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// The id of the token that was made or revoked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
    /// The user who was affected. Absent once that user is deleted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    /// Replaces `user` once the user is deleted: the first 32 hex digits of the SHA-256 of the user's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user_hash: Option<String>,
}

/// The query parameters of `list_audit`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListAuditParams {
    /// Only entries from this time on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<Moment>,
    /// Only entries about the user with this id, including deleted users who had it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

impl ListAuditParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only entries from this time on.
    pub fn with_since(mut self, since: impl Into<Moment>) -> Self {
        self.since = Some(since.into());
        self
    }

    /// Only entries about the user with this id, including deleted users who had it.
    pub fn with_user(mut self, user: impl Into<String>) -> Self {
        self.user = Some(user.into());
        self
    }
}
