//! The store, on real folders.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod checkpoints;
mod commits;
mod damage;
mod erasure;
mod history;
mod inboxes;
mod random;
mod refusals;
mod support;
mod threads;
