//! Starts servers on loopback, for the demos, the benchmarks and the tests. Internal to Waypost.
//!
//! Each server is a child process with a temporary folder. Dropping its handle kills it and removes the folder.
//! [`Server`] and [`Cluster`] run the current executable, so they work only inside `waypost` itself.

mod cluster;
mod nats;
mod server;

pub use cluster::Cluster;
pub use nats::{NatsServer, NatsServers};
pub use server::{Server, new_folder};
