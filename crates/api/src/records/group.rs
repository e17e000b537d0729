//! Groups that members make, and their invitations.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_engine::{Catalog, Viewer};
use waypost_model::{self as model, GroupRow, Time, UserKey};

use crate::common::{
    edit::Shown,
    values::{Name, WireTime},
};

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupFields {
    /// A name for people to read. It does not identify the group.
    #[schema(max_length = 256)]
    pub name: Option<String>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Group {
    /// The group's id, which starts with `~`. Use it in audiences, shares and `who`.
    id: Name,
    name: Option<String>,
    /// The member who has been in the group longest.
    maker: Option<Name>,
    /// The members, in the order in which they joined.
    members: Vec<GroupMember>,
    /// The invitations that can still be used.
    invitations: Vec<Invitation>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct GroupMember {
    id: Name,
    name: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Invitation {
    id: Name,
    from: Name,
    expires_at: WireTime,
}

impl Shown for Group {
    const VOLATILE: &[&str] = &["maker", "members", "invitations"];
}

impl Group {
    pub fn new(catalog: &Catalog, viewer: Viewer<'_>, row: &GroupRow, now: Time) -> Self {
        let id_of = |user: &UserKey| Some(Name::from(&catalog.users.get(*user)?.id));
        let member = |key: &UserKey| {
            let name = catalog.name_of(viewer, catalog.users.get(*key)?).map(str::to_owned);
            Some(GroupMember { id: id_of(key)?, name })
        };
        let invitation = |model::Invitation { id, from, expires_at, .. }: &model::Invitation| {
            (*expires_at > now).then_some(Invitation {
                id: id.into(),
                from: id_of(from)?,
                expires_at: WireTime(*expires_at),
            })
        };
        Self {
            id: Name::from(&row.id),
            name: row.name.clone(),
            maker: row.members.first().and_then(id_of),
            members: row.members.iter().filter_map(member).collect(),
            invitations: row.invitations.iter().filter_map(invitation).collect(),
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct InvitationFields {
    /// When the invitation expires: at most 30 days from now. By default, one day from now.
    pub expires_at: Option<WireTime>,
}

#[derive(Serialize, ToSchema)]
pub struct NewInvitation {
    pub id: Name,
    /// The code to join with. It is shown only this once. Any number of people may use it.
    pub code: String,
    pub expires_at: WireTime,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Joining {
    /// The invitation's code. Case, dashes and spaces are ignored.
    pub code: String,
}
