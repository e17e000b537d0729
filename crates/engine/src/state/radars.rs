use std::sync::Arc;

use foldhash::HashMap;
use waypost_geo::ShapeIndex;
use waypost_model::{ProximityRecord, SubscriptionKey, SubscriptionRow, UserKey};

use super::Relation;

/// A proximity subscription.
#[derive(Debug)]
pub struct Radar {
    pub row: Arc<SubscriptionRow>,
    pub record: ProximityRecord,
}

#[derive(Debug, Default)]
pub struct Radars {
    pub by_key: HashMap<SubscriptionKey, Radar>,
    pub by_owner: Relation<UserKey, SubscriptionKey>,
    /// Each one's range around its owner's fix.
    pub ranges: ShapeIndex<SubscriptionKey>,
    /// Whom each has announced as near.
    pub near: Relation<SubscriptionKey, UserKey>,
    /// The same, by user.
    pub near_to: Relation<UserKey, SubscriptionKey>,
}

impl Radars {
    pub fn insert(&mut self, radar: Radar) {
        self.by_owner.add(radar.row.user, radar.row.key);
        self.by_key.insert(radar.row.key, radar);
    }

    /// Whom it has announced stays, for a replacement to take over.
    pub fn remove(&mut self, key: SubscriptionKey) {
        if let Some(radar) = self.by_key.remove(&key) {
            self.by_owner.remove(&radar.row.user, key);
            self.ranges.remove(key);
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
