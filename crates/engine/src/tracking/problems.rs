//! Each user's recent points that were dropped or corrected, with their causes.

use waypost_model::{Id, ProblemCause, ReportProblem, Time};

use super::{Mover, UserState};
use crate::command::Report;

const MAX_PROBLEMS: usize = 20;
/// A point joins the last run of problems with the same cause, unless that ended longer ago than this.
const RUN_GAP_S: f64 = 3600.0;

impl UserState {
    /// Oldest first.
    pub fn problems(&self) -> &[ReportProblem] {
        self.devices.as_ref().map_or(&[], |devices| &devices.row.problems)
    }

    /// The last point that was dropped, unless a newer one has been applied.
    pub fn ignored_fix(&self) -> Option<&ReportProblem> {
        let reported_at = self.position.reported_at;
        self.problems().iter().rfind(|run| !run.cause.is_corrected() && run.last_applied_at == reported_at)
    }
}

impl Mover<'_> {
    pub(super) fn note_problem(&mut self, report: &Report, cause: ProblemCause, measure: Option<f64>) {
        self.note_problems(report.token(), (cause, 1), report.at, measure);
    }

    /// Records `count` points from the device with this token.
    pub fn note_problems(
        &mut self,
        token: Option<&Id>,
        (cause, count): (ProblemCause, u64),
        at: Option<Time>,
        measure: Option<f64>,
    ) {
        let (now, last_applied_at) = (self.tx.now(), self.user.position.reported_at);
        let problems = &mut self.devices().row.problems;
        let goes_on = |run: &ReportProblem| {
            run.cause == cause && run.token.as_ref() == token && now < run.received_at.plus_seconds(RUN_GAP_S)
        };
        let run = problems.iter().rposition(goes_on).map(|index| problems.remove(index));
        problems.drain(..problems.len().saturating_sub(MAX_PROBLEMS - 1));
        problems.push(ReportProblem {
            cause,
            token: token.cloned(),
            count: count + run.as_ref().map_or(0, |run| run.count),
            first_received_at: run.map_or(now, |run| run.first_received_at),
            received_at: now,
            at,
            measure,
            last_applied_at,
        });
        self.store_devices();
    }

    /// Takes back the last problem with this cause, since its point was applied after all.
    pub(super) fn retract_problem(&mut self, cause: ProblemCause) {
        let problems = &mut self.devices().row.problems;
        if let Some(run) = problems.iter_mut().rfind(|run| run.cause == cause) {
            (run.count, run.at, run.measure) = (run.count - 1, None, None);
            problems.retain(|run| run.count > 0);
            self.store_devices();
        }
    }
}
