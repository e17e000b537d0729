//! The routes for places, and for reporting and reading where users are.

pub mod map;
pub mod phones;
pub mod places;
pub mod reports;
