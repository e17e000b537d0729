use std::sync::Arc;

use foldhash::HashMap;
use waypost_geo::{Shape, ShapeIndex};
use waypost_model::{Id, ProximityRecord, SubscriptionKey, SubscriptionRow, UserKey, UserRow, Who};

use super::Relation;
use crate::{User, catalog::Grantee};

/// A longer list takes longer to go through than most ranges do.
const MAX_FOLLOWED: usize = 256;

/// A proximity subscription.
#[derive(Debug)]
pub struct Radar {
    pub row: Arc<SubscriptionRow>,
    pub record: ProximityRecord,
    /// All that its owner counts as.
    pub grantees: Vec<Grantee>,
}

impl Radar {
    /// One that lists a few users is filed under them and has no range, which might take in a whole city.
    pub fn followed(&self) -> Option<&[Id]> {
        match &self.record.who {
            Who::Users(users) if users.len() <= MAX_FOLLOWED => Some(users),
            _ => None,
        }
    }
}

#[derive(Debug, Default)]
pub struct Radars {
    pub by_key: HashMap<SubscriptionKey, Radar>,
    pub by_owner: Relation<UserKey, SubscriptionKey>,
    pub by_followed: Relation<Id, SubscriptionKey>,
    /// Those that have a range.
    by_grantee: Relation<Grantee, SubscriptionKey>,
    /// The others' ranges around their owners' fixes. Only those of services can find a user who shares nothing.
    pub ranges: ShapeIndex<SubscriptionKey>,
    pub service_ranges: ShapeIndex<SubscriptionKey>,
    /// Whom each has announced as near.
    pub near: Relation<SubscriptionKey, UserKey>,
    /// The same, by user.
    pub near_to: Relation<UserKey, SubscriptionKey>,
}

impl Radars {
    pub fn insert(&mut self, radar: Radar) {
        self.by_owner.add(radar.row.user, radar.row.key);
        for user in radar.followed().unwrap_or_default() {
            self.by_followed.add(user.clone(), radar.row.key);
        }
        for grantee in radar.grantees.iter().filter(|each| radar.followed().is_none() && **each != Grantee::Service) {
            self.by_grantee.add(grantee.clone(), radar.row.key);
        }
        self.by_key.insert(radar.row.key, radar);
    }

    /// After its owner's role or groups have changed. The caller then sets its range again.
    pub fn follow_owner(&mut self, key: SubscriptionKey, owner: &UserRow) {
        let grantees = Grantee::all_of(owner);
        if let Some(Radar { row, record, .. }) = self.by_key.get(&key).filter(|radar| radar.grantees != grantees) {
            let radar = Radar { row: row.clone(), record: record.clone(), grantees };
            self.remove(key);
            self.insert(radar);
        }
    }

    /// Those with a range of all whom the user shares with, unless finding them takes more than `max_steps`.
    pub fn of_grantees(&self, user: &User, max_steps: usize) -> Option<Vec<SubscriptionKey>> {
        self.by_grantee.of_at_most(user.grantees()?, max_steps)
    }

    /// Whom it has announced stays, for a replacement to take over.
    pub fn remove(&mut self, key: SubscriptionKey) {
        if let Some(radar) = self.by_key.remove(&key) {
            self.by_owner.remove(&radar.row.user, key);
            for user in radar.followed().unwrap_or_default() {
                self.by_followed.remove(user, key);
            }
            radar.grantees.iter().for_each(|grantee| self.by_grantee.remove(grantee, key));
            self.set_range(key, None, false);
        }
    }

    pub fn set_range(&mut self, key: SubscriptionKey, range: Option<Shape>, is_of_service: bool) {
        self.ranges.remove(key);
        self.service_ranges.remove(key);
        if let Some(range) = range {
            if is_of_service { &mut self.service_ranges } else { &mut self.ranges }.insert(key, range);
        }
    }

    pub fn set_near(&mut self, key: SubscriptionKey, user: UserKey, is_near: bool) {
        if is_near {
            self.near.add(key, user);
            self.near_to.add(user, key);
        } else {
            self.near.remove(&key, user);
            self.near_to.remove(&user, key);
        }
    }
}
