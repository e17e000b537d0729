//! The path of a report.

use waypost_model::{Refusal, ReportStatus};

use super::Partition;
use crate::{
    command::Report,
    rules::Rules,
    tracking::Effect,
    tracking::{CheckedReport, Prefetched},
    transaction::Transaction,
};

impl Partition {
    /// Applies one report. The caller begins the command before it, and ends the command after it.
    ///
    /// An ordinary fix looks its user up once, and has one effect. Whatever must happen before the report's own move is
    /// a command of its own, so that a backlog gives the same notifications as live reports would have.
    pub fn report(
        &mut self,
        rules: &Rules,
        tx: &mut Transaction,
        report: CheckedReport<'_>,
    ) -> Result<ReportStatus, Refusal> {
        let user = report.user();
        let is_awaited = self.subscriptions.waits(user).next().is_some();
        let mut mover = self.mover(rules, tx, user);

        let (dates, redated) = mover.date_report(&report);
        if let Some(effect) = &redated {
            self.apply_effect(rules, tx, effect);
            mover = self.mover(rules, tx, user);
        }
        if mover.is_outranked(&report, dates) {
            let effect = mover.apply_outranked(&report, dates)?;
            self.apply_effect(rules, tx, &effect.unwrap_or(Effect::Heard(user)));
            return Ok(ReportStatus::Outranked);
        }
        let Some(mut accepted) = mover.accept(&report, dates)? else {
            self.apply_effect(rules, tx, &Effect::Heard(user));
            return Ok(ReportStatus::Stale);
        };

        let earlier_moves = mover.take_earlier_moves(&mut accepted);
        if is_awaited || mover.has_waits() || !earlier_moves.is_empty() {
            for step in earlier_moves {
                self.end_waits_reached_by(rules, tx, user, step.at);
                let effect = self.mover(rules, tx, user).apply_earlier_move(step);
                self.apply_effect(rules, tx, &effect);
                self.next_command(rules, tx);
            }
            if let Some(time) = accepted.ends_waits_by(&report) {
                self.end_waits_reached_by(rules, tx, user, time);
            }
            mover = self.mover(rules, tx, user);
        }

        let applied = mover.apply(report, accepted);
        self.apply_effect(rules, tx, applied.effect.as_ref().unwrap_or(&Effect::Heard(user)));
        if applied.has_vague_fix {
            self.offer_standing(rules, tx, user);
        }
        if let Some(time) = applied.ends_waits_by {
            self.next_command(rules, tx);
            self.end_waits_reached_by(rules, tx, user, time);
        }
        Ok(applied.status)
    }

    /// Searches ahead for a part of a batch, and loads what it will need into the processor's cache.
    pub fn prefetch(&self, rules: &Rules, reports: &[Option<&Report>]) -> Vec<Prefetched> {
        let found = self.users.prefetch(rules, reports);
        self.subscriptions.states.prefetch(found.iter().filter_map(Prefetched::user));
        for user in found.iter().filter_map(Prefetched::likely_to_move) {
            if self.subscriptions.content.prefetch(user) {
                self.inbox.prefetch(user);
            }
        }
        found
    }
}
