//! Reports, one at a time or in a batch. Each is checked here, and applied by `Partition::report`.

use waypost_model::{Refusal, ReportStatus, Reported};

use super::Space;
use crate::{
    catalog::Viewer,
    command::{Report, ReportResults},
    tracking::{CheckedReport, Prefetched, REPORTS_AHEAD, report_time},
};

impl Space {
    pub(super) fn report_one(&mut self, viewer: Viewer<'_>, report: &Report) -> Result<Reported, Refusal> {
        let report = CheckedReport::new(&self.rules, viewer, report, Prefetched::default(), self.now())?;
        let user = report.user();
        let seq_before = self.partition.inbox().last_seq(user);
        let status = self.partition.report(&self.rules, &mut self.tx, report)?;
        self.editor().end_command();

        let visited = self.partition.users()[user].position().places();
        let known = visited.filter_map(|place| self.rules.catalog().known_place(viewer, place));
        let mut places: Vec<_> = known.map(|place| place.id.clone()).collect();
        places.sort_unstable();
        let seq_after = self.partition.inbox().last_seq(user);
        Ok(Reported { user, status, places, seq_before, seq_after })
    }

    /// Applies each report as a command of its own: in order of `at`, and then as given. The results are as given.
    pub(super) fn report_all(&mut self, viewer: Viewer<'_>, reports: &[Result<Report, Refusal>]) -> ReportResults {
        let (mut order, now) = (Vec::from_iter(0..reports.len()), self.now());
        order.sort_by_key(|index| reports[*index].as_ref().ok().map(|report| report_time(report, now)));
        let mut results = vec![Ok(ReportStatus::Applied); reports.len()];
        for part in order.chunks(REPORTS_AHEAD) {
            let valid = Vec::from_iter(part.iter().map(|index| reports[*index].as_ref().ok()));
            for (&index, found) in part.iter().zip(self.partition.prefetch(&self.rules, &valid)) {
                self.begin_command();
                results[index] = match &reports[index] {
                    Ok(report) => CheckedReport::new(&self.rules, viewer, report, found, now)
                        .and_then(|report| self.partition.report(&self.rules, &mut self.tx, report)),
                    Err(refusal) => Err(refusal.clone()),
                };
                self.editor().end_command();
            }
        }
        results
    }
}
