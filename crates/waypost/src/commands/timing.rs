//! The flags that say when and how often: lengths of time, schedules, `--repeat` and `--max-per`.

use jiff::{Span, SpanRelativeTo, Unit};
use serde_json::{Value, json};

use super::fields::{given, merged};
use crate::numbers;

const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

// What a publication needs to be delivered, and a subscription to be active.
#[derive(clap::Args)]
#[command(next_help_heading = "Conditions")]
pub struct Conditions {
    /// Only while this holds of the subscriber, such as "context.activity = 'walking'"
    #[arg(long, value_name = "FILTER")]
    when: Option<String>,
    #[command(flatten)]
    hours: Hours,
}

#[derive(clap::Args)]
pub struct Hours {
    /// Only on these days, in these hours, or both: 'mon-fri 09:00-17:00', sat,sun, 22:00-06:00. Repeatable
    #[arg(long = "schedule", value_name = "WINDOW", value_parser = window)]
    windows: Vec<Value>,
    /// The schedule's time zone, such as Europe/Berlin. Default: its owner's, or else the space's
    #[arg(long, value_name = "ZONE", requires = "windows")]
    timezone: Option<String>,
}

impl Conditions {
    /// An object with `when` and `schedule`.
    pub fn json(self) -> Value {
        json!({"when": self.when, "schedule": self.hours.json()})
    }
}

impl Hours {
    /// The flags as a `schedule` object.
    pub fn json(self) -> Value {
        given(json!({"windows": self.windows, "timezone": self.timezone}))
    }
}

// The flags that every type of subscription has.
#[derive(clap::Args)]
pub struct DeliveryFlags {
    #[command(flatten)]
    conditions: Conditions,
    /// At most this many notifications in any such length of time: 3/1h. The rest are dropped
    #[arg(long, value_name = "N/DURATION", value_parser = max_per)]
    max_per: Option<Value>,
}

impl DeliveryFlags {
    /// Adds these flags to a subscription's other fields.
    pub fn on(self, fields: Value) -> Value {
        merged(fields, merged(self.conditions.json(), json!({"max_per": self.max_per})))
    }
}

#[derive(clap::Args)]
pub struct Repeat {
    /// How often one user may get one publication: once, or again after this long (30m, 1d). Default: once a visit
    #[arg(long, value_name = "once|DURATION", value_parser = repeat)]
    pub repeat: Option<Value>,
}

/// A length of time, from a span or a bare number of seconds.
pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let of_span = || text.parse::<Span>().ok()?.total((Unit::Second, SpanRelativeTo::days_are_24_hours())).ok();
    let seconds = numbers::finite(text).ok().or_else(of_span);
    seconds.filter(|seconds| *seconds >= 0.0).ok_or("give a length of time, such as 30s, 10m, 2h or 7d")
}

fn repeat(text: &str) -> Result<Value, &'static str> {
    if text == "once" {
        return Ok(text.into());
    }
    seconds(text).map(|after_s| json!({"after_s": after_s})).or(Err("give `once`, or a length of time such as 30m"))
}

fn max_per(text: &str) -> Result<Value, &'static str> {
    text.split_once('/')
        .and_then(|(count, window)| count.parse::<u64>().ok().zip(seconds(window).ok()))
        .map(|(count, window_s)| json!({"count": count, "window_s": window_s}))
        .ok_or("write it as a count and a length of time, such as 3/1h")
}

/// Reads one window of a schedule. The server checks the times of day.
fn window(text: &str) -> Result<Value, &'static str> {
    let (days_text, hours_text) = match text.split_whitespace().collect::<Vec<_>>()[..] {
        [hours] if hours.starts_with(|c: char| c.is_ascii_digit()) => (None, Some(hours)),
        [days] => (Some(days), None),
        [days, hours] => (Some(days), Some(hours)),
        _ => return Err("give days, hours or both, such as 'mon-fri 09:00-17:00'"),
    };
    let hours = hours_text.map(|hours| hours.split_once('-').ok_or("write the hours as 09:00-17:00"));
    let (from, to) = hours.transpose()?.map(|(from, to)| (format!("{from:0>5}"), format!("{to:0>5}"))).unzip();
    Ok(given(json!({"days": days_text.map(days).transpose()?, "from": from, "to": to})))
}

fn days(text: &str) -> Result<Vec<&'static str>, &'static str> {
    let number = |name: &str| {
        let found = DAYS.iter().position(|day| day.eq_ignore_ascii_case(name));
        found.ok_or("the days are mon, tue, wed, thu, fri, sat and sun, as in mon-fri or sat,sun")
    };
    let mut days = Vec::new();
    for range in text.split(',') {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let (first, last) = (number(first)?, number(last)?);
        let count = (last + DAYS.len() - first) % DAYS.len() + 1;
        days.extend(DAYS.iter().cycle().skip(first).take(count));
    }
    Ok(days)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_of_time_is_a_span_or_seconds() {
        for (text, expected) in [("90", 90.0), ("0.5", 0.5), ("10m", 600.0), ("1h30m", 5400.0), ("1d", 86400.0)] {
            assert_eq!(seconds(text), Ok(expected));
        }
        for text in ["", "-1", "-5m", "inf", "1 month", "soon"] {
            assert!(seconds(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_window_has_days_or_hours_or_both() {
        for (text, expected) in [
            ("mon-wed,Fri 9:00-17:30", json!({"days": ["mon", "tue", "wed", "fri"], "from": "09:00", "to": "17:30"})),
            ("sat-mon", json!({"days": ["sat", "sun", "mon"]})),
            ("22:00-06:00", json!({"from": "22:00", "to": "06:00"})),
        ] {
            assert_eq!(window(text), Ok(expected));
        }
        for text in ["", "monday", "mon,", "mon 09:00", "09:00-10:00 mon", "mon 09:00 - 10:00"] {
            assert!(window(text).is_err(), "{text}");
        }
    }
}
