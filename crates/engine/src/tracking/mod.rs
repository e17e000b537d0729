//! Where each user is: their position, visits, context and devices.
//!
//! [`Users`] holds that state. To change one user, borrow a [`Mover`]. It reads the [`Rules`], changes that user alone,
//! and returns an [`Effect`] for whatever may concern others. Nothing here knows of subscriptions or inboxes.
//!
//! A report passes through `dating`, `ranking`, `acceptance`, `moves`, `geofence` and `visits`, in that order.

mod acceptance;
mod areas;
mod context;
mod dating;
mod device_clock;
mod devices;
mod effect;
mod geofence;
mod history;
mod jumps;
mod moves;
mod only_in;
mod passing;
mod prefetch;
mod problems;
mod ranking;
mod settling;
mod signals;
mod timeouts;
mod users;
mod vague;
mod visit_counts;
mod visits;

use waypost_model::{DeliveredRow, UserKey};

use self::users::PositionIndex;
pub use self::{
    acceptance::CheckedReport,
    dating::{redate, report_time},
    device_clock::is_impossible_date,
    effect::{Effect, Moved, Trigger},
    geofence::is_on_level,
    jumps::is_jump,
    prefetch::{Prefetched, REPORTS_AHEAD},
    settling::Due,
    users::{UserState, Users},
};
use crate::{rules::Rules, transaction::Transaction};

/// One user, borrowed to be changed. This is all the state that a report can reach.
pub struct Mover<'a> {
    key: UserKey,
    user: &'a mut UserState,
    /// The mover changes only their own entries in it.
    index: &'a mut PositionIndex,
    rules: &'a Rules,
    deliveries: &'a dyn Deliveries,
    tx: &'a mut Transaction,
}

/// What tracking needs to know of content subscriptions, to decide which publications' areas a user is in.
pub trait Deliveries {
    /// What the user has been sent where they now are. `None` if they have no content subscription.
    fn of_subscriber(&self, user: UserKey) -> Option<&[DeliveredRow]>;
}
