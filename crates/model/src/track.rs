//! A user's history: their past fixes and visits.

use minicbor::{Decode, Encode};

use crate::{Fix, Id, PlaceKey, PlaceRow, Time};

/// How many of each stored number make one degree, metre, level or metre a second. A degree's step is about 1 cm.
const STEPS: [f64; TrackPoint::NUMBERS] = [1e7, 1e7, 10.0, 100.0, 100.0, 10.0];

/// What became of a fix when it arrived.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum FixOutcome {
    #[n(0)]
    Applied,
    /// It was older than the user's position, so nothing checked that it is plausible.
    #[n(1)]
    Late,
    /// A higher device said where the user was at the time.
    #[n(2)]
    Outranked,
}

/// One past fix, rounded to whole numbers.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct TrackPoint {
    #[n(0)]
    pub at: Time,
    /// The longitude, latitude, accuracy, level, speed and heading. Any but the first two may be `None`.
    #[n(1)]
    pub numbers: [Option<i32>; Self::NUMBERS],
    #[n(2)]
    pub device: Option<Id>,
    #[n(3)]
    pub outcome: FixOutcome,
}

impl TrackPoint {
    pub const NUMBERS: usize = 6;

    #[inline]
    pub fn new(at: Time, fix: Fix, [speed_mps, heading_deg]: [Option<f64>; 2], device: Option<Id>) -> Self {
        let given = [Some(fix.lon), Some(fix.lat), fix.accuracy_m, fix.level, speed_mps, heading_deg];
        let whole = |number: f64| (number + 0.5_f64.copysign(number)) as i32;
        let numbers = std::array::from_fn(|index| given[index].map(|each| whole(each * STEPS[index])));
        Self { at, numbers, device, outcome: FixOutcome::Applied }
    }

    fn number(&self, index: usize) -> Option<f64> {
        self.numbers[index].map(|steps| f64::from(steps) / STEPS[index])
    }

    pub fn fix(&self) -> Fix {
        let [lon, lat] = [0, 1].map(|index| self.number(index).unwrap_or_default());
        Fix { lon, lat, accuracy_m: self.number(2), level: self.number(3) }
    }

    pub fn speed_mps(&self) -> Option<f64> {
        self.number(4)
    }

    pub fn heading_deg(&self) -> Option<f64> {
        self.number(5)
    }

    /// The fix and its time alone, for a reader who may not have the user's context.
    pub fn without_context(mut self) -> Self {
        self.numbers[4..].fill(None);
        Self { device: None, ..self }
    }
}

/// A visit, with its place as that was. Places are often deleted long before their visits expire.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct PastVisit {
    #[n(0)]
    pub from: Time,
    /// `Time::MAX` for a visit that goes on. Such a visit is never stored.
    #[n(1)]
    pub to: Time,
    /// The user fell silent, and `to` is their last report.
    #[n(2)]
    pub is_lost: bool,
    #[n(3)]
    pub place: PlaceKey,
    #[n(4)]
    pub place_id: Id,
    #[n(5)]
    pub kind: Option<Id>,
    #[n(6)]
    pub name: Option<String>,
    /// Everyone knew the place.
    #[n(7)]
    pub was_open: bool,
    /// The user who visited knew the place.
    #[n(8)]
    pub was_known: bool,
}

impl PastVisit {
    /// A member's place has no kind here, so that no one can add to their timesheet by drawing a depot.
    pub fn new(place: &PlaceRow, was_known: bool, from: Time, to: Time, is_lost: bool) -> Self {
        let (record, was_open) = (&place.record, place.owner.is_none() && place.record.audience.is_open());
        let (place_id, name) = (place.id.clone(), record.name.clone());
        let kind = record.kind.clone().filter(|_| place.owner.is_none());
        Self { from, to: to.max(from), is_lost, place: place.key, place_id, kind, name, was_open, was_known }
    }
}
