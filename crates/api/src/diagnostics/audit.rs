//! The entries of the audit log.

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::Catalog;
use waypost_model::{self as model, AuditRow};

use crate::{
    common::values::{Name, WireTime},
    records::user::Role,
};

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct AuditEntry {
    at: WireTime,
    action: AuditAction,
    /// The service that took the action. Absent if the administrator did.
    pub by: Option<Name>,
    /// The id of that service's token.
    pub by_token: Option<Name>,
    /// The user who was affected. Absent once that user is deleted.
    user: Option<Name>,
    /// Replaces `user` once the user is deleted: the first 32 hex digits of the SHA-256 of the user's id.
    user_hash: Option<String>,
    /// The user's role after the action.
    role: Option<Role>,
    /// The user's previous role, if the role changed.
    old_role: Option<Role>,
    /// For `user_changed`: the names of the fields that changed.
    fields: Option<Vec<String>>,
    /// The id of the token that was made or revoked.
    token: Option<Name>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum AuditAction {
    UserCreated,
    UserChanged,
    UserDeleted,
    TokenMade,
    TokenRevoked,
    JwtSet,
    JwtRemoved,
}

impl AuditEntry {
    pub fn new(catalog: &Catalog, row: &AuditRow) -> Self {
        let user = row.user.and_then(|(key, _)| catalog.users.get(key)).map(|user| Name::from(&user.id));
        Self {
            at: WireTime(row.at.unwrap_or(row.order)),
            action: match row.action {
                model::AuditAction::UserCreated => AuditAction::UserCreated,
                model::AuditAction::UserChanged => AuditAction::UserChanged,
                model::AuditAction::UserDeleted => AuditAction::UserDeleted,
                model::AuditAction::TokenMade => AuditAction::TokenMade,
                model::AuditAction::TokenRevoked => AuditAction::TokenRevoked,
                model::AuditAction::JwtSet => AuditAction::JwtSet,
                model::AuditAction::JwtRemoved => AuditAction::JwtRemoved,
            },
            by: row.actor.as_ref().map(|actor| Name::from(&actor.user)),
            by_token: row.actor.as_ref().and_then(|actor| actor.token.as_ref()).map(Name::from),
            user_hash: row.user.filter(|_| user.is_none()).map(|(_, digest)| digest.to_string()),
            user,
            role: row.role.map(Role::from),
            old_role: row.old_role.map(Role::from),
            fields: (!row.fields.is_empty()).then(|| row.fields.clone()),
            token: row.token.as_ref().map(Name::from),
        }
    }
}
