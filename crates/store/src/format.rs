//! The format's number.

/// The format of the data folders and backups that this release writes. A cluster has a number of its own.
pub const FORMAT: u32 = 3;
