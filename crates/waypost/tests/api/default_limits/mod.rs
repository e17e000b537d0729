//! Each limit at its default: at it, just past it and far past it. `tests/large` has those that take long.

mod capped;
mod quotas;
mod sizes;

const MEMORY_BYTES: usize = 768 * capped::MIB;
