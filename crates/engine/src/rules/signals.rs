//! Which of the beacons and Wi-Fi networks that a device hears may name the user's place.

use waypost_model::{Area, Fix, PlaceKey, Time, UserKey};

use crate::{Beacon, Catalog, Space, state::NearestBeacon};

/// A network is heard this far outside its place, and a fix indoors may be off by as much more than it admits.
const NETWORK_RANGE_M: f64 = 100.0;
/// How fast a user may have left an old fix behind.
const SPEED_SINCE_FIX_MPS: f64 = 30.0;
/// A phone that has moved further than this has sent a new fix.
const MOST_UNREPORTED_M: f64 = 2000.0;
/// A fix that is older than its names by more than this says nothing of whether the network is still stuck.
const FRESH_FIX_S: f64 = 30.0;
/// A beacon that has not been heard for this long is out of range.
const BEACON_SILENCE_S: f64 = 10.0;

impl Catalog {
    /// The place's shape, or else its nearest ancestor's.
    pub(crate) fn nearest_shape(&self, place: PlaceKey) -> Option<&Area> {
        self.lineage(place).find_map(|place| place.record.shape.as_ref())
    }

    /// Whether the fix is out of range of the place's network, even after `moved_m`. A place with no shape has no range.
    pub(crate) fn is_out_of_range(&self, place: PlaceKey, fix: Fix, moved_m: f64) -> bool {
        let reach_m = fix.slack_m() + NETWORK_RANGE_M + moved_m;
        self.nearest_shape(place).is_some_and(|shape| !shape.is_within(fix.point(), reach_m))
    }
}

impl Space {
    /// Whether a fix speaks against the network's place. Phones go on naming a network that they have left, so one that
    /// a good fix has overruled stays so until another good fix agrees with it.
    pub(crate) fn is_network_stuck(
        &mut self,
        user: UserKey,
        place: Option<PlaceKey>,
        (good_fix, vague_fix): (Option<Fix>, Option<Fix>),
        (fix_at, heard_at): (Time, Time),
    ) -> bool {
        let Some(was_stuck) = self.devices_mut(user).map(|devices| devices.stuck_network == place) else {
            return false;
        };
        let age_s = heard_at.micros_since(fix_at) as f64 / 1e6;
        let moved_m = if was_stuck { 0.0 } else { (age_s * SPEED_SINCE_FIX_MPS).min(MOST_UNREPORTED_M) };
        let is_far = |fix: Fix| place.is_some_and(|place| self.catalog.is_out_of_range(place, fix, moved_m));
        let Some(good_fix) = good_fix else { return place.is_some() && (was_stuck || vague_fix.is_some_and(is_far)) };
        let is_stuck = is_far(good_fix);
        if let Some(devices) = self.devices_mut(user).filter(|_| is_stuck || was_stuck || age_s <= FRESH_FIX_S) {
            devices.stuck_network = place.filter(|_| is_stuck);
        }
        is_stuck
    }

    /// iOS sends one message for each beacon in range, the nearest first, and then starts again.
    pub(crate) fn is_nearest_beacon(&mut self, user: UserKey, beacon: &Beacon) -> bool {
        let now = self.now;
        let Some(nearest) = self.devices_mut(user).map(|devices| &mut devices.nearest_beacon) else { return true };
        if let Some(nearest) = nearest
            && nearest.beacon.id != beacon.id
            && nearest
                .beacon
                .round
                .zip(beacon.round)
                .is_none_or(|(last, this)| this < last.plus_seconds(BEACON_SILENCE_S))
            && now < nearest.heard_at.plus_seconds(BEACON_SILENCE_S)
            && nearest.runner_up.as_ref() != Some(&beacon.id)
            && nearest.beacon.range_m.is_some_and(|least_m| beacon.range_m.is_none_or(|range_m| range_m > least_m))
        {
            nearest.runner_up.get_or_insert_with(|| beacon.id.clone());
            return false;
        }
        *nearest = Some(NearestBeacon { beacon: beacon.clone(), heard_at: now, runner_up: None });
        true
    }
}
