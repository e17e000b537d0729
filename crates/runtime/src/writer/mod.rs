//! Applies commands and commits their results.
//!
//! Each space has one `actor`, a task on the pool of engine threads. It takes jobs from the space's queue, applies them
//! to the engine, and sends the results to the `committer` as a [`Chunk`](crate::host::Chunk). The committer is one
//! thread for all spaces, and writes all waiting chunks with one sync. Only then are the commands answered, and their
//! results shown to readers.

mod actor;
mod committer;
mod maintenance;
mod spaces;
mod startup;

pub use spaces::OwnerTerm;
pub use startup::Workers;
