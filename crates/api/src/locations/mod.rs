//! Reports and locations, singly and in batches.

pub mod batch;
pub mod location;
