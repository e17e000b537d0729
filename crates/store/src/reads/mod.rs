//! Reads that need no engine. They run on any thread, beside commits.
//!
//! Each reads the memtables first and takes its snapshot of the tables afterwards. So a record that a checkpoint moves
//! in between is seen twice, and is never missed.

mod history;
mod inbox;
mod on_demand;
mod receipts;
mod rows;

pub use inbox::{InboxPage, InboxQuery};
