//! Structured fields that several kinds of record share, such as shapes, schedules and selections.

pub mod filter_names;
pub mod selection;
pub mod shape;
pub mod timing;
pub mod translations;
pub mod user_filter;
pub mod watching;
