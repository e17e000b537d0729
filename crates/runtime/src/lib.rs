//! Runs spaces: their queues, commits, quotas and sessions. It knows nothing of HTTP, JSON or NATS. Internal to Waypost.
//!
//! A protocol needs only a [`Runtime`] and the [`session::Session`]s that it opens.
//!
//! - [`host`] runs each space's engine, and commits what it did.
//! - [`attachments`] keeps uploaded files, and [`rotation`] moves all data to a new key.
//! - A [`Deployment`] says where the spaces are: on this server alone, or in a cluster.
//! - [`session`] is what one token may do in one space, as typed commands and replies.

pub mod attachments;
pub mod clock;
mod config;
pub mod deployment;
mod draft_folder;
mod error;
pub mod host;
pub mod metrics;
pub mod rotation;
mod runtime;
pub mod secrets;
pub mod session;
pub mod throttle;

pub use config::{Config, Limits};
pub use deployment::Deployment;
pub use draft_folder::DraftFolder;
pub use error::{Failure, OpenError};
pub use runtime::Runtime;
