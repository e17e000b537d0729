//! Subscriptions to visits, indexed by whom and where they watch, and by who is watching.

use std::{
    ops::{Index, IndexMut},
    sync::Arc,
};

use foldhash::HashMap;
use waypost_model::{
    Few, Id, Include, PlaceKey, PlaceRow, PlaceSelector, SubscriptionKey, SubscriptionRow, UserRow, VisitsRecord, Who,
};

use crate::{
    catalog::{Grantee, User},
    support::Relation,
};

/// Up to this many subscriptions are quicker to try than to look up.
const FEW: usize = 2;

/// A presence or occupancy subscription. `S` is what its kind remembers for it.
#[derive(Debug)]
pub struct VisitSubscription<S> {
    pub row: Arc<SubscriptionRow>,
    pub record: VisitsRecord,
    pub state: S,
    /// Every way in which a share can name its owner.
    grantees: Vec<Grantee>,
}

impl<S> VisitSubscription<S> {
    pub fn new(row: &Arc<SubscriptionRow>, record: &VisitsRecord, owner: &UserRow, state: S) -> Self {
        Self { row: row.clone(), record: record.clone(), state, grantees: Grantee::all_of(owner) }
    }

    pub fn has_details(&self) -> bool {
        self.record.filter.is_some() || self.record.include != Include::default()
    }

    pub fn grantees(&self) -> &[Grantee] {
        &self.grantees
    }

    pub fn selects(&self, place: &PlaceRow) -> bool {
        self.record.at.picks(&self.row.places, place)
    }

    /// A subscription that lists users is filed under them alone, since users times places could be a million entries.
    fn slots(&self) -> Vec<Slot> {
        let group = match &self.record.who {
            Who::Users(users) => return users.iter().cloned().map(Slot::User).collect(),
            Who::Group(group) => Some(group.clone()),
            Who::Everyone => None,
        };
        match &self.record.at {
            PlaceSelector::Everywhere => vec![Slot::Anywhere(group)],
            PlaceSelector::Kind(kind) => vec![Slot::Kind(group, kind.clone())],
            PlaceSelector::Places(_) => self.row.places.iter().map(|key| Slot::Place(group.clone(), *key)).collect(),
        }
    }
}

/// Whom and where a subscription watches. `None` for a group stands for everyone.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Slot {
    User(Id),
    Anywhere(Option<Id>),
    Kind(Option<Id>, Id),
    Place(Option<Id>, PlaceKey),
}

impl Slot {
    const VARIETIES: usize = 7;

    fn variety(&self) -> usize {
        match self {
            Self::Anywhere(group) => usize::from(group.is_some()),
            Self::Kind(group, _) => 2 + usize::from(group.is_some()),
            Self::Place(group, _) => 4 + usize::from(group.is_some()),
            Self::User(_) => 6,
        }
    }
}

#[derive(Debug, Default)]
pub struct VisitIndex<S> {
    by_key: HashMap<SubscriptionKey, VisitSubscription<S>>,
    by_slot: Relation<Slot, SubscriptionKey>,
    /// How many entries each variety of slot has. Most spaces use one or two, and the others need no lookup.
    filed_by_variety: [usize; Slot::VARIETIES],
    by_grantee: Relation<Grantee, SubscriptionKey>,
}

impl<S> Index<SubscriptionKey> for VisitIndex<S> {
    type Output = VisitSubscription<S>;

    fn index(&self, key: SubscriptionKey) -> &Self::Output {
        self.get(key).expect("the subscription is running")
    }
}

impl<S> IndexMut<SubscriptionKey> for VisitIndex<S> {
    fn index_mut(&mut self, key: SubscriptionKey) -> &mut Self::Output {
        self.by_key.get_mut(&key).expect("the subscription is running")
    }
}

impl<S> VisitIndex<S> {
    pub fn get(&self, key: SubscriptionKey) -> Option<&VisitSubscription<S>> {
        self.by_key.get(&key)
    }

    pub fn is_empty(&self) -> bool {
        self.by_key.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = &VisitSubscription<S>> {
        self.by_key.values()
    }

    pub fn insert(&mut self, subscription: VisitSubscription<S>) {
        let key = subscription.row.key;
        for slot in subscription.slots() {
            self.filed_by_variety[slot.variety()] += 1;
            self.by_slot.add(slot, key);
        }
        subscription.grantees.iter().for_each(|grantee| self.by_grantee.add(grantee.clone(), key));
        self.by_key.insert(key, subscription);
    }

    pub fn remove(&mut self, key: SubscriptionKey) -> Option<VisitSubscription<S>> {
        let subscription = self.by_key.remove(&key)?;
        for slot in subscription.slots() {
            self.filed_by_variety[slot.variety()] -= 1;
            self.by_slot.remove(&slot, key);
        }
        subscription.grantees.iter().for_each(|grantee| self.by_grantee.remove(grantee, key));
        Some(subscription)
    }

    /// Files a user's subscriptions again, after their role or groups have changed.
    pub(super) fn refile_owner(&mut self, owner: &User) {
        for row in owner.subscriptions.values() {
            if let Some(subscription) = self.remove(row.key) {
                self.insert(VisitSubscription { grantees: Grantee::all_of(owner), ..subscription });
            }
        }
    }

    /// The subscriptions whose `who` and `at` take in this user in this place, each once. Some whose owners can't see
    /// the user may be left out.
    ///
    /// It searches by slot or by the user's shares, whichever is shorter, since everyone may be watching everywhere
    /// while a user shares with only a few.
    pub fn covering<'a>(
        &'a self,
        user: &'a User,
        place: &'a PlaceRow,
    ) -> impl Iterator<Item = &'a VisitSubscription<S>> {
        let keys: Few<SubscriptionKey> = if self.by_key.len() <= FEW {
            self.by_key.keys().copied().collect()
        } else {
            let mut sets = Few::new();
            each_slot(user, place, |slot| {
                if self.filed_by_variety[slot.variety()] > 0 {
                    sets.extend(self.by_slot.set(&slot));
                }
            });
            let slotted = sets.iter().map(|set| set.len()).sum();
            let by_slot = || sets.iter().copied().flatten().copied().collect();
            match slotted {
                0 => Few::new(),
                _ if slotted <= FEW => by_slot(),
                _ => self.of_grantees(user, slotted).map_or_else(by_slot, Few::from_vec),
            }
        };
        keys.into_iter().map(|key| &self[key]).filter(|each| each.record.who.includes(user) && each.selects(place))
    }

    /// The subscriptions of all who may see the user, unless finding them takes more than `max_steps`.
    fn of_grantees(&self, user: &User, max_steps: usize) -> Option<Vec<SubscriptionKey>> {
        self.by_grantee.of_at_most(user.grantees()?, max_steps)
    }
}

fn each_slot(user: &UserRow, place: &PlaceRow, mut visit: impl FnMut(Slot)) {
    for group in std::iter::once(None).chain(user.record.groups.iter().map(Some)) {
        visit(Slot::Anywhere(group.cloned()));
        visit(Slot::Place(group.cloned(), place.key));
        if let Some(kind) = &place.record.kind {
            visit(Slot::Kind(group.cloned(), kind.clone()));
        }
    }
    visit(Slot::User(user.id.clone()));
}
