//! Who changed which user, role or token.

use std::fmt;

use minicbor::{Decode, Encode};
use sha2::{Digest, Sha256};

use crate::{Id, Role, Time, UserKey};

/// It outlives the user whom it is about, so it holds none of their text.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct AuditRow {
    /// Of the command.
    #[n(0)]
    pub order: Time,
    /// `None` for the administrator.
    #[n(1)]
    pub actor: Option<Actor>,
    #[n(2)]
    pub action: AuditAction,
    #[n(3)]
    pub user: Option<(UserKey, IdDigest)>,
    /// The user's, afterwards.
    #[n(4)]
    pub role: Option<Role>,
    /// If it changed.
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

/// A service, which stays named even once it is deleted.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Actor {
    #[n(0)]
    pub user: Id,
    /// `None` for a JWT.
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

/// Whoever knows an id can find its entries by this.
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
