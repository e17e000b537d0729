//! Proximity subscriptions, indexed to propose the pairs that a fix may concern.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_geo::{Shape, ShapeIndex};
use waypost_model::{Fix, Id, ProximityRecord, SubscriptionKey, SubscriptionRow, UserKey, Who};

use crate::{catalog::Grantee, subscriptions::kind::View, support::Relation};

/// A longer list of users takes longer to go through than most ranges take to search.
const MAX_LISTED: usize = 256;
/// Up to this many candidates are tried one by one, without a search by position.
const FEW: usize = 64;
/// The index only proposes, so it errs on the wide side of any rounding.
const RANGE_PADDING_M: f64 = 0.01;

#[derive(Debug)]
pub struct Subscription {
    pub row: Arc<SubscriptionRow>,
    pub record: ProximityRecord,
    /// Every way in which a share can name its owner.
    grantees: Vec<Grantee>,
}

impl Subscription {
    /// The users that it lists, if they are few. It is then filed under them, and not under a range that might take in
    /// a whole city.
    fn listed(&self) -> Option<&[Id]> {
        if let Who::Users(users) = &self.record.who { (users.len() <= MAX_LISTED).then_some(users) } else { None }
    }

    /// The circle around its owner's fix. `None` if it lists its users, or its owner has no fix.
    fn range(&self, view: View<'_>) -> Option<Shape> {
        let fix = view.users[self.row.user].position().fix().filter(|_| self.listed().is_none())?;
        Some(Shape::circle(fix.point(), self.record.within_m + RANGE_PADDING_M))
    }
}

#[derive(Debug, Default)]
pub struct ProximityIndex {
    by_key: HashMap<SubscriptionKey, Subscription>,
    by_owner: Relation<UserKey, SubscriptionKey>,
    by_listed: Relation<Id, SubscriptionKey>,
    /// The subscriptions that have a range.
    by_grantee: Relation<Grantee, SubscriptionKey>,
    ranges: ShapeIndex<SubscriptionKey>,
    /// Services' ranges are kept apart, since only they can find a user who shares nothing.
    service_ranges: ShapeIndex<SubscriptionKey>,
}

impl ProximityIndex {
    pub fn is_empty(&self) -> bool {
        self.by_key.is_empty()
    }

    pub fn get(&self, key: SubscriptionKey) -> Option<&Subscription> {
        self.by_key.get(&key)
    }

    pub fn keys(&self) -> Vec<SubscriptionKey> {
        self.by_key.keys().copied().collect()
    }

    pub fn owned_by(&self, user: UserKey) -> Vec<SubscriptionKey> {
        self.by_owner.of(&user).collect()
    }

    /// It replaces the subscription with the same key. The caller then [centres](Self::centre) its range.
    pub fn insert(&mut self, view: View<'_>, row: Arc<SubscriptionRow>, record: ProximityRecord) {
        let key = row.key;
        self.remove(key);
        let new = Subscription { grantees: Grantee::all_of(&view.catalog().users[row.user]), row, record };
        self.by_owner.add(new.row.user, key);
        match new.listed() {
            Some(users) => users.iter().for_each(|user| self.by_listed.add(user.clone(), key)),
            None => {
                let grantees = new.grantees.iter().filter(|each| **each != Grantee::Service);
                grantees.for_each(|grantee| self.by_grantee.add(grantee.clone(), key));
            }
        }
        self.by_key.insert(key, new);
    }

    pub fn remove(&mut self, key: SubscriptionKey) {
        if let Some(old) = self.by_key.remove(&key) {
            self.by_owner.remove(&old.row.user, key);
            old.listed().unwrap_or_default().iter().for_each(|user| self.by_listed.remove(user, key));
            old.grantees.iter().for_each(|grantee| self.by_grantee.remove(grantee, key));
            self.ranges.remove(key);
            self.service_ranges.remove(key);
        }
    }

    /// Files a user's subscriptions again, after their role or groups have changed.
    pub fn refile_owner(&mut self, view: View<'_>, owner: UserKey) {
        for key in self.owned_by(owner) {
            let Subscription { row, record, .. } = &self.by_key[&key];
            self.insert(view, row.clone(), record.clone());
        }
    }

    /// Centres the subscription's range on its owner's fix.
    pub fn centre(&mut self, view: View<'_>, key: SubscriptionKey) {
        let subscription = &self.by_key[&key];
        let is_of_service = view.viewer(subscription.row.user).is_service();
        let ranges = if is_of_service { &mut self.service_ranges } else { &mut self.ranges };
        ranges.remove(key);
        if let Some(range) = subscription.range(view) {
            ranges.insert(key, range);
        }
    }

    /// The subscriptions that may find the user near. One may come twice.
    pub fn subscriptions_around(&self, view: View<'_>, user: UserKey) -> Vec<SubscriptionKey> {
        let (user, mut keys) = (&view.catalog().users[user], Vec::new());
        if let Some(point) = view.users[user.key].position().fix().map(Fix::point) {
            keys = self.service_ranges.holding(point);
            if !user.shares.is_empty() {
                let of_grantees = user.grantees().and_then(|grantees| self.by_grantee.of_at_most(grantees, FEW));
                keys.extend(of_grantees.unwrap_or_else(|| self.ranges.holding(point)));
            }
        }
        keys.extend(self.by_listed.of(&user.id));
        keys
    }

    /// The users whom the subscription may find near. One may come twice.
    pub fn users_around(&self, view: View<'_>, key: SubscriptionKey) -> Vec<UserKey> {
        let subscription = &self.by_key[&key];
        if let Some(listed) = subscription.listed() {
            return listed.iter().filter_map(|id| view.rules.user_key(id)).collect();
        }
        let search =
            |range| few_visible_to(view, subscription.row.user).unwrap_or_else(|| view.users.with_fix_in(&range));
        subscription.range(view).map(search).unwrap_or_default()
    }
}

/// All whom the owner might see, if they are few. A hidden crowd within range then costs nothing.
fn few_visible_to(view: View<'_>, owner: UserKey) -> Option<Vec<UserKey>> {
    if view.viewer(owner).is_service() {
        return None;
    }
    let sharers = view.catalog().sharing_with(&view.catalog().users[owner]).flatten();
    Some(Vec::from_iter(sharers.take(FEW + 1).map(|user| user.key))).filter(|sharers| sharers.len() <= FEW)
}
