//! Reports of where a user is, one at a time or in a batch, and which of them are refused.

use waypost_model::{Code, Id, Refusal, RefusalCause, ReportStatus, Reported, UserKey};

use super::{geofence::Named, look_ahead::REPORTS_AHEAD};
use crate::{Destination, Reply, Report, Space, Viewer};

/// A program's clock may run this far ahead, and its report counts as made now.
const MAX_AHEAD_S: f64 = 300.0;

impl Space {
    pub(crate) fn report_one(&mut self, viewer: Viewer<'_>, report: &Report) -> Result<Reply, Refusal> {
        let user = self.reporting_for(viewer, &report.user)?;
        let last_seq = |space: &Self| space.visitors.get(&user).map_or(0, |visitor| visitor.last_seq);
        let seq_before = last_seq(self);
        let status = self.apply_report(viewer, user, report)?;
        self.send_drafts();
        let known = self.visits(user).iter().filter_map(|visit| self.catalog.known_place(viewer, visit.place));
        let mut places: Vec<_> = known.map(|place| place.id.clone()).collect();
        places.sort_unstable();
        Ok(Reply::Reported(Reported { user, status, places, seq_before, seq_after: last_seq(self) }))
    }

    /// Applies them in order of `at`, then as given, and answers as given.
    pub(crate) fn report_all(&mut self, viewer: Viewer<'_>, reports: &[Result<Report, Refusal>]) -> Reply {
        let mut order: Vec<usize> = (0..reports.len()).collect();
        order.sort_by_key(|index| reports[*index].as_ref().ok().map(|report| self.report_time(report)));
        let mut results = vec![Ok(ReportStatus::Applied); reports.len()];
        for part in order.chunks(REPORTS_AHEAD) {
            let located = self.look_ahead(&Vec::from_iter(part.iter().map(|index| reports[*index].as_ref().ok())));
            for (&index, located) in part.iter().zip(located) {
                self.maps.located = located;
                self.begin_command();
                results[index] = match &reports[index] {
                    Ok(report) => self
                        .reporting_for(viewer, &report.user)
                        .and_then(|user| self.apply_report(viewer, user, report)),
                    Err(refusal) => Err(refusal.clone()),
                };
                self.send_drafts();
            }
        }
        self.maps.located = None;
        Reply::ReportedAll(results)
    }

    fn reporting_for(&self, viewer: Viewer<'_>, user: &Id) -> Result<UserKey, Refusal> {
        match self.user_keys.get(user) {
            Some(key) if viewer.is_service() || viewer.key() == Some(*key) => Ok(*key),
            _ => self.catalog.acting_for(viewer, user).map(|user| user.key),
        }
    }

    pub(super) fn check_report(&self, report: &Report) -> Result<(), Refusal> {
        if report.device.is_none() && report.at.is_some_and(|at| at > self.now.plus_seconds(MAX_AHEAD_S)) {
            return Err(Refusal::invalid("/at", "`at` is more than 5 minutes ahead of the server's clock")
                .caused_by(RefusalCause::FutureTime));
        }
        if report.fix.is_some_and(|fix| fix.lat == 0.0 && fix.lon == 0.0) {
            return Err(Refusal::invalid(
                "/lat",
                "the fix (0, 0) is refused, since receivers send it when they have none",
            )
            .caused_by(RefusalCause::ZeroFix));
        }
        Ok(())
    }

    /// It is the caller who must know the place: a service may put a member in one that is unknown to them.
    pub(super) fn resolve_destination(
        &self,
        viewer: Viewer<'_>,
        to: Option<&Destination>,
    ) -> Result<Option<Named>, Refusal> {
        let catalog = &self.catalog;
        let by_alias = |alias: &Id| {
            catalog.known_place(viewer, *catalog.aliases.get(alias)?).map(|place| (place.key, place.alias_since(alias)))
        };
        let (field, name, place) = match to {
            None | Some(Destination::Gone) => return Ok(None),
            Some(Destination::AnyAlias(aliases)) => return Ok(aliases.iter().find_map(by_alias)),
            Some(Destination::Place(id)) => {
                ("place", id, catalog.find_place(viewer, id).ok().map(|place| (place.key, None)))
            }
            Some(Destination::Alias(alias)) => ("alias", alias, by_alias(alias)),
        };
        let unknown = || Refusal::new(Code::UnknownPlace, format!("unknown {field} `{name}`")).at(format!("/{field}"));
        place.map(Some).ok_or_else(unknown)
    }
}
