//! A user's tokens, and what each may do.

use minicbor::{Decode, Encode};

use crate::{Id, Key, Time, UserKey};

/// The SHA-256 of a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct TokenHash(#[cbor(n(0), with = "minicbor::bytes")] pub [u8; 32]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum TokenScope {
    /// All that its user may do.
    #[default]
    #[n(0)]
    Full,
    /// Only reporting where its own user is.
    #[n(1)]
    Report,
    /// Reporting, and getting the friends in the answer to OwnTracks.
    #[n(2)]
    ReportAndFriends,
}

/// What a token's maker chose.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct TokenRecord {
    #[n(0)]
    pub name: Option<String>,
    #[n(1)]
    pub scope: TokenScope,
    #[n(2)]
    pub expires_at: Option<Time>,
    /// The device that its reports come from.
    #[n(3)]
    pub device: Option<Id>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct TokenRow {
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub user: UserKey,
    #[n(2)]
    pub id: Id,
    #[n(3)]
    pub hash: TokenHash,
    #[n(4)]
    pub created_at: Time,
    /// `None` for a full token with no name and no expiry.
    #[n(5)]
    pub record: Option<Box<TokenRecord>>,
    /// Set if the token had expired when the clock went back. It stays expired.
    #[n(6)]
    pub ended: Option<bool>,
}

/// What a caller's credential allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grant {
    pub scope: TokenScope,
    pub expires_at: Option<Time>,
}

impl TokenRow {
    pub fn name(&self) -> Option<&str> {
        self.record.as_ref()?.name.as_deref()
    }

    pub fn grant(&self) -> Grant {
        let grant = |record: &TokenRecord| Grant {
            scope: record.scope,
            expires_at: if self.ended == Some(true) { Some(Time::MIN) } else { record.expires_at },
        };
        self.record.as_deref().map(grant).unwrap_or_default()
    }
}
