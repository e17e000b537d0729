//! What `user.still_s` and `user.silent_s` are measured from.

use minicbor::{Decode, Encode};
use waypost_geo::Point;

use crate::{Fix, Time};

/// A user is still while their fixes stay this close to the first of them.
pub const STILL_M: f64 = 100.0;

/// The first of a run of fixes that all lie within [`STILL_M`] of it.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Anchor {
    #[n(0)]
    lon: f64,
    #[n(1)]
    lat: f64,
    #[n(2)]
    pub since: Time,
}

impl Anchor {
    pub fn at(fix: Fix, since: Time) -> Self {
        Self { lon: fix.lon, lat: fix.lat, since }
    }

    #[inline]
    pub fn holds(self, fix: Fix) -> bool {
        Point { lon: self.lon, lat: self.lat }.is_within(fix.point(), STILL_M)
    }
}

/// The time as one user's reports tell it: that of their last report, plus what has passed since it arrived. It runs
/// through a backlog as it would have run live.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReportClock {
    /// The time of the last report or sign of life.
    pub last_seen_at: Time,
    /// How far it is behind the server's clock.
    pub lag_us: i64,
}

impl ReportClock {
    pub fn time(self, now: Time) -> Time {
        now.plus_micros(-self.lag_us)
    }

    /// When it will show this time, by the server's clock.
    pub fn reaches(self, time: Time) -> Time {
        time.plus_micros(self.lag_us)
    }
}
