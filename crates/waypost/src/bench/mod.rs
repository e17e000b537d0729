//! `waypost bench`. The benchmarks themselves are in the `bench` crate.

mod null;

use std::process::ExitCode;

use waypost_bench::Benchmark;

use crate::serve::allow_many_connections;
use crate::terminal::{say, warn};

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
    #[command(flatten)]
    Benchmark(Box<Benchmark>),
    /// The baseline that `museum` and `sockets` start
    #[command(hide = true)]
    Null(null::Null),
}

impl Bench {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        allow_many_connections();
        let benchmark = match self.name {
            Name::Benchmark(benchmark) => benchmark,
            Name::Null(null) => return null.run().map(|()| ExitCode::SUCCESS),
        };
        if cfg!(debug_assertions) {
            warn("warning: this is a debug build, so its times say little");
        }
        let figures = benchmark.run().await?;
        figures.lines(self.json).iter().try_for_each(say)?;
        Ok(if figures.verified { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
