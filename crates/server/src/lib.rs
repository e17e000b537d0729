//! The HTTP and WebSocket server. Internal to Waypost.
//!
//! - `host` runs each space's engine, and commits what it did.
//! - `cluster` makes that one node of several, if there is a NATS to share.
//! - `wire` has the JSON types, and checks them on the way in.
//! - `phones` reads what stock phone apps send.
//! - `session` is what one token may do in one space, whatever the transport.
//! - `sending` takes notifications to their channels, in the words of `wording`.
//! - `related` keeps each space's index of texts up to date, and runs its analyser.
//! - `files` keeps attachments' bytes, and `rotation` moves everything to a new key.
//! - `backup` copies everything for Waypost to restore, and `export` a space or a user for others to read.
//! - `routes` and `socket` are the transports, on `connections`, over `tls` if it is set.

mod app;
mod backup;
mod clock;
mod cluster;
mod connections;
mod export;
mod files;
#[doc(hidden)]
pub mod fuzzing;
mod host;
mod jwt;
mod logging;
mod metrics;
mod phones;
mod preflight;
mod related;
mod rotation;
mod routes;
mod secrets;
mod sending;
mod server;
mod session;
mod settings;
mod socket;
mod spaces;
mod throttle;
mod tls;
mod wire;
mod wording;

pub use backup::{Contents, Shares, restore, verify};
pub use cluster::{move_in, move_out};
pub use logging::log_to_stderr;
pub use server::{Failure, Server, StartError, termination};
pub use settings::{InEffect, Settings, SettingsError, Source, hide_secrets_in_help, without_secrets};
// For the null server of the benchmarks, which must have the same stack.
pub use socket::Socket;
pub use wire::text::Text;
