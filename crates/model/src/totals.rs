//! How many visits a place had in an hour, and how long they lasted.

use jiff::{Timestamp, Unit, ZonedDateTime, ZonedDateTimeRound, tz::TimeZone};
use minicbor::{Decode, Encode};

use crate::{Few, Id, Key, PlaceKey, Time, UserKey};

/// No figure is kept that comes from fewer people than this.
const LEAST_PEOPLE: usize = 5;
/// A duration keeps this many of its leading bits, so it is within 1.6% of the true one.
const DURATION_BITS: u32 = 6;

/// The figures of a period that is still running. No client may read them.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct OpenTotalsRow {
    #[n(0)]
    pub place: PlaceKey,
    #[n(1)]
    pub period: Period,
    #[n(2)]
    pub visits: u64,
    #[n(3)]
    pub arrived: People,
    /// Of the visits that ended in the period.
    #[n(4)]
    pub durations: Durations,
    #[n(5)]
    pub left: People,
}

/// The figures of a period that has ended. They name no one.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct TotalsRow {
    /// A period can have several rows for one place, if the clock was set back.
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub place: Id,
    #[n(2)]
    pub period: Period,
    #[n(3)]
    pub visits: u64,
    #[n(4)]
    pub durations: Durations,
}

/// An hour or a day in a space's time zone. A day's row has only what was too little to keep for its hours.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Period {
    #[n(0)]
    pub start: Time,
    #[n(1)]
    pub end: Time,
    #[n(2)]
    pub is_day: bool,
}

impl Period {
    pub fn hour_of(time: Time, zone: &str) -> Self {
        let round = ZonedDateTimeRound::new().smallest(Unit::Hour).mode(jiff::RoundMode::Floor);
        let start = zoned(time, zone).round(round).map_or(time, |start| time_of(&start));
        Self { start, end: start.plus_seconds(3600.0).max(time.plus_micros(1)), is_day: false }
    }

    pub fn day_of(time: Time, zone: &str) -> Self {
        let local = zoned(time, zone);
        let start = local.start_of_day().map_or(time, |start| time_of(&start));
        let end = local.tomorrow().and_then(|next| next.start_of_day()).map_or(Time::MAX, |end| time_of(&end));
        Self { start, end, is_day: true }
    }
}

fn zoned(time: Time, zone: &str) -> ZonedDateTime {
    Timestamp::from_microsecond(time.0)
        .unwrap_or_default()
        .to_zoned_datetime(TimeZone::get(zone).unwrap_or(TimeZone::UTC))
}

fn time_of(zoned: &ZonedDateTime) -> Time {
    Time(zoned.timestamp().as_microsecond())
}

/// Tells whether a figure comes from enough different people. It forgets who they are as soon as it does.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct People {
    #[cbor(n(0), with = "crate::few")]
    few: Few<UserKey>,
    #[n(1)]
    are_enough: bool,
}

impl People {
    pub fn are_enough(&self) -> bool {
        self.are_enough
    }

    pub fn add(&mut self, user: UserKey) {
        if !self.are_enough && !self.few.contains(&user) {
            self.few.push(user);
            if self.few.len() == LEAST_PEOPLE {
                *self = Self { few: Few::new(), are_enough: true };
            }
        }
    }

    /// `others` must not be enough by themselves.
    pub fn merge(&mut self, others: &Self) {
        others.few.iter().for_each(|user| self.add(*user));
    }
}

/// A histogram of durations: rounded seconds with their counts, shortest first.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Durations(#[cbor(n(0), with = "crate::few")] Few<(u32, u32)>);

impl Durations {
    pub fn add(&mut self, micros: u64) {
        let seconds = u32::try_from(micros.saturating_add(500_000) / 1_000_000).unwrap_or(u32::MAX);
        let dropped = (u32::BITS - seconds.leading_zeros()).saturating_sub(DURATION_BITS);
        self.add_count((seconds >> dropped << dropped) + (1 << dropped >> 1), 1);
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(seconds, count)| self.add_count(*seconds, *count));
    }

    fn add_count(&mut self, seconds: u32, count: u32) {
        match self.0.binary_search_by_key(&seconds, |entry| entry.0) {
            Ok(index) => self.0[index].1 = self.0[index].1.saturating_add(count),
            Err(index) => self.0.insert(index, (seconds, count)),
        }
    }

    pub fn median_s(&self) -> Option<f64> {
        let total: u64 = self.0.iter().map(|(_, count)| u64::from(*count)).sum();
        let at = |rank: u64| {
            let mut seen = 0;
            let reaches = |(_, count): &&(u32, u32)| {
                seen += u64::from(*count);
                seen > rank
            };
            self.0.iter().find(reaches).map(|(seconds, _)| f64::from(*seconds))
        };
        Some((at(total.checked_sub(1)? / 2)? + at(total / 2)?) / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_median_is_exact_for_short_stays_and_close_for_long_ones() {
        let median = |seconds: &[u64]| {
            let mut durations = Durations::default();
            seconds.iter().for_each(|seconds| durations.add(seconds * 1_000_000));
            durations.median_s()
        };
        assert_eq!([median(&[]), median(&[60, 0, 9000]), median(&[3, 10, 10, 1])], [None, Some(60.0), Some(6.5)]);
        for seconds in (64..1 << 24).step_by(4999) {
            assert!(median(&[seconds]).is_some_and(|median| (median / seconds as f64 - 1.0).abs() < 0.016));
        }
    }

    #[test]
    fn periods_follow_the_zone() {
        let time = |text: &str| Time(text.parse::<Timestamp>().expect("a time").as_microsecond());
        let hour = Period::hour_of(time("2030-01-01T10:10:00Z"), "Asia/Kolkata");
        assert_eq!([hour.start, hour.end], ["2030-01-01T09:30:00Z", "2030-01-01T10:30:00Z"].map(time));
        let repeated = Period::hour_of(time("2030-10-27T01:30:00Z"), "Europe/Berlin");
        assert_eq!(repeated.start, time("2030-10-27T01:00:00Z"));
        let day = Period::day_of(repeated.start, "Europe/Berlin");
        assert_eq!([day.start, day.end], ["2030-10-26T22:00:00Z", "2030-10-27T23:00:00Z"].map(time));
    }
}
