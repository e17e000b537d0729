//! Divides a track into stops, and the trips between them.

use std::ops::RangeInclusive;

use waypost_geo::Point;
use waypost_model::{Id, Refusal, Time, TrackPoint};

use super::{History, places_at};

/// A stop is a run of fixes within `radius_m` of its first, that lasts `least_s` or more from its first to its last.
#[derive(Clone, Copy)]
pub struct StopRule {
    pub radius_m: f64,
    pub least_s: f64,
}

pub struct Stop {
    pub from: Time,
    pub to: Time,
    /// The mean of its fixes.
    pub point: Point,
    /// The places that the user was in halfway through it.
    pub places: Vec<Id>,
}

/// Each end is a stop, or else the first or last fix of the track as a stop of no length.
pub struct Trip {
    pub start: Stop,
    pub end: Stop,
    /// Along the fixes.
    pub distance_m: f64,
}

#[derive(Clone, Copy)]
struct Mark {
    at: Time,
    point: Point,
    /// The length of the track up to here.
    travelled_m: f64,
}

/// Fixes in a row that all lie near the first.
#[derive(Clone, Copy)]
struct Run {
    first: Mark,
    last: Mark,
    count: f64,
    /// The sums of the fixes' offsets from the first, in degrees east and north.
    offsets: [f64; 2],
}

impl Run {
    fn of(mark: Mark) -> Self {
        Self { first: mark, last: mark, count: 1.0, offsets: [0.0; 2] }
    }

    fn add(&mut self, mark: Mark) {
        self.offsets[0] += wrapped(mark.point.lon - self.first.point.lon);
        self.offsets[1] += mark.point.lat - self.first.point.lat;
        (self.last, self.count) = (mark, self.count + 1.0);
    }

    fn is_stop(&self, rule: StopRule) -> bool {
        self.last.at >= self.first.at.plus_seconds(rule.least_s)
    }

    fn into_stop(self, places_at: impl Fn(Time) -> Vec<Id>) -> Stop {
        let (from, to, [east, north]) = (self.first.at, self.last.at, self.offsets.map(|sum| sum / self.count));
        let rounded = |degrees: f64| (degrees * 1e7).round() / 1e7;
        let point =
            Point { lon: rounded(wrapped(self.first.point.lon + east)), lat: rounded(self.first.point.lat + north) };
        Stop { from, to, point, places: places_at(from.plus_micros((to.0 - from.0) / 2)) }
    }
}

fn wrapped(lon: f64) -> f64 {
    if lon.abs() > 180.0 { lon - 360_f64.copysign(lon) } else { lon }
}

fn runs(
    mut fixes: impl Iterator<Item = Result<TrackPoint, Refusal>>,
    radius_m: f64,
) -> impl Iterator<Item = Result<Run, Refusal>> {
    let mut open = None::<Run>;
    std::iter::from_fn(move || {
        for fix in fixes.by_ref() {
            let (at, point) = match fix {
                Ok(fix) => (fix.at, fix.fix().point()),
                Err(refusal) => return Some(Err(refusal)),
            };
            let travelled_m = open.map_or(0.0, |Run { last, .. }| last.travelled_m + last.point.metres_to(point));
            let mark = Mark { at, point, travelled_m };
            if let Some(run) = open.as_mut().filter(|run| run.first.point.is_within(point, radius_m)) {
                run.add(mark);
            } else if let Some(ended) = open.replace(Run::of(mark)) {
                return Some(Ok(ended));
            }
        }
        open.take().map(Ok)
    })
}

impl History {
    pub fn stops(
        &self,
        times: RangeInclusive<Time>,
        rule: StopRule,
    ) -> Result<impl Iterator<Item = Result<Stop, Refusal>> + use<>, Refusal> {
        let visits = self.visits(times.clone())?;
        let stops =
            runs(self.track(times), rule.radius_m).filter(move |run| !run.as_ref().is_ok_and(|run| !run.is_stop(rule)));
        Ok(stops.map(move |run| Ok(run?.into_stop(|time| places_at(&visits, time)))))
    }

    pub fn trips(
        &self,
        times: RangeInclusive<Time>,
        rule: StopRule,
    ) -> Result<impl Iterator<Item = Result<Trip, Refusal>> + use<>, Refusal> {
        let (visits, mut origin) = (self.visits(times.clone())?, None::<Run>);
        let mut runs = runs(self.track(times), rule.radius_m).peekable();
        Ok(std::iter::from_fn(move || {
            loop {
                let run = match runs.next()? {
                    Ok(run) => run,
                    Err(refusal) => return Some(Err(refusal)),
                };
                let Some(start) = origin else {
                    origin = Some(if run.is_stop(rule) { run } else { Run::of(run.first) });
                    continue;
                };
                if run.is_stop(rule) || runs.peek().is_none() {
                    let end = *origin.insert(if run.is_stop(rule) { run } else { Run::of(run.last) });
                    let distance_m = end.first.travelled_m - start.last.travelled_m;
                    let [start, end] = [start, end].map(|run| run.into_stop(|time| places_at(&visits, time)));
                    return Some(Ok(Trip { start, end, distance_m }));
                }
            }
        }))
    }
}
