//! When to try again, and when to give up.

use std::time::Duration;

use waypost_model::{CursorRow, Time, Trouble};
use waypost_runtime::{clock, host::SpaceHandle};

use super::Config;

const LONGEST_PAUSE_S: f64 = 3600.0;
const LONGEST_RETRY_AFTER_S: f64 = 86_400.0;
/// A critical send is tried this often, for its first `CRITICAL_FOR_S`.
const LONGEST_CRITICAL_PAUSE_S: f64 = 60.0;
const CRITICAL_FOR_S: f64 = 3600.0;

/// When a failing channel may be tried again. Critical work that came after the last try is tried at once.
pub fn next_try_at(cursor: &CursorRow, space: &SpaceHandle) -> Option<Time> {
    let usual = cursor.trouble?.next_try_at;
    let Some((critical, (failed_at, _))) = cursor.critical.zip(cursor.last_error.as_ref()) else { return Some(usual) };
    let came_at = space.catalog().space.timeline.time_of(critical.since);
    Some(if *failed_at < came_at {
        usual.min(came_at)
    } else if *failed_at < came_at.plus_seconds(CRITICAL_FOR_S) {
        usual.min(failed_at.plus_seconds(LONGEST_CRITICAL_PAUSE_S))
    } else {
        usual
    })
}

#[derive(Clone, Copy)]
pub struct Backoff {
    pub first: Duration,
    pub give_up: Duration,
    /// Set after a jump of the clock, as `(from, until)`. A send that would be given up after `from` is kept until
    /// `until`.
    pub hold: Option<(Time, Time)>,
}

impl Backoff {
    pub fn of(settings: &Config, space: &SpaceHandle) -> Self {
        let (catalog, now) = (space.catalog(), clock::now());
        let timeline = &catalog.space.timeline;
        Self {
            hold: timeline.held_until(now).map(|until| (timeline.erasure_time(now), until)),
            first: settings.send_first_retry,
            give_up: settings.send_give_up,
        }
    }

    pub fn gives_up_at(self, since: Time) -> Time {
        let due = since.plus_seconds(self.give_up.as_secs_f64());
        self.hold.filter(|(from, _)| due > *from).map_or(due, |(_, until)| due.max(until))
    }

    /// Returns the channel's failure state after a failed try, and whether to give the send up. `due_at` is when the
    /// send first became due, and `jitter` is from 0 to 1.
    ///
    /// A send is given up only if the channel has been failing, and the send has been due, for the whole of `give_up`.
    /// So a send that a schedule held back still gets its retries, and a long backlog does not wait that long for each
    /// send.
    pub fn after_failure(
        self,
        before: Option<Trouble>,
        (due_at, now): (Time, Time),
        retry_after: Option<Duration>,
        jitter: f64,
    ) -> (Trouble, bool) {
        let (since, tries) = before.map_or((now, 0), |trouble| (trouble.since, trouble.tries));
        let gives_up = now >= self.gives_up_at(since.max(due_at));
        let doubled_s = (self.first.as_secs_f64() * f64::from(tries).exp2()).min(LONGEST_PAUSE_S);
        let (pause_s, tries) =
            if gives_up { (0.0, 0) } else { (doubled_s * (1.0 + jitter) / 2.0, tries.saturating_add(1)) };
        let asked_s = retry_after.map_or(0.0, |wait| wait.as_secs_f64().min(LONGEST_RETRY_AFTER_S));
        (Trouble { since, tries, next_try_at: now.plus_seconds(pause_s.max(asked_s)) }, gives_up)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY_S: i64 = 86_400;
    const USUAL: Backoff =
        Backoff { first: Duration::from_secs(2), hold: None, give_up: Duration::from_secs(3 * DAY_S as u64) };

    /// The time of each try in seconds, from the first at `start_s` until the send is given up.
    fn tries(mut trouble: Option<Trouble>, due_s: i64, start_s: i64, jitter: f64) -> (Vec<i64>, Option<Trouble>) {
        let (mut now, mut times) = (Time(start_s * 1_000_000), Vec::new());
        loop {
            times.push(now.0 / 1_000_000);
            let (next, gives_up) = USUAL.after_failure(trouble, (Time(due_s * 1_000_000), now), None, jitter);
            (trouble, now) = (Some(next), next.next_try_at);
            if gives_up {
                return (times, trouble);
            }
        }
    }

    #[test]
    fn pauses_double_up_to_an_hour_for_three_days() {
        assert_eq!(tries(None, 0, 0, 0.0).0[..5], [0, 1, 3, 7, 15]);
        let (times, _) = tries(None, 0, 0, 1.0);
        assert_eq!(times[..5], [0, 2, 6, 14, 30]);
        let [.., before_last, last] = times[..] else { panic!() };
        assert!(last - before_last == 3600 && before_last < 3 * DAY_S && last >= 3 * DAY_S);
    }

    #[test]
    fn an_old_send_gets_its_three_days_unless_the_channel_has_had_them() {
        let (times, trouble) = tries(None, 0, 10 * DAY_S, 0.5);
        assert!(times.last() >= Some(&(13 * DAY_S)));
        assert_eq!(tries(trouble, DAY_S, 14 * DAY_S, 0.5).0, [14 * DAY_S]);
        assert_eq!(tries(trouble, 14 * DAY_S, 14 * DAY_S, 1.0).0[1], 14 * DAY_S + 2);
    }

    #[test]
    fn a_receivers_own_wait_is_heeded_up_to_a_day() {
        let next_s = |wait| USUAL.after_failure(None, (Time(0), Time(0)), Some(wait), 1.0).0.next_try_at.0 / 1_000_000;
        assert_eq!([Duration::ZERO, Duration::from_secs(90), Duration::MAX].map(next_s), [2, 90, DAY_S]);
    }
}
