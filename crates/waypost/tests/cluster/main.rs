//! Nodes of the real binary, on real NATS servers.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

#[path = "../support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
mod alerts;
mod channels;
mod clocks;
mod commands;
mod failover;
#[cfg(target_os = "linux")]
mod faults;
mod fleet;
mod full;
mod journals;
mod mqtt;
mod nodes;
mod secrets;
mod serving;
mod transfer;
mod upgrade;
