use minicbor::{Decode, Encode};

const MICROS_PER_SECOND: f64 = 1e6;

/// Microseconds since 1970, UTC. A command's `order` and other stamps have this type too, on [their own scale](crate::Timeline).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct Time(#[n(0)] pub i64);

impl Time {
    pub const MIN: Self = Self(i64::MIN);
    pub const MAX: Self = Self(i64::MAX);

    /// The sum saturates, so a huge setting means "never".
    pub fn plus_seconds(self, seconds: f64) -> Self {
        Self(self.0.saturating_add((seconds * MICROS_PER_SECOND) as i64))
    }

    pub fn plus_micros(self, micros: i64) -> Self {
        Self(self.0.saturating_add(micros))
    }

    pub fn micros_since(self, earlier: Self) -> u64 {
        u64::try_from(self.0.saturating_sub(earlier.0)).unwrap_or(0)
    }

    /// Whether an optional deadline has come.
    pub fn has_reached(self, deadline: Option<Self>) -> bool {
        deadline.is_some_and(|deadline| self >= deadline)
    }
}

/// RFC 3339 in UTC, always with six decimals, so that times sort as text.
impl std::fmt::Display for Time {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let nearest = if self.0 < 0 { jiff::Timestamp::MIN } else { jiff::Timestamp::MAX };
        write!(formatter, "{:.6}", jiff::Timestamp::from_microsecond(self.0).unwrap_or(nearest))
    }
}
