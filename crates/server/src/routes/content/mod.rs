//! The routes for publications, and for finding and discussing them.

pub mod attachments;
pub mod browse;
pub mod comments;
pub mod deliveries;
pub mod entities;
pub mod moderation;
pub mod publications;
pub mod recommendations;
pub mod tours;
