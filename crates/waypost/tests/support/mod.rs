//! Runs the real binary: as a server on a temporary folder, and as the commands that talk to it.

#![allow(dead_code, unused_imports, reason = "each test binary uses its own part of this module")]
#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

pub mod backups;
pub mod bucket;
mod command;
pub mod files;
mod http;
mod process;
mod receiver;
mod server;
mod socket;

pub use waypost_fixtures::{photos, videos};

pub use command::{Outcome, binary, run, waypost, without_settings};
pub use http::{Answer, Api, Sent, includes};
pub use process::{PATIENCE, Process, wait_until};
pub use receiver::{REACHING, Receiver, WEBHOOK_SECRET};
pub use server::{ADMIN_TOKEN, Server, fake_clock};
pub use socket::Socket;
