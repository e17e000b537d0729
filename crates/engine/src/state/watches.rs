use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{
    AppearanceRow, Few, Id, PlaceKey, PlaceRow, PlaceSelector, SubscriptionKey, SubscriptionRow, UserKey, UserRow,
    VisitsKind, VisitsRecord, Who,
};

use super::Relation;
use crate::{User, catalog::Grantee};

/// So few are quicker to try than to look up.
const FEW_WATCHES: usize = 2;
/// More take longer than looking for crossings does.
const MAX_LOOKUPS: usize = 32;

/// A presence or occupancy subscription. It keeps no list of whom it sees: that follows from positions and shares.
#[derive(Debug)]
pub struct Watch {
    pub row: Arc<SubscriptionRow>,
    pub record: VisitsRecord,
    /// All that its owner counts as.
    pub grantees: Vec<Grantee>,
    /// For occupancy: how many it sees in each place.
    pub counts: HashMap<PlaceKey, u64>,
    /// For presence: the visits that have a dwell, or came into sight after they and the subscription began.
    pub appearances: HashMap<(UserKey, PlaceKey), AppearanceRow>,
}

impl Watch {
    pub fn selects(&self, place: &PlaceRow) -> bool {
        self.record.at.picks(&self.row.places, place)
    }

    pub fn dwell_s(&self) -> Option<f64> {
        if let VisitsKind::Presence { dwell: true, dwell_s, .. } = self.record.kind { dwell_s } else { None }
    }

    pub fn wants_crossings(&self) -> bool {
        matches!(self.record.kind, VisitsKind::Presence { cross: true, .. })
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

/// Watches, indexed by whom and where they watch, and by who is watching.
#[derive(Debug, Default)]
pub struct Watches {
    by_key: HashMap<SubscriptionKey, Watch>,
    by_slot: Relation<Slot, SubscriptionKey>,
    /// Most spaces use one or two, and the others need no looking up.
    filed_by_variety: [usize; Slot::VARIETIES],
    by_grantee: Relation<Grantee, SubscriptionKey>,
    wanting_crossings: Relation<Grantee, SubscriptionKey>,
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

    /// Whether anyone who may see the user does.
    pub fn any_wants_crossings(&self, user: &User) -> bool {
        !self.wanting_crossings.is_empty()
            && user.grantees().is_none_or(|grantees| {
                grantees.enumerate().any(|(index, each)| index > MAX_LOOKUPS || self.wanting_crossings.count(&each) > 0)
            })
    }

    pub fn all(&self) -> impl Iterator<Item = &Watch> {
        self.by_key.values()
    }

    pub fn insert(&mut self, watch: Watch) {
        for slot in watch.slots() {
            self.filed_by_variety[slot.variety()] += 1;
            self.by_slot.add(slot, watch.row.key);
        }
        for grantee in &watch.grantees {
            self.by_grantee.add(grantee.clone(), watch.row.key);
            if watch.wants_crossings() {
                self.wanting_crossings.add(grantee.clone(), watch.row.key);
            }
        }
        self.by_key.insert(watch.row.key, watch);
    }

    pub fn remove(&mut self, key: SubscriptionKey) -> Option<Watch> {
        let watch = self.by_key.remove(&key)?;
        for slot in watch.slots() {
            self.filed_by_variety[slot.variety()] -= 1;
            self.by_slot.remove(&slot, key);
        }
        for grantee in &watch.grantees {
            self.by_grantee.remove(grantee, key);
            self.wanting_crossings.remove(grantee, key);
        }
        Some(watch)
    }

    /// After its owner's role or groups have changed.
    pub fn follow_owner(&mut self, key: SubscriptionKey, owner: &UserRow) {
        if let Some(watch) = self.remove(key) {
            self.insert(Watch { grantees: Grantee::all_of(owner), ..watch });
        }
    }

    /// Those whose `who` and `at` take in this user in this place, each once. Some that can't see them may be left out.
    ///
    /// It takes the shorter way, since everyone may be watching everywhere while a user is shown to only a few.
    pub fn covering<'a>(&'a self, user: &'a User, place: &'a PlaceRow) -> impl Iterator<Item = &'a Watch> {
        let keys: Few<SubscriptionKey> = if self.by_key.len() <= FEW_WATCHES {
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
                _ if slotted <= FEW_WATCHES => by_slot(),
                _ => self.of_grantees(user, slotted).map_or_else(by_slot, Few::from_vec),
            }
        };
        let watches = keys.into_iter().filter_map(|key| self.get(key));
        watches.filter(|watch| watch.record.who.includes(user) && watch.selects(place))
    }

    /// The watches of all who may see the user, unless finding them takes more than `max_steps`.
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
