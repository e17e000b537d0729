//! The routes that public alerts need besides those of publications.

pub mod addresses;
pub mod cap;
pub mod sources;
pub mod standing;
