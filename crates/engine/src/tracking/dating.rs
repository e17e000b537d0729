//! When a report counts as made. A stock app's times are corrected for its device's clock.

use waypost_model::Time;

use super::{
    CheckedReport, Effect, Mover,
    device_clock::{Finding, is_impossible_date},
};
use crate::command::{FromDevice, Report, ScanTime};

#[derive(Clone, Copy)]
pub struct Dates {
    pub(super) fix: Time,
    /// When the report's networks or beacons were scanned. That may be long after `fix`, and is never before it.
    pub(super) names: Time,
    /// The fix had no usable time, so its arrival stands in. The report may then belong in the middle of a backlog.
    pub(super) is_fix_guessed: bool,
    pub(super) are_names_guessed: bool,
}

/// The report's own time, but no later than now.
pub fn report_time(report: &Report, now: Time) -> Time {
    report.at.map_or(now, |at| at.min(now))
}

/// Moves a time that a slow clock gave later by `micros`, but not past when it `arrived`.
pub fn redate(time: &mut Time, micros: i64, arrived: Time) {
    *time = time.plus_micros(micros).min(arrived).max(*time);
}

impl Mover<'_> {
    /// Dates the report. There is an effect if it shows that the device's earlier reports were dated too early.
    pub fn date_report(&mut self, checked: &CheckedReport<'_>) -> (Dates, Option<Effect>) {
        match &checked.report.device {
            Some(device) => self.date_by_device(checked.report, device),
            None => {
                let at = report_time(checked.report, self.tx.now());
                (Dates { fix: at, names: at, is_fix_guessed: false, are_names_guessed: false }, None)
            }
        }
    }

    fn date_by_device(&mut self, report: &Report, device: &FromDevice) -> (Dates, Option<Effect>) {
        let (now, position) = (self.tx.now(), &self.user.position);
        let (last_applied, current_fix) = (position.stale_before(), position.fix());
        let devices = self.devices();
        // A gateway passes on reports with no token, so there the device's id tells the clocks apart.
        let clock = devices.clock(device.token.as_ref().or(report.device_id.as_ref()));
        let is_new = device.newest_at == report.at && report.fix.is_some() && report.fix != current_fix;
        let finding =
            device.newest_at.map_or(Finding::Nothing, |newest| clock.observe(newest, now, last_applied, is_new));

        let fix = report.at.map(|at| clock.corrected(at, now));
        let is_sent_again = fix.is_some() && fix == last_applied && report.fix == current_fix;
        let scanned = match device.heard {
            Some(ScanTime::At(time)) => Some(clock.corrected(time, now)).filter(|time| !is_impossible_date(*time, now)),
            Some(ScanTime::OnArrival) => None,
            None => fix.filter(|_| !is_sent_again),
        };
        let (fault, offset_us) = (report.at.and_then(|at| clock.fault(at, now)), clock.offset_us());
        if devices.record_offsets() {
            self.store_devices();
        }
        if let Some(cause) = fault {
            self.note_problem(report, cause, Some(offset_us as f64 / 1e6));
        }
        let effect = if let Finding::WasSlow(micros) = finding { Some(self.redate_position(micros)) } else { None };
        let is_fix_guessed = finding == Finding::Guessed;
        let fix = fix.or(scanned.filter(|_| report.fix.is_none())).unwrap_or(now);
        let are_names_guessed = is_fix_guessed || (scanned.is_none() && (report.at.is_some() || report.fix.is_none()));
        (Dates { fix, names: scanned.unwrap_or(now).max(fix), is_fix_guessed, are_names_guessed }, effect)
    }

    /// Moves later what a slow clock has dated, so that no wait ends at once and no visit counts the clock's offset as
    /// time on site.
    fn redate_position(&mut self, micros: i64) -> Effect {
        let position = &mut self.user.position;
        let heard_at = position.heard_at.unwrap_or(self.tx.now());
        let of_state = position.state.iter_mut().flat_map(|state| state.times_mut());
        position.reported_at.iter_mut().chain(of_state).for_each(|time| redate(time, micros, heard_at));
        if let Some(current) = &mut position.current {
            redate(&mut current.at, micros, heard_at);
            current.still.iter_mut().for_each(|anchor| redate(&mut anchor.since, micros, heard_at));
            current.waits_mut().for_each(|wait| redate(&mut wait.occurred_at, micros, wait.received_at));
        }
        for visit in &mut position.visits {
            redate(&mut visit.entered_at, micros, self.rules.timeline().time_of(visit.order));
        }
        self.tx.put_position(position);
        Effect::Redated { user: self.key, micros }
    }
}
