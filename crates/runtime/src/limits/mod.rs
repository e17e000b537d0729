//! Keeps one member from using up the server: rates of calls, quotas of open streams, and shares of processor time.

mod load;
mod members;
mod meter;
mod pacer;
mod throttle;

pub(crate) use load::ServerLoad;
pub use members::{Members, QuotaSlot, SlotKind};
pub(crate) use meter::{CommandOutput, WorkRates};
pub use meter::{Meter, WorkKind};
pub(crate) use pacer::Pacer;
pub use throttle::{Rate, Throttle};
