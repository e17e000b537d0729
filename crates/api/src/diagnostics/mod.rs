//! Read-only answers that say what happened, and why.

pub mod audit;
pub mod deliveries;
pub mod delivery_report;
pub mod explanation;
pub mod noise;
pub mod reach;
pub mod report_problems;
pub mod totals;
