//! What presence and occupancy have in common: both subscribe to people's visits to places.
//!
//! Neither keeps a list of whom it sees, since that follows from positions and shares. A command finds the visits in
//! sight before its change and after it, and the events are the difference.

mod index;

use std::{cmp::Ordering, sync::Arc};

use waypost_model::{
    Id, PlaceKey, PlaceRow, PlaceSelector, PositionRow, SubscriptionKey, Time, UserKey, UserRow, Visit, Who,
};

pub use self::index::{VisitIndex, VisitSubscription};
use super::kind::{View, VisibilityChange};
use crate::{catalog::User, tracking::Moved};

/// The steps charged for a visit that comes into sight or goes out of it, apart from any notification.
pub const SEEN_VISIT_STEPS: u64 = 500;

/// One visit in sight of one subscription. It holds the user's record and the place, since an exit may name what was just
/// deleted.
#[derive(Clone, Debug)]
pub struct SeenVisit {
    pub subscription: SubscriptionKey,
    pub user: UserKey,
    pub user_id: Id,
    /// Only for a subscription that has a `filter` or an `include`.
    pub user_row: Option<Arc<UserRow>>,
    pub place: Arc<PlaceRow>,
    pub visit: Visit,
    /// The user's last report or sign of life, as of when the visit was seen.
    pub last_seen_at: Option<Time>,
}

impl SeenVisit {
    fn identity(&self) -> (SubscriptionKey, UserKey, PlaceKey) {
        (self.subscription, self.user, self.visit.place)
    }
}

/// The visits that have gone out of sight, and those that have come into it.
#[derive(Default)]
pub struct Difference {
    pub ended: Vec<SeenVisit>,
    pub begun: Vec<SeenVisit>,
}

impl Difference {
    pub fn between(mut before: Vec<SeenVisit>, mut after: Vec<SeenVisit>) -> Self {
        for seen in [&mut before, &mut after] {
            seen.sort_unstable_by_key(SeenVisit::identity);
            seen.dedup_by_key(|each| each.identity());
        }
        let (mut ended, mut begun) = (Vec::new(), Vec::new());
        while let (Some(old), Some(new)) = (before.last(), after.last()) {
            match old.identity().cmp(&new.identity()) {
                Ordering::Greater => ended.extend(before.pop()),
                Ordering::Less => begun.extend(after.pop()),
                Ordering::Equal => drop((before.pop(), after.pop())),
            }
        }
        ended.append(&mut before);
        begun.append(&mut after);
        Self { ended, begun }
    }
}

impl<S> VisitIndex<S> {
    /// What a move has changed for the subscriptions. `None` if it plainly changes nothing, as for most fixes.
    pub fn difference_by_move(&self, view: View<'_>, moved: &Moved) -> Option<Difference> {
        if self.is_empty() || !(moved.changes_visits() || moved.only_in.is_some()) {
            return None;
        }
        let after = view.users[moved.user].position();
        let seen = |position, visits: &[Visit]| self.seen_among(view, position, visits);
        Some(match &moved.only_in {
            Some(only_in) => {
                Difference::between(seen(&only_in.before, &only_in.before.visits), seen(after, &after.visits))
            }
            // A move changes no share, subscription or place, so the visits that ended still look as they did.
            None => Difference::between(seen(after, &moved.left), seen(after, &moved.entered)),
        })
    }

    /// The visits in sight that the change may affect.
    pub fn seen_around(&self, view: View<'_>, change: VisibilityChange<'_>) -> Vec<SeenVisit> {
        let mut seen = Vec::new();
        if self.is_empty() {
            return seen;
        }
        if let VisibilityChange::Access(user) = change {
            let own = view.catalog().users[user].subscriptions.values().filter_map(|row| self.get(row.key));
            seen.extend(own.flat_map(|subscription| subscription.seen_visits(view)));
        }
        for position in change.users().iter().filter_map(|user| Some(view.users.get(*user)?.position())) {
            seen.extend(self.seen_among(view, position, &position.visits));
        }
        seen
    }

    /// What a change has altered, given what [`seen_around`](Self::seen_around) found before it.
    pub fn difference_by_change(
        &mut self,
        view: View<'_>,
        change: VisibilityChange<'_>,
        before: Vec<SeenVisit>,
    ) -> Difference {
        if let VisibilityChange::Access(owner) = change {
            self.refile_owner(&view.catalog().users[owner]);
        }
        Difference::between(before, self.seen_around(view, change))
    }

    /// Which subscriptions see each of these visits of the user in this position.
    pub fn seen_among(&self, view: View<'_>, position: &PositionRow, visits: &[Visit]) -> Vec<SeenVisit> {
        let (catalog, mut seen) = (view.catalog(), Vec::new());
        let user = &catalog.users[position.user];
        for (visit, place) in visits.iter().filter_map(|visit| Some((visit, catalog.places.get(visit.place)?))) {
            seen.extend(self.covering(user, place).filter_map(|each| each.see(view, (user, position), place, visit)));
        }
        seen
    }
}

impl<S> VisitSubscription<S> {
    /// All visits that the subscription sees.
    pub fn seen_visits(&self, view: View<'_>) -> Vec<SeenVisit> {
        let catalog = view.catalog();
        let mut candidates: Vec<UserKey> = match (&self.record.who, &self.record.at) {
            (Who::Users(ids), _) => ids.iter().filter_map(|id| view.rules.user_key(id)).collect(),
            (_, PlaceSelector::Places(_)) => {
                self.row.places.iter().flat_map(|place| view.users.occupants(*place)).collect()
            }
            _ => view.users.positions().filter(|each| !each.visits.is_empty()).map(|each| each.user).collect(),
        };
        candidates.sort_unstable();
        candidates.dedup();

        let mut seen = Vec::new();
        for user in candidates.into_iter().map(|key| &catalog.users[key]).filter(|user| self.record.who.includes(user))
        {
            let position = view.users[user.key].position();
            for visit in &position.visits {
                let place = catalog.places.get(visit.place).filter(|place| self.selects(place));
                seen.extend(place.and_then(|place| self.see(view, (user, position), place, visit)));
            }
        }
        seen
    }

    /// `None` if the subscription's owner may not see the visit.
    fn see(
        &self,
        view: View<'_>,
        (user, position): (&User, &PositionRow),
        place: &Arc<PlaceRow>,
        visit: &Visit,
    ) -> Option<SeenVisit> {
        view.catalog().sees_in(view.viewer(self.row.user), user, position, place).then(|| SeenVisit {
            subscription: self.row.key,
            user: user.key,
            user_id: user.id.clone(),
            user_row: self.has_details().then(|| user.row.clone()),
            place: place.clone(),
            visit: *visit,
            last_seen_at: position.last_seen_at(),
        })
    }

    /// No event may name a place that has become unknown to the watcher. A place that was deleted is still named.
    pub fn may_name(&self, view: View<'_>, place: PlaceKey) -> bool {
        view.catalog().places.get(place).is_none_or(|place| view.viewer(self.row.user).knows(place))
    }
}
