//! A report of where a user is.

use minicbor::{Decode, Encode};
use waypost_model::{Attrs, Fix, Id, ProblemCause, Time};

#[derive(Clone, Debug, Encode, Decode)]
pub enum Destination {
    #[n(0)]
    Place(#[n(0)] Id),
    #[n(1)]
    Alias(#[n(0)] Id),
    /// The first of these aliases that the caller knows, if any. A phone hears many beacons that are not ours.
    #[n(2)]
    AnyAlias(#[n(0)] Vec<Id>),
    #[n(3)]
    Gone,
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct Report {
    #[n(0)]
    pub user: Id,
    #[n(1)]
    pub to: Option<Destination>,
    #[n(2)]
    pub fix: Option<Fix>,
    #[n(3)]
    pub at: Option<Time>,
    /// Merged into the user's. A null removes its key.
    #[n(4)]
    pub context: Attrs,
    /// Whether the device says that it has stopped, and so may fall silent.
    #[n(5)]
    pub stopped: Option<bool>,
    /// `None` from a program, whose times and names are taken as they are.
    #[n(6)]
    pub device: Option<Box<FromDevice>>,
    /// Which of the user's devices made it.
    #[n(7)]
    pub device_id: Option<Id>,
}

impl Report {
    /// One that says nothing yet.
    pub fn of(user: Id) -> Self {
        Self {
            user,
            to: None,
            fix: None,
            at: None,
            context: Attrs::default(),
            stopped: None,
            device: None,
            device_id: None,
        }
    }

    /// The `speed_mps` and the `heading_deg` that it gives.
    pub(crate) fn motion(&self) -> [Option<f64>; 2] {
        let number = |key| self.context.as_map()?.get(key)?.as_f64().filter(|number| *number >= 0.0);
        [number("speed_mps"), number("heading_deg")]
    }

    pub(crate) fn token(&self) -> Option<&Id> {
        self.device.as_ref()?.token.as_ref()
    }
}

/// What a stock app's message says besides. Its times are by the device's own clock.
#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct FromDevice {
    /// The id of its token, which tells one user's devices apart. `None` for a JWT.
    #[n(0)]
    pub token: Option<Id>,
    /// On the first report of a call: the newest time in that call.
    #[n(1)]
    pub newest_at: Option<Time>,
    /// When its names were heard, if not at the time of its fix.
    #[n(2)]
    pub heard: Option<ScanTime>,
    /// Without it, the report's aliases are those of Wi-Fi networks.
    #[n(3)]
    pub beacon: Option<Beacon>,
    /// What was changed in reading it, with the time that it gave.
    #[n(4)]
    pub amended: Option<(ProblemCause, Option<Time>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum ScanTime {
    #[n(0)]
    At(#[n(0)] Time),
    #[n(1)]
    OnArrival,
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct Beacon {
    #[n(0)]
    pub id: Id,
    /// About how far away it is. `None` if the message has no measure of that.
    #[n(1)]
    pub range_m: Option<f64>,
    /// The time of the device's last fix, which all beacons of one round share.
    #[n(2)]
    pub round: Option<Time>,
}
