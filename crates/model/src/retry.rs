//! What is kept of a call that came with an `Idempotency-Key`.

use minicbor::{Decode, Encode};

use crate::{CapOutcome, CommentKey, Id, Key, PlaceKey, PublicationKey, Refusal, Time, UserKey};

/// Digests of the key and of the call that it came with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Retry {
    #[cbor(n(0), with = "minicbor::bytes")]
    pub key: [u8; 16],
    #[cbor(n(1), with = "minicbor::bytes")]
    pub call: [u8; 16],
}

/// The saved reply to one such call.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct AnswerRow {
    #[n(0)]
    pub key: Key,
    /// `None` for the administrator.
    #[n(1)]
    pub caller: Option<UserKey>,
    #[n(2)]
    pub retry: Retry,
    #[n(3)]
    pub stamp: Time,
    #[n(4)]
    pub answer: Remembered,
}

/// As much of a reply as it takes to give it again.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum Remembered {
    #[n(0)]
    Done,
    #[n(1)]
    Place(#[n(0)] PlaceKey),
    #[n(2)]
    Publication(#[n(0)] PublicationKey),
    #[n(3)]
    Comment(#[n(0)] CommentKey, #[n(1)] Id, #[n(2)] Option<Time>),
    #[n(4)]
    Token(#[n(0)] Id, #[n(1)] TokenSeed),
    #[n(5)]
    Reported(#[n(0)] Reported),
    #[n(6)]
    Batch(#[n(0)] Vec<Result<ReportStatus, Refusal>>),
    #[n(7)]
    Attachment(#[n(0)] Id),
    #[n(8)]
    Group(#[n(0)] Id),
    #[n(9)]
    Invitation(#[n(0)] Id, #[n(1)] TokenSeed, #[n(2)] Time),
    /// What the call made has been deleted.
    #[n(10)]
    Deleted,
    #[n(11)]
    Cap(#[n(0)] CapOutcome),
}

/// A new token is a hash of this seed and of its maker's token. So a retry can get the token again, although the token
/// is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(transparent)]
pub struct TokenSeed(#[cbor(n(0), with = "minicbor::bytes")] pub [u8; 32]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum ReportStatus {
    #[n(0)]
    Applied,
    #[n(1)]
    Stale,
    #[n(2)]
    Vague,
    #[n(3)]
    Held,
    #[n(4)]
    Outranked,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Reported {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub status: ReportStatus,
    /// Sorted.
    #[n(2)]
    pub places: Vec<Id>,
    /// The user's last `seq` before the report.
    #[n(3)]
    pub seq_before: u64,
    #[n(4)]
    pub seq_after: u64,
}
