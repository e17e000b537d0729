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
    /// The `order` of the command that saved the rating.
    #[n(3)]
    pub at: Time,
}

/// A publication's embedding.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct VectorRow {
    #[n(0)]
    pub publication: PublicationKey,
    /// A digest of the model and of the text from which the embedding was made.
    #[cbor(n(1), with = "minicbor::bytes")]
    pub digest: [u8; 16],
    /// The components, each a signed byte. Only the vector's direction matters.
    #[cbor(n(2), with = "minicbor::bytes")]
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct RelatedRecord {
    /// Which publications may be suggested. Its `select` is always `Items`.
    #[n(0)]
    pub selection: Selection,
    /// The lowest score that is suggested. The default depends on whether there are embeddings.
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
    /// The publication's own words that account for the score.
    #[n(2)]
    pub because: Vec<String>,
    /// The closest of the publications from which the profile was made.
    #[n(3)]
    pub like: Option<PublicationKey>,
}
