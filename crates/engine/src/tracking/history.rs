//! Adds to the history of a user who has one. The engine never reads it back.

use waypost_model::{Cause, Fix, FixOutcome, PastVisit, PlaceRow, Time, TrackPoint, UserKey, Visit};

use super::{Mover, Trigger, acceptance::FixVerdict, dating::Dates};
use crate::{command::Report, rules::Rules, transaction::Transaction};

impl Mover<'_> {
    /// Records the fixes that are accurate and plausible. A jump is recorded once the next fix has confirmed it.
    #[inline]
    pub(super) fn record_fix(&mut self, report: &Report, verdict: FixVerdict, dates: Dates) {
        if !self.rules.keeps_history(self.key) {
            return;
        }
        if let FixVerdict::Confirming(_, jump) = verdict {
            self.record_point(report, (jump.fix, jump.at), [None; 2], FixOutcome::Applied);
        }
        if let Some(fix) = verdict.new_fix() {
            self.record_point(report, (fix, dates.fix), report.motion(), FixOutcome::Applied);
        } else if let FixVerdict::Late(fix) = verdict {
            self.record_point(report, (fix, dates.fix), report.motion(), FixOutcome::Late);
        }
    }

    /// Records the fix of a report that is stale or outranked. One that is both is late, since the higher device may
    /// have been silent at the time.
    pub(super) fn record_unapplied(&mut self, report: &Report, dates: Dates) {
        if let Some(fix) = report.fix.filter(|fix| self.rules.keeps_history(self.key) && !self.is_vague(*fix)) {
            let is_late = Some(dates.fix) < self.user.position.stale_before();
            let outcome = if is_late { FixOutcome::Late } else { FixOutcome::Outranked };
            self.record_point(report, (fix, dates.fix), report.motion(), outcome);
        }
    }

    fn record_point(&mut self, report: &Report, (fix, at): (Fix, Time), motion: [Option<f64>; 2], outcome: FixOutcome) {
        let point = TrackPoint::new(at, fix, motion, report.device_id.clone());
        self.tx.add_to_track(self.key, TrackPoint { outcome, ..point });
    }

    /// Silence is not time on site, so the visit of a user who has timed out ends at their last report.
    pub(super) fn record_visit(&mut self, visit: &Visit, trigger: Trigger) {
        if self.rules.keeps_history(self.key)
            && let Some(place) = self.rules.catalog().places.get(visit.place)
        {
            let place = self.rules.replaced_place.as_ref().filter(|old| old.key == place.key).unwrap_or(place);
            let last_report = trigger.last_seen_at.filter(|_| trigger.cause == Cause::Lost && !trigger.is_gone);
            let to = match self.user.position.reported_at.filter(|_| trigger.is_gone) {
                Some(gone_at) => gone_at,
                None => last_report.unwrap_or(trigger.occurred_at),
            };
            record_visit(self.rules, self.tx, self.key, place, (visit.entered_at, to, last_report.is_some()));
        }
    }
}

pub(super) fn record_visit(
    rules: &Rules,
    tx: &mut Transaction,
    user: UserKey,
    place: &PlaceRow,
    (from, to, is_lost): (Time, Time, bool),
) {
    if rules.keeps_history(user) && place.is_in_history_of(user) {
        let was_known = rules.catalog().users[user].access().knows_place(place.owner, &place.record.audience);
        tx.add_past_visit(user, PastVisit::new(place, was_known, from, to, is_lost));
    }
}
