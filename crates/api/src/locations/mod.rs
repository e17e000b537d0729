//! Reports and locations, singly and in batches, and their history.

pub mod batch;
pub mod history;
pub mod location;
