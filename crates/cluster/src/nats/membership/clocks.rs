//! Whether this node's clock is right, and what the time is if it is not.
//!
//! Every live node's clock has a vote, and so has NATS'. The largest set of clocks that agree is right. A tie goes to
//! the time that was last agreed, which a monotonic clock carries on. All times are microseconds since 1970.

use std::time::{Duration, Instant};

use parking_lot::RwLock;
use waypost_runtime::clock::system_us;

use super::ClusterView;

/// Two clocks that are further apart than this disagree.
pub const CLOCK_TOLERANCE: Duration = Duration::from_secs(30);

pub struct Clocks(RwLock<State>);

struct State {
    agreed: ClockSample,
    nats: ClockSample,
    /// Whether this node's clock is right. `None` until this node has heard the others.
    is_right: Option<bool>,
}

/// A reading of some clock, extrapolated with the monotonic clock.
#[derive(Clone, Copy)]
struct ClockSample(Instant, i64);

impl ClockSample {
    fn from(time_us: i64) -> Self {
        Self(Instant::now(), time_us)
    }

    fn now_us(self) -> i64 {
        later(self.1, self.0.elapsed())
    }
}

fn later(time_us: i64, by: Duration) -> i64 {
    time_us.saturating_add(by.as_micros() as i64)
}

fn agree(one_us: i64, other_us: i64) -> bool {
    u128::from(one_us.abs_diff(other_us)) <= CLOCK_TOLERANCE.as_micros()
}

impl Clocks {
    /// `lead_us` is how far the agreed time was ahead of NATS' clock when a node last recorded that.
    pub fn new(nats_us: i64, lead_us: i64) -> Self {
        let (agreed, nats) = (ClockSample::from(nats_us.saturating_add(lead_us)), ClockSample::from(nats_us));
        Self(RwLock::new(State { agreed, nats, is_right: None }))
    }

    /// The system's time, or the agreed time if that is far from it. So a step of the system's clock has no effect
    /// until a vote has confirmed it.
    pub fn now_us(&self) -> i64 {
        let (state, own_us) = (self.0.read(), system_us());
        let agreed_us = state.agreed.now_us();
        let is_plausible = agree(own_us, agreed_us) || (state.is_right.is_none() && agree(own_us, state.nats.now_us()));
        if is_plausible { own_us } else { agreed_us }
    }

    /// Whether the last vote found this node's clock right. `None` before the first vote.
    pub fn is_right(&self) -> Option<bool> {
        self.0.read().is_right
    }

    pub fn note_nats_time(&self, nats_us: i64) {
        self.0.write().nats = ClockSample::from(nats_us);
    }

    /// How far the system's clock is ahead of the agreed time.
    pub fn error_us(&self) -> i64 {
        system_us().saturating_sub(self.0.read().agreed.now_us())
    }

    /// How far the agreed time is ahead of NATS' clock.
    pub fn lead_us(&self) -> i64 {
        let state = self.0.read();
        state.agreed.now_us().saturating_sub(state.nats.now_us())
    }

    /// Votes on the time. Does nothing while this node may not have heard all the others, or may have only their old
    /// reports.
    pub fn hold_vote(&self, view: &ClusterView) {
        if !view.has_heard_others {
            return;
        }
        let mut state = self.0.write();
        let others = view.nodes_with_ages().filter(|(report, _)| report.node != view.me);
        let others = others.map(|(report, age)| later(report.clock_us, age)).chain([state.nats.now_us()]);
        let own_us = system_us();
        let agreed_us = vote(own_us, &Vec::from_iter(others), state.agreed.now_us());
        (state.agreed, state.is_right) = (ClockSample::from(agreed_us), Some(agree(own_us, agreed_us)));
    }
}

/// The time that the largest set of clocks agrees on.
fn vote(own_us: i64, others_us: &[i64], last_agreed_us: i64) -> i64 {
    let all = || [own_us].into_iter().chain(others_us.iter().copied());
    let votes_for = |clock_us: i64| all().filter(|other_us| agree(clock_us, *other_us)).count();
    let most = all().map(votes_for).max().unwrap_or_default();
    let winners = Vec::from_iter(all().filter(|clock_us| votes_for(*clock_us) == most));
    let is_tie = winners.iter().any(|clock_us| !agree(*clock_us, winners[0]));
    // This node's own clock comes first, so it is chosen whenever it can be.
    winners.into_iter().find(|clock_us| !is_tie || agree(*clock_us, last_agreed_us)).unwrap_or(last_agreed_us)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_clocks_win_and_a_tie_goes_to_the_time_last_agreed() {
        let vote_s = |own_s: i64, others_s: &[i64], last_s: i64| {
            let others_us = Vec::from_iter(others_s.iter().map(|other_s| other_s * 1_000_000));
            vote(own_s * 1_000_000, &others_us, last_s * 1_000_000) / 1_000_000
        };
        assert_eq!(vote_s(5, &[0, -5], 9000), 5, "all agree");
        assert_eq!(vote_s(9000, &[0, 1], 9000), 0, "it is outvoted");
        assert_eq!(vote_s(0, &[1, 9000], 9000), 0, "another is outvoted");
        assert_eq!(vote_s(9000, &[0], 1), 0, "a lone node's clock stepped");
        assert_eq!(vote_s(0, &[9000], 1), 0, "NATS' clock stepped");
        assert_eq!(vote_s(9000, &[9000, 0, 0], 1), 0, "two against two");
        assert_eq!(vote_s(9000, &[-9000], 1), 1, "both stepped");
    }
}
