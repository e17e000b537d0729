//! The checks of a point and its time, which are the same in every format.

use jiff::{Timestamp, civil::DateTime, tz::Offset};
use waypost_geo::Point;

use super::TrackPoint;
use crate::files::text::excerpt;
use crate::geofiles::number;

/// 6 January 1980, when GPS time began. An earlier time is a clock that was never set, or one that overflowed.
const GPS_EPOCH_MS: i64 = 315_964_800_000;

/// A point with no offset yet, and the time that the file gives it, in milliseconds of Unix time.
pub type Timed = (TrackPoint, Option<i64>);

impl TrackPoint {
    pub(super) fn at(lat: Option<&str>, lon: Option<&str>) -> Result<Self, String> {
        let degrees = |name, text: Option<&str>| {
            let text = text.ok_or_else(|| format!("the point has no `{name}`"))?;
            number::decimal(text).ok_or_else(|| format!("the `{name}` \"{}\" is not a number", excerpt(text)))
        };
        let (lat, lon) = (degrees("lat", lat)?, degrees("lon", lon)?);
        if lat == 0.0 && lon == 0.0 {
            return Err("the point is at (0, 0), which a receiver writes when it has no fix".to_owned());
        }
        Point::new(lon, lat).map_err(|error| error.to_string())?;
        Ok(Self { lat, lon, offset_ms: 0, speed_mps: None, heading_deg: None, accuracy_m: None, level: None })
    }

    /// Leaves out a speed or a heading that is out of range.
    pub(super) fn moving(self, speed_mps: Option<f64>, heading_deg: Option<f64>) -> Self {
        Self {
            speed_mps: speed_mps.filter(|speed| *speed >= 0.0),
            heading_deg: heading_deg.filter(|heading| (0.0..=360.0).contains(heading)),
            ..self
        }
    }
}

/// A time with no offset is UTC, as GPX says that all are.
pub fn time_ms(text: &str) -> Option<i64> {
    let in_utc = || Offset::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok();
    let time = text.parse::<Timestamp>().ok().or_else(in_utc)?;
    Some(time.as_millisecond()).filter(|time_ms| *time_ms >= GPS_EPOCH_MS)
}
