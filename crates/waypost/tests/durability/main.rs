//! What the real binary has answered outlives kills, power cuts, full disks and new releases.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

#[path = "../support/mod.rs"]
mod support;

use support::files;

mod backups;
mod clocks;
mod encryption;
mod erasure;
mod kills;
mod load;
mod refusals;
mod stored;

// The simulated disk needs LD_PRELOAD and /proc.
#[cfg(target_os = "linux")]
mod disk;
#[cfg(target_os = "linux")]
mod full_disk;
#[cfg(target_os = "linux")]
mod power_cuts;
#[cfg(target_os = "linux")]
mod stopping;
