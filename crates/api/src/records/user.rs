//! Users and their shares.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model::{self as model, Listing, Refusal, ShareRecord, ShareRow, UserRecord, UserRow};

use crate::common::{
    edit::Shown,
    json::nested_object,
    values::{Amount, Attributes, Language, Name, WireTime, Zone, distinct_ids, id_set, names},
};

/// A list of users and groups, which need not exist yet. If both lists are absent, it means everyone. If they are
/// empty, it means no one.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct Listed {
    pub users: Option<Vec<Name>>,
    pub groups: Option<Vec<Name>>,
}

nested_object!(Listed);

impl From<Listed> for Listing {
    fn from(listed: Listed) -> Self {
        Self { users: listed.users.map(id_set), groups: listed.groups.map(id_set) }
    }
}

impl From<&Listing> for Listed {
    fn from(listing: &Listing) -> Self {
        Self { users: listing.users.as_deref().map(names), groups: listing.groups.as_deref().map(names) }
    }
}

#[derive(Clone, Copy, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Member,
    Staff,
    Service,
}

impl From<model::Role> for Role {
    fn from(role: model::Role) -> Self {
        match role {
            model::Role::Member => Self::Member,
            model::Role::Staff => Self::Staff,
            model::Role::Service => Self::Service,
        }
    }
}

#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UserFields {
    name: Option<String>,
    #[schema(default = "member")]
    role: Option<Role>,
    groups: Option<Vec<Name>>,
    /// The user's attributes. Filters read them as `me.KEY`, or as `user.attrs.KEY`.
    attrs: Option<Attributes>,
    timezone: Option<Zone>,
    /// The language in which the user gets items and messages, where there is a translation.
    language: Option<Language>,
    /// Overrides the space's `presence_ttl_s` for this user.
    presence_ttl_s: Option<Amount>,
    /// Overrides the space's `track_retention_s` for this user. Zero keeps no history. A PUT without it keeps it.
    track_retention_s: Option<Amount>,
}

#[derive(Serialize, ToSchema)]
pub struct User {
    id: Name,
    #[serde(flatten)]
    pub fields: UserFields,
    /// The user signed up without an account, and is deleted after a time without calls.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    guest: bool,
}

impl Shown for User {}

impl From<UserFields> for UserRecord {
    fn from(fields: UserFields) -> Self {
        Self {
            name: fields.name,
            role: match fields.role {
                None | Some(Role::Member) => model::Role::Member,
                Some(Role::Staff) => model::Role::Staff,
                Some(Role::Service) => model::Role::Service,
            },
            groups: id_set(fields.groups.unwrap_or_default()),
            attrs: fields.attrs.unwrap_or_default().0,
            timezone: fields.timezone.map(|zone| zone.0),
            language: fields.language.map(|language| language.0),
            presence_ttl_s: fields.presence_ttl_s.map(|ttl| ttl.0),
            track_retention_s: fields.track_retention_s.map(|retention| retention.0),
        }
    }
}

impl From<&UserRow> for User {
    fn from(row @ UserRow { id, record, .. }: &UserRow) -> Self {
        let fields = UserFields {
            name: record.name.clone(),
            role: Some(record.role.into()),
            groups: Some(names(&record.groups)),
            attrs: Some(Attributes(record.attrs.clone())),
            timezone: record.timezone.clone().map(Zone),
            language: record.language.as_ref().map(Language::from),
            presence_ttl_s: record.presence_ttl_s.map(Amount),
            track_retention_s: record.track_retention_s.map(Amount),
        };
        Self { id: id.into(), fields, guest: row.is_guest() }
    }
}

/// Who may see where a user is.
#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ShareFields {
    /// Share the location with everyone in the space.
    public: Option<bool>,
    groups: Option<Vec<Name>>,
    users: Option<Vec<Name>>,
    /// The share applies only while the user is in these places, and shows only these places and their descendants.
    #[schema(min_items = 1)]
    only_in: Option<Vec<Name>>,
    expires_at: Option<WireTime>,
    /// Share the user's context and attributes too.
    context: Option<bool>,
    /// Share the user's history too, from now on. It can't be combined with `only_in`.
    history: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct Share {
    id: Name,
    #[serde(flatten)]
    fields: ShareFields,
    /// True after a restore from a backup. The share shows nothing until it is saved again.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    paused: bool,
}

impl Shown for Share {}

impl ShareFields {
    pub fn checked(self) -> Result<ShareRecord, Refusal> {
        if self.history == Some(true) && self.only_in.is_some() {
            return Err(Refusal::invalid(
                "/history",
                "a history has every place, so `history` can't be combined with `only_in`",
            ));
        }
        Ok(ShareRecord {
            context: self.context.unwrap_or(false),
            history: self.history.unwrap_or(false),
            public: self.public.unwrap_or(false),
            with: Listed { users: self.users, groups: self.groups }.into(),
            only_in: self.only_in.map(|places| distinct_ids(places, "/only_in")).transpose()?,
            expires_at: self.expires_at.map(|time| time.0),
        })
    }
}

impl From<&ShareRow> for Share {
    fn from(row @ ShareRow { id, record, .. }: &ShareRow) -> Self {
        let Listed { users, groups } = (&record.with).into();
        let fields = ShareFields {
            public: Some(record.public),
            groups,
            users,
            only_in: record.only_in.as_deref().map(names),
            expires_at: record.expires_at.map(WireTime),
            context: record.context.then_some(true),
            history: record.history.then_some(true),
        };
        Self { id: id.into(), fields, paused: row.is_paused() }
    }
}
