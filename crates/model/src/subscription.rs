use std::sync::Arc;

use minicbor::{Decode, Encode};

use crate::{Condition, Id, IdSet, PlaceKey, Scalar, SubscriptionKey, Time, TopicPattern, UserKey, shared};

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct SubscriptionRecord {
    #[n(0)]
    pub kind: SubscriptionKind,
    #[n(1)]
    pub expires_at: Option<Time>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum SubscriptionKind {
    #[n(0)]
    Content(#[cbor(n(0), with = "shared")] Arc<Selection>),
    #[n(1)]
    Watch(#[n(0)] WatchRecord),
}

/// Which publications a subscription or a query wants, and in what form.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub struct Selection {
    #[n(0)]
    pub topics: Vec<TopicPattern>,
    #[n(1)]
    pub filter: Option<Condition>,
    #[n(2)]
    pub select: Select,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub enum Select {
    #[n(0)]
    Items,
    #[n(1)]
    Count,
    /// How many distinct values a name has.
    #[n(2)]
    CountOf(#[n(0)] Id),
    #[n(3)]
    Values(#[n(0)] Id, #[n(1)] ValueBounds),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Encode, Decode)]
pub struct ValueBounds {
    /// Sorted.
    #[n(0)]
    pub among: Option<Vec<Scalar>>,
    #[n(1)]
    pub min: Option<u64>,
    #[n(2)]
    pub max: Option<u64>,
    #[n(3)]
    pub top: Option<u64>,
}

/// A subscription to people.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct WatchRecord {
    #[n(0)]
    pub kind: WatchKind,
    #[n(1)]
    pub at: PlaceSelector,
    #[n(2)]
    pub who: Who,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum WatchKind {
    #[n(0)]
    Presence {
        #[n(0)]
        enter: bool,
        #[n(1)]
        exit: bool,
    },
    #[n(1)]
    Occupancy {
        #[n(0)]
        at_least: u64,
        #[n(1)]
        reached: bool,
        #[n(2)]
        dropped: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum PlaceSelector {
    #[n(0)]
    Everywhere,
    #[n(1)]
    Places(#[n(0)] Vec<Id>),
    #[n(2)]
    Kind(#[n(0)] Id),
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum Who {
    #[n(0)]
    Everyone,
    #[n(1)]
    Users(#[n(0)] IdSet),
    #[n(2)]
    Group(#[n(0)] Id),
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct SubscriptionRow {
    #[n(0)]
    pub key: SubscriptionKey,
    #[n(1)]
    pub user: UserKey,
    #[n(2)]
    pub id: Id,
    #[n(3)]
    pub record: SubscriptionRecord,
    /// The places that its `at` lists, resolved and sorted.
    #[n(4)]
    pub places: Vec<PlaceKey>,
    /// The `order` of the command that made it. A replacement of the same type keeps it.
    #[n(5)]
    pub created_at: Time,
}
