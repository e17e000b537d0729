//! What a user has been sent: during the current stays, and in their inbox.

use minicbor::{Decode, Encode};

use crate::{PlaceKey, PublicationKeys, SubscriptionKey, UserKey};

/// Waiting publications that a subscription has had during the present stay in a place.
///
/// Each delivery adds a row, so that a long stay never rewrites a long list.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct DeliveredRow {
    #[n(0)]
    pub user: UserKey,
    /// Tells this user's rows apart. It is part of the row's key.
    #[n(1)]
    pub slot: u64,
    #[n(2)]
    pub subscription: SubscriptionKey,
    /// `None` for publications that have areas.
    #[n(3)]
    pub place: Option<PlaceKey>,
    #[n(4)]
    pub publications: PublicationKeys,
    /// Why the publications were not sent after all, if they were not. They are not tried again during the stay.
    #[n(5)]
    pub withheld: Option<Withheld>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum Withheld {
    #[n(0)]
    Repeat,
    #[n(1)]
    MaxPer,
}

/// A `seq` in a user's inbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct InboxMark {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub seq: u64,
}
