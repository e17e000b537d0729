//! `waypost bench fences`

pub(super) mod disk;
pub(super) mod drive;
mod fleet;
pub(super) mod tile38;
pub(super) mod waypost;
pub(super) mod work;

use clap::value_parser;
use serde_json::json;
use tokio::task::block_in_place;
use waypost_loopback::Server;

use self::drive::{Peer, Run};
use self::tile38::Tile38;
use self::waypost::Waypost;
use self::work::Work;
use super::{Figures, usage};
use crate::positive;

/// The two servers take turns, so that a change in the machine's load meets both.
const TURNS: u32 = 4;

/// The size of the load, here and in the benchmarks that build on this one.
#[derive(clap::Args)]
pub(super) struct Load {
    /// Half are circles and half have twelve sides, with radii of 100 to 500 m
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    fences: u32,
    /// The side of the square that they lie in
    #[arg(long, default_value_t = 50, value_parser = value_parser!(u32).range(1..=2000))]
    km: u32,
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    movers: u32,
    /// How many batches of 100 fixes are unanswered at a time
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u32).range(1..=256))]
    pub in_flight: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Load {
    pub fn work(&self) -> Work {
        Work::new(self.seed, self.fences, f64::from(self.km) * 1000.0, self.movers)
    }

    /// A share of the fences and the movers, as dense as the whole. It has a batch's worth of movers at least.
    pub fn part(&self, number: u64, share: f64) -> Work {
        let [fences, movers] = [self.fences, self.movers].map(|count| (f64::from(count) * share).ceil() as u32);
        let side_m = (f64::from(self.km) * 1000.0 * share.sqrt()).max(1000.0);
        Work::new(self.seed.wrapping_add(number), fences, side_m, movers.max(work::BATCH_FIXES as u32))
    }
}

#[derive(clap::Args)]
pub struct Fences {
    #[command(flatten)]
    load: Load,
    /// Steps of 100 m that each mover takes in each of four turns
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=1000))]
    steps: u32,
    /// Send this many fixes a second, and not as many as are taken
    #[arg(long, value_parser = positive)]
    rate: Option<f64>,
    /// A Tile38 to run the same work on, as the baseline. It should hold nothing else
    #[arg(long, value_name = "HOST:PORT")]
    tile38: Option<String>,
    /// Keep history and judge ten state subscriptions. The baseline is a second Waypost that does neither
    #[arg(long, conflicts_with = "tile38")]
    fleet: bool,
}

impl Fences {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        let mut work = self.load.work();
        let baseline = self.tile38.as_deref().map(|address| Tile38::load(address, &work.fences)).transpose()?;
        let server = Server::start()?;
        let product = Waypost::new(&server, "default")?;
        product.load(&work, None).await?;
        if !self.fleet {
            let peer = baseline.as_ref().map(|baseline| baseline as &dyn Peer);
            let mut figures = block_in_place(|| self.measure(&mut work, &product, peer))?;
            let empty_mib = baseline.and_then(|baseline| baseline.empty_resident_mib);
            figures.more.push(("baseline_empty_resident_mib", json!(empty_mib)));
            return Ok(figures);
        }
        let plain_server = Server::start()?;
        let plain = Waypost::new(&plain_server, "default")?;
        plain.load(&work, None).await?;
        fleet::set_up(&product.client).await?;
        let mut figures = block_in_place(|| self.measure(&mut work, &product, Some(&plain)))?;
        figures.verified &= fleet::agrees_with(&product.client, &work).await?;
        figures.more.push(("state_notifications", json!(product.last_seq(fleet::DISPATCHER).await?)));
        Ok(figures)
    }

    fn measure(&self, work: &mut Work, product: &Waypost, baseline: Option<&dyn Peer>) -> anyhow::Result<Figures> {
        let peers = [Some(product as &dyn Peer), baseline];
        let mut runs = peers
            .into_iter()
            .flatten()
            .map(|peer| Run::new(peer, self.load.in_flight))
            .collect::<Result<Vec<_>, _>>()?;
        // Everyone's first fix enters all the fences around it at once, so it is checked but not timed.
        let placing = work.walk(1, self.load.in_flight);
        runs.iter_mut().try_for_each(|run| run.warm_up(&placing))?;
        // Over all the turns, so that work which a server puts off is counted.
        let cpu_s = || peers.map(|peer| usage::cpu_s(peer?.process_id()?));
        let wait_until_idle =
            || peers.into_iter().flatten().filter_map(Peer::process_id).for_each(usage::wait_until_idle);
        wait_until_idle();
        let cpu_before_s = cpu_s();
        for _ in 0..TURNS {
            let turn = work.walk(self.steps, self.load.in_flight);
            for run in &mut runs {
                run.time(&turn, self.rate)?;
                wait_until_idle();
            }
        }
        let cpu_used_s = |peer: usize| Some(cpu_s()[peer]? - cpu_before_s[peer]?);
        let (own, other) = (&runs[0].tally, runs.get(1).map(|run| &run.tally));
        Ok(Figures {
            rate_per_s: own.rate_per_s(),
            baseline_per_s: other.map(|other| other.rate_per_s()),
            like_for_like_ratio: None,
            p50_ms: own.latency_ms(0.5),
            p99_ms: own.latency_ms(0.99),
            resident_mib: own.resident_mib,
            more: vec![
                ("baseline_resident_mib", json!(other.and_then(|other| other.resident_mib))),
                ("baseline_p99_ms", json!(other.and_then(|other| other.latency_ms(0.99)))),
                ("disk_sync_ms", disk::sync_ms()?),
                ("server_cpu_s", json!(cpu_used_s(0))),
                ("baseline_cpu_s", json!(cpu_used_s(1))),
                ("load_cpu_s", json!(own.load_cpu_s)),
                ("events", json!(own.latencies.len())),
            ],
            verified: runs.iter().all(|run| run.is_verified),
        })
    }
}
