//! Notifications, as an inbox stores them.

use std::sync::Arc;

use minicbor::{Decode, Encode};

use crate::{
    AlertBody, CommentKey, Id, Included, Likeness, Priority, PublicationKey, PublicationKeys, Route, Scalar,
    SourceEvent, StateEvent, Time, UserKey,
};

/// A notification on its way to an inbox.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub user: UserKey,
    pub notification: Notification,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notification {
    pub seq: u64,
    pub order: Time,
    pub at: Time,
    pub subscription: Option<Id>,
    /// One body is shared by all recipients of the same notification.
    pub body: Arc<Body>,
    /// `None` if it goes to no channel.
    pub route: Option<Arc<Route>>,
}

/// What a notification says. Publications and comments are held by key, since a reader sees them as they are when read.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum Body {
    #[n(0)]
    Items {
        #[n(0)]
        place: Option<Id>,
        #[n(1)]
        total: u64,
        #[n(2)]
        items: PublicationKeys,
    },
    #[n(1)]
    Count {
        #[n(0)]
        place: Id,
        #[n(1)]
        count: u64,
    },
    #[n(2)]
    Values {
        #[n(0)]
        place: Id,
        #[n(1)]
        of: Id,
        #[n(2)]
        total: u64,
        #[n(3)]
        values: Vec<ValueCount>,
    },
    #[n(3)]
    Presence {
        #[n(0)]
        event: PresenceEvent,
        #[n(1)]
        user: Id,
        #[n(2)]
        place: Id,
        #[n(3)]
        cause: Cause,
        #[n(4)]
        occurred_at: Time,
        #[n(5)]
        duration_us: Option<u64>,
        /// When the user was last seen. Only a `lost` exit to a service has it.
        #[n(6)]
        last_seen_at: Option<Time>,
        #[n(7)]
        included: Option<Box<Included>>,
    },
    #[n(4)]
    Occupancy {
        #[n(0)]
        event: OccupancyEvent,
        #[n(1)]
        place: Id,
        #[n(2)]
        count: u64,
    },
    #[n(5)]
    Comment {
        #[n(0)]
        publication: PublicationKey,
        #[n(1)]
        publication_id: Id,
        #[n(2)]
        comment: CommentKey,
    },
    /// The presence events that neither begin nor end a visit.
    #[n(6)]
    Passing {
        #[n(0)]
        event: PassingEvent,
        #[n(1)]
        user: Id,
        #[n(2)]
        place: Id,
        #[n(3)]
        occurred_at: Time,
        #[n(4)]
        included: Option<Box<Included>>,
    },
    #[n(7)]
    Proximity {
        #[n(0)]
        event: ProximityEvent,
        #[n(1)]
        user: Id,
        /// `None` if either user no longer has a fix that the watcher may see.
        #[n(2)]
        distance_m: Option<f64>,
    },
    #[n(8)]
    Update {
        #[n(0)]
        event: UpdateEvent,
        #[n(1)]
        publication: PublicationKey,
        #[n(2)]
        publication_id: Id,
    },
    #[n(9)]
    Related(#[n(0)] Likeness),
    /// A restore has paused these shares of the reader's.
    #[n(10)]
    SharesPaused(#[n(0)] Vec<Id>),
    /// Someone has joined a group that the reader made.
    #[n(11)]
    Joined {
        #[n(0)]
        group: Id,
        #[n(1)]
        user: Id,
    },
    /// A standing publication, or an update of one. Its reader sees the revision that was sent.
    #[n(12)]
    Alert(#[n(0)] Box<AlertBody>),
    /// A source's health has changed.
    #[n(13)]
    Source {
        #[n(0)]
        event: SourceEvent,
        #[n(1)]
        source: Id,
    },
    #[n(14)]
    State {
        #[n(0)]
        event: StateEvent,
        #[n(1)]
        user: Id,
        #[n(2)]
        occurred_at: Time,
        #[n(3)]
        duration_us: Option<u64>,
        #[n(4)]
        included: Option<Box<Included>>,
    },
}

impl Body {
    pub fn included(&self) -> Option<&Included> {
        match self {
            Self::Presence { included, .. } | Self::Passing { included, .. } | Self::State { included, .. } => {
                included.as_deref()
            }
            _ => None,
        }
    }
}

impl Notification {
    /// How urgently its channels send it.
    pub fn priority(&self) -> Priority {
        self.route.as_ref().and_then(|route| route.priority).unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct ValueCount {
    #[n(0)]
    pub value: Scalar,
    #[n(1)]
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum PresenceEvent {
    #[n(0)]
    Enter,
    #[n(1)]
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum OccupancyEvent {
    #[n(0)]
    Reached,
    #[n(1)]
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum Cause {
    #[n(0)]
    Moved,
    #[n(1)]
    PlaceChanged,
    #[n(2)]
    Appeared,
    #[n(3)]
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum PassingEvent {
    #[n(0)]
    Dwell,
    #[n(1)]
    Cross,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum ProximityEvent {
    #[n(0)]
    Near,
    #[n(1)]
    Far,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum UpdateEvent {
    #[n(0)]
    Changed,
    #[n(1)]
    Cancelled,
}
