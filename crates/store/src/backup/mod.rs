//! Copying spaces out of a store and into another, for backups and for a cluster's snapshots.
//!
//! A space travels as a run of pieces. A piece is a CBOR sequence of entries: a table's number, a key without its
//! space, and the plain value. So the other store can take the space in under a key of its own.

mod export;
mod import;
mod view;

pub use import::Import;
pub use view::View;
