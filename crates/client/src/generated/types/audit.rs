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
    /// The service that did it. Absent for the administrator.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// The id of that service's token.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_token: Option<String>,
    /// For `user_changed`: the names of the fields that changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fields: Option<Vec<String>>,
    /// If it changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_role: Option<Role>,
    /// Theirs, afterwards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// The id of the token that was made or revoked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
    /// Whom it was done to. Absent once they are deleted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    /// In its place then: the first 32 hex digits of the SHA-256 of their id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user_hash: Option<String>,
}

/// The query parameters of `list_audit`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListAuditParams {
    /// Only from this time on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<Moment>,
    /// Only about users who have this id, or had it until they were deleted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

impl ListAuditParams {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only from this time on.
    pub fn with_since(mut self, since: impl Into<Moment>) -> Self {
        self.since = Some(since.into());
        self
    }

    /// Only about users who have this id, or had it until they were deleted.
    pub fn with_user(mut self, user: impl Into<String>) -> Self {
        self.user = Some(user.into());
        self
    }
}
