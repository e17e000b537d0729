//! Weekly windows in local time. An hour that daylight saving skips is in no window, and an hour that it repeats is in
//! its windows twice.

use jiff::{Timestamp, tz::TimeZone};
use minicbor::{Decode, Encode};

use crate::Time;

const DAY_S: i64 = 86_400;
const WEEK_S: i64 = 7 * DAY_S;
/// 1970 began on a Thursday.
const FIRST_DAY: i64 = 3;

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Schedule {
    /// `None` for the time zone of the schedule's owner.
    #[n(0)]
    pub timezone: Option<String>,
    #[n(1)]
    pub windows: Vec<Window>,
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Window {
    /// A bit for each day on which it opens, with Monday lowest.
    #[n(0)]
    pub days: u8,
    #[n(1)]
    pub from_minute: u16,
    /// If this is at or before `from_minute`, the window closes on the next day.
    #[n(2)]
    pub to_minute: u16,
}

impl Window {
    pub const EVERY_DAY: u8 = 0b111_1111;

    /// The start of each opening, in seconds from the start of Monday, and its length.
    fn stretches_s(self) -> impl Iterator<Item = (i64, i64)> {
        let (from_s, to_s) = (60 * i64::from(self.from_minute), 60 * i64::from(self.to_minute));
        let length_s = if from_s < to_s { to_s - from_s } else { to_s - from_s + DAY_S };
        (0..7).filter(move |day| self.days >> day & 1 == 1).map(move |day| (day * DAY_S + from_s, length_s))
    }
}

/// One opening of a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// Its start in local seconds since 1970, which a change to or from daylight saving does not alter.
    pub local_s: i64,
    pub at: Time,
}

impl Schedule {
    pub fn is_open(&self, now: Time, owners_zone: &str) -> bool {
        self.opening(now, owners_zone).is_some()
    }

    /// The latest opening among the windows that are open.
    pub fn opening(&self, now: Time, owners_zone: &str) -> Option<Opening> {
        let (zone, now) = (self.zone(owners_zone), whole_second(now));
        let into_week_s = into_week_s(&zone, now);
        let age_s = |(opens_s, length_s): (i64, i64)| {
            Some((into_week_s - opens_s).rem_euclid(WEEK_S)).filter(|age_s| *age_s < length_s)
        };
        let opened_s = now.as_second() - self.stretches_s().filter_map(age_s).min()?;
        Some(Opening { local_s: opened_s + i64::from(zone.to_offset(now).seconds()), at: Time(opened_s * 1_000_000) })
    }

    /// The next time at which the schedule may open or close: an edge of a window, or a change to or from daylight
    /// saving.
    pub fn next_turn(&self, now: Time, owners_zone: &str) -> Option<Time> {
        let (zone, now) = (self.zone(owners_zone), whole_second(now));
        let into_week_s = into_week_s(&zone, now);
        let edges_s = self.stretches_s().flat_map(|(opens_s, length_s)| [opens_s, opens_s + length_s]);
        let edge_s = now.as_second() + edges_s.map(|edge_s| (edge_s - into_week_s - 1).rem_euclid(WEEK_S) + 1).min()?;
        let change_s = zone.following(now).next().map_or(edge_s, |change| change.timestamp().as_second());
        Some(Time(edge_s.min(change_s) * 1_000_000))
    }

    fn stretches_s(&self) -> impl Iterator<Item = (i64, i64)> {
        self.windows.iter().flat_map(|window| window.stretches_s())
    }

    /// Zones are checked when they are saved, and the database is built in.
    fn zone(&self, owners_zone: &str) -> TimeZone {
        TimeZone::get(self.timezone.as_deref().unwrap_or(owners_zone)).unwrap_or(TimeZone::UTC)
    }
}

fn whole_second(time: Time) -> Timestamp {
    Timestamp::from_second(time.0.div_euclid(1_000_000)).unwrap_or(Timestamp::MAX)
}

fn into_week_s(zone: &TimeZone, time: Timestamp) -> i64 {
    (time.as_second() + i64::from(zone.to_offset(time).seconds()) + FIRST_DAY * DAY_S).rem_euclid(WEEK_S)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRIDAY: u8 = 1 << 4;
    const SATURDAY: u8 = 1 << 5;
    const SUNDAY: u8 = 1 << 6;

    /// The first `count` times, in UTC, at which it opens or closes in Berlin.
    fn changes(days: u8, [from, to]: [u16; 2], start: &str, count: usize) -> Vec<String> {
        let minute = |clock: u16| clock / 100 * 60 + clock % 100;
        let windows = vec![Window { days, from_minute: minute(from), to_minute: minute(to) }];
        let (schedule, zone) = (Schedule { timezone: None, windows }, "Europe/Berlin");
        let start = Time(start.parse::<Timestamp>().unwrap().as_microsecond());
        let turns = std::iter::successors(Some(start), |now| schedule.next_turn(*now, zone)).take(100);
        let change = |now: Time| {
            let is_open = schedule.is_open(now, zone);
            let word = if is_open { "opens" } else { "closes" };
            (is_open != schedule.is_open(Time(now.0 - 1), zone)).then(|| format!("{word} {}", &now.to_string()[5..16]))
        };
        turns.filter_map(change).take(count).collect()
    }

    #[test]
    fn an_overnight_window_belongs_to_the_day_on_which_it_opens() {
        let found = changes(FRIDAY, [2200, 600], "2027-01-04T00:00:00Z", 3);
        assert_eq!(found, ["opens 01-08T21:00", "closes 01-09T05:00", "opens 01-15T21:00"]);
        let found = changes(SUNDAY, [2200, 600], "2027-01-04T00:00:00Z", 2);
        assert_eq!(found, ["closes 01-04T05:00", "opens 01-10T21:00"]);
    }

    #[test]
    fn equal_ends_make_a_whole_day() {
        assert_eq!(changes(FRIDAY, [900, 900], "2027-01-04T00:00:00Z", 2), ["opens 01-08T08:00", "closes 01-09T08:00"]);
        assert!(changes(Window::EVERY_DAY, [0, 2400], "2027-01-04T00:00:00Z", 1).is_empty());
    }

    #[test]
    fn the_hour_that_spring_skips_is_in_no_window() {
        let start = "2027-03-27T00:00:00Z";
        assert_eq!(changes(SATURDAY, [2200, 600], start, 2), ["opens 03-27T21:00", "closes 03-28T04:00"]);
        assert_eq!(changes(SUNDAY, [230, 400], start, 2), ["opens 03-28T01:00", "closes 03-28T02:00"]);
        assert_eq!(changes(SUNDAY, [210, 250], start, 1), ["opens 04-04T00:10"]);
    }

    #[test]
    fn the_hour_that_autumn_repeats_is_in_its_windows_twice() {
        let start = "2027-10-30T00:00:00Z";
        assert_eq!(changes(SATURDAY, [2200, 600], start, 2), ["opens 10-30T20:00", "closes 10-31T05:00"]);
        let twice = ["opens 10-31T00:30", "closes 10-31T01:00", "opens 10-31T01:30", "closes 10-31T03:00"];
        assert_eq!(changes(SUNDAY, [230, 400], start, 4), twice);
    }
}
