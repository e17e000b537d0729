//! Recommendations beside an exact scan, and new texts matched against every profile, by words and by embeddings.

mod space;

use std::time::Instant;

use serde_json::json;
use waypost_bench::related::work::{LIST_LENGTH, Work};
use waypost_bench::related::{List, Related};
use waypost_bench::{Figures, quantile};
use waypost_related::{Hub, Model};

pub use self::space::IndexedSpace;

/// The scan is slow, so it checks one list in this many.
const CHECK_EVERY: usize = 10;

pub fn run(sizes: &Related) -> anyhow::Result<Figures> {
    let work = sizes.work();
    let (words, meaning) = (Run::of(&work, false)?, Run::of(&work, true)?);
    let model = sizes.embeddings.as_deref().filter(|model| !model.is_empty());
    Ok(Figures {
        baseline_per_s: Some(words.scan_per_s),
        more: vec![
            ("recall", json!(words.recall)),
            ("match_p50_ms", json!(quantile(&words.match_ms, 0.5))),
            ("match_p99_ms", json!(quantile(&words.match_ms, 0.99))),
            ("suggestions", json!(words.suggestions)),
            ("embeddings_p50_ms", json!(meaning.lists.p50_ms)),
            ("embeddings_p99_ms", json!(meaning.lists.p99_ms)),
            ("embeddings_recall", json!(meaning.recall)),
            ("embeddings_match_p50_ms", json!(quantile(&meaning.match_ms, 0.5))),
            ("embeddings_match_p99_ms", json!(quantile(&meaning.match_ms, 0.99))),
            ("embed_ms_per_text", json!(model.map(|model| time_model(model, &work.news)).transpose()?)),
        ],
        verified: [words.recall, meaning.recall] == [1.0; 2],
        ..words.lists
    })
}

/// What was measured on one space, with vectors or without.
struct Run {
    lists: Figures,
    scan_per_s: f64,
    /// The share of the scan's recommendations that the index gave too.
    recall: f64,
    match_ms: Vec<f64>,
    suggestions: usize,
}

impl Run {
    fn of(work: &Work, has_vectors: bool) -> anyhow::Result<Self> {
        let mut space = IndexedSpace::load(work, has_vectors)?;
        let ask = |every, by_scan| -> anyhow::Result<Vec<List>> {
            work.sampled_readers().step_by(every).map(|number| space.recommend(number, by_scan)).collect()
        };
        let (lists, exact) = (ask(1, false)?, ask(CHECK_EVERY, true)?);
        let shared =
            |(list, exact): (&List, &List)| exact.texts.iter().filter(|text| list.texts.contains(text)).count();
        let found: usize = lists.iter().step_by(CHECK_EVERY).zip(&exact).map(shared).sum();
        let (match_ms, suggestions) = space.match_news(&work.news)?;
        Ok(Self {
            lists: List::figures(&lists),
            scan_per_s: List::figures(&exact).rate_per_s,
            recall: found as f64 / (exact.len() * LIST_LENGTH) as f64,
            match_ms,
            suggestions,
        })
    }
}

/// The milliseconds that the model takes for a text.
fn time_model(name: &str, texts: &[String]) -> anyhow::Result<f64> {
    let model = tokio::runtime::Runtime::new()?.block_on(Model::open(name, &Hub::new(None, ".".as_ref())))?;
    let passages = Vec::from_iter(texts.iter().map(|text| model.passage(&space::record(text), space::ROLES)));
    let started = Instant::now();
    model.embed(&Vec::from_iter(&passages))?;
    Ok(started.elapsed().as_secs_f64() * 1e3 / texts.len() as f64)
}
