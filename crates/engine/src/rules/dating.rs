//! When a report counts as made. A stock app's times are corrected for its device's clock.

use waypost_model::{AppearanceRow, Dwell, Row, Time, UserKey};

use crate::{
    FromDevice, Report, ScanTime, Space,
    state::{Finding, is_impossible_date},
};

#[derive(Clone, Copy)]
pub(crate) struct Dates {
    pub fix: Time,
    /// Of the names, which a device may have heard long after its last fix. It is never before `fix`.
    pub names: Time,
    /// The fix's time is its arrival, for want of a usable one. The report may then belong in the middle of a backlog.
    pub is_fix_guessed: bool,
    pub are_names_guessed: bool,
}

impl Space {
    pub(crate) fn report_time(&self, report: &Report) -> Time {
        report.at.map_or(self.now, |at| at.min(self.now))
    }

    pub(crate) fn date_report(&mut self, user: UserKey, report: &Report) -> Dates {
        let at = self.report_time(report);
        let by_device = report.device.as_ref().and_then(|device| self.date_by_device(user, report, device));
        by_device.unwrap_or(Dates { fix: at, names: at, is_fix_guessed: false, are_names_guessed: false })
    }

    fn date_by_device(&mut self, user: UserKey, report: &Report, device: &FromDevice) -> Option<Dates> {
        let (now, position) = (self.now, &self.visitors.get(&user)?.position);
        let (last_applied, standing) = (position.stale_before(), position.fix());
        let devices = self.devices_mut(user)?;
        let clock = devices.clock(device.token.as_ref());
        let is_new = device.newest_at == report.at && report.fix.is_some() && report.fix != standing;
        let finding =
            device.newest_at.map_or(Finding::Nothing, |newest| clock.observe(newest, now, last_applied, is_new));

        let fix = report.at.map(|at| clock.corrected(at, now));
        let is_sent_again = fix.is_some() && fix == last_applied && report.fix == standing;
        let heard = match device.heard {
            Some(ScanTime::At(time)) => Some(clock.corrected(time, now)).filter(|time| !is_impossible_date(*time, now)),
            Some(ScanTime::OnArrival) => None,
            None => fix.filter(|_| !is_sent_again),
        };
        let (fault, offset_us) = (report.at.and_then(|at| clock.fault(at, now)), clock.offset_us);
        if devices.record_offsets() {
            self.store_devices(user);
        }
        if let Some(cause) = fault {
            self.note_problem(user, report, cause, Some(offset_us as f64 / 1e6));
        }
        if let Finding::WasSlow(micros) = finding {
            self.redate_visits(user, micros);
        }
        let is_fix_guessed = finding == Finding::Guessed;
        let fix = fix.or(heard.filter(|_| report.fix.is_none())).unwrap_or(now);
        let are_names_guessed = is_fix_guessed || (heard.is_none() && (report.at.is_some() || report.fix.is_none()));
        Some(Dates { fix, names: heard.unwrap_or(now).max(fix), is_fix_guessed, are_names_guessed })
    }

    /// Moves later what a slow clock has dated, so that no wait ends at once and no visit counts the offset as time on
    /// site. Nothing moves past its own arrival.
    fn redate_visits(&mut self, user: UserKey, micros: i64) {
        let later = |time: &mut Time, arrived: Time| *time = time.plus_micros(micros).min(arrived).max(*time);
        let Some(position) = self.visitors.get_mut(&user).map(|visitor| &mut visitor.position) else { return };
        let (timeline, heard_at) = (&self.catalog.space.timeline, position.heard_at.unwrap_or(self.now));
        position.reported_at.iter_mut().for_each(|time| later(time, heard_at));
        position.state.iter_mut().flat_map(|state| state.times_mut()).for_each(|time| later(time, heard_at));
        if let Some(held) = &mut position.held {
            later(&mut held.at, heard_at);
            held.waits_mut().for_each(|wait| later(&mut wait.occurred_at, wait.received_at));
        }
        let mut appearances = Vec::<AppearanceRow>::new();
        for visit in &mut position.visits {
            let arrived = timeline.time_of(visit.order);
            later(&mut visit.entered_at, arrived);
            let seen = self.catalog.users.get(user).zip(self.catalog.places.get(visit.place));
            for watch in seen.into_iter().flat_map(|(user, place)| self.watches.covering(user, place)) {
                let Some(mut row) = watch.appearances.get(&(user, visit.place)).copied() else { continue };
                later(&mut row.at, arrived);
                if let Some(Dwell::Counting { by_server, by_reports }) = &mut row.dwell {
                    later(by_reports, *by_server);
                }
                appearances.push(row);
            }
        }
        self.journal.put_position(position);
        for row in appearances {
            self.journal.put(Row::Appearance(row));
            self.index_appearance(row);
        }
    }
}
