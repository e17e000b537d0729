//! Applies the parts of a report that count to the user's position.

use waypost_model::{Cause, Few, Jump, Newer, PlaceKey, ProblemCause, ReportState, ReportStatus, Time};

use super::{
    CheckedReport, Effect, Mover, Trigger,
    acceptance::{Accepted, FixVerdict},
    geofence::{self, Move},
    signals::is_out_of_range,
};
use crate::command::{Destination, Report};

/// Names that were scanned sooner than this after the fix add nothing to how long the user was seen.
const LEAST_SEEN_AFTER_S: f64 = 30.0;

/// What a report did.
pub struct Applied {
    pub status: ReportStatus,
    pub effect: Option<Effect>,
    /// If the report's speed has changed which settling waits may end: the time up to which they now do.
    pub ends_waits_by: Option<Time>,
    pub has_vague_fix: bool,
}

impl Accepted {
    fn is_jump(&self) -> bool {
        self.is_switch || matches!(self.fix, FixVerdict::Confirming(..))
    }

    /// The time up to which the user's waits end before the report is applied. `None` if the report may come in the
    /// middle of a backlog, and says nothing of how far that has got: a bare sign of life, or one with a guessed time.
    pub fn ends_waits_by(&self, checked: &CheckedReport<'_>) -> Option<Time> {
        let report = checked.report;
        let is_dated = report.at.is_some() || report.fix.is_some() || self.named.is_some() || says_gone(report);
        (is_dated && !self.is_time_guessed()).then(|| self.at())
    }
}

pub(super) fn says_gone(report: &Report) -> bool {
    matches!(report.to, Some(Destination::Gone))
}

impl Mover<'_> {
    /// Splits off the moves that came before the report's own: a held jump that the report confirms, and a fix from
    /// before the user reached the named place. The caller applies each as a command of its own.
    pub fn take_earlier_moves(&mut self, accepted: &mut Accepted) -> Vec<Move> {
        let (mut moves, dates) = (Vec::new(), accepted.dates);
        if let FixVerdict::Confirming(fix, jump) = accepted.fix {
            self.retract_problem(ProblemCause::Jump);
            if !jump.had_name && Some(jump.at) >= self.user.position.stale_before() && jump.at <= dates.fix {
                moves.push(Move { is_jump: true, ..Move::new(None, Some(jump.fix), jump.at) });
                (accepted.fix, accepted.is_switch) = (FixVerdict::New(fix), false);
            }
        }
        if dates.fix < dates.names
            && let (Some(fix), Some((place, _))) = (accepted.fix.new_fix(), accepted.named)
            && is_out_of_range(self.rules.catalog(), place, fix, 0.0)
        {
            let is_jump = accepted.is_jump();
            moves.push(Move { is_jump, ..Move::new(None, Some(fix), dates.fix) });
            accepted.fix = FixVerdict::Repeated(fix);
        }
        moves
    }

    pub fn apply_earlier_move(&mut self, step: Move) -> Effect {
        let last_seen_at = self.note_applied(step.at, None);
        self.move_to(step, last_seen_at, None)
    }

    /// Applies the report's own move and context, and notes its problems.
    pub fn apply(&mut self, checked: CheckedReport<'_>, mut accepted: Accepted) -> Applied {
        let (report, at, fix) = (checked.report, accepted.at(), accepted.fix.new_fix());
        let has_new_context = accepted.context.take().is_some_and(|context| self.store_context(context));
        let position = &self.user.position;
        // An old fix with no name beside it says that the device has left its network.
        let drops_name = accepted.fix.old_fix().is_some() && position.named.is_some() && position.current.is_some();
        let is_move = fix.is_some() || accepted.named.is_some() || says_gone(report) || drops_name;

        let vague = if let FixVerdict::Vague(fix) = accepted.fix { Some(fix) } else { None };
        if vague.is_some() || (is_move && self.user.vague.is_some()) {
            self.set_vague_fix(vague);
        }
        let effect = if is_move {
            let last_seen_at = self.note_applied(at, self.state_after(report, &accepted));
            let mut effect = match says_gone(report) {
                true => self.lose(last_seen_at, true),
                false => self.move_to(self.own_move(&accepted), last_seen_at, checked.shapes.filter(|_| fix.is_some())),
            };
            if let Effect::Moved(moved) = &mut effect {
                moved.has_new_context = has_new_context;
            }
            Some(effect)
        } else {
            self.note_sign_of_life(|state| {
                state.seen_at = state.seen_at.max(Some(accepted.dates.names));
                state.is_stopped = report.stopped.unwrap_or(state.is_stopped);
            });
            has_new_context.then_some(Effect::ContextChanged(self.key))
        };
        let tells_motion = if is_move { fix.is_some() } else { report.stopped == Some(true) };
        let ends_waits_by = (tells_motion && self.mark_passing(report, at)).then_some(at);
        self.note_problems_of(report, &accepted);
        let status = match accepted.fix {
            _ if is_move => ReportStatus::Applied,
            FixVerdict::Jump { .. } => ReportStatus::Held,
            _ => ReportStatus::Vague,
        };
        Applied { status, effect, ends_waits_by, has_vague_fix: vague.is_some() }
    }

    fn own_move(&self, accepted: &Accepted) -> Move {
        let newer = match (accepted.named, accepted.fix.old_fix()) {
            (None, _) => Newer::Fix,
            (Some((place, _)), Some(old)) if !is_out_of_range(self.rules.catalog(), place, old, 0.0) => Newer::Both,
            _ => Newer::Name,
        };
        let is_jump = accepted.is_jump();
        Move { named: accepted.named, fix: accepted.fix.new_fix(), at: accepted.at(), newer, is_jump }
    }

    /// What the report leaves for the next one. An ordinary fix leaves nothing.
    fn state_after(&self, report: &Report, accepted: &Accepted) -> Option<Box<ReportState>> {
        let (position, dates, at) = (&self.user.position, accepted.dates, accepted.at());
        let has_fix = accepted.fix.new_fix().is_some();
        if has_fix && dates.names == dates.fix && !accepted.is_time_guessed() && report.stopped != Some(true) {
            return None;
        }
        // A device's next fix may be older than its names, or than a time that was only guessed.
        let fix_time = (has_fix && !dates.is_fix_guessed).then_some(dates.fix);
        let is_dated_apart = accepted.is_time_guessed() || at > dates.fix;
        let is_seen_later = dates.names > at.plus_seconds(LEAST_SEEN_AFTER_S) && !dates.are_names_guessed;
        let state = ReportState {
            stale_before: is_dated_apart.then(|| fix_time.or(position.stale_before()).unwrap_or_default()),
            seen_at: is_seen_later.then_some(dates.names),
            is_stopped: report.stopped.unwrap_or(accepted.fix.old_fix().is_some() && position.is_stopped()),
            jump: position.state.as_ref().and_then(|state| state.jump).filter(|_| !has_fix),
            last_fix: position.last_fix_reported().filter(|_| !has_fix),
            repeated_at: None,
        };
        (state != ReportState::default()).then(|| Box::new(state))
    }

    fn note_problems_of(&mut self, report: &Report, accepted: &Accepted) {
        if let Some((cause, at)) = report.device.as_ref().and_then(|device| device.amended) {
            self.note_problems(report.token(), (cause, 1), at, None);
        }
        match accepted.fix {
            FixVerdict::Jump { fix, metres } => {
                let jump = Jump { fix, at: accepted.dates.fix, had_name: accepted.named.is_some() };
                self.note_sign_of_life(|state| state.jump = Some(jump));
                self.note_problem(report, ProblemCause::Jump, Some(metres));
            }
            FixVerdict::Vague(fix) => self.note_problem(report, ProblemCause::Vague, fix.accuracy_m),
            FixVerdict::Late(_) => self.note_problem(report, ProblemCause::Stale, None),
            FixVerdict::Absent | FixVerdict::New(_) | FixVerdict::Confirming(..) | FixVerdict::Repeated(_) => {}
        }
    }

    /// Records that a report of this time counts, and returns when the user was last seen before. The move that follows
    /// stores the position.
    fn note_applied(&mut self, at: Time, state: Option<Box<ReportState>>) -> Option<Time> {
        let position = &mut self.user.position;
        let (last_seen_at, was_stopped) = (position.last_seen_at(), position.is_stopped());
        // A sender that repeats its last `at` must not hold the user's clock still.
        let is_repeat = position.reported_at == Some(at) && position.heard_at.is_some() && state.is_none();
        let clock = position.report_clock().filter(|_| is_repeat);
        (position.reported_at, position.timed_out, position.state) = (Some(at), None, state);
        if let Some(time) = clock.map(|clock| clock.time(self.tx.now())).filter(|time| *time > at) {
            position.edit_state(|state| state.repeated_at = Some(time));
        }
        if was_stopped && !position.is_stopped() {
            position.heard_at = position.heard_at.and(Some(self.tx.now()));
            self.arm_timeout();
        }
        last_seen_at
    }

    /// `shapes` are staff's places that hold the move's fix, if those are known already.
    pub(super) fn move_to(&mut self, step: Move, last_seen_at: Option<Time>, shapes: Option<Few<PlaceKey>>) -> Effect {
        let before = self.position_for_only_in();
        let position = &mut self.user.position;
        let is_straight = step.fix.is_some() && !step.is_jump;
        let from = position.current.as_ref().filter(|_| is_straight).map(|current| (current.fix, current.at));
        let was_nowhere = position.heard_at.replace(self.tx.now()).is_none();
        geofence::take_move(self.rules.catalog(), position, step);
        let mut moved = self.update_visits(Trigger { last_seen_at, ..Trigger::at(step.at, Cause::Moved) }, &[], shapes);
        moved.from = from;
        self.update_only_in(&mut moved, before);
        // A user who was already somewhere has a timeout timer, which re-arms itself when it fires.
        if was_nowhere {
            self.arm_timeout();
        }
        Effect::Moved(moved)
    }

    /// Makes the user be nowhere. The exits happen now, whatever a report said, so that a watcher can't tell `gone`
    /// from being hidden.
    pub(super) fn lose(&mut self, last_seen_at: Option<Time>, is_gone: bool) -> Effect {
        let before = self.position_for_only_in();
        let position = &mut self.user.position;
        self.index.move_between_areas(self.key, position.areas(), &[]);
        (position.named, position.current, position.heard_at) = (None, None, None);
        position
            .edit_state(|state| *state = ReportState { stale_before: state.stale_before, ..ReportState::default() });
        if is_gone {
            self.forget_heard();
        }
        let trigger = Trigger { last_seen_at, is_gone, ..Trigger::at(self.tx.now(), Cause::Lost) };
        let mut moved = self.update_visits(trigger, &[], None);
        moved.has_left = true;
        self.update_only_in(&mut moved, before);
        Effect::Moved(moved)
    }

    /// Puts off the timeout of a user who is somewhere.
    pub(super) fn note_sign_of_life(&mut self, edit: impl FnOnce(&mut ReportState)) {
        let position = &mut self.user.position;
        if position.heard_at.is_some() {
            position.heard_at = Some(self.tx.now());
            position.edit_state(edit);
            self.tx.put_position(position);
            self.arm_timeout();
        }
    }
}
