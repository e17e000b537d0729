//! What recommendations store.

use minicbor::{Decode, Encode};

use crate::{PublicationKey, Selection, Time, UserKey};

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct RatingRow {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub publication: PublicationKey,
    #[n(2)]
    pub liked: bool,
    /// The `order` of its command.
    #[n(3)]
    pub at: Time,
}

/// A publication's embedding.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct VectorRow {
    #[n(0)]
    pub publication: PublicationKey,
    /// Of the model and the text that it was made from.
    #[cbor(n(1), with = "minicbor::bytes")]
    pub digest: [u8; 16],
    /// Each is a signed number. Only their direction matters.
    #[cbor(n(2), with = "minicbor::bytes")]
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct RelatedRecord {
    /// It selects items.
    #[n(0)]
    pub selection: Selection,
    /// The least score. The default depends on whether there are embeddings.
    #[n(1)]
    pub threshold: Option<f64>,
}

/// How close a publication is to a profile, and why.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Likeness {
    #[n(0)]
    pub publication: PublicationKey,
    #[n(1)]
    pub score: f32,
    /// Words of its own.
    #[n(2)]
    pub because: Vec<String>,
    /// The closest of those that the profile was made from.
    #[n(3)]
    pub like: Option<PublicationKey>,
}
