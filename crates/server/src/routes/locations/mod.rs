//! The routes for places, and for reporting and reading where users are.

pub mod history;
pub mod links;
pub mod map;
pub mod phones;
pub mod places;
pub mod reports;
pub mod traccar;
