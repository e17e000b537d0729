//! State subscriptions, indexed to propose whom each may concern.

use std::sync::Arc;

use foldhash::HashMap;
use waypost_model::{Id, Opening, StateRecord, SubscriptionKey, SubscriptionRow, UserKey, UserReads, Who};

use crate::{
    catalog::{Grantee, User},
    subscriptions::kind::View,
    support::Relation,
};

/// Up to this many subscriptions are quicker to try than to look up.
const FEW: usize = 16;

#[derive(Debug)]
pub struct Subscription {
    pub row: Arc<SubscriptionRow>,
    pub record: StateRecord,
    pub reads: UserReads,
    /// `None` while its schedule is closed, and once it has expired.
    pub window: Option<Opening>,
    /// Every way in which a share can name its owner.
    grantees: Vec<Grantee>,
}

impl Subscription {
    /// Whether time alone can make it call someone silent or late.
    pub fn is_timed(&self) -> bool {
        self.reads.intersects(UserReads::TIMES) || self.record.for_s > 0.0 || self.row.record.schedule.is_some()
    }

    /// The users whom it may concern. One may come twice.
    pub fn candidates(&self, view: View<'_>) -> Vec<UserKey> {
        let (catalog, owner) = (view.catalog(), self.row.user);
        match &self.record.who {
            Who::Users(ids) => ids.iter().filter_map(|id| view.rules.user_key(id)).collect(),
            who @ (Who::Everyone | Who::Group(_)) if view.viewer(owner).is_service() => {
                catalog.users.all().filter(|user| who.includes(user)).map(|user| user.key).collect()
            }
            Who::Everyone | Who::Group(_) => {
                catalog.sharing_with(&catalog.users[owner]).flatten().map(|user| user.key).chain([owner]).collect()
            }
        }
    }
}

#[derive(Debug, Default)]
pub struct StateIndex {
    by_key: HashMap<SubscriptionKey, Subscription>,
    by_owner: Relation<UserKey, SubscriptionKey>,
    /// The subscriptions that list their users.
    by_listed: Relation<Id, SubscriptionKey>,
    /// The others, by their group. `None` stands for everyone.
    by_group: Relation<Option<Id>, SubscriptionKey>,
    /// The same ones, by their owners' grantees.
    by_grantee: Relation<Grantee, SubscriptionKey>,
}

impl StateIndex {
    pub fn is_empty(&self) -> bool {
        self.by_key.is_empty()
    }

    pub fn get(&self, key: SubscriptionKey) -> Option<&Subscription> {
        self.by_key.get(&key)
    }

    pub fn set_window(&mut self, key: SubscriptionKey, window: Option<Opening>) {
        self.by_key.entry(key).and_modify(|subscription| subscription.window = window);
    }

    pub fn owned_by(&self, user: UserKey) -> Vec<SubscriptionKey> {
        self.by_owner.of(&user).collect()
    }

    /// It replaces the subscription with the same key. The caller then sets its window.
    pub fn insert(&mut self, owner: &User, row: Arc<SubscriptionRow>, record: StateRecord) {
        let (key, grantees) = (row.key, Grantee::all_of(owner));
        self.remove(key);
        self.by_owner.add(row.user, key);
        if let Who::Users(users) = &record.who {
            users.iter().for_each(|user| self.by_listed.add(user.clone(), key));
        } else {
            self.by_group.add(group_of(&record.who), key);
            grantees.iter().for_each(|grantee| self.by_grantee.add(grantee.clone(), key));
        }
        self.by_key.insert(key, Subscription { reads: record.holds.reads(), row, record, window: None, grantees });
    }

    pub fn remove(&mut self, key: SubscriptionKey) -> Option<Subscription> {
        let old = self.by_key.remove(&key)?;
        self.by_owner.remove(&old.row.user, key);
        if let Who::Users(users) = &old.record.who {
            users.iter().for_each(|user| self.by_listed.remove(user, key));
        }
        self.by_group.remove(&group_of(&old.record.who), key);
        old.grantees.iter().for_each(|grantee| self.by_grantee.remove(grantee, key));
        Some(old)
    }

    /// Gives `each` the subscriptions that may watch the user. It searches by group or by the user's shares, whichever
    /// is shorter.
    #[inline]
    pub fn each_around<'a>(&'a self, user: &User, each: impl FnMut(&'a Subscription)) {
        if self.by_key.len() <= FEW {
            return self.by_key.values().for_each(each);
        }
        let groups = || user.record.groups.iter().cloned().map(Some).chain([None]);
        let count = groups().map(|group| self.by_group.count(&group)).sum();
        let of_grantees = user.grantees().and_then(|grantees| self.by_grantee.of_at_most(grantees, count));
        let keys = of_grantees.unwrap_or_else(|| groups().flat_map(|group| self.by_group.of(&group)).collect());
        keys.into_iter().chain(self.by_listed.of(&user.id)).map(|key| &self.by_key[&key]).for_each(each);
    }
}

fn group_of(who: &Who) -> Option<Id> {
    if let Who::Group(group) = who { Some(group.clone()) } else { None }
}
