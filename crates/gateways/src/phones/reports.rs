//! Turns the readings of one request into reports in order of time, and corrects dates that can't be right.

use std::ops::RangeInclusive;

use waypost_engine::{Report, is_impossible_date};
use waypost_model::{Id, ProblemCause, Time};

use super::{Reading, Readings};

/// GPS counts weeks in ten bits, so old receivers give dates that are this much too early.
const ROLLOVER_S: f64 = 1024.0 * 7.0 * 86_400.0;
/// A date is treated as a GPS rollover only if the corrected date is at most this old.
const OLDEST_ROLLED_OVER_S: f64 = 90.0 * 86_400.0;

const LONGEST_BATCH_S: f64 = 30.0 * 86_400.0;
/// A time that is more than this far ahead counts as being in the future.
const AHEAD_S: f64 = 30.0;
const APART_S: f64 = 600.0;

/// Returns the reports, and the cause of each point that was dropped.
pub fn reports(readings: Readings, user: &Id, token: Option<&Id>, now: Time) -> (Vec<Report>, Vec<ProblemCause>) {
    // Drop (0, 0) here. The engine would refuse such a point before it looked at the device's clock.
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

/// Gives a point with an implausible date the date of the previous point, or else of the next, so that it keeps its
/// place in the order.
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

/// The range of times in a request that could all come from one clock, whether that clock is right or wrong.
fn credible_span(times: &[Time], now: Time) -> Option<RangeInclusive<Time>> {
    let mut possible = Vec::from_iter(times.iter().copied().filter(|time| !is_impossible_date(*time, now)));
    possible.sort_unstable();
    let (Some(&first), Some(&last)) = (possible.first(), possible.last()) else {
        return times.last().map(|last| last.plus_seconds(-LONGEST_BATCH_S)..=last.plus_seconds(LONGEST_BATCH_S));
    };
    // A fast clock gives a continuous run of future times. A few future points that are far from the rest, or out of
    // order, are errors.
    let (past, future) = possible.split_at(possible.partition_point(|time| *time <= now.plus_seconds(AHEAD_S)));
    let stands_apart = |newest: &&Time| {
        let is_out_of_turn = future.len() == 1 && times.last() != Some(&last);
        future.len() < past.len() && (is_out_of_turn || future.first() > Some(&newest.plus_seconds(APART_S)))
    };
    Some(first..=past.last().filter(stands_apart).copied().unwrap_or(last))
}
