//! An asynchronous client for Waypost's HTTP API, with JSON values in and out.
//!
//! A path is a list of segments below the space, such as `&["places", "Gallery 3/A"]`. The client encodes each one.

mod address;
mod client;
mod cluster;
mod download;
mod error;
mod inbox;
mod pages;
mod public;
mod retry;
mod transport;

pub use client::{Client, Saved};
pub use download::Download;
pub use error::{Error, Problem};
pub use inbox::{Follower, InboxEvent, InboxPage};
pub use public::PublicRoute;
