//! One user's content subscriptions, and the places and areas that each covers.

use std::sync::Arc;

use waypost_model::{
    DeliveredRow, PlaceKey, PositionRow, PublicationKey, Reads, Scope, Select, Selection, SubscriptionKey,
    SubscriptionRow, UserKey,
};

use super::selections::{SelectionId, Selections};
use crate::{
    budgets::OpenAccount,
    catalog::{Account, DeliveryPlace},
    inbox::{Delivery, Draft, Items},
};

/// Somewhere that a publication waits: a place, or the publication's own area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlaceOrArea {
    Place(PlaceKey),
    Area(PublicationKey),
}

#[derive(Debug)]
pub struct Subscriber {
    pub user: UserKey,
    /// Sorted by key.
    pub subscriptions: Vec<Subscription>,
    /// What each subscription has had during its current stays, sorted by slot.
    pub delivered: Vec<DeliveredRow>,
}

impl Subscriber {
    pub fn new(user: UserKey) -> Self {
        Self { user, subscriptions: Vec::new(), delivered: Vec::new() }
    }

    pub fn index_of(&self, key: SubscriptionKey) -> Result<usize, usize> {
        self.subscriptions.binary_search_by_key(&key, |each| each.row.key)
    }

    pub fn subscription(&self, key: SubscriptionKey) -> Option<&Subscription> {
        Some(&self.subscriptions[self.index_of(key).ok()?])
    }

    pub fn insert(&mut self, subscription: Subscription) {
        let index = self.index_of(subscription.row.key).expect_err("a replaced subscription is removed first");
        self.subscriptions.insert(index, subscription);
    }

    pub fn remove(&mut self, key: SubscriptionKey) -> Option<Subscription> {
        Some(self.subscriptions.remove(self.index_of(key).ok()?))
    }
}

/// A content subscription: the user's own, or their copy of a shared one.
#[derive(Debug)]
pub struct Subscription {
    pub row: Arc<SubscriptionRow>,
    pub selection: Arc<Selection>,
    pub selection_id: SelectionId,
    /// The selection without its bounds on values, under which its matches are cached. Most selections have no bounds.
    pub unbounded: (SelectionId, Arc<Selection>),
    /// What its `filter` and its `when` read.
    pub reads: Reads,
    /// What its `within_m` takes in. That follows from the fix, so it is not stored.
    pub nearby: Nearby,
}

impl Subscription {
    pub fn new(row: Arc<SubscriptionRow>, selection: &Arc<Selection>, selections: &mut Selections) -> Self {
        Self {
            selection: selection.clone(),
            selection_id: selections.join(selection),
            unbounded: selections.join_unbounded(selection),
            reads: Reads::of(selection.filter.iter().chain(&row.record.when)),
            nearby: Nearby::default(),
            row,
        }
    }

    pub fn wants_items(&self) -> bool {
        self.selection.select == Select::Items
    }

    /// Whether it is a copy of one of the space's subscriptions, which staff wrote.
    pub fn is_shared(&self) -> bool {
        self.row.id.starts_with('@')
    }

    /// Whether it covers just where its user is.
    pub fn is_here(&self) -> bool {
        matches!(self.row.record.scope, Scope::Here)
    }

    pub fn within_m(&self) -> Option<f64> {
        if let Scope::Within(within_m) = self.row.record.scope { Some(within_m) } else { None }
    }

    /// If so, whether the subscription is active must be asked for each publication.
    pub fn when_reads_publication(&self) -> bool {
        Reads::of(&self.row.record.when).contains(Reads::PUBLICATION)
    }

    /// The account that pays for its filters. A shared subscription is staff's, and has no budget.
    pub fn payer<'a>(&self, open: Option<&'a OpenAccount>) -> Option<&'a Account> {
        open.filter(|_| !self.is_shared()).map(|open| &open.account)
    }

    /// It is empty for a subscription with `from`.
    pub fn coverage<'a>(&'a self, position: &'a PositionRow) -> Coverage<'a> {
        Coverage { own: self.is_here().then_some(position), nearby: &self.nearby }
    }

    pub fn draft(&self, delivery: Delivery, at: DeliveryPlace<'_>) -> Draft {
        let Delivery { body, items: all, tracked, has_repeat, priority } = delivery;
        let (place, is_revealing) = (at.key(), self.reads.intersects(Reads::SITUATION));
        let items = (!all.is_empty()).then_some(Items { all, tracked, has_repeat, place, is_revealing });
        Draft { items, priority, ..Draft::to(self.row.clone(), body, at.depth) }
    }
}

/// All that a subscription with `within_m` takes in, including the user's own places and areas.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Nearby {
    /// With their depths: outermost first, then by id.
    pub places: Vec<(PlaceKey, u32)>,
    /// Sorted.
    pub areas: Vec<PublicationKey>,
    /// So much is in range that only the nearer part is taken in.
    pub is_cut_short: bool,
}

impl Nearby {
    pub fn all(&self) -> impl Iterator<Item = PlaceOrArea> {
        let places = self.places.iter().map(|(place, _)| PlaceOrArea::Place(*place));
        places.chain(self.areas.iter().copied().map(PlaceOrArea::Area))
    }
}

/// The places and areas in which a subscription treats its user as being.
#[derive(Clone, Copy)]
pub struct Coverage<'a> {
    own: Option<&'a PositionRow>,
    nearby: &'a Nearby,
}

impl<'a> Coverage<'a> {
    /// Outermost first, then by id.
    pub fn places(self) -> impl Iterator<Item = PlaceKey> {
        self.own.into_iter().flat_map(PositionRow::places).chain(self.nearby.places.iter().map(|(place, _)| *place))
    }

    pub fn areas(self) -> &'a [PublicationKey] {
        self.own.map_or(&self.nearby.areas, PositionRow::areas)
    }

    pub fn has(self, location: PlaceOrArea) -> bool {
        match location {
            PlaceOrArea::Place(wanted) => self.places().any(|place| place == wanted),
            PlaceOrArea::Area(publication) => self.areas().binary_search(&publication).is_ok(),
        }
    }
}
