//! After `presence_ttl_s` with no report, a user is nowhere.
//!
//! After a jump forward of the server's clock, erasing is held for a while (see `Timeline`). A user who times out
//! during that hold keeps their last position in `timed_out`, so that undoing the jump can put them back.

use waypost_model::Time;

use super::{Effect, Mover, geofence::Move};
use crate::transaction::Timer;

/// A device that says that it has stopped may be silent for this long.
const STOPPED_TTL_S: f64 = 30.0 * 86_400.0;

impl Mover<'_> {
    /// When the user times out, or did so during a hold. `None` for a user who is nowhere.
    fn times_out_at(&self) -> Option<Time> {
        let position = self.user.position.timed_out.as_deref().unwrap_or(&self.user.position);
        let (heard_at, ttl_s) = (position.heard_at?, self.presence_ttl_s());
        Some(heard_at.plus_seconds(if position.is_stopped() { ttl_s.max(STOPPED_TTL_S) } else { ttl_s }))
    }

    pub(super) fn presence_ttl_s(&self) -> f64 {
        self.rules.catalog().users[self.key].record.presence_ttl_s.unwrap_or(self.rules.settings().presence_ttl_s)
    }

    pub fn arm_timeout(&mut self) {
        self.arm_vague_fix();
        let due = self.times_out_at();
        self.tx.timers.set_no_later(due, Timer::PresenceTimesOut(self.key));
    }

    /// Handles [`Timer::PresenceTimesOut`], which fires early if the user has reported since it was set.
    pub fn time_out(&mut self) -> Option<Effect> {
        let (now, timeline) = (self.tx.now(), self.rules.timeline());
        let Some(due) = self.times_out_at().filter(|due| *due <= now) else {
            self.arm_timeout();
            return None;
        };
        let held_until = timeline.held_until(now).filter(|_| due > timeline.erasure_time(now));
        self.tx.timers.set(held_until, Timer::PresenceTimesOut(self.key));
        let position = &mut self.user.position;
        if position.timed_out.is_none() {
            position.timed_out = held_until.map(|_| Box::new(position.clone()));
            let last_seen_at = position.last_seen_at();
            return Some(self.lose(last_seen_at, false));
        }
        if held_until.is_none() {
            position.timed_out = None;
            self.tx.put_position(position);
        }
        None
    }

    /// After a jump of the clock was undone: if only the jump timed the user out, begins a command that puts them back.
    pub fn undo_timeout(&mut self) -> Option<Effect> {
        let now = self.tx.now();
        let is_early = self.times_out_at().is_some_and(|due| due > now);
        let before = self.user.position.timed_out.take_if(|_| is_early)?;
        self.user.position.state = before.state.clone();
        let place = before.named.filter(|place| self.rules.catalog().places.get(*place).is_some());
        let at = before.reported_at.map_or(now, |at| at.min(now));
        self.tx.begin_command(self.rules.timeline());
        Some(self.move_to(Move::new(place.map(|place| (place, before.named_since)), before.fix(), at), None, None))
    }
}
