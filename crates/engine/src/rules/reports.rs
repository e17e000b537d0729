//! Reports of where a user is, and the time-out when they stop coming.

use waypost_model::{Cause, Code, PlaceKey, Refusal, ReportStatus, Reported, Row, Time, UserKey};

use crate::{Destination, Reply, Report, Space, Viewer, state::Timer};

/// A phone's clock may run this far ahead, and its report counts as made now.
const MAX_AHEAD_S: f64 = 300.0;

impl Space {
    pub(crate) fn report_one(&mut self, viewer: Viewer<'_>, report: &Report) -> Result<Reply, Refusal> {
        let (user, status) = self.apply_report(viewer, report)?;
        let last_seq = |space: &Self| space.visitors.get(&user).map_or(0, |visitor| visitor.last_seq);
        let seq_before = last_seq(self);
        self.send_drafts();
        let known = self.visits(user).iter().filter_map(|visit| self.catalog.known_place(viewer, visit.place));
        let mut places: Vec<_> = known.map(|place| place.id.clone()).collect();
        places.sort_unstable();
        Ok(Reply::Reported(Reported { user, status, places, seq_before, seq_after: last_seq(self) }))
    }

    /// Applies them in order of `at`, then as given, and answers as given.
    pub(crate) fn report_all(
        &mut self,
        viewer: Viewer<'_>,
        reports: Vec<Result<Report, Refusal>>,
    ) -> Result<Reply, Refusal> {
        viewer.require_service("report for several users")?;
        let mut reports: Vec<_> = reports.into_iter().enumerate().collect();
        reports.sort_by_key(|(_, report)| report.as_ref().ok().map(|report| self.report_time(report)));
        let mut results = vec![Ok(ReportStatus::Applied); reports.len()];
        for (index, report) in reports {
            self.journal.begin_command(self.now);
            results[index] = report.and_then(|report| self.apply_report(viewer, &report)).map(|(_, status)| status);
            self.send_drafts();
        }
        Ok(Reply::ReportedAll(results))
    }

    fn report_time(&self, report: &Report) -> Time {
        report.at.map_or(self.now, |at| at.min(self.now))
    }

    fn apply_report(&mut self, viewer: Viewer<'_>, report: &Report) -> Result<(UserKey, ReportStatus), Refusal> {
        let user = self.catalog.acting_for(viewer, &report.user)?.key;
        if report.at.is_some_and(|at| at > self.now.plus_seconds(MAX_AHEAD_S)) {
            return Err(Refusal::invalid("/at", "`at` is more than 5 minutes ahead of the server's clock"));
        }
        let named = self.resolve_destination(viewer, &report.to)?;
        let (at, now) = (self.report_time(report), self.now);
        let visitor = self.visitors.get_mut(&user).ok_or_else(|| Refusal::not_found("user", &report.user))?;
        let position = &mut visitor.position;

        let status = if position.reported_at.is_some_and(|last| at < last) {
            position.heard_at = position.heard_at.map(|_| now);
            self.journal.put(Row::Position(position.clone()));
            ReportStatus::Stale
        } else {
            position.reported_at = Some(at);
            match named {
                Some(place) => {
                    position.heard_at = Some(now);
                    self.move_to(user, Some(place), Cause::Moved, at);
                }
                None => self.lose(user),
            }
            ReportStatus::Applied
        };
        self.arm_timeout(user);
        Ok((user, status))
    }

    /// It is the caller who must know the place: a service may put a member in one that is unknown to them.
    fn resolve_destination(&self, viewer: Viewer<'_>, to: &Destination) -> Result<Option<PlaceKey>, Refusal> {
        let catalog = &self.catalog;
        let (field, name, place) = match to {
            Destination::Gone => return Ok(None),
            Destination::Place(id) => ("place", id, catalog.places.named(id)),
            Destination::Alias(alias) => {
                ("alias", alias, catalog.aliases.get(alias).and_then(|key| catalog.places.get(*key)))
            }
        };
        match place.filter(|place| viewer.knows(place)) {
            Some(place) => Ok(Some(place.key)),
            None => Err(Refusal::new(Code::UnknownPlace, format!("unknown {field} `{name}`")).at(format!("/{field}"))),
        }
    }

    /// The exits happen now, whatever a report said, so that a watcher can't tell `gone` from being hidden.
    fn lose(&mut self, user: UserKey) {
        if let Some(visitor) = self.visitors.get_mut(&user) {
            visitor.position.heard_at = None;
        }
        self.move_to(user, None, Cause::Lost, self.now);
    }

    fn times_out_at(&self, user: UserKey) -> Option<Time> {
        let heard_at = self.visitors.get(&user)?.position.heard_at?;
        let own_ttl_s = self.catalog.users.get(user)?.record.presence_ttl_s;
        Some(heard_at.plus_seconds(own_ttl_s.unwrap_or(self.catalog.space.record.presence_ttl_s)))
    }

    /// A timer that is set too early is left alone, so a stream of reports costs no timer work.
    pub(crate) fn arm_timeout(&mut self, user: UserKey) {
        if let Some(due) = self.times_out_at(user)
            && let Some(visitor) = self.visitors.get_mut(&user)
            && visitor.timeout_armed.is_none_or(|armed| due < armed)
        {
            self.timers.cancel(visitor.timeout_armed.replace(due), Timer::PresenceTimesOut(user));
            self.timers.set(Some(due), Timer::PresenceTimesOut(user));
        }
    }

    pub(crate) fn arm_all_timeouts(&mut self) {
        for user in self.visitors.keys().copied().collect::<Vec<_>>() {
            self.arm_timeout(user);
        }
    }

    pub(crate) fn time_out(&mut self, user: UserKey) {
        if let Some(visitor) = self.visitors.get_mut(&user) {
            visitor.timeout_armed = None;
        }
        if self.now.has_reached(self.times_out_at(user)) {
            self.lose(user);
        } else {
            self.arm_timeout(user);
        }
    }
}
