//! Subscriptions of every kind.

use std::{mem::discriminant, sync::Arc};

use minicbor::{Decode, Encode};

use crate::{
    Area, Condition, Id, IdSet, Include, MaxPer, PlaceKey, PlaceRow, RelatedRecord, Repeat, Scalar, Schedule,
    StateRecord, SubscriptionKey, Time, TopicPattern, UserCondition, UserKey, UserRow, shared,
};

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct SubscriptionRecord {
    #[n(0)]
    pub kind: SubscriptionKind,
    #[n(1)]
    pub expires_at: Option<Time>,
    #[n(2)]
    pub when: Option<Condition>,
    #[n(3)]
    pub schedule: Option<Schedule>,
    #[n(4)]
    pub max_per: Option<MaxPer>,
    /// Only content subscriptions have a scope other than `Here`.
    #[n(5)]
    pub scope: Scope,
    /// Only content subscriptions have a `repeat`.
    #[n(6)]
    pub repeat: Option<Repeat>,
    /// The channels to send to. `None` for the user's default channels.
    #[n(7)]
    pub channels: Option<IdSet>,
}

impl SubscriptionRecord {
    /// The filter on publications, for the kinds that have one.
    pub fn filter(&self) -> Option<&Condition> {
        match &self.kind {
            SubscriptionKind::Content(selection) => selection.filter.as_ref(),
            SubscriptionKind::Related(related) => related.selection.filter.as_ref(),
            SubscriptionKind::Visits(_) | SubscriptionKind::Proximity(_) | SubscriptionKind::State(_) => None,
        }
    }

    /// The filter on watched users, with the JSON pointer of its field, for the kinds that have one.
    pub fn user_filter(&self) -> Option<(&UserCondition, &'static str)> {
        match &self.kind {
            SubscriptionKind::Visits(visits) => Some((visits.filter.as_ref()?, "/filter")),
            SubscriptionKind::State(state) => Some((&state.holds, "/holds")),
            SubscriptionKind::Content(_) | SubscriptionKind::Related(_) | SubscriptionKind::Proximity(_) => None,
        }
    }

    /// The ids of the places that the record lists, with the name of the field that lists them.
    pub fn listed_places(&self) -> Option<(&'static str, &[Id])> {
        let (field, selector) = match (&self.kind, &self.scope) {
            (SubscriptionKind::Visits(visits), _) => ("at", &visits.at),
            (SubscriptionKind::Content(_), Scope::From(selector)) => ("from", selector),
            (
                SubscriptionKind::Content(_)
                | SubscriptionKind::Proximity(_)
                | SubscriptionKind::Related(_)
                | SubscriptionKind::State(_),
                _,
            ) => {
                return None;
            }
        };
        if let PlaceSelector::Places(ids) = selector { Some((field, ids)) } else { None }
    }

    /// How far around its user's fix the subscription looks, for the kinds that do.
    pub fn within_m(&self) -> Option<f64> {
        match (&self.kind, &self.scope) {
            (SubscriptionKind::Proximity(proximity), _) => Some(proximity.within_m),
            (SubscriptionKind::Content(_), Scope::Within(within_m)) => Some(*within_m),
            (
                SubscriptionKind::Content(_)
                | SubscriptionKind::Visits(_)
                | SubscriptionKind::Related(_)
                | SubscriptionKind::State(_),
                _,
            ) => None,
        }
    }
}

impl SubscriptionKind {
    /// Whom the subscription watches, for the kinds that watch people.
    pub fn who(&self) -> Option<&Who> {
        match self {
            Self::Visits(visits) => Some(&visits.who),
            Self::Proximity(proximity) => Some(&proximity.who),
            Self::State(state) => Some(&state.who),
            Self::Content(_) | Self::Related(_) => None,
        }
    }

    /// Whether both have the same `type` in the API. Presence and occupancy are different types.
    pub fn is_same_type(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Visits(one), Self::Visits(other)) => discriminant(&one.kind) == discriminant(&other.kind),
            _ => discriminant(self) == discriminant(other),
        }
    }
}

/// From where a content subscription receives publications.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub enum Scope {
    /// Where its user is.
    #[default]
    #[n(0)]
    Here,
    /// Where its user is, and this many metres around their fix.
    #[n(1)]
    Within(#[n(0)] f64),
    #[n(2)]
    From(#[n(0)] PlaceSelector),
    #[n(3)]
    FromArea(#[n(0)] Area),
}

impl Scope {
    pub fn is_distant(&self) -> bool {
        matches!(self, Self::From(_) | Self::FromArea(_))
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum SubscriptionKind {
    #[n(0)]
    Content(#[cbor(n(0), with = "shared")] Arc<Selection>),
    #[n(1)]
    Visits(#[n(0)] VisitsRecord),
    #[n(2)]
    Proximity(#[n(0)] ProximityRecord),
    #[n(3)]
    Related(#[cbor(n(0), with = "shared")] Arc<RelatedRecord>),
    #[n(4)]
    State(#[n(0)] StateRecord),
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct ProximityRecord {
    #[n(0)]
    pub who: Who,
    #[n(1)]
    pub within_m: f64,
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

impl Selection {
    /// The name whose values are selected and the bounds on them, if there are any bounds.
    pub fn bounds(&self) -> Option<(&Id, &ValueBounds)> {
        match &self.select {
            Select::Values(of, bounds) if *bounds != ValueBounds::default() => Some((of, bounds)),
            _ => None,
        }
    }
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

/// A subscription to people's visits to places: presence or occupancy.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct VisitsRecord {
    #[n(0)]
    pub kind: VisitsKind,
    #[n(1)]
    pub at: PlaceSelector,
    #[n(2)]
    pub who: Who,
    /// Only presence has a filter, and includes anything.
    #[n(3)]
    pub filter: Option<UserCondition>,
    #[cbor(n(4), default)]
    pub include: Include,
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub enum VisitsKind {
    #[n(0)]
    Presence {
        #[n(0)]
        enter: bool,
        #[n(1)]
        exit: bool,
        #[n(2)]
        cross: bool,
        #[n(3)]
        dwell: bool,
        #[n(4)]
        dwell_s: Option<f64>,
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

impl PlaceSelector {
    /// Whether the selector takes in this place. `listed` are the keys of the selector's ids, sorted.
    pub fn picks(&self, listed: &[PlaceKey], place: &PlaceRow) -> bool {
        match self {
            Self::Everywhere => true,
            Self::Places(_) => listed.binary_search(&place.key).is_ok(),
            Self::Kind(kind) => place.record.kind.as_ref() == Some(kind),
        }
    }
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

impl Who {
    pub fn includes(&self, user: &UserRow) -> bool {
        match self {
            Self::Everyone => true,
            Self::Users(users) => users.has(&user.id),
            Self::Group(group) => user.record.groups.has(group),
        }
    }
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
    /// The places that its `at` or `from` lists, resolved and sorted.
    #[n(4)]
    pub places: Vec<PlaceKey>,
    /// The `order` of the command that made it. A replacement of the same type keeps it.
    #[n(5)]
    pub created_at: Time,
    /// `Some(true)` if a service saved it last.
    #[n(6)]
    pub by_service: Option<bool>,
    /// `Some(true)` while a member's subscription to people is stopped for having gone over its budget.
    #[n(7)]
    pub paused: Option<bool>,
}

impl SubscriptionRow {
    pub fn is_paused(&self) -> bool {
        self.paused == Some(true)
    }
}

/// A content subscription that belongs to the space, and that many users have a copy of.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct SharedRow {
    #[n(0)]
    pub key: SubscriptionKey,
    #[n(1)]
    pub id: Id,
    #[n(2)]
    pub record: SubscriptionRecord,
    /// The places that its `from` lists, resolved and sorted.
    #[n(3)]
    pub places: Vec<PlaceKey>,
    #[n(4)]
    pub created_at: Time,
    /// The users who have a copy.
    #[n(5)]
    pub who: Who,
}

impl SharedRow {
    /// The subscription as if the user had made it. Such a copy is never stored.
    pub fn copy_for(&self, user: UserKey) -> SubscriptionRow {
        let Self { key, id, record, places, created_at, .. } = self.clone();
        SubscriptionRow {
            key,
            user,
            id: id.marked_as_shared(),
            record,
            places,
            created_at,
            by_service: None,
            paused: None,
        }
    }
}
