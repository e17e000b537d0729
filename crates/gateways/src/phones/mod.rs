//! What stock phone apps send, as readings. Unlike the API, it passes over whatever it does not know.

mod aliases;
mod call;
pub mod osmand;
pub mod overland;
pub mod owntracks;
mod phone;
mod reading;

pub use call::reports;
pub use phone::Phone;
pub use reading::Reading;
use serde::Deserialize;
use waypost_api::json;
use waypost_model::{Code, ProblemCause, Refusal, RefusalCause};

/// In one message or point. The apps send a few dozen, and tiny ones take a hundred times their size in memory.
const MAX_VALUES: usize = 10_000;

/// What one request holds. A bad point spoils no other.
pub type Readings = Vec<Result<Reading, ProblemCause>>;

fn parse_message<'a, T: Deserialize<'a>>(message: &'a [u8], max_nesting: usize) -> Result<T, ProblemCause> {
    if json::has_more_values_than(message, MAX_VALUES) {
        return Err(ProblemCause::TooLarge);
    }
    json::parse(message, max_nesting).map_err(|_| ProblemCause::Malformed)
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
