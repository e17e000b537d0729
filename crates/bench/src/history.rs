//! `waypost bench history`. Its rate is of the fixes stored, and its latencies are of reading one vehicle's day.

use std::fmt::Write as _;
use std::io::Write;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};
use clap::value_parser;
use jiff::Timestamp;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};
use tokio::task::block_in_place;
use waypost_loopback::{Server, new_folder};

use super::fences::drive::connect;
use super::fences::waypost::{Waypost, call_each, read_response};
use super::fences::work::{Point, SOUTH_WEST};
use super::{Figures, fences::disk, quantile, usage};

const DAY_S: i64 = 86_400;
const BATCH_FIXES: usize = 1000;
const LANES: usize = 4;
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct History {
    /// How many fixes are stored, in the order of their times, before the reading begins
    #[arg(long, default_value_t = 10_000_000, value_parser = value_parser!(u32).range(1..=1_000_000_000))]
    fixes: u32,
    #[arg(long, default_value_t = 500, value_parser = value_parser!(u32).range(1..=1_000_000))]
    vehicles: u32,
    /// The time between a vehicle's fixes
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=3600))]
    interval_s: u32,
    /// How many days are read, each of a vehicle and from a time picked at random
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u32).range(1..=100_000))]
    samples: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Vehicles that drive in circles, with a few metres of noise. Each fix can be worked out again from its number.
struct Fleet {
    vehicles: usize,
    /// How many fixes each has.
    steps: i64,
    interval_s: i64,
    start_s: i64,
    seed: u64,
}

impl Fleet {
    fn time_s(&self, step: i64) -> i64 {
        self.start_s + step * self.interval_s
    }

    fn point(&self, vehicle: usize, step: i64) -> Point {
        const RADIUS_M: f64 = 5000.0;
        const SPEED_MPS: f64 = 12.0;
        let noise = xxhash_rust::xxh3::xxh3_64_with_seed(&step.to_le_bytes(), self.seed.wrapping_add(vehicle as u64));
        let [east_m, north_m, ..] = noise.to_le_bytes().map(|byte| f64::from(byte) / 32.0);
        let angle = vehicle as f64 + (step * self.interval_s) as f64 * SPEED_MPS / RADIUS_M;
        SOUTH_WEST.moved(east_m + RADIUS_M * angle.cos(), north_m + RADIUS_M * angle.sin())
    }

    /// Sends every fix of the vehicles that keep to this lane.
    fn send(&self, space: &Waypost, lane: usize) -> anyhow::Result<()> {
        let mut link = connect(&space.server.address)?;
        let of_step = |step| (lane..self.vehicles).step_by(LANES).map(move |vehicle| (vehicle, step));
        let mut fixes = (0..self.steps).flat_map(of_step).peekable();
        while fixes.peek().is_some() {
            let (mut reports, mut count) = (String::new(), 0);
            for (vehicle, step) in fixes.by_ref().take(BATCH_FIXES) {
                let (Point { lon, lat }, at) = (self.point(vehicle, step), Timestamp::from_second(self.time_s(step))?);
                write!(reports, r#",{{"user":"v{vehicle}","lat":{lat},"lon":{lon},"at":"{at}"}}"#)?;
                count += 1;
            }
            let body = format!(r#"{{"reports":[{}]}}"#, &reports[1..]);
            link.get_mut().write_all(&space.request_with_text(
                &space.server.admin_token,
                "POST",
                "locations",
                &body,
            ))?;
            let (_, answer) = read_response(&mut link)?;
            ensure!(answer.matches("\"applied\"").count() == count, "some fixes were not applied: {answer}");
        }
        Ok(())
    }

    /// Whether these are just the vehicle's fixes of the day that starts with this step.
    fn is_day(&self, vehicle: usize, first: i64, track: &[Value]) -> bool {
        let steps = first..self.steps.min(first + DAY_S / self.interval_s);
        let is_fix = |(step, fix): (i64, &Value)| {
            let (point, at) = (self.point(vehicle, step), fix["at"].as_str().and_then(|at| at.parse().ok()));
            fix["lon"] == point.lon
                && fix["lat"] == point.lat
                && at.map(Timestamp::as_second) == Some(self.time_s(step))
        };
        steps.clone().count() == track.len() && steps.zip(track).all(is_fix)
    }
}

fn milliseconds_since(started: Instant) -> f64 {
    started.elapsed().as_secs_f64() * 1e3
}

impl History {
    pub(super) async fn run(self) -> anyhow::Result<Figures> {
        let (steps, interval_s) = (i64::from(self.fixes.div_ceil(self.vehicles)), i64::from(self.interval_s));
        let start_s = Timestamp::now().as_second() - steps * interval_s;
        let fleet = &Fleet { vehicles: self.vehicles as usize, steps, interval_s, start_s, seed: self.seed };
        // Days of fixes arrive in seconds here, so sweeps come as much more often. They file the fixes in segments.
        let server = Server::start_in(new_folder()?, &["--sweep-interval-s", &SWEEP_INTERVAL.as_secs().to_string()])?;
        let space = &Waypost::new(&server, "default")?;
        let (client, vehicle) = (&space.client, json!({}));
        client.patch(&[], &json!({"track_retention_s": steps * interval_s + DAY_S})).await?;
        call_each(fleet.vehicles, async |number| client.put(&["users", &format!("v{number}")], &vehicle).await).await?;

        let started = Instant::now();
        block_in_place(|| {
            thread::scope(|scope| {
                let senders = Vec::from_iter((0..LANES).map(|lane| scope.spawn(move || fleet.send(space, lane))));
                senders.into_iter().try_for_each(|sender| sender.join().map_err(|_| anyhow!("a sender panicked"))?)
            })
        })?;
        let (stored, load_s) = ((steps * i64::from(self.vehicles)) as f64, started.elapsed().as_secs_f64());
        tokio::time::sleep(SWEEP_INTERVAL).await;
        usage::wait_until_idle(server.process_id());

        let (mut rng, day_steps) = (StdRng::seed_from_u64(self.seed), DAY_S / interval_s);
        let (mut file_ms, mut pages_ms, mut verified) = (Vec::new(), Vec::new(), true);
        for _ in 0..self.samples {
            let (vehicle, first) =
                (rng.random_range(0..fleet.vehicles), rng.random_range(0..=(steps - day_steps).max(0)));
            let [from, to] = [first, first + day_steps - 1].map(|step| Timestamp::from_second(fleet.time_s(step)));
            let day = client.clone().with_query([("from", from?), ("to", to?)]);
            let path = ["users", &format!("v{vehicle}"), "track"];
            let (as_csv, started) = (day.clone().with_query([("format", "csv")]), Instant::now());
            let csv = as_csv.download(as_csv.url(&path)?).await?.bytes(usize::MAX).await?;
            file_ms.push(milliseconds_since(started));
            let started = Instant::now();
            let track = day.list(&path).await?;
            pages_ms.push(milliseconds_since(started));
            verified &=
                fleet.is_day(vehicle, first, &track) && memchr::memchr_iter(b'\n', &csv).count() == track.len() + 1;
        }
        Ok(Figures {
            rate_per_s: stored / load_s,
            p50_ms: Some(quantile(&file_ms, 0.5)),
            p99_ms: Some(quantile(&file_ms, 0.99)),
            resident_mib: usage::resident_mib(server.process_id()),
            more: vec![
                ("json_pages_p50_ms", json!(quantile(&pages_ms, 0.5))),
                ("json_pages_p99_ms", json!(quantile(&pages_ms, 0.99))),
                ("fixes_in_a_day", json!(day_steps.min(steps))),
                ("disk_mib", json!(disk::size_mib(&server.data_folder())?)),
            ],
            verified,
            ..Figures::default()
        })
    }
}
