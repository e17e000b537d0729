//! Of a user's devices, only the highest that has been heard lately moves them.

use std::sync::Arc;

use waypost_model::{Attrs, HeardRow, LastHeard, Refusal, Row};

use super::{Effect, Mover, acceptance::CheckedReport, context::MOTION, dating::Dates, moves::says_gone};
use crate::command::Report;

/// These keys of a context describe one device, so an outranked device does not set them.
const OF_DEVICE: [&str; 4] = [MOTION[0], MOTION[1], "battery", "ignition"];

impl Mover<'_> {
    /// A report with no device and no fix is a person's own act, such as scanning a code, and is never outranked.
    #[inline]
    fn is_ranked(&self, report: &Report) -> bool {
        report.device_id.is_some() || (self.user.heard.is_some() && report.fix.is_some())
    }

    #[inline]
    pub fn is_outranked(&self, checked: &CheckedReport<'_>, dates: Dates) -> bool {
        let (report, users) = (checked.report, &self.rules.catalog().users);
        self.user.heard.as_ref().is_some_and(|heard| {
            self.is_ranked(report)
                && users[self.key].is_outranked(&heard.devices, report.device_id.as_ref(), dates.names)
        })
    }

    /// Takes an outranked report as a sign of life, and keeps its fix for the history.
    pub fn apply_outranked(&mut self, checked: &CheckedReport<'_>, dates: Dates) -> Result<Option<Effect>, Refusal> {
        let report = checked.report;
        let given = report.context.as_map().into_iter().flatten().filter(|(key, _)| !OF_DEVICE.contains(&key.as_str()));
        let given = Attrs::from(serde_json::Map::from_iter(given.map(|(key, value)| (key.clone(), value.clone()))));
        let context = self.merged_context(checked.viewer, &given, false)?;
        self.note_heard(report, dates);
        self.record_unapplied(report, dates);
        // A higher device may be in the middle of a backlog, so this report ends no wait and moves no clock on.
        let seen_at = self.user.position.report_clock().map(|clock| clock.time(self.tx.now()).min(dates.names));
        self.note_sign_of_life(|state| state.seen_at = state.seen_at.max(seen_at));
        Ok(context.is_some_and(|context| self.store_context(context)).then_some(Effect::ContextChanged(self.key)))
    }

    /// A device is heard only if it says where it is. One that says `gone` gives way at once.
    #[inline]
    pub(super) fn note_heard(&mut self, report: &Report, dates: Dates) {
        if !self.is_ranked(report) {
            return;
        }
        let has_fix = report.fix.is_some_and(|fix| !self.is_vague(fix));
        if says_gone(report) {
            self.edit_heard(|row| row.devices.forget(report.device_id.as_ref()));
        } else if has_fix || report.to.is_some() {
            let ignition = report.context.as_map().and_then(|context| context.get("ignition")?.as_bool());
            let is_parked = report.stopped.or(ignition.map(|is_on| !is_on)) == Some(true);
            self.edit_heard(|row| row.devices.note(report.device_id.as_ref(), dates.names, is_parked));
        }
    }

    /// Once a user has gone, any of their devices may place them again.
    pub(super) fn forget_heard(&mut self) {
        if self.user.heard.is_some() {
            self.edit_heard(|row| row.devices = LastHeard::default());
        }
    }

    /// Notes that the report's fix moves the user. Returns whether the last such fix came from another device.
    #[inline]
    pub(super) fn switch_device(&mut self, report: &Report) -> bool {
        let is_switch = self.user.heard.as_ref().is_some_and(|heard| heard.of_fix != report.device_id);
        if is_switch {
            self.edit_heard(|row| row.of_fix.clone_from(&report.device_id));
        }
        is_switch
    }

    fn edit_heard(&mut self, edit: impl FnOnce(&mut HeardRow)) {
        let new = || Arc::new(HeardRow { user: self.key, devices: LastHeard::default(), of_fix: None });
        let row = self.user.heard.get_or_insert_with(new);
        edit(Arc::make_mut(row));
        self.tx.put(Row::Heard(row.clone()));
    }
}
