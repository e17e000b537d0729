//! The work through a real server: subscriptions and publications by PUT, and then every inbox read back.

use std::time::{Duration, Instant};

use anyhow::Context;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use waypost_client::Client;
use waypost_loopback::Server;

use super::texts::{self, SUBSCRIPTIONS_PER_USER};
use super::work::{Circle, Work};
use crate::usage;

const CALLS_IN_FLIGHT: usize = 256;

pub struct Run {
    pub set_up_s: f64,
    pub rate_per_s: f64,
    pub server_cpu_s: Option<f64>,
    pub load_cpu_s: Option<f64>,
    pub resident_mib: Option<f64>,
    /// For each publication, the numbers of the subscriptions that were told, sorted.
    pub answers: Vec<Vec<u32>>,
}

pub async fn run(work: &Work, publications: usize) -> anyhow::Result<Run> {
    let (server, started) = (Server::start()?, Instant::now());
    let (client, users) = (&server.client()?, work.subscriptions.len().div_ceil(SUBSCRIPTIONS_PER_USER));
    put_all(client, (0..users).map(|user| (vec!["users".into(), texts::user(user)], json!({})))).await?;
    put_all(client, (0..work.subscriptions.len()).map(|number| subscription(work, number))).await?;
    let set_up_s = started.elapsed().as_secs_f64();

    let calls: Vec<_> = (0..publications).map(|number| publication(work, number)).collect();
    let cpu_s = || [server.process_id(), std::process::id()].map(usage::cpu_s);
    let (before, started) = (cpu_s(), Instant::now());
    put_all(client, calls.into_iter()).await?;
    let (rate_per_s, after) = (publications as f64 / started.elapsed().as_secs_f64(), cpu_s());
    let [server_cpu_s, load_cpu_s] = [0, 1].map(|side| Some(after[side]? - before[side]?));
    let resident_mib = usage::resident_mib(server.process_id());

    let mut answers = vec![Vec::new(); publications];
    let mut inboxes = stream::iter(0..users).map(|user| told(client, user)).buffer_unordered(CALLS_IN_FLIGHT);
    while let Some(inbox) = inboxes.try_next().await? {
        for (publication, subscription) in inbox {
            answers.get_mut(publication).context("an inbox has what was never published")?.push(subscription);
        }
    }
    answers.iter_mut().for_each(|numbers| numbers.sort_unstable());
    Ok(Run { set_up_s, rate_per_s, server_cpu_s, load_cpu_s, resident_mib, answers })
}

/// A path and a body.
type Put = (Vec<String>, Value);

async fn put_all(client: &Client, calls: impl Iterator<Item = Put>) -> anyhow::Result<()> {
    let put = async |(path, body): Put| {
        client.put(&path.iter().map(String::as_str).collect::<Vec<_>>(), &body).await.map(drop)
    };
    Ok(stream::iter(calls).map(Ok).try_for_each_concurrent(CALLS_IN_FLIGHT, put).await?)
}

fn subscription(work: &Work, number: usize) -> Put {
    let (subscription, user) = (&work.subscriptions[number], texts::user(number / SUBSCRIPTIONS_PER_USER));
    let (topic, filter) = (texts::topic(subscription.topic), texts::filter(subscription));
    let body = json!({"type": "content", "topic": topic, "filter": filter, "from": subscription.from.map(area)});
    (vec!["users".into(), user, "subscriptions".into(), number.to_string()], body)
}

fn publication(work: &Work, number: usize) -> Put {
    let item = &work.item(number);
    let (topic, title, attrs) = (texts::topic(item.topic), texts::title(item), texts::attrs(item));
    let body = json!({"topics": [topic], "title": title, "attrs": attrs, "area": item.area.map(area)});
    (vec!["publications".into(), number.to_string()], body)
}

fn area(circle: Circle) -> Value {
    json!({"geometry": {"type": "Point", "coordinates": [circle.lon, circle.lat]}, "radius_m": circle.radius_m})
}

/// Each notification's publication and subscription.
async fn told(client: &Client, user: usize) -> anyhow::Result<Vec<(usize, u32)>> {
    let (user, mut pairs, mut after) = (texts::user(user), Vec::new(), 0);
    let numbers = |told: &Value| {
        let [item] = told["items"].as_array()?.as_slice() else { return None };
        Some((item["id"].as_str()?.parse().ok()?, told["subscription"].as_str()?.parse().ok()?))
    };
    loop {
        let page = client.inbox(&user, after, Duration::ZERO).await?;
        for told in &page.notifications {
            pairs.push(numbers(told).with_context(|| format!("an inbox has something unexpected: {told}"))?);
        }
        if page.next <= after {
            return Ok(pairs);
        }
        after = page.next;
    }
}
