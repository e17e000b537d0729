//! Sniffing and cleaning, on files that the tests make.
#![allow(clippy::unwrap_used)]

mod animation;
mod colours;
mod fixtures;
mod metadata;
mod orientation;
mod others;
mod refusals;
mod sniffing;
mod thumbnails;
mod trailers;

use waypost_fixtures::{photos, videos};
