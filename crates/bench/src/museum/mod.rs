//! `waypost bench museum`

mod check;
mod collection;
mod expected;
mod plan;
mod transcript;
mod walk;

use anyhow::Context;
use clap::value_parser;
use rand::{SeedableRng, rngs::SmallRng};
use serde_json::json;
use waypost_loopback::Server;

use self::check::Checker;
use self::collection::ROOMS;
use self::plan::{Plan, Profile};
use self::walk::Walkers;
use super::null::NullServer;
use super::{Figures, clients, usage};
use crate::warn;

#[derive(clap::Args)]
pub struct Museum {
    #[arg(long, ignore_case = true)]
    profile: Profile,
    #[arg(long, default_value_t = 800, value_parser = value_parser!(u32).range(1..=100_000))]
    visitors: u32,
    /// How often each walks through all the rooms. The two servers take turns, a lap each
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=1000))]
    laps: u32,
    /// Fewer rooms have fewer works and artists, in proportion
    #[arg(long, default_value_t = ROOMS, value_parser = value_parser!(u16).range(2..=i64::from(ROOMS)))]
    rooms: u16,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Baseline {
    walkers: Walkers,
    server: NullServer,
    threads: usize,
    cpu_before_s: Option<f64>,
}

impl Museum {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        // Each visitor has a socket to either server.
        clients::check_room_for(2 * u64::from(self.visitors))?;
        let mut rng = SmallRng::seed_from_u64(self.seed);
        let plan = Plan::new(self.profile, self.rooms.into(), self.visitors as usize, &mut rng);
        let server = Server::start()?;
        let (saved, tokens) = plan.load(&server).await?;
        tokio::task::block_in_place(|| self.measure(&plan, &server, &tokens, Checker::new(&plan, &saved), &mut rng))
    }

    fn measure(
        &self,
        plan: &Plan,
        server: &Server,
        tokens: &[String],
        mut checker: Checker,
        rng: &mut SmallRng,
    ) -> anyhow::Result<Figures> {
        let mut walkers = Walkers::open(&server.address, tokens, self.rooms.into())?;
        let (mut routes, mut baseline, mut has_equal_sizes) = (Vec::new(), None, true);
        // Over all the turns, so that work which the server puts off is counted.
        let cpu_before_s = usage::cpu_s(server.process_id());
        for _ in 0..self.laps {
            routes = plan.lap(&routes, rng);
            walkers.walk(&routes, None)?;
            checker.check(&routes, &walkers.transcript);
            usage::wait_until_idle(server.process_id());

            let sizes = walkers.answer_sizes();
            let baseline = match &mut baseline {
                Some(baseline) => baseline,
                None => baseline.insert(self.fastest_baseline(tokens, &routes, &walkers)?),
            };
            baseline.walkers.walk(&routes, Some(&sizes))?;
            has_equal_sizes &= baseline.walkers.answer_sizes() == sizes;
        }
        let Baseline { walkers: mut null_walkers, server: null, threads, cpu_before_s: null_cpu_before_s } =
            baseline.context("there were no laps")?;
        let (mut own, other) = (std::mem::take(&mut walkers.tally), &mut null_walkers.tally);
        let cpu_since_s = |process, before_s: Option<f64>| Some(usage::cpu_s(process)? - before_s?);
        let server_cpu_s = cpu_since_s(server.process_id(), cpu_before_s);

        // A report of the same room fetches what others caused after a visitor's last move.
        let staying = Vec::from_iter(routes.iter().map(|route| Vec::from_iter(route.last().copied())));
        walkers.walk(&staying, None)?;
        checker.check(&staying, &walkers.transcript);
        checker.first_fault.iter().for_each(|fault| warn(format!("a wrong answer to {fault}")));

        let moves = own.latencies_ms.len();
        Ok(Figures {
            rate_per_s: own.rate_per_s(),
            baseline_per_s: Some(other.rate_per_s()),
            like_for_like_ratio: None,
            p50_ms: own.latency_ms(0.5),
            p99_ms: own.latency_ms(0.99),
            resident_mib: usage::resident_mib(server.process_id()),
            more: vec![
                ("moves", json!(moves)),
                ("bytes_per_move", json!(own.bytes / moves)),
                ("notifications", json!(own.notifications + walkers.tally.notifications)),
                ("occupancy_events", json!(checker.gatherings)),
                ("server_cpu_s", json!(server_cpu_s)),
                ("load_cpu_s", json!(own.load_cpu_s)),
                ("baseline_cpu_s", json!(cpu_since_s(null.process_id(), null_cpu_before_s))),
                ("baseline_load_cpu_s", json!(other.load_cpu_s)),
                ("baseline_p50_ms", json!(other.latency_ms(0.5))),
                ("baseline_p99_ms", json!(other.latency_ms(0.99))),
                ("baseline_threads", json!(threads)),
            ],
            verified: checker.first_fault.is_none() && has_equal_sizes,
        })
    }

    /// Tries the product's first lap on each count of threads.
    fn fastest_baseline(&self, tokens: &[String], routes: &[Vec<usize>], model: &Walkers) -> anyhow::Result<Baseline> {
        let start = |threads| {
            let server = NullServer::start(threads, model.tally.bytes / model.tally.notifications.max(1))?;
            let walkers = Walkers::open(&server.address, tokens, self.rooms.into())?;
            anyhow::Ok(Baseline { walkers, cpu_before_s: usage::cpu_s(server.process_id()), server, threads })
        };
        let (sizes, mut trials) = (model.answer_sizes(), Vec::new());
        for threads in NullServer::thread_counts() {
            let mut trial = start(threads)?;
            trial.walkers.walk(routes, Some(&sizes))?;
            trials.push((trial.walkers.tally.elapsed, threads));
        }
        start(trials.into_iter().min().map_or(1, |(_, threads)| threads))
    }
}
