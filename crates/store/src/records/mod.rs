//! The memtables, and the kinds of record that are more than a row in a page.

pub mod fan_out;
pub mod history;
pub mod inbox_chunks;
pub mod memtable;
pub mod receipts;
pub mod visit_counts;
