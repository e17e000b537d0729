//! How far a user has been told.

use minicbor::{Decode, Encode};

use crate::{PlaceKey, PublicationKeys, SubscriptionKey, UserKey};

/// Waiting publications that a subscription has had during the present stay in a place.
///
/// Each delivery adds a row, so that a long stay never rewrites a long list.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct DeliveredRow {
    #[n(0)]
    pub user: UserKey,
    /// Distinct among this user's rows.
    #[n(1)]
    pub slot: u64,
    #[n(2)]
    pub subscription: SubscriptionKey,
    /// `None` for publications that have areas.
    #[n(3)]
    pub place: Option<PlaceKey>,
    #[n(4)]
    pub publications: PublicationKeys,
    /// They were not sent after all, and are not tried again either.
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
