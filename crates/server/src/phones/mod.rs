//! What stock phone apps send, as readings. Unlike `wire`, it passes over whatever it does not know.

mod aliases;
pub mod osmand;
pub mod overland;
pub mod owntracks;
mod reading;

pub use reading::Reading;
use serde::Deserialize;
use waypost_model::{Code, Refusal};

use crate::wire::json;

/// In one message or point. The apps send a few dozen, and tiny ones take a hundred times their size in memory.
const MAX_VALUES: usize = 10_000;

/// What one request holds. A bad point spoils no other.
pub type Readings = Vec<Result<Reading, Flaw>>;

fn parse_message<'a, T: Deserialize<'a>>(message: &'a [u8], max_nesting: usize) -> Result<T, Flaw> {
    if json::has_more_values_than(message, MAX_VALUES) {
        return Err(Flaw::TooLarge);
    }
    json::parse(message, max_nesting).map_err(|_| Flaw::Malformed)
}

/// Why a message or a point can never be applied, however often it is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Malformed,
    TooLarge,
    Encrypted,
    BadCoordinates,
    ZeroCoordinates,
    BadTime,
    FutureTime,
    ContextFull,
}

impl Flaw {
    pub fn name(self) -> &'static str {
        match self {
            Self::Malformed => "malformed",
            Self::TooLarge => "too_large",
            Self::Encrypted => "encrypted",
            Self::BadCoordinates => "bad_coordinates",
            Self::ZeroCoordinates => "zero_coordinates",
            Self::BadTime => "bad_time",
            Self::FutureTime => "future_time",
            Self::ContextFull => "context_full",
        }
    }

    /// For the engine's refusal of one report.
    pub fn behind(refusal: &Refusal) -> Self {
        match (refusal.code, refusal.pointer.as_deref()) {
            (Code::InvalidField, Some("/at")) => Self::FutureTime,
            (Code::InvalidField, Some("/lat")) => Self::ZeroCoordinates,
            (Code::OverLimit, _) => Self::ContextFull,
            _ => Self::Malformed,
        }
    }
}
