use minicbor::{Decode, Encode};

use crate::{Area, Attrs, Id, IdSet, Key, Listing, PlaceKey, Time, UserKey};

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct PlaceRecord {
    #[n(0)]
    pub name: Option<String>,
    #[n(1)]
    pub kind: Option<Id>,
    #[n(2)]
    pub parent: Option<Id>,
    #[n(3)]
    pub aliases: IdSet,
    #[n(4)]
    pub attrs: Attrs,
    #[n(5)]
    pub audience: Listing,
    #[n(6)]
    pub shape: Option<Area>,
    #[n(7)]
    pub level: Option<f64>,
    #[n(8)]
    pub exclusive: bool,
    #[n(9)]
    pub exit_margin_m: Option<f64>,
    #[n(10)]
    pub settle_s: Option<f64>,
    #[n(11)]
    pub expires_at: Option<Time>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct PlaceRow {
    #[n(0)]
    pub key: PlaceKey,
    #[n(1)]
    pub id: Id,
    #[n(2)]
    pub record: PlaceRecord,
    #[n(3)]
    pub parent: Option<PlaceKey>,
    /// The member who made it.
    #[n(4)]
    pub owner: Option<UserKey>,
}

/// What is known of one value of an attribute.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct EntityRow {
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub attribute: Id,
    #[n(2)]
    pub value: Id,
    #[n(3)]
    pub attrs: Attrs,
}
