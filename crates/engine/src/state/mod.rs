//! What the engine keeps beside the catalog: positions, indexes, timers and pending output. No rule is decided here.

mod answers;
mod journal;
mod match_cache;
mod relation;
mod selections;
mod timers;
mod watches;

use std::{collections::BTreeMap, sync::Arc};

use foldhash::HashSet;
use waypost_model::{
    DeliveredRow, Id, PlaceKey, PositionRow, Reads, Select, Selection, SubscriptionKey, SubscriptionRow, Time, UserKey,
};

pub use answers::Answers;
pub use journal::Journal;
pub use match_cache::{Delivery, MatchCache, Matched};
pub use relation::Relation;
pub use selections::{SelectionId, Selections};
pub use timers::{Timer, Timers};
pub use watches::{Watch, Watches};

use crate::Publication;

/// The part of a user that moves and notifications change.
#[derive(Debug)]
pub struct Visitor {
    pub position: PositionRow,
    /// Sorted by key.
    pub listeners: Vec<Listener>,
    /// Sorted by slot.
    pub delivered: Vec<DeliveredRow>,
    pub last_seq: u64,
    pub read_seq: u64,
    /// When their time-out is set to fire. A report does not move it; it is checked when it fires.
    pub timeout_armed: Option<Time>,
}

/// A content subscription.
#[derive(Clone, Debug)]
pub struct Listener {
    pub row: Arc<SubscriptionRow>,
    pub selection: Arc<Selection>,
    pub selection_id: SelectionId,
}

/// Who and what is in a place.
#[derive(Debug, Default)]
pub struct Site {
    /// Those in its descendants too.
    pub occupants: HashSet<UserKey>,
    /// The live publications that name it, by id.
    pub waiting: BTreeMap<Id, Arc<Publication>>,
}

impl Visitor {
    pub fn new(user: UserKey) -> Self {
        Self {
            position: PositionRow { user, named: None, visits: Vec::new(), reported_at: None, heard_at: None },
            listeners: Vec::new(),
            delivered: Vec::new(),
            last_seq: 0,
            read_seq: 0,
            timeout_armed: None,
        }
    }

    pub fn places(&self) -> impl Iterator<Item = PlaceKey> + Clone {
        self.position.visits.iter().map(|visit| visit.place)
    }

    pub fn is_in(&self, place: PlaceKey) -> bool {
        self.places().any(|visited| visited == place)
    }

    pub fn listener_index(&self, key: SubscriptionKey) -> Result<usize, usize> {
        self.listeners.binary_search_by_key(&key, |listener| listener.row.key)
    }
}

impl Listener {
    pub fn reads(&self) -> Reads {
        self.selection.filter.as_ref().map(|filter| filter.reads()).unwrap_or_default()
    }

    pub fn wants_items(&self) -> bool {
        self.selection.select == Select::Items
    }

    pub fn is_active(&self, now: Time) -> bool {
        !now.has_reached(self.row.record.expires_at)
    }
}
