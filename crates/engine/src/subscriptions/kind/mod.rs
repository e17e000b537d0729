//! What every kind of subscription implements, what it is told, and what it is given to work with.

mod context;
mod event;

use std::sync::Arc;

use waypost_model::{SubscriptionKey, SubscriptionRow, UserKey};

pub use self::{
    context::{Context, View, is_active, passes_own_check},
    event::{Event, VisibilityChange},
};
use crate::tracking::Due;

/// All running subscriptions of one kind.
///
/// No method has a default, and `handle` may not match with a wildcard. So a new kind must answer for every event, and
/// a new event must be answered by every kind.
pub trait Kind {
    /// The part of a subscription's record that is particular to this kind.
    type Record;
    /// What [`before_change`](Self::before_change) passes to [`after_change`](Self::after_change).
    type Seen;

    /// Starts a subscription, and announces what it finds. If one with the same key is running, the new one replaces
    /// it, keeps what it had seen, and announces only what is new.
    fn start(&mut self, cx: &mut Context<'_>, row: &Arc<SubscriptionRow>, record: &Self::Record);

    /// Indexes a stored subscription and notifies no one. Positions are not loaded yet: [`Event::Restored`] follows.
    fn restore(&mut self, view: View<'_>, row: &Arc<SubscriptionRow>, record: &Self::Record);

    /// Forgets a subscription and deletes its rows, in silence. Every kind is asked, so the key may be unknown.
    fn stop(&mut self, cx: &mut Context<'_>, user: UserKey, key: SubscriptionKey);

    fn handle(&mut self, cx: &mut Context<'_>, event: Event<'_>);

    /// Notes what the subscriptions see that the change may affect.
    fn before_change(&self, view: View<'_>, change: VisibilityChange<'_>) -> Self::Seen;

    /// Announces who has come into sight, and who has gone out of it.
    fn after_change(&mut self, cx: &mut Context<'_>, change: VisibilityChange<'_>, seen: Self::Seen);

    /// The waits that run for this user's visits, such as a `dwell_s`. Whoever adds one sets `Timer::WaitEnds`.
    fn waits(&self, user: UserKey) -> impl Iterator<Item = Due>;

    /// Ends those of the user's [`waits`](Self::waits) that `ends` picks.
    fn end_waits(&mut self, cx: &mut Context<'_>, user: UserKey, ends: impl Fn(Due) -> bool);
}
