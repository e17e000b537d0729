use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{Body, PlaceKey, PublicationKeys, Reads};

use super::SelectionId;
use crate::{Publication, catalog::Tally};

/// In publications listed, plus a fixed cost for each entry. Past it the cache starts again.
const MAX_WEIGHT: usize = 2_000_000;
const ENTRY_WEIGHT: usize = 16;
const VALUE_WEIGHT: usize = 8;

/// A content notification, ready for any number of subscribers.
#[derive(Clone, Debug)]
pub struct Delivery {
    pub body: Arc<Body>,
    /// Every item, even past what the body lists. Empty for a summary.
    pub items: PublicationKeys,
    /// Those that have `track`, in groups whose receipts have the same witnesses.
    pub tracked: Arc<[PublicationKeys]>,
    /// Some item has a `repeat`.
    pub has_repeat: bool,
}

/// What a selection finds in a place, as far as that is the same for every reader.
#[derive(Debug)]
pub struct Matched {
    /// By id.
    pub candidates: Vec<Arc<Publication>>,
    /// Those of them that are staff's, if there are others.
    pub of_staff: Option<Vec<Arc<Publication>>>,
    /// No audience, `when` or name tells readers apart, so `for_everyone` is the whole answer.
    pub same_for_everyone: bool,
    pub for_everyone: Option<Delivery>,
    /// If values are selected, and are the same for everyone.
    pub tally: Tally,
    /// Some candidate waits in another place too, where a subscriber may already have had it.
    pub spans_places: bool,
    /// What the candidates' own conditions read.
    pub reads: Reads,
}

impl Matched {
    pub fn staffs(&self) -> &[Arc<Publication>] {
        self.of_staff.as_ref().unwrap_or(&self.candidates)
    }
}

/// With the place's `notes_version` that it is right for, if any. For staff's publications it always is.
pub type Cached = (Arc<Matched>, Option<u64>);

#[derive(Debug, Default)]
pub struct MatchCache {
    places: HashMap<PlaceKey, HashMap<SelectionId, Cached>>,
    weight: usize,
}

impl MatchCache {
    pub fn get(&self, place: PlaceKey, id: SelectionId) -> Option<Cached> {
        self.places.get(&place)?.get(&id).cloned()
    }

    pub fn insert(&mut self, place: PlaceKey, id: SelectionId, cached: Cached) {
        if self.weight > MAX_WEIGHT {
            *self = Self::default();
        }
        self.weight += weight(&cached.0);
        self.weight -= self.places.entry(place).or_default().insert(id, cached).map_or(0, |old| weight(&old.0));
    }

    /// What staff have waiting there has changed.
    pub fn forget(&mut self, place: PlaceKey) {
        let entries = self.places.remove(&place).unwrap_or_default();
        self.weight -= entries.values().map(|cached| weight(&cached.0)).sum::<usize>();
    }
}

fn weight(matched: &Matched) -> usize {
    ENTRY_WEIGHT
        + matched.candidates.len()
        + matched.of_staff.as_ref().map_or(0, Vec::len)
        + VALUE_WEIGHT * matched.tally.len()
}
