//! `waypost bench`: seeded load through the public API, with the answers checked after the clock stops.

mod backup;
mod clients;
mod cluster;
mod crowd;
mod fences;
mod figures;
mod filters;
mod members;
mod museum;
mod neighbour;
mod null;
mod related;
mod restart;
mod soak;
mod sockets;
mod usage;
mod webhooks;

use std::process::ExitCode;

use self::figures::Figures;
use crate::terminal::warn;

#[derive(clap::Args)]
pub struct Bench {
    #[command(subcommand)]
    name: Name,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Name {
    /// Movers among geofences, and one subscriber to every enter and exit
    Fences(fences::Fences),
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
    /// The baseline that `museum` and `sockets` start
    #[command(hide = true)]
    Null(null::Null),
    /// The fences load beside a member who does the costliest things that they may
    Neighbour(neighbour::Neighbour),
    /// An alert and a new fence over a crowd, and one place with many occupants and watchers
    Crowd(crowd::Crowd),
    /// The time to be ready after a kill, with many users and places
    Restart(restart::Restart),
    /// A backup of many users under the fences load, and its restore
    Backup(backup::Backup),
    /// Memory, disk and the time to restart, over a long run of the fences load
    Soak(soak::Soak),
    /// A cluster's rate, how it spreads a hot space, and how it recovers. It needs nats-server on PATH
    Cluster(cluster::Clustered),
}

impl Bench {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        if cfg!(debug_assertions) && !matches!(self.name, Name::Null(_)) {
            warn("warning: this is a debug build, so its times say little");
        }
        let figures = match self.name {
            Name::Fences(fences) => fences.run().await?,
            Name::Filters(filters) => filters.run().await?,
            Name::Museum(museum) => museum.run().await?,
            Name::Sockets(sockets) => sockets.run().await?,
            Name::Webhooks(webhooks) => webhooks.run().await?,
            Name::Related(related) => related.run().await?,
            Name::Null(null) => return null.run().map(|()| ExitCode::SUCCESS),
            Name::Neighbour(neighbour) => neighbour.run().await?,
            Name::Crowd(crowd) => crowd.run().await?,
            Name::Restart(restart) => restart.run().await?,
            Name::Backup(backup) => backup.run().await?,
            Name::Soak(soak) => soak.run().await?,
            Name::Cluster(cluster) => cluster.run().await?,
        };
        figures.print(self.json)?;
        Ok(if figures.verified { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
