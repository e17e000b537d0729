//! When each point is sent, and the time that it is given.
//!
//! The server counts `dwell_s` and `settle_s` by the reports' own times, and takes no time from the future. So at any
//! speed the times keep the track's intervals, and are shifted so that the last is the moment when it is sent.

use std::time::Duration;

use anyhow::Context;
use jiff::Timestamp;

pub struct Pace {
    length: Duration,
    /// How many times faster than it was recorded. `None` sends every point at once.
    speed: Option<f64>,
    /// The time given to the first point.
    start: Timestamp,
}

impl Pace {
    pub fn new(length: Duration, speed: Option<f64>) -> anyhow::Result<Self> {
        Self::starting(Timestamp::now(), length, speed)
    }

    fn starting(now: Timestamp, length: Duration, speed: Option<f64>) -> anyhow::Result<Self> {
        let pace = Self { length, speed, start: now };
        let start = now.checked_sub(length).ok().filter(|start| *start > Timestamp::UNIX_EPOCH);
        let start = start.context("the track is too long to play; shorten it with --interval or --max-pause")?;
        Ok(Self { start: start.checked_add(pace.playing_time())?, ..pace })
    }

    pub fn playing_time(&self) -> Duration {
        self.due(self.length)
    }

    /// How long after the start a point is sent.
    pub fn due(&self, offset: Duration) -> Duration {
        self.speed.map_or(Duration::ZERO, |speed| offset.div_f64(speed))
    }

    /// The time that a point's report carries. `None` in real time, where the server's own clock is right, and may
    /// differ from this machine's.
    pub fn time(&self, offset: Duration) -> Option<Timestamp> {
        self.start.checked_add(offset).ok().filter(|_| self.speed != Some(1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_their_intervals_and_are_never_ahead_of_the_clock() {
        let now: Timestamp = "2030-01-01T12:00:00Z".parse().unwrap();
        let minutes = |count: u64| Duration::from_secs(count * 60);
        for (speed, offset, due, time) in [
            (None, 0, 0, Some("11:00")),
            (None, 60, 0, Some("12:00")),
            (Some(10.0), 0, 0, Some("11:06")),
            (Some(10.0), 30, 3, Some("11:36")),
            (Some(10.0), 60, 6, Some("12:06")),
            (Some(1.0), 30, 30, None),
        ] {
            let pace = Pace::starting(now, minutes(60), speed).unwrap();
            assert_eq!(pace.due(minutes(offset)), minutes(due));
            assert_eq!(pace.time(minutes(offset)), time.map(|time| format!("2030-01-01T{time}Z").parse().unwrap()));
        }
    }
}
