//! The routes for subscriptions, inboxes and channels.

pub mod channels;
pub mod inbox;
pub mod shared_subscriptions;
pub mod stream;
pub mod subscriptions;
pub mod unsubscribe;
