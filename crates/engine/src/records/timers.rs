//! What each timer does when it fires, and how the users' timers are set from scratch.

use waypost_model::{Row, Time, UserKey};

use super::{Editor, standing::KEPT_AFTER_END_S};
use crate::{
    subscriptions::Event,
    transaction::{Timer, Transaction},
};

const CLEANUP_EVERY_S: f64 = 3600.0;

/// Call it when a saved reply, a tombstone or an alert has been stored. The cleanup runs on the hour, so that
/// restarts can't put it off for ever.
pub fn arm_cleanup(tx: &mut Transaction) {
    let hour_us = (CLEANUP_EVERY_S * 1e6) as i64;
    tx.timers.set_no_later(Some(Time((tx.now().0.div_euclid(hour_us) + 1) * hour_us)), Timer::Cleanup);
}

impl Editor<'_> {
    pub fn fire(&mut self, timer: Timer) {
        match timer {
            _ if self.postpone_erasure(timer) => {}
            Timer::PublicationMayOpen(key) | Timer::PublicationMayClose(key) => self.update_liveness(key),
            Timer::ShareExpires(user, _) => self.expire_shares(user),
            Timer::Outdated(user) => self.update_outdated(user),
            Timer::PlaceExpires(place) => self.close_place(place),
            Timer::SubscriptionResumes(user) => self.resume_subscription(user),
            Timer::GuestIdles(user) => self.erase_guest_if_idle(user),
            Timer::AttachmentLapses(key) => self.records.attachments.remove(self.rules, self.tx, key),
            Timer::VagueFixExpires(user) => self.partition.mover(self.rules, self.tx, user).expire_vague_fix(),
            Timer::Cleanup => self.clean_up(),
            Timer::PeriodEnds => self.partition.totals_mut().end_periods(self.rules.catalog(), self.tx),
            Timer::WaitEnds(user) => self.partition.end_next_wait(self.rules, self.tx, user),
            Timer::StateDue(user) => self.partition.judge_states_of(self.rules, self.tx, user),
            Timer::StateTurns(key) => self.partition.turn_state(self.rules, self.tx, key),
            Timer::ScheduleMayOpen(user) => self.handle(Event::ScheduleDue(user)),
            Timer::VisitCountsExpire => {
                self.partition.users_mut().expire_visit_counts(&self.rules.catalog().space, self.tx)
            }
            Timer::PresenceTimesOut(user) => {
                if let Some(effect) = self.partition.mover(self.rules, self.tx, user).time_out() {
                    self.partition.apply_effect(self.rules, self.tx, &effect);
                }
            }
        }
    }

    /// After a jump forward of the clock, erasing is held for a while in case the jump is undone. This sets the timer
    /// again for the end of the hold, if only the jump has made it erase something. Returns whether it did.
    fn postpone_erasure(&mut self, timer: Timer) -> bool {
        let (timeline, now) = (self.rules.timeline(), self.tx.now());
        let Some(held_until) = timeline.held_until(now) else { return false };
        let due = match timer {
            Timer::PlaceExpires(key) => self.catalog().places[key].record.expires_at,
            Timer::GuestIdles(user) => self.idles_at(user),
            Timer::AttachmentLapses(key) => Some(self.rules.lapses_at(&self.catalog().attachments[key])),
            _ => None,
        };
        if due.is_none_or(|due| due <= timeline.erasure_time(now)) {
            return false;
        }
        if let Timer::PlaceExpires(key) = timer
            && !self.catalog().places[key].has_lapsed()
        {
            self.set_lapsed(&self.catalog().places[key].clone(), true);
        }
        self.tx.timers.set(Some(held_until), timer);
        true
    }

    /// Sets the timers that follow from users' state, and those that clean up, after a restore or a step of the clock.
    pub fn arm_all_users(&mut self) {
        for user in self.partition.users().keys() {
            self.arm_timeout(user);
            self.partition.arm_waits(self.rules, self.tx, user);
            self.arm_guest(user);
            self.arm_resumption(user);
            self.arm_outdated(user);
            self.handle(Event::ScheduleUncertain(user));
        }
        self.partition.users().arm_visit_counts(&self.rules.catalog().space, self.tx);
        self.partition.totals_mut().arm(self.tx);
        self.arm_cleanup_if_needed();
    }

    pub(super) fn arm_timeout(&mut self, user: UserKey) {
        self.partition.mover(self.rules, self.tx, user).arm_timeout();
    }

    fn arm_cleanup_if_needed(&mut self) {
        let has_alerts = !self.records.cap.is_empty()
            || !self.rules.standing().is_empty()
            || self.partition.subscriptions().content.told.publications().next().is_some();
        if has_alerts || !self.records.replies.is_empty() || !self.catalog().tombstones.is_empty() {
            arm_cleanup(self.tx);
        }
    }

    /// Drops what is kept only for a while: saved replies, tombstones, and the state of alerts that have ended.
    fn clean_up(&mut self) {
        let horizon = self.rules.timeline().erasure_time(self.tx.now()).plus_seconds(-KEPT_AFTER_END_S);
        self.forget_told(horizon);
        self.records.cap.forget_ended(self.tx, horizon);
        self.records.replies.remove_old(self.tx, self.rules.timeline());
        // A tombstone is kept one round longer than any notification, for a reader who took one just before it expired.
        let oldest = self.catalog().space.inbox_horizon(self.tx.now()).plus_seconds(-CLEANUP_EVERY_S);
        for row in Vec::from_iter(self.catalog().tombstones.values().filter(|row| row.deleted_at < oldest).cloned()) {
            self.rules.delete(self.tx, Row::Tombstone(row));
        }
        self.arm_cleanup_if_needed();
    }
}
