//! The command line, tested through the real binary.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

#[path = "../support/mod.rs"]
mod support;

mod demo;
mod failures;
mod import;
mod import_prune;
mod inbox;
mod publications;
mod records;
mod script;
mod tutorial;
