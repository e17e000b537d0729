//! The engine's tests: transcripts of each rule, random steps compared with a plain model, and properties of random walks.

// Clippy's allowance for tests does not reach the helpers of a test binary.
#![allow(clippy::unwrap_used)]

mod harness;
mod interests;
mod model;
mod random;
mod scenarios;
mod walks;
