//! What has been wrong with a user's reports, and with the clocks of their devices.

use minicbor::{Decode, Encode};

use crate::{Id, Time, UserKey};

/// One user's recent problems and clock offsets. It holds no coordinates, so it is no record of where the user has
/// been.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct ReportingRow {
    #[n(0)]
    pub user: UserKey,
    /// Oldest first.
    #[n(1)]
    pub problems: Vec<ReportProblem>,
    /// By the id of a device's token: the microseconds to add to its times. A clock that is right has no entry.
    #[n(2)]
    pub clock_offsets: Vec<(Option<Id>, i64)>,
}

/// A run of points from one device that were dropped or corrected for one cause. The details are the last point's.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct ReportProblem {
    #[n(0)]
    pub cause: ProblemCause,
    /// The id of the device's token, for a point that came by a phone app's route.
    #[n(1)]
    pub token: Option<Id>,
    #[n(2)]
    pub count: u64,
    #[n(3)]
    pub first_received_at: Time,
    #[n(4)]
    pub received_at: Time,
    /// The time that the point gave.
    #[n(5)]
    pub at: Option<Time>,
    /// Depending on the cause: an accuracy or a distance in metres, or the seconds that were added to the time.
    #[n(6)]
    pub measure: Option<f64>,
    /// The user's `reported_at` just after the point. While that is unchanged, nothing newer has been applied.
    #[n(7)]
    pub last_applied_at: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum ProblemCause {
    #[n(0)]
    Malformed,
    #[n(1)]
    TooLarge,
    #[n(2)]
    Encrypted,
    #[n(3)]
    BadCoordinates,
    #[n(4)]
    ZeroCoordinates,
    #[n(5)]
    BadTime,
    #[n(6)]
    ContextFull,
    #[n(7)]
    InvalidFix,
    #[n(8)]
    Stale,
    #[n(9)]
    Vague,
    #[n(10)]
    Jump,
    // With this cause and those below it, the point was corrected and then applied.
    #[n(11)]
    StuckNetwork,
    #[n(12)]
    FastClock,
    #[n(13)]
    SlowClock,
    #[n(14)]
    ImpossibleDate,
    #[n(15)]
    WeekRollover,
}

impl ProblemCause {
    pub fn is_corrected(self) -> bool {
        matches!(
            self,
            Self::StuckNetwork | Self::FastClock | Self::SlowClock | Self::ImpossibleDate | Self::WeekRollover
        )
    }
}
