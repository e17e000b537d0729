//! The HTTP and WebSocket server: it listens, routes, and wires the other crates together. Internal to Waypost.
//!
//! Each module imports only from those above it in this list:
//! - `settings` has the flags, and `map_file` reads the PMTiles file that one of them names.
//! - `app` holds the parts that the handlers call.
//! - `calls` turns JSON into a session's typed commands, and their replies into JSON, for both transports.
//! - `connections` accepts TCP and TLS connections.
//! - `socket` is the WebSocket.
//! - `http` has what all handlers share: requests, responses and middleware.
//! - `openapi` completes the OpenAPI document.
//! - `routes` has the HTTP handlers, by subject.
//! - `server` starts and stops it all, and `offline` has the commands that need no running server.

mod app;
mod calls;
mod connections;
mod error;
mod http;
mod map_file;
mod offline;
mod openapi;
mod routes;
mod server;
mod settings;
mod socket;

pub use error::StartError;
pub use offline::{move_in, move_out, restore, verify};
pub use server::{Server, termination};
pub use settings::{InEffect, Settings, SettingsError, Source, hide_secrets_in_help, log_to_stderr, without_secrets};
pub use waypost_backup::{Contents, Shares};
pub use waypost_runtime::FatalError;
// For the null server of the benchmarks, which must have the same stack.
pub use socket::Socket;
pub use waypost_api::common::text::JsonText;
