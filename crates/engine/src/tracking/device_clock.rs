//! Tells a device's wrong clock from a backlog, by how its times advance against their arrival.

use waypost_model::{ProblemCause, Time};

const SECOND_US: i64 = 1_000_000;
const DAY_US: i64 = 86_400 * SECOND_US;
const YEAR_US: i64 = 365 * DAY_US;
/// The start of 2020. Clocks that have lost their time start again from 1970, 1980, 2000, 2010 and the like.
const EARLIEST_DATE: Time = Time(1_577_836_800 * SECOND_US);
/// A time this close to its arrival is right.
const TOLERANCE_US: i64 = 30 * SECOND_US;
/// Points that keep arriving later than this, and no faster than they were made, have a slow clock.
const LEAST_SLOWNESS_US: i64 = 60 * SECOND_US;
/// Two steps are three points in a row.
const STEPS_TO_SHOW_SLOWNESS: u8 = 2;
/// Points of a backlog arrive no further apart than this.
const BACKLOG_GAP_US: i64 = 5 * SECOND_US;

/// Whether the time is older than any backlog, or further ahead than drift or a wrong time zone could put it.
pub fn is_impossible_date(time: Time, now: Time) -> bool {
    time < EARLIEST_DATE || time > now.plus_micros(DAY_US)
}

#[derive(Debug, Default)]
pub struct DeviceClock {
    /// What to add to the device's times.
    offset_us: i64,
    /// The newest time in the device's last call, and when that call arrived.
    last: Option<(Time, Time)>,
    /// How many calls in a row have advanced in step with their arrival.
    steps: u8,
    /// The offset comes from one call, which may have been a single fault.
    is_guessed: bool,
}

/// What one call showed of a clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Nothing,
    /// The call's time can't be right, so its arrival stands in. It may be one bad point in a backlog.
    Guessed,
    /// The earlier points were dated this many microseconds too early.
    WasSlow(i64),
}

impl DeviceClock {
    pub fn with_offset(offset_us: i64) -> Self {
        Self { offset_us, ..Self::default() }
    }

    /// Learns from one call. `time` is the newest time in it, and `last_applied` is the corrected time of the user's
    /// last report. `is_new` says that the call is surely not a repeat.
    pub fn observe(&mut self, time: Time, now: Time, last_applied: Option<Time>, is_new: bool) -> Finding {
        let advance = self.last.map(|(last_time, arrived)| (time.0 - last_time.0, now.0 - arrived.0));
        let is_frozen = advance.is_some_and(|(by_device, _)| by_device == 0);
        if is_frozen && !(is_new && is_impossible_date(time, now)) {
            return Finding::Nothing;
        }
        self.last = Some((time, now));
        self.steps = if advance.is_some_and(is_in_step) { self.steps.saturating_add(1) } else { 0 };

        let (lag, old_offset) = (now.0 - time.0, self.offset_us);
        let (age, is_unusable) = (lag - old_offset, lag < -TOLERANCE_US || is_impossible_date(time, now));
        // A fast clock's backlog passes through the present on its way into the future.
        let is_in_backlog =
            advance.is_some_and(|(by_device, waited)| by_device > waited + TOLERANCE_US && waited < BACKLOG_GAP_US);
        let agrees = lag.abs() <= TOLERANCE_US && !(old_offset < 0 && is_in_backlog);
        let was_set_back = advance.is_some_and(|(by_device, _)| by_device < -TOLERANCE_US)
            && (is_unusable || (old_offset < 0 && Some(time) >= last_applied));
        let misfits = age < -TOLERANCE_US || is_impossible_date(time.plus_micros(old_offset), now) || was_set_back;
        self.is_guessed = is_frozen || (misfits && is_unusable);
        if self.is_guessed {
            self.offset_us = lag;
            return Finding::Guessed;
        }
        if agrees || misfits {
            self.offset_us = 0;
        } else if self.steps >= STEPS_TO_SHOW_SLOWNESS && age > LEAST_SLOWNESS_US {
            self.offset_us = if lag.abs() > TOLERANCE_US { lag } else { 0 };
            return Finding::WasSlow(age);
        }
        match advance.map(|(by_device, waited)| by_device - waited).filter(|leap| *leap > YEAR_US && old_offset == 0) {
            Some(leap) => Finding::WasSlow(leap),
            None => Finding::Nothing,
        }
    }

    pub fn offset_us(&self) -> i64 {
        self.offset_us
    }

    /// The offset, if the clock has one that more than one call has shown.
    pub fn confirmed_offset_us(&self) -> Option<i64> {
        (self.offset_us != 0 && !self.is_guessed).then_some(self.offset_us)
    }

    pub fn corrected(&self, time: Time, now: Time) -> Time {
        time.plus_micros(self.offset_us).min(now)
    }

    /// Why this time from the device is corrected. `None` if it is not.
    pub fn fault(&self, time: Time, now: Time) -> Option<ProblemCause> {
        match self.offset_us {
            0 => None,
            _ if is_impossible_date(time, now) => Some(ProblemCause::ImpossibleDate),
            ..0 => Some(ProblemCause::FastClock),
            _ => Some(ProblemCause::SlowClock),
        }
    }
}

/// Whether a device's time has advanced about as much as the time between its calls. Many devices give whole seconds,
/// and a network adds its own delays.
fn is_in_step((by_device, waited): (i64, i64)) -> bool {
    by_device > 0 && waited >= by_device / 2 && (by_device - waited).abs() <= SECOND_US + waited / 10
}

#[cfg(test)]
mod tests {
    use super::*;

    const START_S: f64 = 1.8e9;
    const YEAR_S: f64 = 365.0 * 86_400.0;

    /// Each call is its time and its arrival, in seconds from the start. Returns the corrected times.
    fn dated(calls: &[(f64, f64)]) -> Vec<f64> {
        let (mut clock, mut last_applied) = (DeviceClock::default(), None);
        let time = |seconds: f64| Time(0).plus_seconds(START_S).plus_seconds(seconds);
        let date = |&(sent, arrived): &(f64, f64)| {
            let finding = clock.observe(time(sent), time(arrived), last_applied, true);
            let at = clock.corrected(time(sent), time(arrived));
            last_applied = last_applied.max((finding != Finding::Guessed).then_some(at));
            ((at.0 - time(0.0).0) as f64 / 1e6).round()
        };
        calls.iter().map(date).collect()
    }

    #[test]
    fn a_fast_clock_is_corrected_at_once_in_its_backlog_too_and_until_it_is_set() {
        let backlog = [(360.0, 0.0), (460.0, 1000.0), (1000.0, 1000.1), (1360.0, 1000.2)];
        assert_eq!(dated(&backlog), [0.0, 100.0, 640.0, 1000.0]);
        assert_eq!(dated(&[(7200.0, 0.0), (60.0, 61.0), (100.0, 900.0)]), [0.0, 60.0, 100.0]);
        assert_eq!(dated(&[(360.0, 0.0), (5000.0, 5001.0)]), [0.0, 5000.0]);
    }

    #[test]
    fn a_slow_clock_shows_at_the_third_point_and_is_corrected_until_it_is_set() {
        let calls = [(-7200.0, 0.0), (-7170.0, 30.4), (-7140.0, 60.0), (-7000.0, 900.0), (1000.0, 1000.0)];
        assert_eq!(dated(&calls), [-7200.0, -7170.0, 60.0, 200.0, 1000.0]);
    }

    #[test]
    fn a_backlog_keeps_its_times_however_fast_or_slowly_it_comes() {
        for (made_every_s, sent_every_s) in [(1.0, 0.01), (1.0, 0.3), (5.0, 1.0), (60.0, 20.0), (1.0, 5.0), (0.0, 60.0)]
        {
            let calls = Vec::from_iter((0..20).map(f64::from).map(|n| (n * made_every_s - 7200.0, n * sent_every_s)));
            assert_eq!(dated(&calls), Vec::from_iter(calls.iter().map(|call| call.0)));
        }
    }

    #[test]
    fn one_impossible_date_does_not_disturb_the_backlog_around_it() {
        for wrong in [-START_S, -25.0 * YEAR_S, 3600.0, 70.0 * YEAR_S] {
            assert_eq!(dated(&[(-900.0, 0.0), (wrong, 0.1), (-800.0, 0.2)]), [-900.0, 0.0, -800.0], "{wrong}");
        }
    }

    #[test]
    fn a_clock_that_is_frozen_at_an_impossible_date_goes_by_the_arrivals() {
        assert_eq!(dated(&[(-START_S, 0.0), (-START_S, 40.0), (-START_S, 90.0)]), [0.0, 40.0, 90.0]);
    }

    #[test]
    fn a_clock_that_starts_from_1970_at_each_boot_is_corrected_each_time() {
        let calls = [(500.0 - START_S, 0.0), (560.0 - START_S, 90.0), (20.0 - START_S, 300.0), (400.0, 400.0)];
        assert_eq!(dated(&calls), [0.0, 60.0, 300.0, 400.0]);
    }
}
