//! `waypost bench related`. Its rate and latencies are of recommendations by words, asked for one at a time.
//!
//! The API has no exact scan to compare with. `tools/microbench` has one, and runs the same work.

pub mod work;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::value_parser;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use waypost_client::Client;
use waypost_loopback::{Server, new_folder};

use self::work::{LIST_LENGTH, TOPIC, Work, reader};
use crate::members::{CALLS_IN_FLIGHT, Member, enrol};
use crate::{Figures, quantile, usage};

const INDEXED_WITHIN: Duration = Duration::from_secs(3600);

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
    pub embeddings: Option<String>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// One reader's recommendations.
pub struct List {
    /// The numbers of the texts, best first.
    pub texts: Vec<usize>,
    pub took_ms: f64,
}

impl List {
    /// The rate and the latencies of some lists.
    pub fn figures(lists: &[Self]) -> Figures {
        let times_ms = Vec::from_iter(lists.iter().map(|list| list.took_ms));
        Figures {
            rate_per_s: 1e3 * lists.len() as f64 / times_ms.iter().sum::<f64>(),
            p50_ms: Some(quantile(&times_ms, 0.5)),
            p99_ms: Some(quantile(&times_ms, 0.99)),
            ..Figures::default()
        }
    }

    /// Whether it is full, and has no text twice and none that the reader likes already.
    fn is_sound(&self, likes: &[usize]) -> bool {
        let new = BTreeSet::from_iter(self.texts.iter().filter(|text| !likes.contains(text)));
        [new.len(), self.texts.len()] == [LIST_LENGTH; 2]
    }
}

impl Related {
    pub fn work(&self) -> Work {
        Work::new(self.seed, self.publications as usize, self.samples as usize, self.profiles as usize)
    }

    pub(crate) async fn run(self) -> anyhow::Result<Figures> {
        let (work, server) = (self.work(), Server::start()?);
        let client = &server.client()?;
        load(client, &work).await?;
        usage::wait_until_idle(server.process_id());
        let lists = ask(client, &work).await?;
        let resident_mib = usage::resident_mib(server.process_id());
        drop(server);
        Ok(Figures {
            resident_mib,
            more: vec![("embed_ms_per_text", json!(self.time_model(&work.news).await?))],
            verified: lists.iter().zip(work.sampled_readers()).all(|(list, number)| list.is_sound(&work.likes[number])),
            ..List::figures(&lists)
        })
    }

    /// The milliseconds that a server with the model takes to publish and embed a text.
    async fn time_model(&self, texts: &[String]) -> anyhow::Result<Option<f64>> {
        let Some(model) = self.embeddings.as_deref().filter(|model| !model.is_empty()) else { return Ok(None) };
        let server = Server::start_in(new_folder()?, &["--embeddings", model])?;
        let client = &server.client()?;
        client.put(&["users", &reader(0)], &json!({})).await?;
        let started = Instant::now();
        publish(client, texts).await?;
        wait_for_index(client).await?;
        Ok(Some(started.elapsed().as_secs_f64() * 1e3 / texts.len() as f64))
    }
}

/// Fills a space with the texts, the readers and their likes, and waits until they are indexed.
pub async fn load(client: &Client, work: &Work) -> anyhow::Result<()> {
    publish(client, &work.texts).await?;
    let member = |number| Member { id: reader(number), record: json!({}), belongings: Vec::new() };
    enrol(client, (0..work.likes.len()).map(member)).await?;
    let likes =
        work.likes.iter().enumerate().flat_map(|(number, likes)| likes.iter().map(move |liked| (number, *liked)));
    let like = async |(number, liked): (usize, usize)| {
        let body = json!({"liked": true, "user": reader(number)});
        client.post(&["publications", &liked.to_string(), "feedback"], &body).await.map(drop::<Value>)
    };
    stream::iter(likes.map(like)).buffered(CALLS_IN_FLIGHT).try_collect::<()>().await?;
    wait_for_index(client).await
}

/// Asks for each sampled reader's recommendations.
pub async fn ask(client: &Client, work: &Work) -> anyhow::Result<Vec<List>> {
    let mut lists = Vec::new();
    for number in work.sampled_readers() {
        let started = Instant::now();
        let list = client.get(&["users", &reader(number), "recommendations"]).await?;
        let took_ms = started.elapsed().as_secs_f64() * 1e3;
        let texts = list["items"].as_array().into_iter().flatten().map(|item| item["id"].as_str()?.parse().ok());
        let texts = texts.collect::<Option<_>>().context("a list has what was never published")?;
        lists.push(List { texts, took_ms });
    }
    Ok(lists)
}

async fn publish(client: &Client, texts: &[String]) -> anyhow::Result<()> {
    let put = async |(number, text): (usize, &String)| {
        client.put(&["publications", &number.to_string()], &json!({"topics": [TOPIC], "text": text})).await.map(drop)
    };
    Ok(stream::iter(texts.iter().enumerate().map(put)).buffered(CALLS_IN_FLIGHT).try_collect().await?)
}

/// A request for a profile is answered once the index has every earlier write. After a minute it gets 503.
async fn wait_for_index(client: &Client) -> anyhow::Result<()> {
    let started = Instant::now();
    loop {
        match client.get(&["users", &reader(0), "profile"]).await {
            Err(waypost_client::Error::Refused(problem))
                if problem.status == 503 && started.elapsed() < INDEXED_WITHIN => {}
            answer => return Ok(answer.map(drop)?),
        }
    }
}
