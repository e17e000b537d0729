//! The gateway for off-the-shelf phone apps. Each app's module parses its messages into [`Reading`]s, and [`Phone`]
//! reports them. Unlike the API, the parsers ignore unknown fields.

mod aliases;
pub(crate) mod drops;
pub mod osmand;
pub mod overland;
pub mod owntracks;
mod phone;
pub(crate) mod reading;
mod reports;

pub use phone::Phone;
pub use reading::Reading;
pub use reports::reports;
use serde::Deserialize;
use serde_json::Value;
use waypost_api::common::json;
use waypost_model::{Code, ProblemCause, Refusal, RefusalCause};

/// The limit on JSON values in one message or point. The apps send a few dozen, and tiny values take a hundred times
/// their size in memory.
const MAX_VALUES: usize = 10_000;

/// The points of one request. A bad point does not fail the others.
pub type Readings = Vec<Result<Reading, ProblemCause>>;

pub(crate) fn parse_message<'a, T: Deserialize<'a>>(message: &'a [u8], max_nesting: usize) -> Result<T, ProblemCause> {
    if json::has_more_values_than(message, MAX_VALUES) {
        return Err(ProblemCause::TooLarge);
    }
    json::parse(message, max_nesting).map_err(|_| ProblemCause::Malformed)
}

pub(crate) fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// The cause of the engine's refusal of one report.
pub fn cause_of(refusal: &Refusal) -> ProblemCause {
    match (refusal.code, refusal.cause) {
        (_, Some(RefusalCause::FutureTime)) => ProblemCause::BadTime,
        (_, Some(RefusalCause::ZeroFix)) => ProblemCause::ZeroCoordinates,
        (Code::OverLimit | Code::QuotaExceeded, _) => ProblemCause::ContextFull,
        _ => ProblemCause::Malformed,
    }
}
