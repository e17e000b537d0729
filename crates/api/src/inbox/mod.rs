//! Notifications, and how they are rendered for their readers.

pub mod notification;
pub mod render_cache;
