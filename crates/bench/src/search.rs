//! `waypost bench search`. Its rate and latencies are of a member's searches, asked for one at a time.

use std::time::Instant;

use clap::value_parser;
use futures_util::{StreamExt, TryStreamExt, stream};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};
use waypost_loopback::Server;

use super::{
    Figures,
    members::{CALLS_IN_FLIGHT, Member, enrol},
    quantile,
    related::work::Work,
    usage,
};

const TITLE_WORDS: usize = 4;
/// How many of the searches are checked against a scan of every work.
const CHECKED: usize = 40;

#[derive(clap::Args)]
pub struct Search {
    /// Each has a number, and 60 words in its title and text
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=2_000_000))]
    works: u32,
    /// How many works are searched for, each by its number and by every start of its title's first two words
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=100_000))]
    samples: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn number_of(index: usize) -> String {
    format!("{}.{}.1", 1900 + index % 120, index / 120)
}

/// How many works have a word that starts with each word of the search.
fn count_by_scan(texts: &[String], search: &str) -> usize {
    let has_all = |(index, text): &(usize, &String)| {
        let number = number_of(*index);
        search.split_whitespace().all(|start| text.split(' ').chain([&*number]).any(|word| word.starts_with(start)))
    };
    texts.iter().enumerate().filter(has_all).count()
}

impl Search {
    fn searches(&self, texts: &[String]) -> Vec<String> {
        let (mut rng, mut searches) = (StdRng::seed_from_u64(self.seed), Vec::new());
        for index in (0..self.samples).map(|_| rng.random_range(0..texts.len())) {
            let typed = Vec::from_iter(texts[index].split(' ').take(2)).join(" ");
            searches.extend((1..=typed.len()).map(|length| typed[..length].to_owned()).chain([number_of(index)]));
        }
        searches
    }

    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        let (texts, server) = (Work::new(self.seed, self.works as usize, 0, 0).texts, Server::start()?);
        let admin = &server.client()?;
        let put = async |(index, text): (usize, &String)| {
            let (title, text) = text.split_at(text.match_indices(' ').nth(TITLE_WORDS - 1).map_or(0, |(at, _)| at));
            let work = json!({"topics": ["art"], "title": title, "text": text, "attrs": {"accession_number": number_of(index)}});
            admin.put(&["publications", &format!("_{index}")], &work).await.map(drop)
        };
        stream::iter(texts.iter().enumerate().map(put)).buffered(CALLS_IN_FLIGHT).try_collect::<()>().await?;
        let tokens =
            enrol(admin, [Member { id: "visitor".into(), record: json!({}), belongings: Vec::new() }].into_iter())
                .await?;
        let visitor = waypost_client::Client::new(&format!("http://{}", server.address), &tokens[0], "default")?;
        let ask = async |search: &str| {
            let started = Instant::now();
            let found: Value = visitor.post(&["query"], &json!({"q": search, "topic": "art/#", "limit": 20})).await?;
            anyhow::Ok((started.elapsed().as_secs_f64() * 1e3, found["total"].as_u64()))
        };
        usage::wait_until_idle(server.process_id());
        let (before_mib, (first_ms, _)) = (usage::resident_mib(server.process_id()), ask("a").await?);
        let (searches, mut answers) = (self.searches(&texts), Vec::new());
        for search in &searches {
            answers.push(ask(search).await?);
        }
        let (times_ms, resident_mib) =
            (Vec::from_iter(answers.iter().map(|(took_ms, _)| *took_ms)), usage::resident_mib(server.process_id()));
        let is_right =
            |(search, (_, total)): (&String, &(f64, Option<u64>))| *total == Some(count_by_scan(&texts, search) as u64);
        Ok(Figures {
            rate_per_s: 1e3 * times_ms.len() as f64 / times_ms.iter().sum::<f64>(),
            p50_ms: Some(quantile(&times_ms, 0.5)),
            p99_ms: Some(quantile(&times_ms, 0.99)),
            resident_mib,
            more: vec![
                ("first_search_ms", json!(first_ms)),
                ("index_mib", json!(resident_mib.zip(before_mib).map(|(after, before)| after - before))),
            ],
            verified: searches.iter().zip(&answers).take(CHECKED).all(is_right),
            ..Figures::default()
        })
    }
}
