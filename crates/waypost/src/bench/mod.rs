//! `waypost bench`: seeded load through the public API, with the answers checked after the clock stops.

mod fences;
mod figures;
mod server;
mod usage;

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
}

impl Bench {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        if cfg!(debug_assertions) {
            warn("warning: this is a debug build, so its times say little");
        }
        let figures = match self.name {
            Name::Fences(fences) => fences.run().await?,
        };
        figures.print(self.json)?;
        Ok(if figures.verified { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
