//! Who changed which user, role or token.

use std::fmt;

use minicbor::{Decode, Encode};
use sha2::{Digest, Sha256};

use crate::{Id, Role, Time, UserKey};

/// One entry of the audit log. It outlives the user whom it is about, so it holds none of their text.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct AuditRow {
    /// The `order` of the command.
    #[n(0)]
    pub order: Time,
    /// `None` for the administrator.
    #[n(1)]
    pub actor: Option<Actor>,
    #[n(2)]
    pub action: AuditAction,
    #[n(3)]
    pub user: Option<(UserKey, IdDigest)>,
    /// The user's role after the command.
    #[n(4)]
    pub role: Option<Role>,
    /// The user's earlier role, if the command changed it.
    #[n(5)]
    pub old_role: Option<Role>,
    /// The names of the fields that changed.
    #[n(6)]
    pub fields: Vec<String>,
    #[n(7)]
    pub token: Option<Id>,
    /// The command's time. In format 1 that is its `order`.
    #[n(8)]
    pub at: Option<Time>,
}

/// The service that made a change. It stays named even after it is deleted.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Actor {
    #[n(0)]
    pub user: Id,
    /// The id of the token that it used. `None` for a JWT.
    #[n(1)]
    pub token: Option<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum AuditAction {
    #[n(0)]
    UserCreated,
    #[n(1)]
    UserChanged,
    #[n(2)]
    UserDeleted,
    #[n(3)]
    TokenMade,
    #[n(4)]
    TokenRevoked,
    #[n(5)]
    JwtSet,
    #[n(6)]
    JwtRemoved,
}

/// A digest of a user's id. Whoever knows the id can find the user's entries, but an entry does not reveal the id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(transparent)]
pub struct IdDigest(#[cbor(n(0), with = "minicbor::bytes")] [u8; 16]);

impl fmt::Display for IdDigest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl IdDigest {
    pub fn of(id: &Id) -> Self {
        let hash = Sha256::digest(id.as_bytes());
        Self(std::array::from_fn(|index| hash[index]))
    }
}
