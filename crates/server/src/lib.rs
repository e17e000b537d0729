//! The HTTP and WebSocket server. Internal to Waypost.
//!
//! - `host` runs each space's engine, and commits what it did.
//! - `wire` has the JSON types, and checks them on the way in.
//! - `phones` reads what stock phone apps send.
//! - `session` is what one token may do in one space, whatever the transport.
//! - `routes` and `socket` are the transports.

mod app;
mod clock;
mod host;
mod logging;
mod metrics;
mod phones;
mod routes;
mod secrets;
mod server;
mod session;
mod settings;
mod socket;
mod wire;

pub use logging::log_to_stderr;
pub use server::{Failure, Server, StartError, termination};
pub use settings::{Settings, SettingsError};
// For the null server of the benchmarks, which must have the same stack.
pub use socket::Socket;
pub use wire::text::Text;
