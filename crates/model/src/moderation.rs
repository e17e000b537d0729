//! Flags, blocks and bans.

use minicbor::{Decode, Encode};

use crate::{CommentKey, Id, IdSet, Key, PublicationKey, Time, UserKey};

/// A reader's complaint to staff about a publication or a comment.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct FlagRow {
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub id: Id,
    #[n(2)]
    pub publication: PublicationKey,
    #[n(3)]
    pub comment: Option<CommentKey>,
    /// The comment's writer, whose erasure takes the flag with it.
    #[n(4)]
    pub writer: Option<UserKey>,
    #[n(5)]
    pub by: UserKey,
    #[n(6)]
    pub reason: Option<String>,
    #[n(7)]
    pub at: Time,
}

/// Whom a user has blocked, and how staff have banned them.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Moderation {
    /// These users need not exist, so that blocking reveals no one.
    #[n(0)]
    pub blocked: IdSet,
    /// Bans are never merged, since that would link an anonymous author to their other posts.
    #[n(1)]
    pub bans: Vec<Ban>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Ban {
    #[n(0)]
    pub id: Id,
    #[n(1)]
    pub at: Time,
    /// Staff banned the author of an anonymous publication, and are not told who that is.
    #[n(2)]
    pub is_anonymous: bool,
}

/// What happens to a member's publication whose audience lists no users and no groups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum PublicPosts {
    #[default]
    #[n(0)]
    Open,
    #[n(1)]
    Review,
    #[n(2)]
    Off,
}
