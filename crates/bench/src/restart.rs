//! `waypost bench restart`. Its rate is of the users and places that a start recovers.

use std::time::Instant;

use clap::value_parser;
use serde_json::json;
use tokio::task::block_in_place;
use waypost_loopback::Server;

use super::fences::{disk, drive::Run, waypost::Waypost, work::Work};
use super::{Figures, usage};

const BATCHES_IN_FLIGHT: u32 = 32;
/// As dense as the fences of `bench fences`.
const PLACE_SPACING_M: f64 = 500.0;

#[derive(clap::Args)]
pub struct Restart {
    #[command(flatten)]
    population: Population,
}

#[derive(clap::Args)]
pub(super) struct Population {
    /// Each has a fix
    #[arg(long, default_value_t = 1_000_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    users: u32,
    /// Circles and polygons, four to a square kilometre
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    places: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Population {
    pub fn work(&self) -> Work {
        Work::new(self.seed, self.places, f64::from(self.places).sqrt() * PLACE_SPACING_M, self.users)
    }
}

impl Restart {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        let mut work = self.population.work();
        let (server, started) = (Server::start()?, Instant::now());
        let space = Waypost::new(&server, "default")?;
        space.load(&work, None).await?;
        let mut run = Run::new(&space, BATCHES_IN_FLIGHT)?;
        let events = block_in_place(|| Waypost::place(&mut run, &mut work, BATCHES_IN_FLIGHT))?;
        let (load_s, was_verified) = (started.elapsed().as_secs_f64(), run.is_verified);
        let (loaded_mib, disk_mib) = (usage::resident_mib(server.process_id()), disk::size_mib(&server.data_folder())?);

        let (server, ready) = block_in_place(|| server.kill_and_restart())?;
        Ok(Figures {
            rate_per_s: f64::from(self.population.users + self.population.places) / ready.as_secs_f64(),
            resident_mib: usage::resident_mib(server.process_id()),
            more: vec![
                ("ready_s", json!(ready.as_secs_f64())),
                ("server_cpu_s", json!(usage::cpu_s(server.process_id()))),
                ("disk_mib", json!(disk_mib)),
                ("load_s", json!(load_s)),
                ("resident_before_kill_mib", json!(loaded_mib)),
                ("events", json!(events)),
            ],
            verified: was_verified && Waypost::new(&server, "default")?.agrees_with(&work, events).await?,
            ..Figures::default()
        })
    }
}
