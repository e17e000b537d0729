use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{
    Id, PlaceKey, PlaceRow, PlaceSelector, SubscriptionKey, SubscriptionRow, Time, UserKey, UserRow, WatchRecord, Who,
};

use super::Relation;

/// A presence or occupancy subscription. It keeps no list of whom it sees: that follows from positions and shares.
#[derive(Debug)]
pub struct Watch {
    pub row: Arc<SubscriptionRow>,
    pub record: WatchRecord,
    /// For occupancy: how many it sees in each place.
    pub counts: HashMap<PlaceKey, u64>,
    /// For presence: the visits that came into sight after they began and after the subscription did.
    pub appearances: HashMap<(UserKey, PlaceKey), Time>,
}

impl Watch {
    pub fn follows(&self, user: &UserRow) -> bool {
        match &self.record.who {
            Who::Everyone => true,
            Who::Users(users) => users.has(&user.id),
            Who::Group(group) => user.record.groups.has(group),
        }
    }

    pub fn selects(&self, place: &PlaceRow) -> bool {
        match &self.record.at {
            PlaceSelector::Everywhere => true,
            PlaceSelector::Places(_) => self.row.places.binary_search(&place.key).is_ok(),
            PlaceSelector::Kind(kind) => place.record.kind.as_ref() == Some(kind),
        }
    }

    pub fn is_active(&self, now: Time) -> bool {
        !now.has_reached(self.row.record.expires_at)
    }

    /// One that lists users is filed under them alone, since users times places could be a million entries.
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

/// `None` for a group stands for everyone.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Slot {
    User(Id),
    Anywhere(Option<Id>),
    Kind(Option<Id>, Id),
    Place(Option<Id>, PlaceKey),
}

/// Watches, indexed by whom and where they watch.
#[derive(Debug, Default)]
pub struct Watches {
    by_key: HashMap<SubscriptionKey, Watch>,
    by_slot: Relation<Slot, SubscriptionKey>,
}

impl Watches {
    pub fn get(&self, key: SubscriptionKey) -> Option<&Watch> {
        self.by_key.get(&key)
    }

    pub fn get_mut(&mut self, key: SubscriptionKey) -> Option<&mut Watch> {
        self.by_key.get_mut(&key)
    }

    pub fn is_empty(&self) -> bool {
        self.by_key.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = &Watch> {
        self.by_key.values()
    }

    pub fn insert(&mut self, watch: Watch) {
        for slot in watch.slots() {
            self.by_slot.add(slot, watch.row.key);
        }
        self.by_key.insert(watch.row.key, watch);
    }

    pub fn remove(&mut self, key: SubscriptionKey) -> Option<Watch> {
        let watch = self.by_key.remove(&key)?;
        for slot in watch.slots() {
            self.by_slot.remove(&slot, key);
        }
        Some(watch)
    }

    /// Those whose `who` and `at` take in this user in this place, each once.
    pub fn covering<'a>(&'a self, user: &'a UserRow, place: &'a PlaceRow) -> impl Iterator<Item = &'a Watch> {
        let groups = std::iter::once(None).chain(user.record.groups.iter().cloned().map(Some));
        let crowds = groups.flat_map(|group| {
            let by_kind = place.record.kind.clone().map(|kind| Slot::Kind(group.clone(), kind));
            [Slot::Place(group.clone(), place.key), Slot::Anywhere(group)].into_iter().chain(by_kind)
        });
        crowds
            .chain([Slot::User(user.id.clone())])
            .flat_map(|slot| self.by_slot.of(&slot))
            .filter_map(|key| self.get(key))
            .filter(|watch| watch.selects(place))
    }
}
