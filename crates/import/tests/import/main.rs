//! The readers, on small made-up files, good and bad.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod collection;
mod files;
mod geofiles;
