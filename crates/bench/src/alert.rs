//! `waypost bench alert`: one critical alert over a crowd. Its rate is of the people who are notified.

use std::cell::Cell;

use base64::{Engine, prelude::BASE64_STANDARD};
use clap::value_parser;
use futures_util::{StreamExt, TryStreamExt, stream};
use memchr::memmem;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};
use tokio::time::{Duration, Instant, sleep};
use waypost_client::Client;
use waypost_loopback::{Server, new_folder};

use super::fences::waypost::{call_each, sample};
use super::fences::work::BATCH_FIXES;
use super::receivers::Receivers;
use super::{Figures, clients, usage};

/// People are spread over a square of this many degrees, which is about 20 km.
const SIDE: f64 = 0.18;
const SOUTH_WEST: [f64; 2] = [20.0, 10.0];
const VERTICES: u32 = 500;
const RECEIVERS: usize = 10;
/// How long a provider takes to answer. It keeps the ordinary sends queued.
const PROVIDER_DELAY: Duration = Duration::from_secs(1);
/// The most sockets that the server's webhooks have open: ordinary ones, and as many critical ones.
const MAX_SOCKETS: usize = 2 * 2048;
/// Each channel gets this many ordinary notifications, so that one each is still queued when the alert commits.
const ORDINARY_EACH: usize = 2;
const PROBE_EVERY: Duration = Duration::from_millis(10);
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Alert {
    /// Half of them are in the town, and half have an address there. The alert covers about 96% of it
    #[arg(long, default_value_t = 1_000_000, value_parser = value_parser!(u32).range(10..=2_000_000))]
    users: u32,
    /// How many of the users have a webhook, with ordinary sends queued for it
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(10..=200_000))]
    channels: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn has_address(user: usize) -> bool {
    user % 2 == 1
}

/// A ring with a ragged edge, which leaves out the town's corners.
fn outline(random: &mut StdRng) -> Vec<[f64; 2]> {
    let mut ring = Vec::from_iter((0..VERTICES).map(|index| {
        let (sin, cos) = (std::f64::consts::TAU * f64::from(index) / f64::from(VERTICES)).sin_cos();
        let radius = SIDE * random.random_range(0.58..0.66);
        [SOUTH_WEST[0] + SIDE / 2.0 + radius * cos, SOUTH_WEST[1] + SIDE / 2.0 + radius * sin]
    }));
    ring.push(ring[0]);
    ring
}

/// Counts the edges that a ray to the east crosses.
fn is_inside(ring: &[[f64; 2]], [lon, lat]: [f64; 2]) -> bool {
    let crosses = |[[x1, y1], [x2, y2]]: &&[[f64; 2]; 2]| {
        (*y1 > lat) != (*y2 > lat) && lon < x1 + (lat - y1) / (y2 - y1) * (x2 - x1)
    };
    ring.array_windows().filter(crosses).count() % 2 == 1
}

impl Alert {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        let (mut random, channels) = (StdRng::seed_from_u64(self.seed), self.channels.min(self.users) as usize);
        clients::check_room_for(MAX_SOCKETS.min(2 * channels) as u64)?;
        let ring = outline(&mut random);
        let points =
            Vec::from_iter((0..self.users).map(|_| SOUTH_WEST.map(|from| from + random.random_range(0.0..SIDE))));
        let server = Server::start_in(new_folder()?, &["--outbound-allow", "127.0.0.1/32"])?;
        let client = server.client()?.with_timeout(PATIENCE);
        let mut receivers = Receivers::start(RECEIVERS, Some(PROVIDER_DELAY))?;
        populate(&client, &points, channels, &receivers).await?;
        let before_mib = usage::resident_mib(server.process_id());

        for _ in 0..ORDINARY_EACH {
            client.post(&["publications"], &json!({"topics": ["news"], "title": "Street fair"})).await?;
        }
        let area = json!({"geometry": {"type": "Polygon", "coordinates": [ring]}});
        let alert = json!({"topics": ["alerts/fire"], "title": "Evacuate", "priority": "critical", "area": area});
        let (started, is_answered) = (Instant::now(), Cell::new(false));
        let publish = async {
            // The answer comes once the alert is in every inbox, and on disk.
            client.put(&["publications", "fire"], &alert).await?;
            is_answered.set(true);
            anyhow::Ok(Instant::now())
        };
        let (answered_at, longest_wait, (first_at, sent_before)) =
            tokio::try_join!(publish, longest_wait(&client, started, &is_answered), first_critical(&mut receivers))?;
        let resident_mib = usage::resident_mib(server.process_id());
        drop(receivers);
        let notified = recipients(&client).await?;
        let update_s = time(
            client
                .clone()
                .with_query([("notify", true)])
                .patch(&["publications", "fire"], &json!({"text": "Go south"})),
        )
        .await?;
        let cancel_s = time(client.post(&["publications", "fire", "cancel"], &json!({"title": "All clear"}))).await?;

        let expected = Vec::from_iter((0..points.len()).filter(|user| is_inside(&ring, points[*user])));
        let alert_s = (answered_at - started).as_secs_f64();
        Ok(Figures {
            rate_per_s: expected.len() as f64 / alert_s,
            resident_mib,
            more: vec![
                ("notified", json!(expected.len())),
                ("alert_s", json!(alert_s)),
                ("update_s", json!(update_s)),
                ("cancel_s", json!(cancel_s)),
                ("longest_other_call_s", json!(longest_wait.as_secs_f64())),
                ("queued_sends", json!(ORDINARY_EACH * channels - sent_before)),
                ("first_critical_ms", json!((first_at - answered_at).as_secs_f64() * 1000.0)),
                ("users_resident_mib", json!(before_mib)),
            ],
            verified: notified == expected && have_it_once(&client, &expected).await?,
            ..Figures::default()
        })
    }
}

async fn time(call: impl Future<Output = Result<Value, waypost_client::Error>>) -> anyhow::Result<f64> {
    let started = Instant::now();
    call.await?;
    Ok(started.elapsed().as_secs_f64())
}

async fn populate(client: &Client, points: &[[f64; 2]], channels: usize, receivers: &Receivers) -> anyhow::Result<()> {
    let secret = format!("whsec_{}", BASE64_STANDARD.encode([7; 32]));
    client.put(&["users", "probe"], &json!({})).await?;
    call_each(points.len(), async |user| {
        let (id, [lon, lat]) = (format!("m{user}"), points[user]);
        let saved =
            client.put(&["users", &id], &if user < channels { json!({"groups": ["phones"]}) } else { json!({}) }).await;
        if has_address(user) {
            client.put(&["users", &id, "addresses", "home"], &json!({"lat": lat, "lon": lon})).await?;
        }
        if user < channels {
            let url = format!("http://{}/{user}", receivers.addresses[user % RECEIVERS]);
            let channel = json!({"type": "webhook", "url": url, "secret": secret, "default": true});
            client.put(&["users", &id, "channels", "hook"], &channel).await?;
        }
        saved
    })
    .await?;
    let report = async |first: usize| {
        let present = (first..points.len().min(first + 2 * BATCH_FIXES)).filter(|user| !has_address(*user));
        let reports =
            present.map(|user| json!({"user": format!("m{user}"), "lon": points[user][0], "lat": points[user][1]}));
        client.post(&["locations"], &json!({"reports": Value::from_iter(reports)})).await.map(drop)
    };
    stream::iter((0..points.len()).step_by(2 * BATCH_FIXES)).map(Ok).try_for_each_concurrent(4, report).await?;
    client.put(&["subscriptions", "alerts"], &json!({"topic": "alerts/#"})).await?;
    client.put(&["subscriptions", "news"], &json!({"topic": "news", "for": {"group": "phones"}})).await?;
    Ok(())
}

/// The slowest of the writes that another caller makes, until as long after the alert's answer as the alert took.
async fn longest_wait(client: &Client, started: Instant, is_answered: &Cell<bool>) -> anyhow::Result<Duration> {
    let (mut longest, mut until) = (Duration::ZERO, None);
    for turn in 0.. {
        let asked_at = Instant::now();
        if is_answered.get() && asked_at >= *until.get_or_insert(asked_at + (asked_at - started)) {
            break;
        }
        client.put(&["users", "probe", "context"], &json!({"turn": turn})).await?;
        longest = longest.max(asked_at.elapsed());
        sleep(PROBE_EVERY).await;
    }
    Ok(longest)
}

/// When the first critical send arrived, and how many ordinary ones had by then.
async fn first_critical(receivers: &mut Receivers) -> anyhow::Result<(Instant, usize)> {
    let mut ordinary = 0;
    loop {
        for request in receivers.take(1).await? {
            if memmem::find(request.body(), b"\"critical\"").is_some() {
                return Ok((request.came_at, ordinary));
            }
            ordinary += 1;
        }
    }
}

/// The numbers of the users in the alert's record of deliveries, sorted.
async fn recipients(client: &Client) -> anyhow::Result<Vec<usize>> {
    let (mut download, mut csv) =
        (client.download(client.url(&["publications", "fire", "deliveries.csv"])?).await?, Vec::new());
    while let Some(chunk) = download.chunk().await? {
        csv.extend_from_slice(&chunk);
    }
    let number = |line: &str| line.split(',').next().and_then(|user| user.strip_prefix('m')?.parse().ok());
    let mut users =
        Vec::from_iter(str::from_utf8(&csv)?.lines().skip(1).map(|line| number(line).unwrap_or(usize::MAX)));
    users.sort_unstable();
    Ok(users)
}

/// Whether some of the inboxes each have the alert once, and then its update and its all-clear, with the address if any.
async fn have_it_once(client: &Client, expected: &[usize]) -> anyhow::Result<bool> {
    for user in sample(expected.len()).map(|index| expected[index]) {
        let mut inbox = client.inbox(&format!("m{user}"), 0, Duration::ZERO).await?.notifications;
        inbox.retain(|each| each["items"][0]["id"] == "fire");
        let events = Vec::from_iter(inbox.iter().map(|each| each["event"].as_str()));
        let is_named = |each: &Value| each["address"].as_str() == has_address(user).then_some("home");
        if events != [None, Some("changed"), Some("cancelled")] || !inbox.iter().all(is_named) {
            return Ok(false);
        }
    }
    Ok(true)
}
