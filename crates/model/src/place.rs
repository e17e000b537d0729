use minicbor::{Decode, Encode};

use crate::{Attrs, Id, IdSet, Key, Listing, PlaceKey, UserKey};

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
