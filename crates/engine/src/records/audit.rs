//! The audit log: what the administrator and services do to users, roles and tokens. An entry is stored with its
//! change.

use std::sync::Arc;

use waypost_model::{Actor, AuditAction, AuditRow, Id, IdDigest, Row, SpaceRow, UserRecord, UserRow};

use crate::{
    catalog::{Caller, Viewer},
    command::Command,
    rules::Rules,
    transaction::Transaction,
};

/// What an audited command may change, as it was before the command.
pub enum Before {
    User(Id, Option<Arc<UserRow>>),
    Token { user: Id, token: Id, action: AuditAction },
    Jwt(Arc<SpaceRow>),
}

impl Before {
    /// `None` if the command is not audited.
    pub fn command(rules: &Rules, viewer: Viewer<'_>, command: &Command) -> Option<Self> {
        let token = |user: &Id, token: &Id, action| Self::Token { user: user.clone(), token: token.clone(), action };
        let before = match command {
            Command::PutUser { id, .. } | Command::RenameUser { id, .. } | Command::DeleteUser { id } => {
                Self::User(id.clone(), user_row(rules, id))
            }
            Command::MakeToken { user, id, .. } | Command::MakeTokenWith { user, id, .. } => {
                token(user, id, AuditAction::TokenMade)
            }
            Command::RevokeToken { user, id } => token(user, id, AuditAction::TokenRevoked),
            Command::PutJwt(_) => Self::Jwt(rules.catalog().space.clone()),
            _ => return None,
        };
        viewer.is_service().then_some(before)
    }

    /// Call it after the command. A command that changed nothing leaves no entry.
    pub fn write_entry(self, rules: &Rules, tx: &mut Transaction, viewer: Viewer<'_>, caller: Caller) {
        let actor = viewer.user().map(|user| {
            let token = user.tokens.values().find(|token| caller == Caller::Token(token.hash));
            Actor { user: user.id.clone(), token: token.map(|token| token.id.clone()) }
        });
        let entry = |action, user: Option<&UserRow>| AuditRow {
            order: tx.order(),
            at: Some(tx.now()),
            actor,
            action,
            user: user.map(|user| (user.key, IdDigest::of(&user.id))),
            role: user.map(|user| user.record.role),
            old_role: None,
            fields: Vec::new(),
            token: None,
        };
        let row = match self {
            Self::User(id, old) => match (old, user_row(rules, &id)) {
                (None, Some(new)) => entry(AuditAction::UserCreated, Some(&new)),
                (Some(old), None) => entry(AuditAction::UserDeleted, Some(&old)),
                (Some(old), Some(new)) if old.record != new.record => AuditRow {
                    old_role: Some(old.record.role).filter(|role| *role != new.record.role),
                    fields: changed_fields(&old.record, &new.record),
                    ..entry(AuditAction::UserChanged, Some(&new))
                },
                _ => return,
            },
            Self::Token { user, token, action } => {
                AuditRow { token: Some(token), ..entry(action, user_row(rules, &user).as_deref()) }
            }
            Self::Jwt(old) if old.jwt == rules.catalog().space.jwt => return,
            Self::Jwt(_) if rules.catalog().space.jwt.is_some() => entry(AuditAction::JwtSet, None),
            Self::Jwt(_) => entry(AuditAction::JwtRemoved, None),
        };
        tx.put(Row::Audit(Arc::new(row)));
    }
}

fn user_row(rules: &Rules, id: &Id) -> Option<Arc<UserRow>> {
    rules.user_key(id).map(|key| rules.catalog().users[key].row.clone())
}

fn changed_fields(old: &UserRecord, new: &UserRecord) -> Vec<String> {
    let UserRecord { name, role, groups, attrs, timezone, presence_ttl_s, language, track_retention_s } = new;
    let fields = [
        ("name", *name != old.name),
        ("role", *role != old.role),
        ("groups", *groups != old.groups),
        ("attrs", *attrs != old.attrs),
        ("timezone", *timezone != old.timezone),
        ("language", *language != old.language),
        ("presence_ttl_s", *presence_ttl_s != old.presence_ttl_s),
        ("track_retention_s", *track_retention_s != old.track_retention_s),
    ];
    fields.into_iter().filter(|(_, is_changed)| *is_changed).map(|(field, _)| field.to_owned()).collect()
}
