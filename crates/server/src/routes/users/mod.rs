//! The routes for users, and for their tokens, groups, shares and context.

pub mod accounts;
pub mod context;
pub mod devices;
pub mod groups;
pub mod guests;
pub mod shares;
