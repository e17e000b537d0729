//! State subscriptions, and what a notification about a user may include.

use minicbor::{Decode, Encode};

use crate::{Anchor, Attrs, Fix, Id, PlaceRow, SubscriptionKey, Time, UserCondition, UserKey, Who};

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct StateRecord {
    #[n(0)]
    pub who: Who,
    #[n(1)]
    pub holds: UserCondition,
    #[n(2)]
    pub for_s: f64,
    #[n(3)]
    pub began: bool,
    #[n(4)]
    pub ended: bool,
    #[n(5)]
    pub include: Include,
}

/// What a state subscription remembers of one user. There is a row only while `since` or `anchor` is set.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct StateRow {
    #[n(0)]
    pub subscription: SubscriptionKey,
    #[n(1)]
    pub user: UserKey,
    /// Since when the filter has been true.
    #[n(2)]
    pub since: Option<Time>,
    #[n(3)]
    pub has_begun: bool,
    /// The `local_s` of the schedule's opening in which it was judged.
    #[n(4)]
    pub window: i64,
    /// A watcher who needs a share has an anchor of their own, since the user's may be older than the share.
    #[n(5)]
    pub anchor: Option<Anchor>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum StateEvent {
    #[n(0)]
    Began,
    #[n(1)]
    Ended,
    /// It has ended because the watcher no longer sees the user.
    #[n(2)]
    Lost,
}

/// What a subscription wants in its notifications.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Include {
    #[n(0)]
    pub fix: bool,
    #[n(1)]
    pub context: bool,
    #[n(2)]
    pub place: bool,
}

/// What the watcher could see of a user when an event happened.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Included {
    #[n(0)]
    pub user: UserKey,
    /// The fix and its time.
    #[n(1)]
    pub fix: Option<(Fix, Time)>,
    #[n(2)]
    pub context: Option<Attrs>,
    /// The place of a presence event, or else all that the user was in.
    #[n(3)]
    pub places: Option<Vec<PlaceSummary>>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct PlaceSummary {
    #[n(0)]
    pub id: Id,
    #[n(1)]
    pub name: Option<String>,
    #[n(2)]
    pub kind: Option<Id>,
    #[n(3)]
    pub attrs: Attrs,
}

impl From<&PlaceRow> for PlaceSummary {
    fn from(PlaceRow { id, record, .. }: &PlaceRow) -> Self {
        Self { id: id.clone(), name: record.name.clone(), kind: record.kind.clone(), attrs: record.attrs.clone() }
    }
}
