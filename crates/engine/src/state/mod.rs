//! What the engine keeps beside the catalog: positions, indexes, timers and pending output. No rule is decided here.

mod answers;
#[cfg(test)]
mod crowd_tests;
mod holdings;
mod interests;
mod journal;
mod maps;
mod match_cache;
mod radars;
mod relation;
mod selections;
mod timers;
mod visitor;
mod watches;

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use foldhash::{HashMap, HashSet};
use waypost_model::{DroppedRow, Id, SentRow, UserKey};

pub use answers::Answers;
pub use holdings::{Holding, Holdings};
pub use interests::Interests;
pub use journal::{Journal, is_in_catalog};
pub use maps::{Located, Maps, Spot};
pub use match_cache::{Delivery, MatchCache, Matched};
pub use radars::{Radar, Radars};
pub use relation::Relation;
pub use selections::{SelectionId, Selections};
pub use timers::{Timer, Timers};
pub use visitor::{Due, Listener, Nearby, Reach, Visitor};
pub use watches::{Watch, Watches};

use crate::Publication;

/// Who and what is in a place.
#[derive(Debug, Default)]
pub struct Site {
    /// Those in its descendants too.
    pub occupants: HashSet<UserKey>,
    /// The live publications that name it, by id.
    pub waiting: BTreeMap<Id, Arc<Publication>>,
    /// How many of those have a `when`.
    pub conditional: usize,
    pub visit_counts: HashMap<UserKey, u64>,
}

/// What one user has used of one subscription's `max_per`.
#[derive(Debug, Default)]
pub struct Allowance {
    /// Oldest first.
    pub sent: VecDeque<SentRow>,
    pub dropped: Option<DroppedRow>,
}

/// A channel with its cursor.
#[derive(Debug)]
pub struct Outlet {
    pub channel: crate::Channel,
    /// No later `seq` is routed to it.
    pub last_routed: u64,
}
