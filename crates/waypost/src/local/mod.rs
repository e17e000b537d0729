//! Servers that this program starts on loopback, for its demos and benchmarks.

mod cluster;
mod server;

pub use cluster::Cluster;
pub use server::{Server, new_folder};
