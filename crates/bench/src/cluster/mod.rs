//! `waypost bench cluster`. Its rate is that of the fences load on three nodes, and its baseline one server's.

mod readers;
mod recovery;
mod traffic;

use anyhow::{Context, ensure};
use clap::value_parser;
use serde_json::json;
use waypost_loopback::{Cluster, Server, new_folder};

use super::fences::{Load, drive::Run, waypost::Waypost};
use super::{Figures, usage};
use crate::positive;

const TURNS: u32 = 4;

#[derive(clap::Args)]
pub struct Clustered {
    #[command(flatten)]
    load: Load,
    /// Steps that each mover takes in each of four turns, for the rate
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u32).range(1..=1000))]
    steps: u32,
    /// Sockets on one hot space, for the shares of the processor
    #[arg(long, default_value_t = 3000, value_parser = value_parser!(u32).range(3..=100_000))]
    readers: u32,
    /// For the recovery, as are the flags below
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(2..=50))]
    nodes: u32,
    /// The fences, the movers and the fixes are spread over them by Zipf's law
    #[arg(long, default_value_t = 50, value_parser = value_parser!(u32).range(1..=500))]
    spaces: u32,
    /// How many of the nodes are killed, the busiest first
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u32).range(1..))]
    kill: u32,
    /// Fixes a second, over all the spaces
    #[arg(long, default_value_t = 5000.0, value_parser = positive)]
    rate: f64,
    /// How long the load is watched once the nodes are back
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u64).range(1..=3600))]
    seconds: u64,
}

impl Clustered {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        ensure!(self.kill < self.nodes, "--kill must be less than --nodes");
        let mut figures = self.measure_rate().await?;
        for part in [readers::measure(self.readers as usize).await?, recovery::measure(&self).await?] {
            figures.more.extend(part.more);
            figures.verified &= part.verified;
        }
        Ok(figures)
    }

    /// Through a space's owner, through one of its followers, and on a server alone, in turns.
    async fn measure_rate(&self) -> anyhow::Result<Figures> {
        let (cluster, alone, mut work) = (Cluster::start(3, new_folder).await?, Server::start()?, self.load.work());
        alone.client()?.in_space("owned").put(&[], &json!({})).await?;
        let mut peers = vec![Waypost::new(&alone, "owned")?];
        for (space, nodes_on) in [("owned", 0), ("followed", 1)] {
            cluster.node(0)?.client()?.in_space(space).put(&[], &json!({})).await?;
            let status =
                cluster.wait_until("the space has an owner", |status| cluster.owner(status, space).is_some()).await?;
            let owner = cluster.owner(&status, space).context("the space has no owner")?;
            peers.push(Waypost::new(cluster.node((owner + nodes_on) % 3)?, space)?);
        }
        for peer in &peers {
            peer.load(&work, None).await?;
        }
        tokio::task::block_in_place(|| {
            let (lanes, processes) = (self.load.in_flight, cluster.running().map(|(_, node)| node).chain([&alone]));
            let processes = Vec::from_iter(processes.map(Server::process_id));
            let mut runs = peers.iter().map(|peer| Run::new(peer, lanes)).collect::<Result<Vec<_>, _>>()?;
            let placing = work.walk(1, lanes);
            runs.iter_mut().try_for_each(|run| run.warm_up(&placing))?;
            for _ in 0..TURNS {
                let turn = work.walk(self.steps, lanes);
                for run in &mut runs {
                    run.time(&turn, None)?;
                    processes.iter().copied().for_each(usage::wait_until_idle);
                }
            }
            let [alone, owned, followed] = [0, 1, 2].map(|run| &runs[run].tally);
            Ok(Figures {
                rate_per_s: owned.rate_per_s(),
                baseline_per_s: Some(alone.rate_per_s()),
                p50_ms: owned.latency_ms(0.5),
                p99_ms: owned.latency_ms(0.99),
                resident_mib: owned.resident_mib,
                more: vec![
                    ("follower_rate_per_s", json!(followed.rate_per_s())),
                    ("follower_p50_ms", json!(followed.latency_ms(0.5))),
                    ("follower_p99_ms", json!(followed.latency_ms(0.99))),
                    ("follower_resident_mib", json!(followed.resident_mib)),
                ],
                verified: runs.iter().all(|run| run.is_verified),
                ..Figures::default()
            })
        })
    }
}
