//! The API, tested through the real binary. The rules themselves are tested on the engine.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

#[path = "../support/mod.rs"]
mod support;

use support::bucket;

mod access;
mod alerts;
mod app;
mod attachments;
mod audit;
mod bad_input;
mod batch;
mod browsers;
mod browsing;
mod comments;
mod connections;
mod contract;
mod default_limits;
mod document;
mod edits;
mod explain;
mod exports;
mod fixes;
mod fleet;
mod getting_in;
mod https;
mod imports;
mod inbox;
mod languages;
mod limits;
mod lists;
mod map;
mod map_file;
mod moderation;
mod names;
mod operating;
mod overview;
mod phones;
mod reach;
mod records;
mod related;
mod retries;
mod roles;
mod sdk;
mod search;
mod shortcuts;
mod socket;
mod strangers;
mod stream;
mod texts;
mod tokens;
mod totals;
mod tours;
mod trackers;
mod updates;
mod venue;
