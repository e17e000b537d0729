//! Proximity: `near` when two fixes come within range, and `far` when they part by more than that and both accuracies.

use waypost_geo::Shape;
use waypost_model::{Body, Fix, ProximityEvent, Row, RowKey, SubscriptionKey, UserKey};

use crate::{Space, Viewer, state::Radar};

/// The index only proposes, so it errs on the wide side of any rounding.
const RANGE_PADDING_M: f64 = 0.01;
const FEW: usize = 64;
/// For judging one pair.
const PAIR_STEPS: u64 = 300;

impl Space {
    /// After a change of the user's fix, or of who sees them or whom they see.
    pub(crate) fn follow_proximity(&mut self, user: UserKey) {
        if self.radars.by_key.is_empty() {
            return;
        }
        self.place_radars(user);
        for key in self.radars.by_owner.of(&user).collect::<Vec<_>>() {
            self.sweep(key, true);
        }
        for key in self.radars_around(user) {
            self.judge(key, user, true);
        }
    }

    /// Those that may find the user near, or no longer near.
    pub(crate) fn radars_around(&self, user: UserKey) -> Vec<SubscriptionKey> {
        let (mut keys, sharer) = (Vec::new(), self.catalog.users.get(user).filter(|user| !user.shares.is_empty()));
        if let Some(point) = self.fix_of(user).map(Fix::point) {
            keys = self.radars.service_ranges.holding(point);
            let search =
                |sharer| self.radars.of_grantees(sharer, FEW).unwrap_or_else(|| self.radars.ranges.holding(point));
            keys.extend(sharer.into_iter().flat_map(|sharer| search(sharer)));
        }
        keys.extend(self.catalog.users.get(user).into_iter().flat_map(|user| self.radars.by_followed.of(&user.id)));
        keys.extend(self.radars.near_to.of(&user));
        keys
    }

    /// Those whom it may find near, or no longer near.
    pub(crate) fn users_around_radar(&self, key: SubscriptionKey) -> Vec<UserKey> {
        let search = |range: Shape| self.few_sharing_with(key).unwrap_or_else(|| self.maps.fixes.within(&range, 0.0));
        let mut users = self.range(key).map(search).unwrap_or_default();
        let followed = self.radars.by_key.get(&key).and_then(Radar::followed).unwrap_or_default();
        users.extend(followed.iter().filter_map(|id| self.catalog.users.named(id)).map(|user| user.key));
        users.extend(self.radars.near.of(&key));
        users
    }

    /// All whom its owner might see, if they are few. Then the hidden crowd in its range costs nothing.
    fn few_sharing_with(&self, key: SubscriptionKey) -> Option<Vec<UserKey>> {
        let owner = self.catalog.users.get(self.radars.by_key.get(&key)?.row.user)?;
        if Viewer::User(owner).is_service() {
            return None;
        }
        let sharers: Vec<UserKey> =
            self.catalog.sharing_with(owner).flatten().take(FEW + 1).map(|user| user.key).collect();
        (sharers.len() <= FEW).then_some(sharers)
    }

    /// For a new subscription, or a replacement: that forgets in silence those whom it no longer covers.
    pub(crate) fn start_radar(&mut self, owner: UserKey, key: SubscriptionKey) {
        self.place_radars(owner);
        self.sweep(key, false);
    }

    pub(crate) fn forget_those_near(&mut self, key: SubscriptionKey) {
        for user in self.radars.near.take(&key) {
            self.set_near(key, user, false);
        }
    }

    /// Centres the user's ranges on their fix.
    pub(crate) fn place_radars(&mut self, user: UserKey) {
        for key in self.radars.by_owner.of(&user).collect::<Vec<_>>() {
            let is_service = self.catalog.users.get(user).is_some_and(|user| Viewer::User(user).is_service());
            self.radars.set_range(key, self.range(key), is_service);
        }
    }

    fn fix_of(&self, user: UserKey) -> Option<Fix> {
        self.visitors.get(&user)?.position.fix()
    }

    fn range(&self, key: SubscriptionKey) -> Option<Shape> {
        let radar = self.radars.by_key.get(&key).filter(|radar| radar.followed().is_none())?;
        Some(Shape::circle(self.fix_of(radar.row.user)?.point(), radar.record.within_m + RANGE_PADDING_M))
    }

    fn sweep(&mut self, key: SubscriptionKey, tells_far: bool) {
        for user in self.users_around_radar(key) {
            self.judge(key, user, tells_far);
        }
    }

    /// Judging a pair twice changes nothing.
    fn judge(&mut self, key: SubscriptionKey, user: UserKey, tells_far: bool) {
        let Some(radar) = self.radars.by_key.get(&key) else { return };
        let (was_near, fixes) = (self.radars.near.has(&key, user), self.fixes_in_sight(radar, user));
        if fixes.is_some() {
            self.charge_watcher(&radar.row, PAIR_STEPS);
        }
        let distance_m = fixes.map(|(own, other)| own.point().metres_to(other.point()));
        let slack_m = fixes.filter(|_| was_near).map_or(0.0, |(own, other)| own.slack_m() + other.slack_m());
        let is_near = distance_m.is_some_and(|distance_m| distance_m <= radar.record.within_m + slack_m);
        if is_near == was_near {
            return;
        }
        let subscription = radar.row.clone();
        self.set_near(key, user, is_near);
        if let Some(user) = self.catalog.users.get(user).filter(|_| is_near || tells_far) {
            let event = if is_near { ProximityEvent::Near } else { ProximityEvent::Far };
            self.tell(subscription, Body::Proximity { event, user: user.id.clone(), distance_m }, None, 0);
        }
    }

    /// The owner's fix and the user's, if the subscription covers the user and its owner sees them.
    fn fixes_in_sight(&self, radar: &Radar, user: UserKey) -> Option<(Fix, Fix)> {
        let (owner, other) = (self.catalog.users.get(radar.row.user)?, self.catalog.users.get(user)?);
        let position = &self.visitors.get(&user)?.position;
        let is_in_sight = owner.key != user
            && radar.record.who.includes(other)
            && self.catalog.sees_fix(Viewer::User(owner), other, position);
        self.fix_of(owner.key).zip(position.fix()).filter(|_| is_in_sight)
    }

    fn set_near(&mut self, key: SubscriptionKey, user: UserKey, is_near: bool) {
        self.radars.set_near(key, user, is_near);
        if is_near {
            self.journal.put(Row::Near(key, user));
        } else {
            self.journal.delete(RowKey::Near(key, user));
        }
    }
}
