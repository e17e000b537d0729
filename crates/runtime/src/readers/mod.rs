//! What a commit publishes to readers besides the catalog: users' positions, wake-ups, and counts of activity.

mod activity;
mod fix_index;
mod positions;
mod waiters;

pub use activity::{Activity, STEP_S};
pub(crate) use fix_index::FixIndex;
pub(crate) use positions::PositionChange;
pub use positions::Positions;
pub use waiters::{Waiter, Waiters, WakeEvent};
