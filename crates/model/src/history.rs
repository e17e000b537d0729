//! What `repeat`, `max_per` and `visit.count` remember.

use minicbor::{Decode, Encode};

use crate::{PlaceKey, PublicationKey, SubscriptionKey, Time, UserKey};

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub enum Repeat {
    #[n(0)]
    Once,
    #[n(1)]
    AfterSeconds(#[n(0)] f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct MaxPer {
    #[n(0)]
    pub count: u64,
    #[n(1)]
    pub window_s: f64,
}

/// The last delivery of a publication to a user under a `repeat`.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct RepeatRow {
    #[n(0)]
    pub publication: PublicationKey,
    #[n(1)]
    pub user: UserKey,
    #[n(2)]
    pub stamp: Time,
}

/// A notification that may still be in the window of its subscription's `max_per`.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct SentRow {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub subscription: SubscriptionKey,
    #[n(2)]
    pub seq: u64,
    #[n(3)]
    pub stamp: Time,
}

/// The notifications that a `max_per` has dropped.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct DroppedRow {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub subscription: SubscriptionKey,
    #[n(2)]
    pub count: u64,
    /// The latest dropped publications that are matched only once. They have no stay that would remember them for
    /// `explain`.
    #[n(3)]
    pub latest: Vec<PublicationKey>,
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct VisitCountRow {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub place: PlaceKey,
    #[n(2)]
    pub count: u64,
    /// The stamp of the last visit. Format 1 has none.
    #[n(3)]
    pub stamp: Option<Time>,
}
