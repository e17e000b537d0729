//! Reports of where a user is: which are refused, which are stale or vague, and what the rest set off.

use waypost_model::{Cause, Code, Fix, Id, Reads, Refusal, ReportStatus, Reported, Time, UserKey};

use super::{
    geofence::{self, Named},
    look_ahead::REPORTS_AHEAD,
    waiting::Recheck,
    whereabouts::Occasion,
};
use crate::{Destination, Reply, Report, Space, Viewer};

/// A phone's clock may run this far ahead, and its report counts as made now.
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

    fn report_time(&self, report: &Report) -> Time {
        report.at.map_or(self.now, |at| at.min(self.now))
    }

    fn apply_report(&mut self, viewer: Viewer<'_>, user: UserKey, report: &Report) -> Result<ReportStatus, Refusal> {
        if report.at.is_some_and(|at| at > self.now.plus_seconds(MAX_AHEAD_S)) {
            return Err(Refusal::invalid("/at", "`at` is more than 5 minutes ahead of the server's clock"));
        }
        if report.fix.is_some_and(|fix| fix.lat == 0.0 && fix.lon == 0.0) {
            return Err(Refusal::invalid(
                "/lat",
                "the fix (0, 0) is refused, since receivers send it when they have none",
            ));
        }
        let (named, at) = (self.resolve_destination(viewer, report.to.as_ref())?, self.report_time(report));
        if self.visitors.get(&user).and_then(|visitor| visitor.position.reported_at).is_some_and(|last| at < last) {
            self.note_sign_of_life(user);
            return Ok(ReportStatus::Stale);
        }
        let fix = report.fix.filter(|fix| fix.slack_m() <= self.catalog.space.record.max_accuracy_m);
        let context = self.merged_context(viewer, user, &report.context, fix.is_some())?;
        let is_gone = matches!(report.to, Some(Destination::Gone));

        // A bare sign of life may come in the middle of a backlog, and says nothing of how far that has got.
        if report.at.is_some() || report.fix.is_some() || named.is_some() || is_gone {
            self.end_waits_reached_by(user, at);
        }
        let changed = context.map_or(Reads::empty(), |context| self.store_context(user, context));
        if !is_gone && named.is_none() && fix.is_none() {
            self.note_sign_of_life(user);
            self.look_again(user, Recheck::Reading(changed));
            return Ok(ReportStatus::Vague);
        }
        if let Some(visitor) = self.visitors.get_mut(&user) {
            (visitor.position.reported_at, visitor.position.timed_out) = (Some(at), None);
        }
        if is_gone {
            self.lose(user, changed);
        } else {
            self.move_to(user, named, fix, at, changed);
        }
        Ok(ReportStatus::Applied)
    }

    pub(crate) fn move_to(&mut self, user: UserKey, named: Option<Named>, fix: Option<Fix>, at: Time, changed: Reads) {
        let confined = self.before_move(user);
        let Some(position) = self.visitors.get_mut(&user).map(|visitor| &mut visitor.position) else { return };
        let before = (fix.is_some()
            && self.catalog.users.get(user).is_some_and(|user| self.watches.any_wants_crossings(user)))
        .then(|| position.clone());
        let was_nowhere = position.heard_at.replace(self.now).is_none();
        geofence::take_report(&self.catalog, position, named, fix, at);
        self.follow_user(user, confined, Occasion::at(at, Cause::Moved), &[], changed);
        if let Some(before) = before {
            self.announce_crossings(&before);
        }
        // Anyone else's is set, and looks again when it fires.
        if was_nowhere {
            self.arm_timeout(user);
        }
    }

    /// Puts off the time-out of a user who is somewhere.
    fn note_sign_of_life(&mut self, user: UserKey) {
        if let Some(visitor) = self.visitors.get_mut(&user).filter(|visitor| visitor.position.heard_at.is_some()) {
            visitor.position.heard_at = Some(self.now);
            self.journal.put_position(&visitor.position);
        }
    }

    /// It is the caller who must know the place: a service may put a member in one that is unknown to them.
    fn resolve_destination(&self, viewer: Viewer<'_>, to: Option<&Destination>) -> Result<Option<Named>, Refusal> {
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
