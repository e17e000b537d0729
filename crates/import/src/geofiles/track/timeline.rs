//! Gives every point a time: its own where that can be right, and else an estimate.

use std::time::Duration;

use super::point::Timed;
use super::{Options, Track};
use crate::files::Fault;

pub fn join(segments: Vec<Vec<Timed>>, bad_points: Vec<Fault>, options: &Options) -> Track {
    let (interval_ms, max_pause_ms) = (milliseconds(options.interval), milliseconds(options.max_pause));
    let mut track = Track { points: Vec::new(), estimated_times: 0, shortened_pauses: 0, bad_points };
    let mut last_time_ms = None;
    for segment in segments {
        let trusted = longest_rise(&segment);
        let (len, is_stuck) = (segment.len(), trusted.len() == 1 && segment.len() > 1);
        let trusted = if is_stuck { &[] } else { trusted.as_slice() };
        track.estimated_times += len - trusted.len();

        // The time before each point. Where two trusted times enclose others, those share the span evenly.
        let mut steps_ms = vec![interval_ms; len];
        for pair in trusted.windows(2) {
            let [(from, from_ms), (to, to_ms)] = [pair[0], pair[1]];
            let reached_ms = |index: usize| {
                (i128::from(to_ms - from_ms) * (index - from) as i128 / (to - from) as i128).unsigned_abs() as u64
            };
            for (index, step_ms) in steps_ms.iter_mut().enumerate().take(to + 1).skip(from + 1) {
                *step_ms = reached_ms(index) - reached_ms(index - 1);
            }
        }
        // A segment that starts before the last one ended was recorded apart from it, and just follows on.
        if let (Some(last_ms), Some(&(0, first_ms))) = (last_time_ms, trusted.first())
            && first_ms >= last_ms
        {
            steps_ms[0] = first_ms.abs_diff(last_ms);
        }
        last_time_ms = trusted.last().filter(|(index, _)| index + 1 == len).map(|&(_, time_ms)| time_ms);

        for ((mut point, _), step_ms) in segment.into_iter().zip(steps_ms) {
            if let Some(previous) = track.points.last() {
                point.offset_ms = previous.offset_ms.saturating_add(step_ms.min(max_pause_ms));
                track.shortened_pauses += usize::from(step_ms > max_pause_ms);
            }
            track.points.push(point);
        }
    }
    track
}

fn milliseconds(duration: Duration) -> u64 {
    duration.as_millis().try_into().unwrap_or(u64::MAX)
}

/// The most times that strictly rise, each with its point's index. So one wild time discredits only itself.
fn longest_rise(segment: &[Timed]) -> Vec<(usize, i64)> {
    // `ends[n]` is the earliest time that ends a rise of n + 1, and `before` leads back from each point.
    let mut ends: Vec<(usize, i64)> = Vec::new();
    let mut before = vec![None; segment.len()];
    for (index, time_ms) in segment.iter().enumerate().filter_map(|(index, (_, time))| Some((index, (*time)?))) {
        let length = ends.partition_point(|&(_, end_ms)| end_ms < time_ms);
        before[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) if time_ms < end.1 => *end = (index, time_ms),
            Some(_) => {}
            None => ends.push((index, time_ms)),
        }
    }
    let mut rise: Vec<_> = std::iter::successors(ends.last().copied(), |&(index, _)| before[index]).collect();
    rise.reverse();
    rise
}
