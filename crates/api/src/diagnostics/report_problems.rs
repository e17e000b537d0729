//! Problems with a user's reports: points that were dropped or corrected.

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use waypost_model as model;

use crate::common::values::{Amount, Name, Number, WireTime};

/// A series of points from one device that were dropped or corrected for the same cause. The details are those of the
/// last point.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct ReportProblem {
    cause: ProblemCause,
    outcome: ProblemOutcome,
    /// The cause, as a sentence for people to read.
    detail: String,
    /// How many points had this problem.
    count: u64,
    /// For a phone app: the id of the token that the device used.
    token: Option<Name>,
    first_received_at: WireTime,
    received_at: WireTime,
    /// The time that the device gave for the point.
    at: Option<WireTime>,
    /// For `vague`: the accuracy of the fix.
    accuracy_m: Option<Amount>,
    /// For `jump`: the distance from the previous fix. For `stuck_network`: the distance from the Wi-Fi network's
    /// place.
    distance_m: Option<Amount>,
    /// For a wrong clock: the seconds that were added to the point's time.
    offset_s: Option<Number>,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ProblemCause {
    Malformed,
    TooLarge,
    Encrypted,
    BadCoordinates,
    ZeroCoordinates,
    BadTime,
    ContextFull,
    InvalidFix,
    Stale,
    Vague,
    Jump,
    StuckNetwork,
    FastClock,
    SlowClock,
    ImpossibleDate,
    WeekRollover,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ProblemOutcome {
    Dropped,
    Corrected,
}

#[derive(Serialize, ToSchema)]
pub struct ReportProblems {
    /// The last 20 problems, newest first.
    items: Vec<ReportProblem>,
}

impl From<&[model::ReportProblem]> for ReportProblems {
    fn from(problems: &[model::ReportProblem]) -> Self {
        Self { items: problems.iter().rev().map(ReportProblem::from).collect() }
    }
}

fn in_words(cause: model::ProblemCause) -> (ProblemCause, &'static str) {
    use model::ProblemCause as Why;
    match cause {
        Why::Malformed => (ProblemCause::Malformed, "the message is not JSON, or not in the app's format"),
        Why::TooLarge => (ProblemCause::TooLarge, "the message is over a limit of size"),
        Why::Encrypted => (ProblemCause::Encrypted, "the message is encrypted; remove the app's encryption key"),
        Why::BadCoordinates => {
            (ProblemCause::BadCoordinates, "the coordinates are missing, not numbers or out of range")
        }
        Why::ZeroCoordinates => {
            (ProblemCause::ZeroCoordinates, "the fix is (0, 0), which a receiver sends when it has none")
        }
        Why::BadTime => (ProblemCause::BadTime, "the time cannot be read"),
        Why::ContextFull => (ProblemCause::ContextFull, "the user's context has no room for what came with the point"),
        Why::InvalidFix => (ProblemCause::InvalidFix, "the device marked the fix as invalid"),
        Why::Stale => (ProblemCause::Stale, "the point is older than the last one applied"),
        Why::Vague => (ProblemCause::Vague, "the fix is vaguer than the space's `max_accuracy_m`"),
        Why::Jump => (ProblemCause::Jump, "no one could have got there from the last fix, and no next fix has agreed"),
        Why::StuckNetwork => {
            (ProblemCause::StuckNetwork, "the fix is far from the Wi-Fi network's place, so the network was ignored")
        }
        Why::FastClock => (ProblemCause::FastClock, "the device's clock is fast"),
        Why::SlowClock => (ProblemCause::SlowClock, "the device's clock is slow"),
        Why::ImpossibleDate => (ProblemCause::ImpossibleDate, "the point's date cannot be right"),
        Why::WeekRollover => (ProblemCause::WeekRollover, "the GPS receiver's dates are 1,024 weeks early"),
    }
}

/// The cause's name in the API and in the metrics.
pub fn cause_name(cause: model::ProblemCause) -> String {
    serde_json::json!(in_words(cause).0).as_str().unwrap_or_default().to_owned()
}

pub fn cause_in_words(cause: model::ProblemCause) -> &'static str {
    in_words(cause).1
}

impl From<&model::ReportProblem> for ReportProblem {
    fn from(problem: &model::ReportProblem) -> Self {
        let ((cause, words), measure) = (in_words(problem.cause), problem.measure.map(f64::round));
        let (accuracy_m, distance_m, offset_s) = match cause {
            ProblemCause::Vague => (measure, None, None),
            ProblemCause::Jump | ProblemCause::StuckNetwork => (None, measure, None),
            _ => (None, None, measure),
        };
        let figure = (accuracy_m.map(|metres| format!(" (accurate to {metres} m)")))
            .or(distance_m.map(|metres| format!(" ({metres} m away)")))
            .or(offset_s.map(|seconds| format!(" (corrected by {seconds:+} s)")));
        Self {
            cause,
            outcome: if problem.cause.is_corrected() { ProblemOutcome::Corrected } else { ProblemOutcome::Dropped },
            detail: format!("{words}{}", figure.unwrap_or_default()),
            count: problem.count,
            token: problem.token.as_ref().map(Name::from),
            first_received_at: WireTime(problem.first_received_at),
            received_at: WireTime(problem.received_at),
            at: problem.at.map(WireTime),
            accuracy_m: accuracy_m.map(Amount),
            distance_m: distance_m.map(Amount),
            offset_s: offset_s.map(Number),
        }
    }
}
