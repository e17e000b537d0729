//! How a space's `order` relates to the system's clock, which may jump either way.
//!
//! `order` counts microseconds as they pass, and follows no jump and no long gap. A *stamp* is a value on that scale.
//! Rows that must know their age hold a stamp, so correcting the clock changes one timeline and not all of them.

use minicbor::{Decode, Encode};

use crate::Time;

/// Up to this, time that the server did not see pass is taken at face value.
pub const LONGEST_TRUSTED_GAP_S: f64 = 3600.0;
const LONGEST_HOLD_S: f64 = 86_400.0;
/// A step back may overshoot a jump forward by this much, and still take it back.
const UNDO_SLACK_US: i64 = 60_000_000;
const MAX_ANCHORS: usize = 256;

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Timeline {
    /// Oldest first. With none, a stamp is the time itself.
    #[n(0)]
    anchors: Vec<Anchor>,
    #[n(1)]
    jump: Option<Jump>,
    /// How far the clock has gone back, beyond undoing a jump. A later step forward makes up for it.
    #[n(2)]
    behind_us: i64,
    /// The stamp at which the space got a timeline. `None` in format 1.
    #[n(3)]
    pub began: Option<Time>,
}

/// From this stamp on, time counts from `time`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
struct Anchor {
    #[n(0)]
    stamp: Time,
    #[n(1)]
    time: Time,
}

/// Time that passed unseen, and that may turn out not to have passed.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
struct Jump {
    #[n(0)]
    from: Time,
    #[n(1)]
    length_us: i64,
    /// The stamp until which nothing is erased by expiry.
    #[n(2)]
    held_until: Time,
    /// The stamp until which a step back counts as undoing it.
    #[n(3)]
    doubted_until: Time,
}

/// What a step of the clock does to the times that rows hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Correction {
    /// A jump forward was false: whatever is dated later than this happened now.
    Undo(Time),
    /// All keep their age.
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

    /// For a command at this time.
    pub fn stamp(&self, now: Time) -> Time {
        let Anchor { stamp, time } = self.newest();
        stamp.plus_micros(now.0.saturating_sub(time.0).max(0))
    }

    /// When a stamp was made, or will be, by the clock as it now is.
    pub fn time_of(&self, stamp: Time) -> Time {
        let index = self.anchors.partition_point(|anchor| anchor.stamp <= stamp).saturating_sub(1);
        let anchor = self.anchors.get(index).copied().unwrap_or_default();
        let time = anchor.time.plus_micros(stamp.0.saturating_sub(anchor.stamp.0));
        self.anchors.get(index + 1).map_or(time, |next| time.min(next.time))
    }

    /// Stamps below the result are older than `age_s`, as far as erasing goes.
    pub fn horizon(&self, now: Time, age_s: f64) -> Time {
        let time = self.erasure_time(now).plus_seconds(-age_s);
        let index = self.anchors.partition_point(|anchor| anchor.time < time).saturating_sub(1);
        let anchor = self.anchors.get(index).copied().unwrap_or_default();
        let stamp = anchor.stamp.plus_micros(time.0.saturating_sub(anchor.time.0));
        self.anchors.get(index + 1).map_or(stamp, |next| stamp.min(next.stamp))
    }

    fn hold(&self, now: Time) -> Option<Jump> {
        self.jump.filter(|jump| self.stamp(now) < jump.held_until)
    }

    /// When erasing by expiry resumes, if it is held now.
    pub fn held_until(&self, now: Time) -> Option<Time> {
        self.hold(now).map(|jump| self.time_of(jump.held_until))
    }

    /// The time by which expiry erases. During a hold it stands where the clock jumped from.
    pub fn erasure_time(&self, now: Time) -> Time {
        self.hold(now).map_or(now, |jump| jump.from.min(now))
    }

    /// A restore raises `order` past the time, and so does a burst of over a million commands a second.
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

    /// The clock has stepped from `from` to `to`, or the server was down in between. `stamp` is the next one.
    pub fn step(&mut self, stamp: Time, from: Time, to: Time) -> Option<Correction> {
        self.jump = self.jump.filter(|jump| stamp < jump.doubted_until);
        let length_us = to.0.saturating_sub(from.0);
        if length_us < 0 {
            return Some(self.step_back(stamp, to, -length_us));
        }
        // A short step is no return from far behind.
        let by_us = if length_us >= self.behind_us / 2 { length_us.min(self.behind_us) } else { 0 };
        let correction = (by_us > 0).then(|| self.shift(stamp, from.plus_micros(by_us), by_us));
        self.jump_forward(stamp, from.plus_micros(by_us), to);
        correction
    }

    /// For a step back that is known to undo a jump, though none was recorded.
    pub fn undo(&mut self, stamp: Time, now: Time) -> Correction {
        self.anchor(stamp, now);
        Correction::Undo(now)
    }

    fn step_back(&mut self, stamp: Time, to: Time, length_us: i64) -> Correction {
        let Some(jump) = self.jump.as_mut().filter(|jump| length_us <= jump.length_us + UNDO_SLACK_US) else {
            return self.shift(stamp, to, -length_us);
        };
        jump.length_us = (jump.length_us - length_us).max(0);
        jump.held_until = jump.held_until.min(stamp.plus_seconds(hold_s(jump.length_us)));
        self.undo(stamp, to)
    }

    fn shift(&mut self, stamp: Time, now: Time, by_us: i64) -> Correction {
        if self.anchors.is_empty() {
            self.anchors.push(Anchor::default());
        }
        let times = self.anchors.iter_mut().map(|anchor| &mut anchor.time);
        times.chain(self.jump.as_mut().map(|jump| &mut jump.from)).for_each(|time| *time = time.plus_micros(by_us));
        self.behind_us -= by_us;
        self.anchor(stamp, now);
        Correction::Shift { by_us }
    }

    fn jump_forward(&mut self, stamp: Time, from: Time, to: Time) {
        let length_us = to.0.saturating_sub(from.0);
        if length_us <= UNDO_SLACK_US {
            return;
        }
        let held = self.jump.filter(|jump| stamp < jump.held_until);
        let held_until = held.map_or(stamp, |jump| jump.held_until).plus_seconds(hold_s(length_us));
        let doubted_until = stamp.plus_seconds(LONGEST_HOLD_S);
        self.jump = Some(Jump {
            from: held.map_or(from, |jump| jump.from),
            length_us: length_us.saturating_add(self.jump.map_or(0, |jump| jump.length_us)),
            held_until: held_until.min(doubted_until),
            doubted_until,
        });
        if hold_s(length_us) > 0.0 {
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
