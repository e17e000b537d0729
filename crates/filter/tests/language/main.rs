//! The filter language, as `docs/reference/filters.md` gives it.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod arithmetic;
mod arrays;
mod budgets;
mod check;
mod comparisons;
mod errors;
mod failures;
mod footprints;
mod index;
mod like;
mod limits;
mod logic;
mod manual;
mod names;
mod random;
mod shapes;
mod spatial;
mod text;
mod times;
