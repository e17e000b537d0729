//! Groups that members make.

use minicbor::{Decode, Encode};

use crate::{Id, Key, Time, TokenHash, UserKey};

/// The ids of members' groups start with this character. No service can put a user in such a group.
pub const MEMBERS_GROUP_PREFIX: char = '~';

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct GroupRow {
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub id: Id,
    /// A label to show. It need not be unique.
    #[n(2)]
    pub name: Option<String>,
    /// The members in the order in which they joined. The first counts as the group's maker. The list is never empty.
    #[n(3)]
    pub members: Vec<UserKey>,
    #[n(4)]
    pub invitations: Vec<Invitation>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Invitation {
    #[n(0)]
    pub id: Id,
    /// The hash of the invitation's code.
    #[n(1)]
    pub hash: TokenHash,
    #[n(2)]
    pub from: UserKey,
    #[n(3)]
    pub expires_at: Time,
}
