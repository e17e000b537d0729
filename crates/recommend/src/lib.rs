//! Recommendations in a running server. Internal to Waypost.
//!
//! The `related` crate has the index of texts and the ranking. This one keeps an index up to date for each space that
//! needs one, runs the analyser for `related` subscriptions, and answers the calls that read the index.

mod analysis;
mod indexing;
mod lists;
mod recommender;
mod space_index;

pub use recommender::Recommender;
pub use space_index::IndexedSpaces;
