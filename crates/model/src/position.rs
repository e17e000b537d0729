//! The rows that a move changes.

use minicbor::{Decode, Encode};

use crate::{PlaceKey, PublicationKeys, SubscriptionKey, Time, UserKey};

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct PositionRow {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub named: Option<PlaceKey>,
    /// Outermost first.
    #[n(2)]
    pub visits: Vec<Visit>,
    /// The `at` of the last applied report.
    #[n(3)]
    pub reported_at: Option<Time>,
    /// When the last report of any status arrived, while the user is somewhere.
    #[n(4)]
    pub heard_at: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Visit {
    #[n(0)]
    pub place: PlaceKey,
    /// 1 for a place with no parent.
    #[n(1)]
    pub depth: u32,
    /// The command that began it.
    #[n(2)]
    pub order: Time,
    /// When it began, by the report's clock.
    #[n(3)]
    pub entered_at: Time,
}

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
    #[n(3)]
    pub place: PlaceKey,
    #[n(4)]
    pub publications: PublicationKeys,
}

/// When a watcher gained sight of a visit that was under way. An exit's duration counts from here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct AppearanceRow {
    #[n(0)]
    pub subscription: SubscriptionKey,
    #[n(1)]
    pub user: UserKey,
    #[n(2)]
    pub place: PlaceKey,
    #[n(3)]
    pub at: Time,
}

/// A `seq` in a user's inbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct InboxMark {
    #[n(0)]
    pub user: UserKey,
    #[n(1)]
    pub seq: u64,
}
