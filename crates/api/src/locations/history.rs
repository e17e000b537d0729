//! Past fixes, stops, trips and visits.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_geo::Point;
use waypost_model::{Fix, Id, PastVisit, Time, TrackPoint};

use crate::common::values::{Amount, Name, Number, WireTime, names};

/// A fix, with its time.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct TimedFix {
    pub at: WireTime,
    pub lat: f64,
    pub lon: f64,
    pub accuracy_m: Option<Amount>,
    pub level: Option<Number>,
    /// Only in a track, and if the caller may read the user's context. So are `heading_deg` and `device`.
    pub speed_mps: Option<Amount>,
    pub heading_deg: Option<Amount>,
    pub device: Option<Name>,
}

impl TimedFix {
    pub fn new(Fix { lon, lat, accuracy_m, level }: Fix, at: Time) -> Self {
        let (accuracy_m, level) = (accuracy_m.map(Amount), level.map(Number));
        Self { at: WireTime(at), lat, lon, accuracy_m, level, speed_mps: None, heading_deg: None, device: None }
    }
}

impl From<TrackPoint> for TimedFix {
    fn from(point: TrackPoint) -> Self {
        let (speed_mps, heading_deg) = (point.speed_mps().map(Amount), point.heading_deg().map(Amount));
        let fix = Self::new(point.fix(), point.at);
        Self { speed_mps, heading_deg, device: point.device.map(Name), ..fix }
    }
}

fn seconds(from: Time, to: Time) -> Amount {
    Amount(to.micros_since(from) as f64 / 1e6)
}

/// Where a user stood still, or where a trip starts or ends.
#[derive(Serialize, ToSchema)]
pub struct Spot {
    pub lat: f64,
    pub lon: f64,
    /// The places that the user was in, sorted by id.
    pub places: Vec<Name>,
}

impl Spot {
    pub fn new(Point { lon, lat }: Point, places: &[Id]) -> Self {
        Self { lat, lon, places: names(places) }
    }
}

/// A run of fixes that stay close to the first. It is at the mean of those fixes.
#[derive(Serialize, ToSchema)]
pub struct TrackStop {
    pub from: WireTime,
    pub to: WireTime,
    pub duration_s: Amount,
    #[serde(flatten)]
    pub spot: Spot,
}

impl TrackStop {
    pub fn new(from: Time, to: Time, spot: Spot) -> Self {
        Self { from: WireTime(from), to: WireTime(to), duration_s: seconds(from, to), spot }
    }
}

/// What lies between two stops, before the first or after the last.
#[derive(Serialize, ToSchema)]
pub struct Trip {
    pub from: WireTime,
    pub to: WireTime,
    pub duration_s: Amount,
    /// Along the fixes.
    pub distance_m: Amount,
    pub start: Spot,
    pub end: Spot,
}

impl Trip {
    pub fn new((from, start): (Time, Spot), (to, end): (Time, Spot), distance_m: f64) -> Self {
        let (duration_s, distance_m) = (seconds(from, to), Amount::metres(distance_m));
        Self { from: WireTime(from), to: WireTime(to), duration_s, distance_m, start, end }
    }
}

/// The part of one visit that lies in the time that was asked for.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Visit {
    pub user: Name,
    pub place: Name,
    /// The place's name and kind, as they were when the visit ended.
    pub name: Option<String>,
    pub kind: Option<Name>,
    pub from: WireTime,
    pub to: WireTime,
    pub duration_s: Amount,
    /// The user is still there, and `to` is now.
    pub ongoing: Option<bool>,
    /// The user fell silent, and `to` is their last report.
    pub lost: Option<bool>,
}

impl Visit {
    /// `None` if the visit only touches the range.
    pub fn new(user: &Id, visit: PastVisit, times: &RangeInclusive<Time>, now: Time) -> Option<Self> {
        let (is_open, end) = (visit.to == Time::MAX, *times.end());
        let (from, to) =
            (visit.from.max(*times.start()), if is_open { now.max(visit.from) } else { visit.to }.min(end));
        (from < to || (from == to && visit.from == from && (visit.to == to || is_open) && from < end)).then(|| Self {
            user: user.into(),
            place: Name(visit.place_id),
            name: visit.name,
            kind: visit.kind.map(Name),
            from: WireTime(from),
            to: WireTime(to),
            duration_s: seconds(from, to),
            ongoing: (is_open && to < end).then_some(true),
            lost: (visit.is_lost && to == visit.to).then_some(true),
        })
    }
}
