//! Tours: publications in an order.

use minicbor::{Decode, Encode};

use crate::{Id, Key, Translations};

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct TourRecord {
    #[n(0)]
    pub title: String,
    #[n(1)]
    pub text: Option<String>,
    #[n(2)]
    pub translations: Option<Box<Translations<TourTexts>>>,
    #[n(3)]
    pub stops: Vec<Stop>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct TourTexts {
    #[n(0)]
    pub title: Option<String>,
    #[n(1)]
    pub text: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Stop {
    /// A stop names its publication by id, so it comes back when a work that was removed is imported again.
    #[n(0)]
    pub publication: Id,
    /// What a visitor keys in. In one space, a number names one publication.
    #[n(1)]
    pub number: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct TourRow {
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub id: Id,
    #[n(2)]
    pub record: TourRecord,
}
