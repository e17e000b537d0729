//! The subscription index alone, beside a scan of every filter and the `a-tree` crate.

mod a_tree;
mod engine;
mod scan;
mod tally;

use clap::value_parser;
use serde_json::json;
use waypost_bench::Figures;

use self::a_tree::Tree;
use self::engine::Engine;
use self::scan::Scan;
use self::tally::Tally;
use waypost_bench::filters::work::Work;

/// The matchers take turns, so that a change in the machine's load meets them all.
const TURNS: usize = 4;
/// A baseline's time grows with the subscriptions, so its turn ends at about this many pairs of one and a publication.
const BASELINE_PAIRS: usize = 10_000_000;

#[derive(clap::Args)]
pub struct Index {
    #[command(flatten)]
    sizes: waypost_bench::filters::Filters,
    /// Compare with a-tree at no more subscriptions than this, since its time to load them grows with their square
    #[arg(long, default_value_t = 20_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    a_tree_subscriptions: u32,
}

impl Index {
    pub fn run(&self) -> anyhow::Result<Figures> {
        let waypost_bench::filters::Filters { subscriptions, topics, publications, seed } = self.sizes;
        let work = &Work::new(seed, subscriptions, topics);
        // `shared` is what a-tree can express and load. The index runs that too, for a comparison of like with like.
        let shared = &Work::new(seed, subscriptions.min(self.a_tree_subscriptions), topics).without_areas();
        let (engine, shared_engine, tree) = (Engine::load(work)?, Engine::load(shared)?, Tree::load(shared)?);
        let (scan, publications) = (Scan::of(&engine), publications as usize);
        let few = |work: &Work| (BASELINE_PAIRS / work.subscriptions.len()).max(2).min(publications);

        let [mut index, mut scanned, mut shared_index, mut baseline] = <[Tally; 4]>::default();
        for _ in 0..TURNS {
            index.time(&engine, work, publications)?;
            scanned.time(&scan, work, few(work))?;
            shared_index.time(&shared_engine, shared, few(shared))?;
            baseline.time(&tree, shared, few(shared))?;
        }
        let runs = [(&index, work), (&scanned, work), (&shared_index, shared), (&baseline, shared)];
        Ok(Figures {
            verified: runs.iter().all(|(tally, work)| work.agrees_with(&tally.answers)),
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
                ("baseline_subscriptions", json!(shared.subscriptions.len())),
                ("baseline_mean_matches", json!(baseline.mean_matches())),
                ("index_on_baseline_per_s", json!(shared_index.rate_per_s())),
            ],
        })
    }
}
