//! One point of any app's, and the report that it becomes.

use jiff::{Timestamp, civil, tz::Offset};
use serde_json::{Map, Value};
use waypost_engine::{Destination, Report};
use waypost_geo::Point;
use waypost_model::{Fix, Id, Time};

use super::Flaw;
use crate::wire::values::number;

pub const KMH_IN_MPS: f64 = 1000.0 / 3600.0;

/// As seconds this is the year 5138, and as milliseconds 1973.
const FIRST_IN_MILLISECONDS: f64 = 1e11;

/// With no point and no alias, it is a sign of life. A negative measure is unknown.
#[derive(Default)]
pub struct Reading {
    pub point: Option<Point>,
    pub at: Option<Time>,
    pub accuracy_m: Option<f64>,
    pub speed_mps: Option<f64>,
    pub heading_deg: Option<f64>,
    /// The best first.
    pub aliases: Vec<Id>,
}

impl Reading {
    pub fn into_report(self, user: Id) -> Report {
        let accuracy_m = known(self.accuracy_m);
        let fix = self.point.map(|Point { lon, lat }| Fix { lon, lat, accuracy_m, level: None });
        let motion = [
            // A change of unit leaves decimals that were never measured.
            ("speed_mps", known(self.speed_mps.map(|speed| (speed * 1000.0).round() / 1000.0))),
            ("heading_deg", known(self.heading_deg).filter(|heading| *heading <= 360.0).map(|heading| heading % 360.0)),
        ];
        let context: Map<_, _> =
            motion.into_iter().filter_map(|(key, value)| Some((key.to_owned(), number(fix.and(value)?)))).collect();
        let to = (!self.aliases.is_empty()).then_some(Destination::AnyAlias(self.aliases));
        Report { user, to, fix, at: self.at, context: context.into() }
    }
}

fn known(measure: Option<f64>) -> Option<f64> {
    measure.filter(|measure| measure.is_finite() && *measure >= 0.0)
}

/// Some apps quote their numbers.
pub fn number_in(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

pub fn point(lat: &Value, lon: &Value) -> Result<Point, Flaw> {
    let point = number_in(lon).zip(number_in(lat)).and_then(|(lon, lat)| Point::new(lon, lat).ok());
    point.ok_or(Flaw::BadCoordinates)
}

/// Seconds or milliseconds since 1970, or ISO 8601, which is UTC if it has no offset. `None` if there is no time.
pub fn time(value: &Value) -> Result<Option<Time>, Flaw> {
    let micros = match (value, number_in(value)) {
        (Value::Null, _) | (_, Some(0.0)) => return Ok(None),
        (_, Some(count)) if count.is_finite() => (count * if count < FIRST_IN_MILLISECONDS { 1e6 } else { 1e3 }) as i64,
        (Value::String(text), None) => written_time(text.trim()).ok_or(Flaw::BadTime)?.as_microsecond(),
        _ => return Err(Flaw::BadTime),
    };
    if micros < 0 { Err(Flaw::BadTime) } else { Ok(Some(Time(micros))) }
}

fn written_time(text: &str) -> Option<Timestamp> {
    // An offset's `+` that was not escaped in a URL arrives as a space.
    let with_plus = || text.rsplit_once(' ').and_then(|(time, offset)| format!("{time}+{offset}").parse().ok());
    let in_utc = || Offset::UTC.to_timestamp(text.parse::<civil::DateTime>().ok()?).ok();
    text.parse().ok().or_else(with_plus).or_else(in_utc)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_time_is_read_in_every_spelling() {
        for spelling in [
            json!(1_600_000_000),
            json!("1600000000.0"),
            json!("1600000000000"),
            json!("2020-09-13T12:26:40.000Z"),
            json!("2020-09-13T05:26:40-0700"),
            json!("2020-09-13T14:26:40+02:00"),
            json!("2020-09-13T14:26:40 02:00"),
            json!("2020-09-13 12:26:40"),
        ] {
            assert_eq!(time(&spelling), Ok(Some(Time(1_600_000_000_000_000))), "{spelling}");
        }
        assert_eq!([json!(null), json!(0)].map(|absent| time(&absent)), [Ok(None); 2]);
        for bad in [json!(-1), json!("NaN"), json!("inf"), json!("noon"), json!("1969-01-01T00:00:00Z"), json!([1])] {
            assert_eq!(time(&bad), Err(Flaw::BadTime), "{bad}");
        }
    }

    #[test]
    fn a_measure_that_cannot_be_is_left_out() {
        for (speed, heading) in [(-1.0, -1.0), (f64::NAN, f64::NAN), (f64::MAX, 361.0)] {
            let (point, speed_mps, heading_deg) = (Point::new(1.0, 2.0).ok(), Some(speed), Some(heading));
            let reading = Reading { point, speed_mps, heading_deg, ..Reading::default() };
            assert_eq!(reading.into_report(Id::from_static("ann")).context.as_map(), None);
        }
    }
}
