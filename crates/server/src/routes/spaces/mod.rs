//! The routes that manage a space as a whole.

pub mod app;
pub mod audit;
pub mod batch;
pub mod imports;
pub mod jwt;
pub mod overview;
pub mod settings;
pub mod stats;
