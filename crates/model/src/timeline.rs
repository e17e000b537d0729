//! How a space's `order` relates to the system's clock, which may jump either way.
//!
//! `order` counts microseconds as they pass, and follows no jump and no long gap. A *stamp* is a value on that scale.
//! Rows that must know their age hold a stamp, so correcting the clock changes one timeline and not all of them.

use minicbor::{Decode, Encode};

use crate::Time;

/// A gap up to this long, in which the server did not see time pass, is believed without doubt.
pub const LONGEST_TRUSTED_GAP_S: f64 = 3600.0;
const LONGEST_HOLD_S: f64 = 86_400.0;
/// A step back may exceed a jump forward by this much, and still count as undoing it.
const UNDO_SLACK_US: i64 = 60_000_000;
const MAX_ANCHORS: usize = 256;
const MAX_JUMPS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Timeline {
    /// Where stamps and time were last aligned, oldest first. With no anchors, a stamp is the time itself.
    #[n(0)]
    anchors: Vec<Anchor>,
    /// The jumps forward during the last day of running, oldest first.
    #[n(1)]
    jumps: Vec<Jump>,
    /// How far the clock has gone back, beyond undoing a jump. A later step forward makes up for it.
    #[n(2)]
    behind_us: i64,
    /// The stamp at which the space got a timeline. `None` in format 1.
    #[n(3)]
    pub began: Option<Time>,
    /// Oldest first.
    #[n(4)]
    holds: Vec<Hold>,
}

/// From this stamp on, time counts from `time`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
struct Anchor {
    #[n(0)]
    stamp: Time,
    #[n(1)]
    time: Time,
}

/// A jump forward: time that passed unseen, and that may turn out not to have passed.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
struct Jump {
    #[n(0)]
    length_us: i64,
    /// The stamp until which a step back counts as undoing it.
    #[n(1)]
    doubted_until: Time,
    #[n(2)]
    from: Time,
}

/// A hold on erasing. Until its end, nothing is erased that expires after `from`, where the clock jumped from.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
struct Hold {
    #[n(0)]
    from: Time,
    #[n(1)]
    until: Time,
}

/// What a step of the clock does to the times that rows hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Correction {
    /// A jump forward was false. Every time that is later than this one becomes this one.
    Undo(Time),
    /// The clock was set. Every time moves with it, and so keeps its age.
    Shift { by_us: i64 },
}

impl Correction {
    pub fn apply(self, time: Time) -> Time {
        match self {
            Self::Undo(now) => time.min(now),
            Self::Shift { by_us } => time.plus_micros(by_us),
        }
    }
}

impl Timeline {
    fn newest(&self) -> Anchor {
        self.anchors.last().copied().unwrap_or_default()
    }

    /// The stamp for a command at this time.
    pub fn stamp(&self, now: Time) -> Time {
        let Anchor { stamp, time } = self.newest();
        stamp.plus_micros(now.0.saturating_sub(time.0).max(0))
    }

    /// The time at which a stamp was made, or will be, by the clock as it now is.
    pub fn time_of(&self, stamp: Time) -> Time {
        let index = self.anchors.partition_point(|anchor| anchor.stamp <= stamp).saturating_sub(1);
        let anchor = self.anchors.get(index).copied().unwrap_or_default();
        let time = anchor.time.plus_micros(stamp.0.saturating_sub(anchor.stamp.0));
        self.anchors.get(index + 1).map_or(time, |next| time.min(next.time))
    }

    /// The stamp below which rows are older than `age_s` and may be erased.
    pub fn horizon(&self, now: Time, age_s: f64) -> Time {
        let time = self.erasure_time(now).plus_seconds(-age_s);
        let index = self.anchors.partition_point(|anchor| anchor.time < time).saturating_sub(1);
        let anchor = self.anchors.get(index).copied().unwrap_or_default();
        let stamp = anchor.stamp.plus_micros(time.0.saturating_sub(anchor.time.0));
        self.anchors.get(index + 1).map_or(stamp, |next| stamp.min(next.stamp))
    }

    /// The hold that is in force. Each jump has its own, so a server that is off every night still erases, a day or two
    /// late.
    fn hold(&self, now: Time) -> Option<Hold> {
        self.holds.iter().find(|hold| self.stamp(now) < hold.until).copied()
    }

    /// When the current hold on erasing ends. `None` if there is no hold.
    pub fn held_until(&self, now: Time) -> Option<Time> {
        self.hold(now).map(|hold| self.time_of(hold.until))
    }

    /// Whatever has expired by this time may be erased. It is `now`, except during a hold, when it stays where the
    /// clock jumped from.
    pub fn erasure_time(&self, now: Time) -> Time {
        self.hold(now).map_or(now, |hold| hold.from.min(now))
    }

    /// Where the clock would be, had it not gone back. `None` if it has only undone jumps.
    pub fn left_behind(&self, now: Time) -> Option<Time> {
        (self.behind_us > 0).then(|| now.plus_micros(self.behind_us))
    }

    /// Aligns stamps with the time again if `order` has run ahead. A restore causes that, and so does a burst of over a
    /// million commands a second.
    pub fn keep_up_with(&mut self, stamp: Time, now: Time) {
        if stamp > self.stamp(now).plus_seconds(1.0) {
            self.anchor(stamp, now);
        }
    }

    /// From `stamp` on, which is later than any so far, time counts from `time`.
    fn anchor(&mut self, stamp: Time, time: Time) {
        if self.anchors.is_empty() {
            self.anchors.push(Anchor::default());
        } else if self.anchors.len() >= MAX_ANCHORS {
            // The oldest stamps then count back from the next anchor, which can only make them younger.
            self.anchors.remove(0);
        }
        self.anchors.iter_mut().for_each(|anchor| anchor.time = anchor.time.min(time));
        self.anchors.push(Anchor { stamp, time });
    }

    /// Records that the clock has stepped from `from` to `to`, or that the server was down in between. `stamp` is the
    /// next stamp.
    pub fn step(&mut self, stamp: Time, from: Time, to: Time) -> Option<Correction> {
        self.jumps.retain(|jump| stamp < jump.doubted_until);
        self.holds.retain(|hold| stamp < hold.until);
        let length_us = to.0.saturating_sub(from.0);
        if length_us < 0 {
            return Some(self.step_back(stamp, to, -length_us));
        }
        // A short step forward does not count as making up for a clock that is far behind.
        let by_us = if length_us >= self.behind_us / 2 { length_us.min(self.behind_us) } else { 0 };
        let correction = (by_us > 0).then(|| self.shift(stamp, from.plus_micros(by_us), by_us));
        self.jump_forward(stamp, from.plus_micros(by_us), to);
        correction
    }

    /// Records a step back that is known to undo a jump, although no jump was recorded.
    pub fn undo(&mut self, stamp: Time, now: Time) -> Correction {
        self.anchor(stamp, now);
        Correction::Undo(now)
    }

    fn step_back(&mut self, stamp: Time, to: Time, length_us: i64) -> Correction {
        // A step back that is much shorter than a jump is another fault, and does not show that the jump was false.
        let undoes = |jump: &Jump| (jump.length_us / 2..=jump.length_us + UNDO_SLACK_US).contains(&length_us);
        let Some(jump) = self.jumps.iter().rposition(undoes).map(|index| self.jumps.remove(index)) else {
            return self.shift(stamp, to, -length_us);
        };
        // What is left of the jump may have been real downtime.
        for hold in self.holds.iter_mut().filter(|hold| hold.from >= jump.from) {
            hold.until = hold.until.min(stamp.plus_seconds(hold_s(jump.length_us - length_us)));
        }
        self.undo(stamp, to)
    }

    fn shift(&mut self, stamp: Time, now: Time, by_us: i64) -> Correction {
        if self.anchors.is_empty() {
            self.anchors.push(Anchor::default());
        }
        let times = self.anchors.iter_mut().map(|anchor| &mut anchor.time);
        times
            .chain(
                self.holds
                    .iter_mut()
                    .map(|hold| &mut hold.from)
                    .chain(self.jumps.iter_mut().map(|jump| &mut jump.from)),
            )
            .for_each(|time| *time = time.plus_micros(by_us));
        self.behind_us -= by_us;
        self.anchor(stamp, now);
        Correction::Shift { by_us }
    }

    fn jump_forward(&mut self, stamp: Time, from: Time, to: Time) {
        let length_us = to.0.saturating_sub(from.0);
        if length_us <= UNDO_SLACK_US {
            return;
        }
        if self.jumps.len() >= MAX_JUMPS {
            self.jumps.remove(0);
        }
        self.jumps.push(Jump { from, length_us, doubted_until: stamp.plus_seconds(LONGEST_HOLD_S) });
        if hold_s(length_us) > 0.0 {
            let merged = (self.holds.len() >= MAX_JUMPS).then(|| self.holds.pop()).flatten();
            self.holds.push(Hold {
                from: merged.map_or(from, |hold| hold.from),
                until: stamp.plus_seconds(hold_s(length_us)),
            });
            self.anchor(stamp, to);
        }
    }
}

/// How long erasing is held after a jump of this length.
fn hold_s(length_us: i64) -> f64 {
    let length_s = length_us as f64 / 1e6;
    if length_s > LONGEST_TRUSTED_GAP_S { length_s.min(LONGEST_HOLD_S) } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY: i64 = 86_400;
    const YEAR: i64 = 366 * DAY;

    fn at(seconds: i64) -> Time {
        Time((1_800_000_000 + seconds) * 1_000_000)
    }

    fn step(timeline: &mut Timeline, from: i64, to: i64) -> Option<Correction> {
        timeline.step(timeline.stamp(at(from)), at(from), at(to))
    }

    #[test]
    fn a_long_gap_holds_erasure_for_as_long_again_or_a_day() {
        for (gap, hold) in [(3600, None), (7200, Some(7200)), (YEAR, Some(DAY))] {
            let mut timeline = Timeline::default();
            assert_eq!(step(&mut timeline, 0, gap), None);
            assert_eq!(timeline.held_until(at(gap)), hold.map(|hold| at(gap + hold)));
            assert_eq!(timeline.erasure_time(at(gap)), at(if hold.is_some() { 0 } else { gap }));
        }
    }

    #[test]
    fn a_server_that_is_off_every_night_erases_two_days_late_at_most() {
        let mut timeline = Timeline::default();
        for day in 1..=30 {
            step(&mut timeline, day * DAY - 16 * 3600, day * DAY);
            assert!(timeline.erasure_time(at(day * DAY)) >= at((day - 2) * DAY), "{day}");
        }
    }

    #[test]
    fn after_a_hold_each_stamp_has_its_true_age() {
        let mut timeline = Timeline::default();
        let before = timeline.stamp(at(-10));
        step(&mut timeline, 0, YEAR);
        let after = timeline.stamp(at(YEAR + 10));
        assert_eq!((after, timeline.time_of(before), timeline.time_of(after)), (at(10), at(-10), at(YEAR + 10)));
        let horizon = |now| timeline.horizon(at(now), 7.0 * DAY as f64);
        assert!(horizon(YEAR + DAY - 1) < before);
        assert!(before < horizon(YEAR + DAY) && horizon(YEAR + 7 * DAY) < after && after < horizon(YEAR + 8 * DAY));
    }

    #[test]
    fn a_wrong_reading_either_way_leaves_every_age_as_it_was() {
        for wrong in [YEAR, 1800, -1800, -50 * YEAR] {
            let mut timeline = Timeline::default();
            let before = timeline.stamp(at(-10));
            step(&mut timeline, 0, wrong);
            let during = timeline.stamp(at(wrong + 5));
            step(&mut timeline, wrong + 20, 20);
            assert_eq!(timeline.time_of(before), at(-10), "{wrong}");
            assert!((at(5)..=at(20)).contains(&timeline.time_of(during)), "{wrong}");
            assert!(timeline.stamp(at(21)) > during && timeline.held_until(at(20)).is_none(), "{wrong}");
            assert!(timeline.horizon(at(20), 31.0) < before && before < timeline.horizon(at(20), 29.0), "{wrong}");
        }
    }
}
