//! Times as agencies write them, and as CAP wants them written.

use jiff::{Timestamp, civil::DateTime, fmt::rfc2822::DateTimeParser, tz::TimeZone};
use waypost_model::Time;

/// RFC 3339 and its near relations, or the form of RSS.
pub fn with_offset(text: &str) -> Option<Time> {
    let of_rss = || DateTimeParser::new().relaxed_weekday(true).parse_timestamp(text.replace(" UTC", " GMT"));
    Some(Time(text.parse::<Timestamp>().or_else(|_| of_rss()).ok()?.as_microsecond()))
}

/// For a time that has no offset.
pub fn as_utc(text: &str) -> Option<Time> {
    Some(Time(TimeZone::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok()?.as_microsecond()))
}

/// CAP has no fractions, no `Z` and only years of four digits.
pub fn for_cap(time: Time) -> String {
    let seconds = Time(time.0.max(0)).to_string();
    format!("{}-00:00", seconds.split('.').next().unwrap_or_default())
}
