//! The command line, tested through the real binary.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

#[path = "../support/mod.rs"]
mod support;

mod alerts;
mod bench;
mod bench_growth;
mod bench_sockets;
mod channels;
mod config;
mod demo;
mod edits;
mod export;
mod failures;
mod fleet;
mod guide;
mod import;
mod import_media;
mod import_places;
mod import_prune;
mod import_rooms;
mod import_stops;
mod import_users;
mod inbox;
mod pages;
mod phone;
mod publications;
mod records;
mod reference;
mod replay;
mod script;
mod shapes;
mod snapshots;
mod subscriptions;
