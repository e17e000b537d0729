//! Turns the readings of one call into reports, in order of time.

use std::ops::RangeInclusive;

use waypost_engine::{Report, is_impossible_date};
use waypost_model::{Id, ProblemCause, Time};

use super::{Reading, Readings};

/// GPS counts weeks in ten bits, and old receivers put a date this much too early.
const ROLLOVER_S: f64 = 1024.0 * 7.0 * 86_400.0;
/// A date that a rollover would explain is taken for one if it is then no older than this.
const OLDEST_ROLLED_OVER_S: f64 = 90.0 * 86_400.0;

const LONGEST_BATCH_S: f64 = 30.0 * 86_400.0;
/// A time that is further ahead is in the future.
const AHEAD_S: f64 = 30.0;
const APART_S: f64 = 600.0;

/// Also gives the cause of each point that was dropped.
pub fn reports(readings: Readings, user: &Id, token: Option<&Id>, now: Time) -> (Vec<Report>, Vec<ProblemCause>) {
    // The engine would refuse such a point before it had looked at the device's clock.
    let is_zero = |reading: &Reading| {
        reading.point.is_some_and(|point| point.lat == 0.0 && point.lon == 0.0) && !reading.has_invalid_fix()
    };
    let readings = readings.into_iter().map(|reading| {
        reading.and_then(|reading| if is_zero(&reading) { Err(ProblemCause::ZeroCoordinates) } else { Ok(reading) })
    });
    let readings = Vec::from_iter(readings);
    let drops = Vec::from_iter(readings.iter().filter_map(|reading| reading.as_ref().err().copied()));
    let mut readings = Vec::from_iter(readings.into_iter().flatten());
    readings.iter_mut().for_each(|reading| undo_rollover(reading, now));
    borrow_dates(&mut readings, now);
    readings.sort_by_key(|reading| (reading.at.is_none(), reading.at));
    let mut newest_at = readings.iter().filter_map(|reading| reading.at).max();
    let report = |reading: Reading| reading.into_report(user.clone(), token.cloned(), newest_at.take());
    (readings.into_iter().map(report).collect(), drops)
}

fn undo_rollover(reading: &mut Reading, now: Time) {
    let Some(at) = reading.at else { return };
    let is_recent = |time: &Time| *time > now.plus_seconds(-OLDEST_ROLLED_OVER_S) && !is_impossible_date(*time, now);
    if let Some(time) = [1.0, 2.0].map(|count| at.plus_seconds(count * ROLLOVER_S)).into_iter().find(is_recent) {
        reading.redate(time, ProblemCause::WeekRollover);
    }
}

/// A point whose date is out of line takes that of the point before it, or else after it, and so keeps its turn.
fn borrow_dates(readings: &mut [Reading], now: Time) {
    let times = Vec::from_iter(readings.iter().filter_map(|reading| reading.at));
    let Some(credible) = credible_span(&times, now) else { return };
    let Some(mut nearest) = times.iter().copied().find(|time| credible.contains(time)) else { return };
    for reading in readings {
        match reading.at {
            Some(at) if credible.contains(&at) => nearest = at,
            Some(_) => reading.redate(nearest, ProblemCause::ImpossibleDate),
            None => {}
        }
    }
}

/// The times in a call that one clock could have given, be that clock right or wrong.
fn credible_span(times: &[Time], now: Time) -> Option<RangeInclusive<Time>> {
    let mut possible = Vec::from_iter(times.iter().copied().filter(|time| !is_impossible_date(*time, now)));
    possible.sort_unstable();
    let (Some(&first), Some(&last)) = (possible.first(), possible.last()) else {
        return times.last().map(|last| last.plus_seconds(-LONGEST_BATCH_S)..=last.plus_seconds(LONGEST_BATCH_S));
    };
    // A fast clock runs on into the future. A few points that stand apart there, or come out of turn, are faults.
    let (past, future) = possible.split_at(possible.partition_point(|time| *time <= now.plus_seconds(AHEAD_S)));
    let stands_apart = |newest: &&Time| {
        let is_out_of_turn = future.len() == 1 && times.last() != Some(&last);
        future.len() < past.len() && (is_out_of_turn || future.first() > Some(&newest.plus_seconds(APART_S)))
    };
    Some(first..=past.last().filter(stands_apart).copied().unwrap_or(last))
}
