//! Which parts of a report count. The report may be stale, its fix vague or a jump, and its name overruled.

use waypost_model::{Attrs, Code, Few, Fix, Id, Jump, PlaceKey, ProblemCause, Refusal, RefusalCause, Time, UserKey};

use super::{
    Mover, Prefetched,
    dating::Dates,
    geofence::NamedPlace,
    jumps::{self, Plausibility},
};
use crate::{
    catalog::{Catalog, Viewer},
    command::{Destination, Report},
    rules::Rules,
};

/// A program's clock may run this far ahead, and its report then counts as made now.
const MAX_AHEAD_S: f64 = 300.0;
/// A stale report still marks its device as stopped if it is no more than this late.
const LATEST_STOP_S: f64 = 60.0;

/// A report whose caller may send it, and whose user and place exist.
pub struct CheckedReport<'a> {
    pub(super) viewer: Viewer<'a>,
    pub(super) report: &'a Report,
    user: UserKey,
    named: Option<NamedPlace>,
    /// Staff's places whose shapes hold the report's fix, if a batch has searched for them already.
    pub(super) shapes: Option<Few<PlaceKey>>,
}

impl<'a> CheckedReport<'a> {
    pub fn new(
        rules: &Rules,
        viewer: Viewer<'a>,
        report: &'a Report,
        found: Prefetched,
        now: Time,
    ) -> Result<Self, Refusal> {
        let user = match found.user.or_else(|| rules.user_key(&report.user)) {
            Some(key) if viewer.is_service() || viewer.key() == Some(key) => key,
            _ => rules.acting_for(viewer, &report.user)?,
        };
        if report.device.is_none() && report.at.is_some_and(|at| at > now.plus_seconds(MAX_AHEAD_S)) {
            let detail = "`at` is more than 5 minutes ahead of the server's clock";
            return Err(Refusal::invalid("/at", detail).caused_by(RefusalCause::FutureTime));
        }
        if report.fix.is_some_and(|fix| fix.lat == 0.0 && fix.lon == 0.0) {
            let detail = "the fix (0, 0) is refused, since receivers send it when they have none";
            return Err(Refusal::invalid("/lat", detail).caused_by(RefusalCause::ZeroFix));
        }
        let named = resolve_destination(rules.catalog(), viewer, report.to.as_ref())?;
        Ok(Self { viewer, report, user, named, shapes: found.shapes })
    }

    pub fn user(&self) -> UserKey {
        self.user
    }
}

/// It is the caller who must know the place: a service may put a member in a place that the member does not know.
fn resolve_destination(
    catalog: &Catalog,
    viewer: Viewer<'_>,
    to: Option<&Destination>,
) -> Result<Option<NamedPlace>, Refusal> {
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

/// What becomes of a report's fix.
#[derive(Clone, Copy)]
pub(super) enum FixVerdict {
    Absent,
    /// It moves the user.
    New(Fix),
    /// It moves the user, and confirms the jump that was held.
    Confirming(Fix, Jump),
    /// It has been applied before. A device sends its last fix again beside newer names.
    Repeated(Fix),
    /// It is older than the user's current fix, although the names beside it are newer.
    Late(Fix),
    /// It is too far from the last fix, and is held until the next one agrees.
    Jump {
        fix: Fix,
        metres: f64,
    },
    /// Its accuracy is worse than the space's `max_accuracy_m`.
    Vague(Fix),
}

impl FixVerdict {
    /// The fix, if it moves the user.
    pub fn new_fix(self) -> Option<Fix> {
        if let Self::New(fix) | Self::Confirming(fix, _) = self { Some(fix) } else { None }
    }

    /// The fix, if it is accurate but from the past.
    pub fn old_fix(self) -> Option<Fix> {
        if let Self::Repeated(fix) | Self::Late(fix) = self { Some(fix) } else { None }
    }
}

/// The parts of a report that count.
pub struct Accepted {
    pub(super) named: Option<NamedPlace>,
    pub(super) fix: FixVerdict,
    pub(super) dates: Dates,
    /// The user's context after the report. `None` if the report leaves it alone.
    pub(super) context: Option<Attrs>,
    /// The fix is from another device than the last one, so no line joins the two.
    pub(super) is_switch: bool,
}

impl Accepted {
    /// A report with only a fix is dated by the fix. Any other is dated by when its names were scanned.
    fn is_dated_by_fix(&self) -> bool {
        self.fix.new_fix().is_some() && self.named.is_none()
    }

    pub(super) fn at(&self) -> Time {
        if self.is_dated_by_fix() { self.dates.fix } else { self.dates.names }
    }

    pub(super) fn is_time_guessed(&self) -> bool {
        if self.is_dated_by_fix() { self.dates.is_fix_guessed } else { self.dates.are_names_guessed }
    }
}

impl Mover<'_> {
    /// Decides which parts of the report count. `None` for a stale report, which is only a sign of life.
    pub fn accept(&mut self, checked: &CheckedReport<'_>, mut dates: Dates) -> Result<Option<Accepted>, Refusal> {
        let (report, position) = (checked.report, &self.user.position);
        let stale_before = position.stale_before();
        if Some(dates.names) < stale_before {
            // An app that stops may give a fix from just before its last.
            let has_stopped =
                report.stopped == Some(true) && Some(dates.names.plus_seconds(LATEST_STOP_S)) >= stale_before;
            self.note_sign_of_life(|state| state.is_stopped |= has_stopped);
            self.note_problem(report, ProblemCause::Stale, None);
            self.note_heard(report, dates);
            self.record_unapplied(report, dates);
            return Ok(None);
        }
        if position.heard_at.is_none() && Some(dates.fix) == stale_before && dates.fix < dates.names {
            // The user has timed out, and the device says that its last fix still holds.
            (dates.fix, dates.is_fix_guessed) = (dates.names, true);
        }
        let fix = report.fix.map_or(FixVerdict::Absent, |fix| self.judge_fix(report, fix, dates));
        let context = self.merged_context(checked.viewer, &report.context, fix.new_fix().is_some())?;
        self.note_heard(report, dates);
        self.record_fix(report, fix, dates);
        let is_switch = fix.new_fix().is_some() && self.switch_device(report);
        let mut accepted = Accepted { named: checked.named, fix, dates, context, is_switch };
        if let Some(device) = &report.device {
            self.weigh_signals(report, device, &mut accepted);
        }
        Ok(Some(accepted))
    }

    pub(super) fn is_vague(&self, fix: Fix) -> bool {
        fix.slack_m() > self.rules.settings().max_accuracy_m
    }

    fn judge_fix(&self, report: &Report, fix: Fix, dates: Dates) -> FixVerdict {
        let position = &self.user.position;
        if self.is_vague(fix) {
            return FixVerdict::Vague(fix);
        }
        if dates.fix < dates.names && Some(dates.fix) <= position.stale_before() {
            if position.fix().is_none_or(|current| current == fix) {
                return FixVerdict::Repeated(fix);
            } else if Some(dates.fix) < position.stale_before() {
                return FixVerdict::Late(fix);
            }
        }
        match jumps::judge(position, fix, dates.fix, fix.accuracy_m.is_some() || report.device.is_some()) {
            Plausibility::Plausible => FixVerdict::New(fix),
            Plausibility::Confirms(jump) => FixVerdict::Confirming(fix, jump),
            Plausibility::Jumps(metres) => FixVerdict::Jump { fix, metres },
        }
    }
}
