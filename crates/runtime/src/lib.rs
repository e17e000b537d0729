//! Runs spaces: their queues, commits, quotas and sessions. It knows nothing of HTTP, JSON or NATS.
//! Internal to Waypost.
//!
//! A protocol needs only a [`Runtime`] and the [`session::Session`]s that it opens.
//!
//! Each module imports only those that are listed after it.
//!
//! - [`session`] is what one token may do in one space, as typed commands and replies.
//! - A [`Deployment`] says where the spaces are: on this server alone, or in a cluster.
//! - [`rotation`] moves all data to a new key, and [`attachments`] keeps uploaded files.
//! - [`writer`] applies each space's commands and commits the results.
//! - [`host`] is the state that requests and the writer share: the spaces, their queues and the store.
//! - [`readers`] is what a commit publishes besides the catalog: positions, wake-ups and activity.
//! - [`limits`] keeps one member from using up the server.

pub mod attachments;
pub mod clock;
mod config;
pub mod deployment;
mod draft_folder;
mod error;
pub mod host;
pub mod limits;
pub mod metrics;
pub mod readers;
pub mod rotation;
mod runtime;
pub mod secrets;
pub mod session;
pub mod writer;

pub use config::{Config, Limits};
pub use deployment::Deployment;
pub use draft_folder::DraftFolder;
pub use error::{FatalError, OpenError};
pub use runtime::Runtime;
