//! `waypost bench crowd`: single calls that concern very many. Its rate is of the moves in and out of the full place.

use std::time::{Duration, Instant};

use clap::value_parser;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use tokio::task::block_in_place;
use waypost_client::Client;
use waypost_loopback::Server;

use super::fences::drive::Run;
use super::fences::waypost::{Waypost, call_each, sample};
use super::fences::work::{BATCH_FIXES, Event, SOUTH_WEST, Work};
use super::{Figures, usage};

const SIDE_M: f64 = 10_000.0;
const BATCHES_IN_FLIGHT: u32 = 4;
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Crowd {
    /// In a square of 10 km, under the alert and the new fence. Each has a subscription
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    users: u32,
    /// In the one place
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=100_000))]
    occupants: u32,
    /// Services that are told of every occupant on subscribing, and then of each move
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=10_000))]
    watchers: u32,
    /// How many of the occupants leave and come back
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=100_000))]
    leavers: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Crowd {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        let mut figures = Figures { verified: true, ..Figures::default() };
        self.alert_and_fence(&mut figures).await?;
        self.full_place(&mut figures).await?;
        Ok(figures)
    }

    async fn alert_and_fence(&self, figures: &mut Figures) -> anyhow::Result<()> {
        let (server, mut work) = (Server::start()?, Work::new(self.seed, 0, SIDE_M, self.users));
        let (space, users) = (Waypost::new(&server, "default")?, work.mover_count());
        let client = space.client.clone().with_timeout(PATIENCE);
        space.load(&work, None).await?;
        let alerts = json!({"type": "content", "topic": "alerts"});
        call_each(users, async |user| {
            client.put(&["users", &format!("m{user}"), "subscriptions", "alerts"], &alerts).await
        })
        .await?;
        let mut run = Run::new(&space, BATCHES_IN_FLIGHT)?;
        block_in_place(|| Waypost::place(&mut run, &mut work, BATCHES_IN_FLIGHT))?;
        figures.more.push(("users_resident_mib", json!(usage::resident_mib(server.process_id()))));
        let centre = SOUTH_WEST.moved(SIDE_M / 2.0, SIDE_M / 2.0);
        let circle =
            json!({"geometry": {"type": "Point", "coordinates": [centre.lon, centre.lat]}, "radius_m": SIDE_M});

        // The answer comes once the alert is in every inbox, and on disk.
        let started = Instant::now();
        client
            .put(&["publications", "flood"], &json!({"topics": ["alerts"], "title": "Flood", "area": circle}))
            .await?;
        note(figures, &server, ["alert_s", "alert_resident_mib"], started);
        figures.verified &= client.get(&["publications", "flood", "report"]).await?["notified"] == users;
        for user in sample(users) {
            let inbox = client.inbox(&format!("m{user}"), 0, Duration::ZERO).await?.notifications;
            figures.verified &= matches!(&inbox[..], [only] if only["items"][0]["id"] == "flood");
        }

        let enters = (0..self.users).map(|mover| Event { mover, fence: 0, is_enter: true }).collect();
        let started = Instant::now();
        client.put(&["places", "f0"], &circle).await?;
        note(figures, &server, ["fence_s", "fence_resident_mib"], started);
        let heard = block_in_place(|| run.expect(enters, started))?;
        figures.more.push(("fence_heard_s", json!((heard - started).as_secs_f64())));
        figures.verified &= run.is_verified && space.last_seq("watcher").await? == users;
        Ok(())
    }

    async fn full_place(&self, figures: &mut Figures) -> anyhow::Result<()> {
        let (occupants, watchers) = (self.occupants as usize, self.watchers as usize);
        let (leavers, server) = (occupants.min(self.leavers as usize), Server::start()?);
        let space = Waypost::new(&server, "default")?;
        let client = space.client.clone().with_timeout(PATIENCE);
        for place in ["hall", "yard"] {
            client.put(&["places", place], &json!({})).await?;
        }
        for (prefix, count, role) in [("m", occupants, "member"), ("w", watchers, "service")] {
            call_each(count, async |user| {
                client.put(&["users", &format!("{prefix}{user}")], &json!({"role": role})).await
            })
            .await?;
        }

        let started = Instant::now();
        move_to(&client, "hall", occupants).await?;
        note(figures, &server, ["fill_s", "fill_resident_mib"], started);
        let (presence, started) = (json!({"type": "presence", "at": {"places": ["hall"]}}), Instant::now());
        call_each(watchers, async |user| {
            client.put(&["users", &format!("w{user}"), "subscriptions", "hall"], &presence).await
        })
        .await?;
        note(figures, &server, ["subscribe_s", "subscribe_resident_mib"], started);
        let started = Instant::now();
        move_to(&client, "yard", leavers).await?;
        move_to(&client, "hall", leavers).await?;
        figures.rate_per_s = 2.0 * leavers as f64 / started.elapsed().as_secs_f64();
        figures.resident_mib = usage::resident_mib(server.process_id());

        let told = occupants + 2 * leavers;
        figures.more.push(("place_notifications", json!(told * watchers)));
        figures.verified &= client.get(&["places", "hall", "occupants"]).await?["count"] == occupants;
        for watcher in sample(watchers) {
            figures.verified &= space.last_seq(&format!("w{watcher}")).await? == told;
        }
        for watcher in [0, watchers - 1] {
            let mut after = 0;
            for (event, count) in [("enter", occupants), ("exit", leavers), ("enter", leavers)] {
                figures.verified &= was_told(&client, &format!("w{watcher}"), after, event, count).await?;
                after += count;
            }
        }
        Ok(())
    }
}

fn note(figures: &mut Figures, server: &Server, [time, memory]: [&'static str; 2], started: Instant) {
    let elapsed_s = started.elapsed().as_secs_f64();
    figures.more.extend([(time, json!(elapsed_s)), (memory, json!(usage::resident_mib(server.process_id())))]);
}

/// Moves the first `count` users.
async fn move_to(client: &Client, place: &str, count: usize) -> Result<(), waypost_client::Error> {
    let send = async |first: usize| {
        let users = first..count.min(first + BATCH_FIXES);
        let reports: Vec<Value> = users.map(|user| json!({"user": format!("m{user}"), "place": place})).collect();
        client.post(&["locations"], &json!({"reports": reports})).await.map(drop)
    };
    let firsts = stream::iter((0..count).step_by(BATCH_FIXES));
    firsts.map(Ok).try_for_each_concurrent(BATCHES_IN_FLIGHT as usize, send).await
}

/// Whether the inbox goes on, past `after`, with this event for each of the first `count` users, in any order.
async fn was_told(client: &Client, watcher: &str, after: usize, event: &str, count: usize) -> anyhow::Result<bool> {
    let mut users = Vec::new();
    while users.len() < count {
        let page = client.inbox(watcher, (after + users.len()) as u64, Duration::ZERO).await?.notifications;
        if page.is_empty() {
            return Ok(false);
        }
        let user = |told: &Value| {
            let number = told["user"].as_str()?.strip_prefix('m')?.parse::<usize>().ok();
            number.filter(|_| told["event"] == event && told["place"] == "hall")
        };
        users.extend(page.iter().take(count - users.len()).map(user));
    }
    users.sort_unstable();
    Ok(users.into_iter().eq((0..count).map(Some)))
}
