//! Groups that members make.

use minicbor::{Decode, Encode};

use crate::{Id, Key, Time, TokenHash, UserKey};

/// The ids of such groups start with it, and no service can put a user in one.
pub const MEMBERS_GROUP_PREFIX: char = '~';

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct GroupRow {
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub id: Id,
    /// Only a label.
    #[n(2)]
    pub name: Option<String>,
    /// In the order in which they joined. The first counts as its maker. It is never empty.
    #[n(3)]
    pub members: Vec<UserKey>,
    #[n(4)]
    pub invitations: Vec<Invitation>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Invitation {
    #[n(0)]
    pub id: Id,
    /// Of its code.
    #[n(1)]
    pub hash: TokenHash,
    #[n(2)]
    pub from: UserKey,
    #[n(3)]
    pub expires_at: Time,
}
