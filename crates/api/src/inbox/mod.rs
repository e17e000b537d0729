//! Notifications, and how they are rendered for their readers.

mod included;
pub mod notification;
pub mod render_cache;
