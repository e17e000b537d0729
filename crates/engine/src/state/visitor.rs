use std::{collections::BTreeMap, sync::Arc};

use waypost_model::{
    Attrs, DeliveredRow, PlaceKey, PositionRow, PublicationKey, Reads, Scope, Select, Selection, SubscriptionKey,
    SubscriptionRow, Time, UserKey,
};

use super::{Devices, SelectionId, Spot};
use crate::ReaderState;

/// The part of a user that moves and notifications change.
#[derive(Debug)]
pub struct Visitor {
    pub position: PositionRow,
    pub context: Attrs,
    /// Sorted by key.
    pub listeners: Vec<Listener>,
    /// Sorted by slot.
    pub delivered: Vec<DeliveredRow>,
    /// Those that watchers of this user are waiting for.
    pub dwells: BTreeMap<(SubscriptionKey, PlaceKey), Due>,
    pub last_seq: u64,
    pub read_seq: u64,
    /// So that a notification to someone with none costs no look at the catalog.
    pub has_channels: bool,
    /// `None` until a device reports, or a report has a problem.
    pub devices: Option<Box<Devices>>,
}

/// A content subscription: the user's own, or their copy of a shared one.
#[derive(Debug)]
pub struct Listener {
    pub row: Arc<SubscriptionRow>,
    pub selection: Arc<Selection>,
    pub selection_id: SelectionId,
    /// Of the selection without its bounds on values, whose matches it shares. Most are their own.
    pub unbounded: (SelectionId, Arc<Selection>),
    /// What its `filter` and its `when` read.
    pub reads: Reads,
    /// For `within_m`. It follows from the fix, so it is not stored.
    pub nearby: Nearby,
}

/// All that a subscription with `within_m` takes in, the user's own places and areas too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Nearby {
    /// With their depths: outermost first, then by id.
    pub places: Vec<(PlaceKey, u32)>,
    /// Sorted.
    pub areas: Vec<PublicationKey>,
    /// So much is in range that it takes in only the nearer part.
    pub is_cut_short: bool,
}

/// Where a subscription's user counts as being.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    own: Option<&'a PositionRow>,
    nearby: &'a Nearby,
}

/// When a wait ends: at whichever of the two comes first.
#[derive(Clone, Copy, Debug)]
pub struct Due {
    pub by_server: Time,
    pub by_reports: Time,
}

impl Visitor {
    pub fn new(user: UserKey) -> Self {
        Self {
            position: PositionRow::nowhere(user),
            context: Attrs::default(),
            listeners: Vec::new(),
            delivered: Vec::new(),
            dwells: BTreeMap::new(),
            last_seq: 0,
            read_seq: 0,
            has_channels: false,
            devices: None,
        }
    }

    pub fn reader(&self) -> ReaderState<'_> {
        ReaderState { visits: &self.position.visits, context: Some(&self.context), account: None }
    }

    pub fn listener_index(&self, key: SubscriptionKey) -> Result<usize, usize> {
        self.listeners.binary_search_by_key(&key, |listener| listener.row.key)
    }

    pub fn listener(&self, key: SubscriptionKey) -> Option<&Listener> {
        self.listeners.get(self.listener_index(key).ok()?)
    }
}

impl Listener {
    pub fn wants_items(&self) -> bool {
        self.selection.select == Select::Items
    }

    /// It is a copy of one of the space's, which staff wrote.
    pub fn is_shared(&self) -> bool {
        self.row.id.starts_with('@')
    }

    pub fn is_here(&self) -> bool {
        matches!(self.row.record.scope, Scope::Here)
    }

    pub fn within_m(&self) -> Option<f64> {
        if let Scope::Within(within_m) = self.row.record.scope { Some(within_m) } else { None }
    }

    /// It is empty for one that listens `from` elsewhere.
    pub fn reach<'a>(&'a self, position: &'a PositionRow) -> Reach<'a> {
        Reach { own: self.is_here().then_some(position), nearby: &self.nearby }
    }
}

impl Nearby {
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        let places = self.places.iter().map(|(place, _)| Spot::Place(*place));
        places.chain(self.areas.iter().copied().map(Spot::Area))
    }
}

impl<'a> Reach<'a> {
    /// With their depths: outermost first, then by id.
    pub fn places(self) -> impl Iterator<Item = (PlaceKey, u32)> {
        let visits = self.own.into_iter().flat_map(|position| &position.visits);
        visits.map(|visit| (visit.place, visit.depth)).chain(self.nearby.places.iter().copied())
    }

    pub fn areas(self) -> &'a [PublicationKey] {
        self.own.map_or(&self.nearby.areas, PositionRow::areas)
    }

    pub fn has(self, spot: Spot) -> bool {
        match spot {
            Spot::Place(wanted) => self.places().any(|(place, _)| place == wanted),
            Spot::Area(publication) => self.areas().binary_search(&publication).is_ok(),
        }
    }
}
