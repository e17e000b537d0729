//! `waypost bench filters`. `tools/microbench` runs the same work on the subscription index alone.

mod api;
pub mod texts;
pub mod work;

use clap::value_parser;
use serde_json::json;

use self::work::Work;
use crate::Figures;

#[derive(clap::Args)]
pub struct Filters {
    /// Each has a topic and 2 to 4 predicates, and half have an area. A publication matches about 10
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub subscriptions: u32,
    /// With fewer, the predicates are sharper and do more of the work [default: a tenth of the subscriptions' square root]
    #[arg(long, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub topics: Option<u32>,
    /// How many are published and matched
    #[arg(long, default_value_t = 50_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub publications: u32,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

impl Filters {
    pub(crate) async fn run(self) -> anyhow::Result<Figures> {
        let work = Work::new(self.seed, self.subscriptions, self.topics);
        let run = api::run(&work, self.publications as usize).await?;
        let notifications: usize = run.answers.iter().map(Vec::len).sum();
        Ok(Figures {
            rate_per_s: run.rate_per_s,
            resident_mib: run.resident_mib,
            more: vec![
                ("topics", json!(work.topics())),
                ("mean_matches", json!(notifications as f64 / f64::from(self.publications))),
                ("api_per_s", json!(run.rate_per_s)),
                ("api_set_up_s", json!(run.set_up_s)),
                ("server_cpu_s", json!(run.server_cpu_s)),
                ("load_cpu_s", json!(run.load_cpu_s)),
                ("notifications", json!(notifications)),
            ],
            verified: work.agrees_with(&run.answers),
            ..Figures::default()
        })
    }
}
