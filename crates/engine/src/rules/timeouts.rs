//! After `presence_ttl_s` with no report, a user is nowhere.

use waypost_model::{Reads, Time, UserKey};

use crate::{Space, state::Timer};

impl Space {
    fn times_out_at(&self, user: UserKey) -> Option<Time> {
        let heard_at = self.visitors.get(&user)?.position.heard_at?;
        let own_ttl_s = self.catalog.users.get(user)?.record.presence_ttl_s;
        Some(heard_at.plus_seconds(own_ttl_s.unwrap_or(self.catalog.space.record.presence_ttl_s)))
    }

    pub(crate) fn arm_timeout(&mut self, user: UserKey) {
        self.timers.set_no_later(self.times_out_at(user), Timer::PresenceTimesOut(user));
    }

    pub(crate) fn time_out(&mut self, user: UserKey) {
        if self.now.has_reached(self.times_out_at(user)) {
            self.lose(user, Reads::empty());
        } else {
            self.arm_timeout(user);
        }
    }
}
