//! `waypost bench related`. Its rate and latencies are of recommendations by words, through the API, one at a time.

mod local;
mod work;

use std::time::Instant;

use clap::value_parser;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use waypost_related::{Hub, Model};

use self::local::{LIST_LENGTH, Local, TOPIC, reader};
use self::work::Work;
use super::members::{CALLS_IN_FLIGHT, Member, enrol};
use super::{Figures, figures::quantile, usage};
use crate::local::Server;
use crate::show::{elements, plain};

/// The scan is slow, so it checks one list in this many.
const CHECK_EVERY: usize = 10;

#[derive(clap::Args)]
pub struct Related {
    /// Each has 60 words
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(100..=2_000_000))]
    publications: u32,
    /// Each likes 20 texts
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    profiles: u32,
    /// How many recommendations are timed, and how many new texts
    #[arg(long, default_value_t = 500, value_parser = value_parser!(u32).range(1..=100_000))]
    samples: u32,
    /// Also time this model on the new texts
    #[arg(long, env = "WAYPOST_EMBEDDINGS", value_name = "MODEL")]
    embeddings: Option<String>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What one side answered for each sampled reader, and in how many milliseconds.
type Lists = Vec<(Vec<String>, f64)>;

fn times(lists: &Lists) -> Vec<f64> {
    lists.iter().map(|(_, ms)| *ms).collect()
}

fn rate_per_s(lists: &Lists) -> f64 {
    1e3 * lists.len() as f64 / times(lists).iter().sum::<f64>()
}

fn recall(lists: &Lists, exact: &Lists) -> f64 {
    let pairs = lists.iter().step_by(CHECK_EVERY).zip(exact);
    let found: usize = pairs.map(|((ids, _), (exact, _))| exact.iter().filter(|id| ids.contains(id)).count()).sum();
    found as f64 / (exact.len() * LIST_LENGTH) as f64
}

impl Related {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        let work = Work::new(self.seed, self.publications as usize, self.samples as usize, self.profiles as usize);
        let readers = Vec::from_iter((0..work.likes.len()).cycle().take(self.samples as usize));
        let ask = |local: &Local, every, by_scan| -> anyhow::Result<Lists> {
            readers.iter().step_by(every).map(|number| local.recommend(*number, by_scan)).collect()
        };
        let (answered, resident_mib) = through_api(&work, &readers).await?;

        let mut local = Local::load(&work, false)?;
        let (exact, (match_ms, suggestions)) = (ask(&local, CHECK_EVERY, true)?, local.match_news(&work.news)?);
        local = Local::load(&work, true)?;
        let (by_meaning, exact_by_meaning) = (ask(&local, 1, false)?, ask(&local, CHECK_EVERY, true)?);
        let (meaning_match_ms, _) = local.match_news(&work.news)?;
        let recalls = [recall(&answered, &exact), recall(&by_meaning, &exact_by_meaning)];
        Ok(Figures {
            rate_per_s: rate_per_s(&answered),
            baseline_per_s: Some(rate_per_s(&exact)),
            p50_ms: Some(quantile(&times(&answered), 0.5)),
            p99_ms: Some(quantile(&times(&answered), 0.99)),
            resident_mib,
            more: vec![
                ("recall", json!(recalls[0])),
                ("match_p50_ms", json!(quantile(&match_ms, 0.5))),
                ("match_p99_ms", json!(quantile(&match_ms, 0.99))),
                ("suggestions", json!(suggestions)),
                ("embeddings_p50_ms", json!(quantile(&times(&by_meaning), 0.5))),
                ("embeddings_p99_ms", json!(quantile(&times(&by_meaning), 0.99))),
                ("embeddings_recall", json!(recalls[1])),
                ("embeddings_match_p50_ms", json!(quantile(&meaning_match_ms, 0.5))),
                ("embeddings_match_p99_ms", json!(quantile(&meaning_match_ms, 0.99))),
                ("embed_ms_per_text", json!(self.time_model(&work.news).await?)),
            ],
            verified: recalls == [1.0; 2],
            ..Figures::default()
        })
    }

    async fn time_model(&self, texts: &[String]) -> anyhow::Result<Option<f64>> {
        let Some(source) = self.embeddings.as_deref().filter(|source| !source.is_empty()) else { return Ok(None) };
        let model = Model::open(source, &Hub::new(None, ".".as_ref())).await?;
        let (passages, started) =
            (Vec::from_iter(texts.iter().map(|text| model.passage(&local::record(text)))), Instant::now());
        model.embed(&Vec::from_iter(&passages))?;
        Ok(Some(started.elapsed().as_secs_f64() * 1e3 / texts.len() as f64))
    }
}

/// Also gives the server's memory.
async fn through_api(work: &Work, readers: &[usize]) -> anyhow::Result<(Lists, Option<f64>)> {
    let server = Server::start()?;
    let client = &server.client()?;
    let publish = async |(number, text): (usize, &String)| {
        client.put(&["publications", &number.to_string()], &json!({"topics": [TOPIC], "text": text})).await.map(drop)
    };
    stream::iter(work.texts.iter().enumerate().map(publish)).buffered(CALLS_IN_FLIGHT).try_collect::<()>().await?;
    let member = |number| Member { id: reader(number), record: json!({}), belongings: Vec::new() };
    enrol(client, (0..work.likes.len()).map(member)).await?;
    let likes =
        work.likes.iter().enumerate().flat_map(|(number, likes)| likes.iter().map(move |liked| (number, *liked)));
    let like = async |(number, liked): (usize, usize)| {
        let body = json!({"liked": true, "user": reader(number)});
        client.post(&["publications", &liked.to_string(), "feedback"], &body).await.map(drop::<Value>)
    };
    stream::iter(likes.map(like)).buffered(CALLS_IN_FLIGHT).try_collect::<()>().await?;
    // It waits for the index.
    client.get(&["users", &reader(0), "profile"]).await?;
    usage::wait_until_idle(server.process_id());

    let mut lists = Lists::new();
    for number in readers {
        let started = Instant::now();
        let list = client.get(&["users", &reader(*number), "recommendations"]).await?;
        let ms = started.elapsed().as_secs_f64() * 1e3;
        lists.push((elements(&list["items"]).iter().map(|item| plain(&item["id"])).collect(), ms));
    }
    Ok((lists, usage::resident_mib(server.process_id())))
}
