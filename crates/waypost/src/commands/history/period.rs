//! The flags that choose a part of a history.

use anyhow::Context;
use jiff::{Span, Timestamp, civil::Date, tz::TimeZone};
use serde_json::{Value, json};
use waypost_client::Client;

use crate::commands::fields::moment;

#[derive(clap::Args)]
#[command(next_help_heading = "Period (by default, all that is kept)")]
pub struct Period {
    /// The first day (2031-05-01) in the space's time zone, a time with its offset, or how long ago (-2h)
    #[arg(long, value_name = "TIME", value_parser = date_or_moment, allow_hyphen_values = true)]
    from: Option<String>,
    /// The last day, a time, or how long ago
    #[arg(long, value_name = "TIME", value_parser = date_or_moment, allow_hyphen_values = true)]
    to: Option<String>,
    /// One day in the space's time zone: today, yesterday or 2031-05-01
    #[arg(long, value_name = "DATE", value_parser = day, conflicts_with_all = ["from", "to"])]
    day: Option<Day>,
}

#[derive(Clone, Copy)]
enum Day {
    Today,
    Yesterday,
    On(Date),
}

impl Period {
    /// An object with `from` and `to`.
    pub fn json(self, zone: &TimeZone) -> anyhow::Result<Value> {
        let today = zone.to_datetime(Timestamp::now()).date();
        let date = match self.day {
            None => return Ok(json!({"from": self.from, "to": self.to})),
            Some(Day::Today) => today,
            Some(Day::Yesterday) => today.yesterday()?,
            Some(Day::On(date)) => date,
        };
        Ok(json!({"from": date.to_string(), "to": date.to_string()}))
    }
}

pub async fn space_zone(client: &Client) -> anyhow::Result<TimeZone> {
    let space = client.get(&[]).await?;
    let Some(name) = space["timezone"].as_str() else { return Ok(TimeZone::UTC) };
    TimeZone::get(name).with_context(|| format!("this machine does not know the space's time zone, {name}"))
}

/// `Date::from_str` would also take a date with a time, and drop the time.
fn date(text: &str) -> Option<Date> {
    Date::strptime("%Y-%m-%d", text).ok().filter(|date| date.to_string() == text)
}

fn date_or_moment(text: &str) -> Result<String, &'static str> {
    // With its minus forgotten, a span would choose the future, and list nothing.
    if text.parse::<Span>().is_ok_and(|span| span.is_positive()) {
        return Err("write how long ago with a minus, as in -2h");
    }
    date(text)
        .map(|date| date.to_string())
        .or_else(|| moment(text).ok())
        .ok_or("give a date (2031-05-01), a time with its offset (2031-05-01T18:00:00Z), or how long ago (-2h)")
}

fn day(text: &str) -> Result<Day, &'static str> {
    match text.to_lowercase().as_str() {
        "today" => Ok(Day::Today),
        "yesterday" => Ok(Day::Yesterday),
        _ => date(text).map(Day::On).ok_or("give today, yesterday, or a date such as 2031-05-01"),
    }
}
