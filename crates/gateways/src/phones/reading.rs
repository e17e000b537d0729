//! A reading: one point from any app, and its conversion to a report.

use jiff::{Timestamp, civil, tz::Offset};
use serde_json::{Map, Value};
use waypost_api::common::values::number;
use waypost_engine::{Beacon, Destination, FromDevice, Report, ScanTime};
use waypost_geo::Point;
use waypost_model::{Fix, Id, ProblemCause, Time};

pub const KMH_IN_MPS: f64 = 1000.0 / 3600.0;
pub const KNOT_IN_MPS: f64 = 1.852 * KMH_IN_MPS;

/// A time from this number up is in milliseconds. As seconds it would be the year 5138, and as milliseconds it is 1973.
const FIRST_IN_MILLISECONDS: f64 = 1e11;
/// Times are kept within about 3,000 years after 1970, so that differences between them can't overflow.
const MOST_MICROS: i64 = 100_000_000_000_000_000;

/// One point from a phone app. With no point and no alias, it is a heartbeat. A negative speed or heading means
/// unknown.
#[derive(Default)]
pub struct Reading {
    pub point: Option<Point>,
    pub at: Option<Time>,
    pub accuracy_m: Option<f64>,
    pub speed_mps: Option<f64>,
    pub heading_deg: Option<f64>,
    pub battery_percent: Option<f64>,
    pub ignition: Option<bool>,
    /// Other keys for the context.
    pub context: Map<String, Value>,
    /// The aliases of the beacons and networks nearby, best first.
    pub aliases: Vec<Id>,
    pub heard: Option<ScanTime>,
    pub beacon: Option<Beacon>,
    pub stopped: Option<bool>,
    /// The device marked the point as invalid.
    pub is_invalid: bool,
    /// If `at` was corrected: the cause, and the time that the device gave.
    pub redated: Option<(ProblemCause, Option<Time>)>,
}

impl Reading {
    pub fn redate(&mut self, at: Time, cause: ProblemCause) {
        self.redated = Some((cause, self.at.replace(at)));
    }

    /// On iOS a negative accuracy marks a point as invalid.
    pub fn has_invalid_fix(&self) -> bool {
        self.is_invalid || (self.point.is_some() && self.accuracy_m.is_some_and(|accuracy| accuracy < 0.0))
    }

    pub fn into_report(self, user: Id, token: Option<Id>, newest_at: Option<Time>) -> Report {
        let (accuracy_m, is_invalid) = (known(self.accuracy_m), self.has_invalid_fix());
        let fix =
            self.point.filter(|_| !is_invalid).map(|Point { lon, lat }| Fix { lon, lat, accuracy_m, level: None });
        let motion = [
            // Round the speed, because converting its unit adds decimals that were never measured.
            ("speed_mps", known(self.speed_mps.map(|speed| (speed * 1000.0).round() / 1000.0))),
            ("heading_deg", known(self.heading_deg).filter(|heading| *heading <= 360.0).map(|heading| heading % 360.0)),
        ];
        let mut context = self.context;
        context.extend(motion.into_iter().filter_map(|(key, value)| Some((key.to_owned(), number(fix.and(value)?)))));
        let battery = known(self.battery_percent).filter(|percent| *percent <= 100.0);
        context.extend(battery.map(|percent| ("battery".to_owned(), number(percent.round()))));
        context.extend(self.ignition.map(|is_on| ("ignition".to_owned(), is_on.into())));
        let to = (!self.aliases.is_empty()).then_some(Destination::AnyAlias(self.aliases));
        let amended = if is_invalid { Some((ProblemCause::InvalidFix, self.at)) } else { self.redated };
        let device = FromDevice { token, newest_at, heard: self.heard, beacon: self.beacon, amended };
        Report {
            user,
            to,
            fix,
            at: self.at,
            context: context.into(),
            stopped: self.stopped,
            device: Some(Box::new(device)),
            device_id: None,
        }
    }
}

fn known(measure: Option<f64>) -> Option<f64> {
    measure.filter(|measure| measure.is_finite() && *measure >= 0.0)
}

/// Reads a number. Some apps quote their numbers, and some format them in the phone's language: with a decimal comma,
/// or in Arabic or Persian digits.
pub fn number_in(value: &Value) -> Option<f64> {
    let plain = |character: char| match character {
        ',' | '\u{66B}' => Some('.'),
        '\u{2212}' => Some('-'),
        '\u{660}'..='\u{669}' | '\u{6F0}'..='\u{6F9}' => char::from_digit(u32::from(character) & 0xF, 10),
        // Marks of direction, which come before a minus sign.
        '\u{61C}' | '\u{200E}' | '\u{200F}' => None,
        _ => Some(character),
    };
    let from_text =
        |text: &str| text.parse().or_else(|_| String::from_iter(text.chars().filter_map(plain)).parse()).ok();
    value.as_f64().or_else(|| from_text(value.as_str()?.trim()))
}

/// Reads a boolean, such as `true` or `1`, quoted or not.
pub fn flag_in(value: &Value) -> Option<bool> {
    let from_text = || value.as_str()?.trim().to_ascii_lowercase().parse().ok();
    value.as_bool().or_else(from_text).or_else(|| Some(number_in(value)? != 0.0))
}

pub fn point(lat: &Value, lon: &Value) -> Result<Point, ProblemCause> {
    let point = number_in(lon).zip(number_in(lat)).and_then(|(lon, lat)| Point::new(lon, lat).ok());
    point.ok_or(ProblemCause::BadCoordinates)
}

/// Seconds or milliseconds since 1970, or ISO 8601, which is UTC if it has no offset. `None` if there is no time.
pub fn time(value: &Value) -> Result<Option<Time>, ProblemCause> {
    let micros = match (value, number_in(value)) {
        (Value::Null, _) | (_, Some(0.0)) => return Ok(None),
        (_, Some(count)) if count.is_finite() => (count * if count < FIRST_IN_MILLISECONDS { 1e6 } else { 1e3 }) as i64,
        (Value::String(text), None) => written_time(text.trim()).ok_or(ProblemCause::BadTime)?.as_microsecond(),
        _ => return Err(ProblemCause::BadTime),
    };
    Ok(Some(Time(micros.clamp(0, MOST_MICROS))))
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
        for bad in [json!("NaN"), json!("inf"), json!("noon"), json!([1])] {
            assert_eq!(time(&bad), Err(ProblemCause::BadTime), "{bad}");
        }
    }

    #[test]
    fn a_number_is_read_as_each_language_writes_it() {
        for text in ["-10.25", " -10,25", "\u{2212}10,25", "\u{61C}-١٠٫٢٥", "\u{200E}\u{2212}۱۰٫۲۵"] {
            assert_eq!(number_in(&json!(text)), Some(-10.25), "{text}");
        }
        assert_eq!(["1,2,3", "1.2,3", ""].map(|text| number_in(&json!(text))), [None; 3]);
    }

    #[test]
    fn a_measure_that_cannot_be_is_left_out() {
        for (speed, heading) in [(-1.0, -1.0), (f64::NAN, f64::NAN), (f64::MAX, 361.0)] {
            let (point, speed_mps, heading_deg) = (Point::new(1.0, 2.0).ok(), Some(speed), Some(heading));
            let reading = Reading { point, speed_mps, heading_deg, ..Reading::default() };
            assert_eq!(reading.into_report(Id::from_static("ann"), None, None).context.as_map(), None);
        }
    }
}
