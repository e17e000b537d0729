//! What `waypost bench` runs. Internal to Waypost.
//!
//! Each [`Benchmark`] starts a server of its own, drives it with seeded load through the public API, and checks the
//! answers after the clock stops. It knows nothing of the server's insides: `tools/microbench` measures those.

mod alert;
mod backup;
mod clients;
mod cluster;
mod crowd;
mod fences;
mod figures;
pub mod filters;
mod history;
mod members;
mod museum;
mod nearest;
mod neighbour;
mod null;
mod receivers;
pub mod related;
mod restart;
mod search;
mod soak;
mod sockets;
mod usage;
mod webhooks;

use std::io::{self, Write};

pub use self::clients::SOCKET_PATH;
pub use self::figures::{Figures, quantile};

#[derive(clap::Subcommand)]
pub enum Benchmark {
    /// Movers among geofences, and one subscriber to every enter and exit
    Fences(fences::Fences),
    /// Searches for the ten movers who are nearest to a point
    Nearest(nearest::Nearest),
    /// A day's track of one vehicle, read from a long history of many
    History(history::History),
    /// Publications matched against many subscriptions
    Filters(filters::Filters),
    /// Visitors who walk a museum, each with a WebSocket, and are told what is in each room
    Museum(museum::Museum),
    /// Idle WebSockets, and then broadcasts to all of them
    Sockets(sockets::Sockets),
    /// Signed notifications to many webhooks, with and without others that hang
    Webhooks(webhooks::Webhooks),
    /// Recommendations among many texts, and new texts matched against many profiles
    Related(related::Related),
    /// Searches by words among many works, as a visitor types them
    Search(search::Search),
    /// The fences load beside a member who does the costliest things that they may
    Neighbour(neighbour::Neighbour),
    /// An alert and a new fence over a crowd, and one place with many occupants and watchers
    Crowd(crowd::Crowd),
    /// A critical alert over a crowd, half of it by address, while ordinary sends are queued
    Alert(alert::Alert),
    /// The time to be ready after a kill, with many users and places
    Restart(restart::Restart),
    /// A backup of many users under the fences load, and its restore
    Backup(backup::Backup),
    /// Memory, disk and the time to restart, over a long run of the fences load
    Soak(soak::Soak),
    /// A cluster's rate, how it spreads a hot space, and how it recovers. It needs nats-server on PATH
    Cluster(cluster::Clustered),
}

impl Benchmark {
    pub async fn run(self) -> anyhow::Result<Figures> {
        match self {
            Self::Fences(fences) => fences.run().await,
            Self::Nearest(nearest) => nearest.run().await,
            Self::History(history) => history.run().await,
            Self::Filters(filters) => filters.run().await,
            Self::Museum(museum) => museum.run().await,
            Self::Sockets(sockets) => sockets.run().await,
            Self::Webhooks(webhooks) => webhooks.run().await,
            Self::Related(related) => related.run().await,
            Self::Search(search) => search.run().await,
            Self::Neighbour(neighbour) => neighbour.run().await,
            Self::Crowd(crowd) => crowd.run().await,
            Self::Alert(alert) => alert.run().await,
            Self::Restart(restart) => restart.run().await,
            Self::Backup(backup) => backup.run().await,
            Self::Soak(soak) => soak.run().await,
            Self::Cluster(cluster) => cluster.run().await,
        }
    }
}

/// Prints progress or a wrong answer to standard error.
fn warn(line: impl AsRef<str>) {
    _ = writeln!(io::stderr(), "{}", line.as_ref());
}

/// Parses a flag that takes a finite number above 0.
fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("it is not a number")?;
    if number > 0.0 { Ok(number) } else { Err("it must be more than 0") }
}
