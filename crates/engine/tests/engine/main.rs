//! The engine's tests: transcripts of each rule, and random steps compared with a plain model.

// Clippy's allowance for tests does not reach the helpers of a test binary.
#![allow(clippy::unwrap_used)]

mod harness;
mod model;
mod random;
mod scenarios;
