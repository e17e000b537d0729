//! Which of the beacons and Wi-Fi networks that a device detects may name the user's place.

use waypost_model::{Area, Fix, PlaceKey, ProblemCause};

use super::{
    Mover,
    acceptance::{Accepted, FixVerdict},
    devices::NearestBeacon,
};
use crate::{
    catalog::Catalog,
    command::{Beacon, FromDevice, Report},
};

/// A network reaches this far outside its place, and a fix indoors may be off by as much beyond its accuracy.
const NETWORK_RANGE_M: f64 = 100.0;
/// How fast a user may have moved away from an old fix.
const SPEED_SINCE_FIX_MPS: f64 = 30.0;
/// A phone that had moved further than this would have sent a new fix.
const MOST_UNREPORTED_M: f64 = 2000.0;
/// A fix that is older than its names by more than this says nothing of whether the network is still stuck.
const FRESH_FIX_S: f64 = 30.0;
/// A beacon that has not been detected for this long is out of range.
const BEACON_SILENCE_S: f64 = 10.0;

/// The place's shape, or else its nearest ancestor's.
fn nearest_shape(catalog: &Catalog, place: PlaceKey) -> Option<&Area> {
    catalog.lineage(place).find_map(|place| place.record.shape.as_ref())
}

/// Whether the fix is out of range of the place's network, even after moving `moved_m`. Never for a place with no
/// shape.
pub fn is_out_of_range(catalog: &Catalog, place: PlaceKey, fix: Fix, moved_m: f64) -> bool {
    let range_m = fix.slack_m() + NETWORK_RANGE_M + moved_m;
    nearest_shape(catalog, place).is_some_and(|shape| !shape.is_within(fix.point(), range_m))
}

impl Mover<'_> {
    /// Drops the report's named place if a nearer beacon, or the fix beside it, contradicts it.
    pub(super) fn weigh_signals(&mut self, report: &Report, device: &FromDevice, accepted: &mut Accepted) {
        if let Some(beacon) = &device.beacon {
            accepted.named = accepted.named.filter(|_| self.is_nearest_beacon(beacon));
        } else if self.is_network_stuck(accepted) {
            let shape = accepted.named.take().and_then(|(place, _)| nearest_shape(self.rules.catalog(), place));
            let metres = shape.zip(report.fix).map(|(shape, fix)| shape.distance_m(fix.point()));
            self.note_problem(report, ProblemCause::StuckNetwork, metres);
        }
    }

    /// Whether a fix contradicts the network's place. Phones go on naming a network that they have left, so a network
    /// that a good fix has overruled stays overruled until another good fix agrees with it.
    fn is_network_stuck(&mut self, accepted: &Accepted) -> bool {
        let (catalog, place) = (self.rules.catalog(), accepted.named.map(|(place, _)| place));
        let stuck_network = &mut self.devices().stuck_network;
        let was_stuck = *stuck_network == place;
        let age_s = accepted.dates.names.micros_since(accepted.dates.fix) as f64 / 1e6;
        let moved_m = if was_stuck { 0.0 } else { (age_s * SPEED_SINCE_FIX_MPS).min(MOST_UNREPORTED_M) };
        let is_far = |fix: Fix| place.is_some_and(|place| is_out_of_range(catalog, place, fix, moved_m));
        let Some(good_fix) = accepted.fix.new_fix().or(accepted.fix.old_fix()) else {
            return place.is_some() && (was_stuck || matches!(accepted.fix, FixVerdict::Vague(fix) if is_far(fix)));
        };
        let is_stuck = is_far(good_fix);
        if is_stuck || was_stuck || age_s <= FRESH_FIX_S {
            *stuck_network = place.filter(|_| is_stuck);
        }
        is_stuck
    }

    /// iOS sends one message for each beacon in range, the nearest first, and then starts again.
    fn is_nearest_beacon(&mut self, beacon: &Beacon) -> bool {
        let now = self.tx.now();
        let nearest = &mut self.devices().nearest_beacon;
        if let Some(NearestBeacon { beacon: last, heard_at, runner_up }) = nearest
            && last.id != beacon.id
            && last.round.zip(beacon.round).is_none_or(|(last, this)| this < last.plus_seconds(BEACON_SILENCE_S))
            && now < heard_at.plus_seconds(BEACON_SILENCE_S)
            && runner_up.as_ref() != Some(&beacon.id)
            && last.range_m.is_some_and(|least_m| beacon.range_m.is_none_or(|range_m| range_m > least_m))
        {
            runner_up.get_or_insert_with(|| beacon.id.clone());
            return false;
        }
        *nearest = Some(NearestBeacon { beacon: beacon.clone(), heard_at: now, runner_up: None });
        true
    }
}
