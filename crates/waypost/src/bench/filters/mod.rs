//! `waypost bench filters`

mod a_tree;
mod api;
mod engine;
mod scan;
mod tally;
mod wording;
mod work;

use clap::value_parser;
use serde_json::json;

use self::a_tree::Tree;
use self::engine::Engine;
use self::scan::Scan;
use self::tally::{Tally, agrees_with_brute_force};
use self::work::Work;
use super::Figures;

/// The matchers take turns, so that a change in the machine's load meets them all.
const TURNS: usize = 4;
/// A baseline's time grows with the subscriptions, so its turn ends at about this many pairs of one and a publication.
const BASELINE_PAIRS: usize = 10_000_000;

#[derive(clap::Args)]
pub struct Filters {
    /// Each has a topic and 2 to 4 predicates, and half have an area. A publication matches about 10
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    subscriptions: u32,
    /// With fewer, the predicates are sharper and do more of the work [default: a tenth of the subscriptions' square root]
    #[arg(long, value_parser = value_parser!(u32).range(1..=1_000_000))]
    topics: Option<u32>,
    /// How many the index matches in each of four turns
    #[arg(long, default_value_t = 50_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    publications: u32,
    /// Compare with a-tree at no more subscriptions than this, since its time to load them grows with their square
    #[arg(long, default_value_t = 20_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    a_tree_subscriptions: u32,
    /// Start no server, and leave out the rate through the API
    #[arg(long)]
    no_api: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Filters {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        let work = Work::new(self.seed, self.subscriptions, self.topics);
        let (mut figures, index) = tokio::task::block_in_place(|| self.in_process(&work))?;
        if !self.no_api {
            let run = api::run(&work, self.publications as usize).await?;
            figures.verified &= index.answers.starts_with(&run.answers) && agrees_with_brute_force(&run.answers, &work);
            figures.resident_mib = run.resident_mib;
            figures.more.extend([
                ("api_per_s", json!(run.rate_per_s)),
                ("api_set_up_s", json!(run.set_up_s)),
                ("server_cpu_s", json!(run.server_cpu_s)),
                ("load_cpu_s", json!(run.load_cpu_s)),
                ("notifications", json!(run.answers.iter().map(Vec::len).sum::<usize>())),
            ]);
        }
        Ok(figures)
    }

    /// `shared` is what a-tree can express and load. The index runs that too, for a comparison of like with like.
    fn in_process(&self, work: &Work) -> anyhow::Result<(Figures, Tally)> {
        let shared =
            &Work::new(self.seed, self.subscriptions.min(self.a_tree_subscriptions), self.topics).without_areas();
        let (engine, shared_engine, tree) = (Engine::load(work)?, Engine::load(shared)?, Tree::load(shared)?);
        let (scan, publications) = (Scan::of(&engine), self.publications as usize);
        let few = |work: &Work| (BASELINE_PAIRS / work.wishes.len()).max(2).min(publications);

        let [mut index, mut scanned, mut shared_index, mut baseline] = <[Tally; 4]>::default();
        for _ in 0..TURNS {
            index.time(&engine, work, publications)?;
            scanned.time(&scan, work, few(work))?;
            shared_index.time(&shared_engine, shared, few(shared))?;
            baseline.time(&tree, shared, few(shared))?;
        }
        let runs = [(&index, work), (&scanned, work), (&shared_index, shared), (&baseline, shared)];
        let figures = Figures {
            verified: runs.iter().all(|(tally, work)| agrees_with_brute_force(&tally.answers, work)),
            rate_per_s: index.rate_per_s(),
            baseline_per_s: Some(baseline.rate_per_s()),
            like_for_like_ratio: Some(shared_index.rate_per_s() / baseline.rate_per_s()),
            p50_ms: index.latency_ms(0.5),
            p99_ms: index.latency_ms(0.99),
            resident_mib: None,
            more: vec![
                ("index_us", json!(1e6 / index.rate_per_s())),
                ("topics", json!(work.topics())),
                ("mean_matches", json!(index.mean_matches())),
                ("scan_per_s", json!(scanned.rate_per_s())),
                ("baseline_subscriptions", json!(shared.wishes.len())),
                ("baseline_mean_matches", json!(baseline.mean_matches())),
                ("index_on_baseline_per_s", json!(shared_index.rate_per_s())),
            ],
        };
        Ok((figures, index))
    }
}
